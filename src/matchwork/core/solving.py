"""Solving, checking and grading a puzzle of any family."""

from dataclasses import replace
from time import monotonic
from typing import Any

from matchwork.core.errors import OptionError
from matchwork.core.puzzle import Puzzle, Typed, as_puzzle, as_text
from matchwork.core.result import Answer, Check, Grade, Result
from matchwork.core.task import MAX_STICKS, Count
from matchwork.core.words import Words

TIME_LIMIT = 10.0
_NUMBERS = (int, float)
_AN_INSTANT = 1e-9


def solve(
    puzzle: Typed | Puzzle,
    moves: Count | None = None,
    *,
    fewest: bool = False,
    time_limit: float = TIME_LIMIT,
    **options: Any,
) -> Result:
    """Every answer, the plainest first. The options are those of `Puzzle.parse`.

    With `fewest`, the result is for the least number of sticks that has an answer.
    """
    if time_limit is not TIME_LIMIT:
        require_seconds(time_limit)
    puzzle = as_puzzle(puzzle, moves, options)
    if fewest:
        if moves is not None:
            raise OptionError("input.one_task")
        return solve_fewest(puzzle, time_limit)
    if puzzle.least is not None:
        return _solve_range(puzzle, time_limit)
    result: Result = puzzle.family.solve(puzzle, time_limit)
    return result


def solve_fewest(puzzle: Puzzle, time_limit: float, most: int = MAX_STICKS) -> Result:
    """The first result, for up to `most` sticks, that has answers or was cut short.

    If there is none, the result is for the puzzle's own count.
    """
    deadline, results = monotonic() + time_limit, {}
    for n in range(puzzle.rules.fewest_sticks, most + 1):
        results[n] = result = _solve_by(replace(puzzle, n=n, least=None), deadline)
        if result.answers or not result.complete:
            return result
    return results.get(min(puzzle.n, most)) or Result(puzzle, (), complete=True)


def _solve_range(puzzle: Puzzle, time_limit: float) -> Result:
    deadline = monotonic() + time_limit
    results = [_solve_by(one, deadline) for one in puzzle.each_count()]
    combined: Result = puzzle.family.combine(puzzle, results)
    return combined


def _solve_by(puzzle: Puzzle, deadline: float) -> Result:
    result: Result = puzzle.family.solve(puzzle, max(deadline - monotonic(), _AN_INSTANT))
    return result


def require_seconds(time_limit: float) -> None:
    if not isinstance(time_limit, _NUMBERS) or not time_limit > 0:
        raise OptionError("input.seconds", value=time_limit)


def check(
    puzzle: Typed | Puzzle, answer: Typed, moves: Count | None = None, **options: Any
) -> Check:
    """Judge a proposed answer. The options are those of `Puzzle.parse`."""
    puzzle = as_puzzle(puzzle, moves, options)
    typed = as_text(answer)
    family = puzzle.family
    return (family.check if puzzle.least is None else family.check_range)(puzzle, typed)


def distinct(result: Result) -> list[Answer]:
    """The first answer of each kind."""
    return list(result.answers[: result.distinct])


def grade(result: Result) -> Grade | None:
    """None without an answer, or if the search was cut short and may have missed an easy one."""
    if not result.answers or not result.complete:
        return None
    return result.puzzle.family.easiest_first(result)[0]


def hints(result: Result, lang: str = "en") -> list[str]:
    """Steps towards the easiest answer, each giving away a little more."""
    if not result.answers:
        return []
    family = result.puzzle.family
    return family.hints(family.easiest_first(result)[0].answer, Words(lang))


def graded_json(result: Result, limit: int | None = None) -> dict[str, Any]:
    """The result as `solve --json` prints it."""
    graded = grade(result)
    fields = result.to_json(limit)
    answers = fields.pop("answers")
    level, reasons = (graded.level, list(graded.reasons)) if graded else (None, [])
    return {**fields, "level": level, "reasons": reasons, "answers": answers}
