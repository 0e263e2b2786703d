"""Solving, checking and grading a puzzle of any family."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.options import FamilyRules
from matchwork.core.puzzle import Puzzle, Typed, as_puzzle, as_text
from matchwork.core.result import Answer, Check, Grade, Result
from matchwork.core.task import MAX_STICKS, Count
from matchwork.core.words import Words

TIME_LIMIT = 10.0
_SECONDS_FOR_RULES = 1.0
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
        return solve_by(puzzle, monotonic() + time_limit)
    result: Result = puzzle.family.solve(puzzle, time_limit)
    return result


def solve_fewest(puzzle: Puzzle, time_limit: float, most: int = MAX_STICKS) -> Result:
    """The first result, for up to `most` sticks, that has answers or was cut short.

    If there is none, the result is for the puzzle's own count.
    """
    deadline, results = monotonic() + time_limit, {}
    for n in range(puzzle.rules.fewest_sticks, most + 1):
        results[n] = result = solve_by(replace(puzzle, n=n, least=None), deadline)
        if result.answers or not result.complete:
            return result
    return results.get(min(puzzle.n, most)) or Result(puzzle, (), complete=True)


def solve_by(puzzle: Puzzle, deadline: float) -> Result:
    """The deadline is a time of `time.monotonic`."""
    family = puzzle.family
    results: list[Result] = [
        family.solve(one, max(deadline - monotonic(), _AN_INSTANT)) for one in puzzle.each_count()
    ]
    return results[0] if puzzle.least is None else family.combine(puzzle, results)


def require_seconds(time_limit: float) -> None:
    if not isinstance(time_limit, _NUMBERS) or not time_limit > 0:
        raise OptionError("input.seconds", value=time_limit)


def check(
    puzzle: Typed | Puzzle, answer: Typed, moves: Count | None = None, **options: Any
) -> Check:
    """Judge a proposed answer. The options are those of `Puzzle.parse`."""
    puzzle, typed = as_puzzle(puzzle, moves, options), as_text(answer)
    checked = _check(puzzle, typed)
    if checked or not (rules := _rules_that_allow(puzzle, typed, checked)):
        return checked
    allowed_by = rules.changes_json(since=puzzle.rules)
    return replace(checked, allowed_by=allowed_by, _condition=rules.condition(puzzle.rules))


def _check(puzzle: Puzzle, typed: str) -> Check:
    family = puzzle.family
    return (family.check if puzzle.least is None else family.check_range)(puzzle, typed)


def _rules_that_allow(puzzle: Puzzle, typed: str, refused: Check) -> FamilyRules | None:
    """The fewest changes of option that make an answer right.

    A change is followed up by another only if it leads to a new complaint.
    """
    deadline, tries, reasons = monotonic() + _SECONDS_FOR_RULES, [puzzle.rules], {refused.reason}
    for rules in (variant for tried in tries for variant in tried.variants()):
        if monotonic() > deadline:
            break
        with suppress(MatchworkError):  # such as a Roman puzzle that cannot be turned
            other = puzzle.family.read(puzzle.text, puzzle.task, rules)
            if checked := _check(other, typed):
                return rules
            if checked.reason not in reasons:
                reasons.add(checked.reason)
                tries.append(rules)
    return None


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
