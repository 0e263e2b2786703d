"""Solving, checking and grading a puzzle of any family."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any, Protocol

from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.options import FamilyRules, require_whole
from matchwork.core.puzzle import Puzzle, Typed, as_puzzle, as_text
from matchwork.core.result import (
    ANSWERS_WEIGHED,
    Answer,
    Check,
    Grade,
    Result,
    easiest_grade,
    grades,
)
from matchwork.core.task import MAX_STICKS, Count
from matchwork.core.words import Words

TIME_LIMIT = 10.0
_SECONDS_FOR_RULES = 1.0
_NUMBERS = (int, float)
_AN_INSTANT = 1e-9


class HasPuzzle(Protocol):
    """Such as a result, an entry of the bank, or an exercise of a lesson."""

    @property
    def puzzle(self) -> Puzzle: ...


PuzzleLike = Typed | Puzzle | HasPuzzle


def puzzle_of(given: PuzzleLike) -> Puzzle:
    return as_puzzle(_unwrapped(given), None, {})


def result_of(given: PuzzleLike) -> Result:
    """A result as it is, and anything else solved."""
    return given if isinstance(given, Result) else solve(given)


def _unwrapped(given: Any) -> Any:
    return getattr(given, "puzzle", given)


def solve(
    puzzle: PuzzleLike,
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
    puzzle = as_puzzle(_unwrapped(puzzle), moves, options)
    if fewest:
        if moves is not None:
            raise OptionError("input.one_task")
        return solve_fewest(puzzle, time_limit)
    if puzzle.least is not None:
        return solve_by(puzzle, monotonic() + time_limit)
    return puzzle.family.solve(puzzle, time_limit)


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
    results = [
        puzzle.family.solve(one, max(deadline - monotonic(), _AN_INSTANT))
        for one in puzzle.each_search()
    ]
    return results[0] if len(results) == 1 else _combined(puzzle, results)


def _combined(puzzle: Puzzle, results: list[Result]) -> Result:
    """The result for a range of counts. Each answer comes once, and one of each kind first."""
    firsts: dict[str, Answer] = {}
    for result in results:
        for answer in distinct(result):
            firsts.setdefault(answer.kind, answer)
    texts = {answer.text for answer in firsts.values()}
    repeats = [one for r in results for one in r.answers if one.text not in texts]
    complete = all(result.complete for result in results)
    out_of_memory = any(result.out_of_memory for result in results)
    answers = (*firsts.values(), *repeats)
    return type(results[0])(puzzle, answers, complete, out_of_memory, len(repeats))


def require_seconds(time_limit: float) -> None:
    if not isinstance(time_limit, _NUMBERS) or not time_limit > 0:
        raise OptionError("input.seconds", value=time_limit)


def check(
    puzzle: PuzzleLike, answer: Typed | Answer, moves: Count | None = None, **options: Any
) -> Check:
    """Judge a proposed answer. The options are those of `Puzzle.parse`."""
    puzzle = as_puzzle(_unwrapped(puzzle), moves, options)
    typed = answer.text if isinstance(answer, Answer) else as_text(answer)
    checked = _check(puzzle, typed)
    if checked or not (rules := _rules_that_allow(puzzle, typed, checked)):
        return checked
    allowed_by = {one.name: rules.to_json()[one.name] for one, _ in rules.changed(puzzle.rules)}
    return replace(checked, allowed_by=allowed_by, _condition=rules.condition(puzzle.rules))


def _check(puzzle: Puzzle, typed: str) -> Check:
    checks = [puzzle.family.check(one, typed) for one in puzzle.each_search()]
    return next(filter(None, checks), checks[-1])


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


def grade(result: PuzzleLike) -> Grade | None:
    """The level of the easiest answer, and why. None if that answer is not known."""
    return easiest_grade(result_of(result))


def easiest_first(result: Result) -> list[Answer]:
    """The plainest answers, in the order of their levels."""
    if not result.puzzle.family.has_part("grade"):
        return list(result.answers[:ANSWERS_WEIGHED])
    return [graded.answer for graded in grades(result)]


def hints(result: PuzzleLike, lang: str = "en") -> list[str]:
    """Steps towards the easiest answer, each giving away a little more."""
    result = result_of(result)
    if not result.answers:
        return []
    return result.puzzle.family.wording.hints(easiest_first(result)[0], Words(lang), True)


def nth_answer(result: Result, rank: int | None) -> Answer:
    """The answer that `solve` prints with this number; by default the first."""
    if not result.answers:
        raise OptionError("draw.no_answer")
    rank = 1 if rank is None else rank
    require_whole("--answer", rank, 1, len(result.answers))
    return result.answers[rank - 1]


def graded_json(result: Result, limit: int | None = None) -> dict[str, Any]:
    """The result as `solve --json` prints it."""
    graded = grade(result)
    fields = result.to_json(limit)
    answers = fields.pop("answers")
    level, reasons = (graded.level, list(graded.reasons)) if graded else (None, [])
    return {**fields, "level": level, "reasons": reasons, "answers": answers}
