"""A lesson, and its list file."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO

from matchwork.core import describe
from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.puzzle import Puzzle
from matchwork.core.solving import solve_fewest
from matchwork.core.task import MOST_MOVES_TRIED
from matchwork.core.words import LANGUAGES, Phrase, Words
from matchwork.storage.files import one_line
from matchwork.storage.lessons import packing
from matchwork.storage.lists import annotated, read_lines
from matchwork.storage.lists.comments import level_in, tag_line

Texts = Mapping[str, str]
"""One text, by language. Where a language is missing, another stands in."""

MOST_PUZZLES = 500
_SECONDS_TO_COUNT = 3.0


@dataclass(frozen=True)
class Exercise:
    """A puzzle as a lesson sets it."""

    puzzle: Puzzle
    level: int | None = None
    captions: Texts = field(default_factory=dict, hash=False)

    def caption(self, lang: str = "en") -> str:
        """A classic's name or story, or else ""."""
        return _chosen(self.captions, lang)


@dataclass(frozen=True)
class Lesson:
    """A titled, ordered list of puzzles with one idea, and perhaps a worked example."""

    puzzles: tuple[Exercise, ...]
    titles: Texts = field(hash=False)
    ideas: Texts = field(hash=False)
    example: Puzzle | None
    course_id: str | None = None
    """Set for the lessons of the course alone."""

    def __post_init__(self) -> None:
        if not self.puzzles:
            raise OptionError("lesson.empty")
        if len(self.puzzles) > MOST_PUZZLES:
            raise OptionError("lesson.too_many", most=MOST_PUZZLES)
        for puzzle in filter(None, [self.example, *(one.puzzle for one in self.puzzles)]):
            puzzle.require_one_count()

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self.puzzles)

    @staticmethod
    def of(
        title: str,
        puzzles: Iterable[Puzzle | Exercise],
        idea: str = "",
        example: Puzzle | None = None,
    ) -> "Lesson":
        """A teacher's own lesson. Its words are the same in every language."""
        exercises = (one if isinstance(one, Exercise) else Exercise(one) for one in puzzles)
        return Lesson(tuple(exercises), _untranslated(title), _untranslated(idea), example)

    @staticmethod
    def read(stream: IO[bytes], name: str = "", *, fewest: bool = False) -> "Lesson":
        """Any list is a lesson. A line that cannot be read is an error.

        With `fewest`, a line with no count gets the fewest moves that work, which takes a search.
        """
        tags, exercises, example = dict[tuple[str, str], str](), list[Exercise](), None
        for line in read_lines(stream, name):
            if line.error:
                cause = Phrase(line.error.code, **line.error.facts)
                raise MatchworkError("file.bad_line", line=line.number, message=cause)
            if not (puzzle := line.puzzle):
                continue
            if fewest and not line.has_count:
                result = solve_fewest(puzzle, _SECONDS_TO_COUNT, MOST_MOVES_TRIED)
                puzzle = result.puzzle if result.answers else puzzle
            tags = {**line.tags, **tags}
            if example is None and any(named == "example" for named, _ in line.tags):
                example = puzzle
            else:
                exercises.append(Exercise(puzzle, level_in(line), _texts(line.tags, "caption")))
            if len(exercises) > MOST_PUZZLES:
                break
        return Lesson(tuple(exercises), _texts(tags, "title"), _texts(tags, "idea"), example)

    @property
    def id(self) -> str:
        """Outside the course it comes from the content, so that no two lessons share progress."""
        return self.course_id or f"own-{zlib.crc32(self.as_list().encode()):08x}"

    def title(self, lang: str = "en") -> str:
        return _chosen(self.titles, lang) or Words(lang)("lesson.untitled")

    def idea(self, lang: str = "en") -> str:
        return _chosen(self.ideas, lang)

    def as_list(self) -> str:
        """The text of its list file."""
        lines = _tag_lines("title", self.titles) + _tag_lines("idea", self.ideas)
        if self.example:
            lines += ["", tag_line(("example", "en")), _line(Exercise(self.example))]
        lines.append("")
        for one in self.puzzles:
            lines += [*_tag_lines("caption", one.captions), _line(one)]
        return "\n".join(lines).lstrip() + "\n"

    def to_link(self) -> str:
        """The value of `?lesson=`: a course's lesson by its id, and any other spelled out."""
        return self.course_id or packing.pack(self.as_list())


def _line(one: Exercise) -> str:
    return annotated(one.puzzle, describe.summary(one.puzzle, one.level, Words()))


def _tag_lines(named: str, texts: Texts) -> list[str]:
    return [tag_line((named, lang), text) for lang, text in texts.items()]


def _texts(tags: Mapping[tuple[str, str], str], named: str) -> Texts:
    return {lang: text for lang in LANGUAGES if (text := tags.get((named, lang)))}


def _untranslated(text: str) -> Texts:
    return {"en": one_line(text)} if one_line(text) else {}


def _chosen(texts: Texts, lang: str) -> str:
    return texts.get(lang[:2]) or next(iter(texts.values()), "")
