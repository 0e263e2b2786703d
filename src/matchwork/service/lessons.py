"""A teacher's lessons. The page keeps its own ones, each as a title, an idea and puzzle IDs."""

import io
from base64 import b64decode
from functools import lru_cache
from pathlib import PurePath

from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.puzzle import Puzzle
from matchwork.core.solving import solve
from matchwork.core.words import Words
from matchwork.service import Caller, Json
from matchwork.service.drawing import scene_if_small
from matchwork.storage.files import file_stem
from matchwork.storage.lessons import Exercise, Lesson, course, from_link

_LONGEST_IN_A_CODE = 2900
"""In bytes. The largest QR code holds 2,953."""


def lesson(caller: Caller, chosen: Json | str) -> Json:
    """A lesson of the course by its id, or the page's own. A `refusal` says why it has no link."""
    say = caller.say
    own = _as_kept(from_link(chosen), say) if isinstance(chosen, str) else chosen
    shown = {
        "course": [[one.id, one.title(say.lang)] for one in course()],
        "kept": own,
        "rows": [puzzle_row(_with_one_count(one), say) for one in own["ids"]],
    }
    try:
        whole = lesson_of(chosen)
        title = whole.title(say.lang)
        shown |= {"title": title, "name": f"{file_stem(title)}.txt", "text": whole.as_list()}
        return shown | {"link": whole.to_link()}
    except MatchworkError as error:
        return shown | {"refusal": error.message(say.lang)}


def open_lesson(caller: Caller, name: str, content: str) -> Json:
    """Any list file, as the page keeps a lesson."""
    read = Lesson.read(io.BytesIO(b64decode(content)), name, fewest=True)
    return _as_kept(read, caller.say) | ({} if read.titles else {"title": PurePath(name).stem})


def qr_code(caller: Caller, text: str) -> list[str]:
    """The code's rows, with 1 for a dark square. The least error correction suits a screen."""
    from segno import encoder

    if len(text.encode()) > _LONGEST_IN_A_CODE:
        raise OptionError("teach.too_long_for_code")
    code = encoder.encode(text, "L", micro=False)  # type: ignore[no-untyped-call]
    return ["".join(map(str, row)) for row in code.matrix]


def lesson_of(chosen: Json | str) -> Lesson:
    if isinstance(chosen, str):
        return from_link(chosen)
    example = _with_one_count(chosen["example"]) if chosen.get("example") else None
    captions = {id: {"en": text} for id, text in chosen.get("captions", {}).items()}
    puzzles = (Exercise(_with_one_count(id), captions=captions.get(id, {})) for id in chosen["ids"])
    return Lesson.of(chosen["title"], puzzles, chosen["idea"], example)


def puzzle_row(puzzle: Puzzle, say: Words) -> Json:
    family = puzzle.family
    return {
        "id": puzzle_id(puzzle),
        "title": family.title(puzzle, say),
        "task": family.task(puzzle, say),
        "scene": None if family.wording.written(puzzle) else scene_if_small(family.scene(puzzle)),
    }


def _as_kept(lesson: Lesson, say: Words) -> Json:
    """Captions go by their puzzles' IDs, so they follow when the teacher changes the order."""
    captioned = (one for one in lesson.puzzles if one.captions)
    return {
        "title": lesson.title(say.lang),
        "idea": lesson.idea(say.lang),
        "ids": [puzzle_id(one.puzzle) for one in lesson.puzzles],
        "captions": {puzzle_id(one.puzzle): one.caption(say.lang) for one in captioned},
        "example": lesson.example and puzzle_id(lesson.example),
    }


@lru_cache(maxsize=1024)
def _with_one_count(id: str) -> Puzzle:
    """The puzzle of this ID. If its count is left open, it gets the fewest that works."""
    puzzle, fewest = read_id(id)
    if fewest:
        return solve(puzzle, fewest=True).puzzle
    *fewer, most = puzzle.each_count()
    return next((one for one in fewer if solve(one).answers), most)
