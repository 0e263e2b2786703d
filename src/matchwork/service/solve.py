"""The Solve view's verdict. One search gives all that the page keeps; the rest needs none."""

from itertools import groupby

from matchwork.core import describe, solving
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Alternative, Answer, Grade, Result
from matchwork.core.table import Refusal
from matchwork.core.words import Words
from matchwork.service import Caller, Json, in_each_language
from matchwork.service.drawing import scene_if_small

AnswerRef = list[str]
"""The ID of an answer's puzzle, and the answer's text."""

_LONGEST_IN_A_NAME = 30


def solve(caller: Caller, id: str) -> Json:
    """The verdict, with its words in every language."""
    puzzle, fewest = read_id(id)
    result = solving.solve(puzzle, fewest=fewest)
    advice, graded = puzzle.family.advise(result), solving.grade(result)
    state = "true" if result.already_true else "answers" if result.answers else "none"
    return {
        "id": puzzle_id(result.puzzle),
        "state": state if result.complete else "cut",
        "written": puzzle.family.written,
        "keepable": result.puzzle.least is None,
        "playable": is_playable(result.puzzle) and bool(result.answers),
        # Under a range of counts, the answers belong to several puzzles.
        "answers": [
            [puzzle_id(one), [answer.text for answer in answers]]
            for one, answers in groupby(result.answers, lambda answer: answer.puzzle)
        ],
        "lines": in_each_language(lambda say: _lines(result, fewest, say)),
        "level": graded and _level(graded),
        "alternatives": list(map(_alternative, advice.alternatives)),
        "remarks": in_each_language(lambda say: [one.text(say.lang) for one in advice.remarks]),
    }


def is_playable(puzzle: Puzzle) -> bool:
    try:
        return puzzle.least is None and bool(puzzle.family.table(puzzle))
    except Refusal:
        return False


def _lines(result: Result, fewest: bool, say: Words) -> list[str]:
    lines = describe.verdict(result, say, fewest)
    if fewest and result.answers:
        lines.append(say("page.fewest_is", count=describe.count(result.puzzle)))
    return lines if result.complete else [*lines, say("page.try_less")]


def _level(graded: Grade) -> Json:
    return in_each_language(lambda say: describe.level(graded, say))


def _alternative(alternative: Alternative) -> Json:
    sentence, result, pictured = alternative
    first = result.answers[0] if pictured and result.answers else None
    return {
        "id": puzzle_id(result.puzzle),
        "texts": in_each_language(lambda say: sentence.text(say.lang)),
        "pictured": first and [puzzle_id(first.puzzle), first.text],
    }


def show(
    caller: Caller,
    listed: list[AnswerRef],
    chosen: AnswerRef | None,
    pictured: list[AnswerRef | None],
    width: float,
) -> Json:
    """The titles of the `listed` answers, the `chosen` one with its moves, and small pictures."""
    say = caller.say

    def drawn(ref: AnswerRef) -> Json:
        answer = _answer(*ref)
        return {
            "scene": scene_if_small(answer.puzzle.family.answer_scene(answer, width)),
            "title": _title(answer, say),
            "moves": describe.moves(answer, say),
        }

    return {
        "titles": [_title(_answer(*ref), say) for ref in listed],
        "chosen": chosen and drawn(chosen),
        "pictures": [ref and drawn(ref)["scene"] for ref in pictured],
    }


def picture(caller: Caller, id: str, answer: str | None = None, rank: int = 1) -> Json:
    """The puzzle or an answer as SVG, and a name for its file that says what it is."""
    from matchwork.publish.picture import render

    say, puzzle = caller.say, read_id(id).puzzle
    subject = puzzle if answer is None else _answer(id, answer)
    parts = [puzzle.family.title(puzzle, say), describe.summary(puzzle, None, say)]
    if isinstance(subject, Answer):
        parts += [say("page.answer_number", n=rank), _title(subject, say)]
    return {
        "name": ", ".join(part[:_LONGEST_IN_A_NAME] for part in parts),
        "svg": render(subject, "svg", lang=say.lang).decode(),
    }


def _answer(id: str, text: str) -> Answer:
    puzzle = read_id(id).puzzle
    answer: Answer = puzzle.family.answer(puzzle, text)
    return answer


def _title(answer: Answer, say: Words) -> str:
    return answer.puzzle.family.answer_title(answer, say)
