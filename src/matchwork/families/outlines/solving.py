"""Solving and checking an outline, and what to try if it has no answer."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

from matchwork.core import describe
from matchwork.core.advice import SECONDS
from matchwork.core.effort import CutShort, Effort
from matchwork.core.result import Advice, Alternative, Check, Result
from matchwork.core.task import MAX_STICKS, Action
from matchwork.core.words import Phrase
from matchwork.families.outlines.notation import parse_answer
from matchwork.families.outlines.puzzle import OutlineAnswer, OutlinePuzzle
from matchwork.families.outlines.search import FACINGS
from matchwork.families.plane.sticks import Change


def solve(puzzle: OutlinePuzzle, seconds: float) -> Result:
    effort, found, limit = Effort(seconds), [], None
    try:
        for change in puzzle.aim.changes(*puzzle.cost, effort):
            found.append(change)
    except CutShort as cut:
        limit = cut.limit
    answers = tuple(OutlineAnswer(str(change), puzzle) for change in sorted(found))
    return Result(puzzle, answers, limit is None, limit == "memory")


def change_in(puzzle: OutlinePuzzle, typed: str) -> Change:
    """A bare list is the finished outline, or else just the sticks to add or to take away."""
    proposed = parse_answer(typed, puzzle.start)
    if isinstance(proposed, Change):
        return proposed
    lifts, places = puzzle.cost
    if puzzle.action != "move" and len(proposed) == puzzle.n != len(puzzle.start) - lifts + places:
        just_those = tuple(sorted(proposed))
        return Change(just_those[:lifts], just_those[:places])
    return Change.from_to(puzzle.start, proposed)


def check(puzzle: OutlinePuzzle, typed: str) -> Check:
    return puzzle.check(change_in(puzzle, typed))


def advise(result: Result) -> Advice:
    if result.answers or not result.complete:
        return Advice()
    assert isinstance(result.puzzle, OutlinePuzzle)
    puzzle, deadline = result.puzzle.each_count()[-1], monotonic() + SECONDS
    found, remarks = [], []
    for key, others in _series(puzzle):
        for other in others:
            tried = solve(other, deadline - monotonic())
            if tried.answers:
                sentence = Phrase(key, count=describe.count(other), wanted=other.wanted)
                found.append(Alternative(sentence, tried))
            elif not tried.complete:
                remarks = [Phrase("outline.advice_cut_short")]
            if tried.answers or not tried.complete:
                break
    return Advice(tuple(found), (*remarks, Phrase("outline.not_tried")))


def _series(puzzle: OutlinePuzzle) -> Iterator[tuple[str, list[OutlinePuzzle]]]:
    """Ways to change the puzzle, each with its tries. The first that works is named."""
    aim, rules = puzzle.aim, puzzle.rules
    if more := len(aim.model) - len(aim.start):
        action: Action = "add" if more > 0 else "remove"
        if abs(more) <= MAX_STICKS:
            yield "outline.try_count", [replace(puzzle, action=action, n=abs(more))]
    else:
        counts = range(1, min(len(aim.start), MAX_STICKS + 1))
        yield "outline.try_count", [replace(puzzle, action="move", n=n) for n in counts]
    if aim.into in FACINGS:
        yield "outline.try_aim", [replace(puzzle, rules=replace(rules, into="other"))]
