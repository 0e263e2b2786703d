"""The Solve view's verdict. One search gives all that the page keeps; the rest needs none."""

from collections import defaultdict
from dataclasses import replace
from math import inf

from matchwork.core import describe, solving
from matchwork.core.errors import MatchworkError
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Alternative, Answer, Result
from matchwork.core.words import Words
from matchwork.service import Caller, Json, in_each_language
from matchwork.service.ask import ask
from matchwork.service.drawing import scene_if_small

AnswerRef = tuple[int, str]
"""An answer's count of sticks, which varies under a range of counts, and its text."""

_ANSWERS_A_PAGE = 12
_LONGEST_IN_A_NAME = 30


def solve(
    caller: Caller, values: Json | None = None, id: str | None = None, width: float = inf
) -> Json:
    """The reply to `ask`, with the `verdict` unless the form is refused."""
    form = ask(caller, values, id, width, solving=True)
    return form | {"verdict": _verdict(caller, form["id"], width) if form["solving"] else None}


def _verdict(caller: Caller, id: str, width: float) -> Json:
    """The verdict in every language, and the first answers `shown` in the caller's."""
    puzzle, fewest = read_id(id)
    result = solving.solve(puzzle, fewest=fewest)
    advice, graded = puzzle.family.advise(result), solving.grade(result)
    state = "true" if result.already_true else "answers" if result.answers else "none"
    id, kinds = puzzle_id(result.puzzle), _by_kind(result)
    listed = [kind[0] for kind in kinds[:_ANSWERS_A_PAGE]]
    return {
        "id": id,
        "state": state if result.complete else "cut",
        "written": all(map(puzzle.family.wording.written, result.answers[:1])),
        "keepable": result.puzzle.least is None,
        "playable": is_playable(result.puzzle) and bool(result.answers),
        "kinds": kinds,
        "pageSize": _ANSWERS_A_PAGE,
        "shown": show(caller, id, listed, listed[0] if state == "answers" else None, width),
        "lines": in_each_language(lambda say: _lines(result, fewest, say)),
        "level": graded and in_each_language(lambda say: describe.level(graded, say)),
        "alternatives": [_alternative(one, width) for one in advice.alternatives],
        "remarks": in_each_language(lambda say: [one.text(say.lang) for one in advice.remarks]),
    }


def _by_kind(result: Result) -> list[list[AnswerRef]]:
    """The answers, with those that a person would call the same in one list."""
    kinds = defaultdict(list)
    for answer in result.answers:
        kinds[answer.kind].append((answer.puzzle.n, answer.text))
    return list(kinds.values())


def is_playable(puzzle: Puzzle) -> bool:
    try:
        return puzzle.least is None and bool(puzzle.family.table(puzzle))
    except MatchworkError:
        return False


def _lines(result: Result, fewest: bool, say: Words) -> list[str]:
    lines = describe.verdict(result, say, fewest)
    if fewest and result.answers:
        lines.append(say("page.fewest_is", count=describe.count(result.puzzle)))
    return lines if result.complete else [*lines, say("page.try_less")]


def _alternative(alternative: Alternative, width: float) -> Json:
    result = alternative.result
    return {
        "id": puzzle_id(result.puzzle),
        "texts": in_each_language(lambda say: alternative.sentence.text(say.lang)),
        "scene": _scene(result.answers[0], width)
        if alternative.pictured and result.answers
        else None,
    }


def show(
    caller: Caller, id: str, listed: list[AnswerRef], chosen: AnswerRef | None, width: float
) -> Json:
    """The titles of the `listed` answers, and the `chosen` one with its moves."""
    say, puzzle = caller.say, read_id(id).puzzle

    def drawn(answer: Answer) -> Json:
        moves = describe.moves(answer, say)
        return {"scene": _scene(answer, width), "title": _title(answer, say), "moves": moves}

    return {
        "titles": [_title(_answer(puzzle, *ref), say) for ref in listed],
        "chosen": chosen and drawn(_answer(puzzle, *chosen)),
    }


def picture(caller: Caller, id: str, answer: AnswerRef | None = None, rank: int = 1) -> Json:
    """The puzzle or an answer as SVG, and a name for its file that says what it is."""
    from matchwork.publish.picture import render

    say, puzzle = caller.say, read_id(id).puzzle
    found = _answer(puzzle, *answer) if answer else None
    puzzle = found.puzzle if found else puzzle
    parts = [puzzle.family.title(puzzle, say), describe.summary(puzzle, None, say)]
    if found:
        parts += [say("page.answer_number", n=rank), _title(found, say)]
    return {
        "name": ", ".join(part[:_LONGEST_IN_A_NAME] for part in parts if part),
        "svg": render(found or puzzle, "svg", lang=say.lang).decode(),
    }


def _answer(puzzle: Puzzle, n: int, text: str) -> Answer:
    answer: Answer = puzzle.family.answer(replace(puzzle, n=n, least=None), text)
    return answer


def _scene(answer: Answer, width: float) -> Json | None:
    return scene_if_small(answer.puzzle.family.scene(answer, width))


def _title(answer: Answer, say: Words) -> str:
    return answer.puzzle.family.wording.answer_title(answer, say)
