"""Solving an outline, and what to try if it has no answer."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

from matchwork.core.advice import SECONDS
from matchwork.core.effort import CutShort, Effort
from matchwork.core.result import Advice, Result
from matchwork.core.task import MAX_STICKS, Action
from matchwork.core.words import Phrase
from matchwork.families.outlines.puzzle import OutlineAnswer, OutlinePuzzle
from matchwork.families.outlines.search import FACINGS
from matchwork.families.plane.advice import Series, first_of_each


def solve(puzzle: OutlinePuzzle, seconds: float) -> Result:
    effort, found, limit = Effort(seconds), [], None
    try:
        for change in puzzle.aim.changes(*puzzle.cost, effort):
            found.append(change)
    except CutShort as cut:
        limit = cut.limit
    answers = tuple(OutlineAnswer(str(change), puzzle) for change in sorted(found))
    return Result(puzzle, answers, limit is None, limit == "memory")


def advise(result: Result) -> Advice:
    if result.answers or not result.complete:
        return Advice()
    assert isinstance(result.puzzle, OutlinePuzzle)
    series = [*_series(result.puzzle.each_count()[-1])]
    found, finished = first_of_each(series, monotonic() + SECONDS)
    remarks = [] if finished else [Phrase("outline.advice_cut_short")]
    return Advice(tuple(found), (*remarks, Phrase("outline.not_tried")))


def _series(puzzle: OutlinePuzzle) -> Iterator[Series]:
    aim, rules = puzzle.aim, puzzle.rules
    if more := len(aim.model) - len(aim.start):
        action: Action = "add" if more > 0 else "remove"
        if abs(more) <= MAX_STICKS:
            yield "figure.try_count", [replace(puzzle, action=action, n=abs(more))]
    else:
        counts = range(1, min(len(aim.start), MAX_STICKS + 1))
        yield "figure.try_count", [replace(puzzle, action="move", n=n) for n in counts]
    if aim.into in FACINGS:
        yield "outline.try_aim", [replace(puzzle, rules=replace(rules, into="other"))]
