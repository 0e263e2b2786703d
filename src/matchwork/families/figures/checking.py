"""Whether a proposed answer is one, and if not, why."""

from collections import Counter

from matchwork.core.result import Check
from matchwork.core.words import Phrase
from matchwork.families.figures import describe, layout, notation
from matchwork.families.figures.grid import Change, Figure
from matchwork.families.figures.puzzle import FigurePuzzle


def check(puzzle: FigurePuzzle, typed: str) -> Check:
    start, proposed = puzzle.start, notation.parse_answer(typed, puzzle.grid)
    if isinstance(proposed, Change):
        return _check_change(puzzle, proposed)
    if not notation.lists_sticks(typed):
        checks = [_check_change(puzzle, change) for change in _alignments(puzzle, proposed)]
        return next(filter(None, checks), checks[0])
    lifts, places = puzzle.cost
    if puzzle.action != "move" and len(proposed) == puzzle.n != len(start) - lifts + places:
        just_those = tuple(sorted(proposed))
        return _check_change(puzzle, Change(just_those[:lifts], just_those[:places]))
    return _check_change(puzzle, Change.from_to(start, proposed))


def objection(puzzle: FigurePuzzle, figure: Figure) -> Phrase | None:
    """What keeps these sticks from meeting the goal, however they came to lie there."""
    tally, goal = puzzle.tally(figure), puzzle.goal
    if len(tally.shapes) != goal.target:
        made = describe.shapes(puzzle, len(tally.shapes))
        larger = not goal.equal and any(shape.size > 1 for shape in tally.shapes)
        key = "figure.count_with_larger" if larger else "figure.count"
        return Phrase(key, made=made, target=goal.target)
    if tally.stray:
        return Phrase("figure.loose", n=len(tally.stray), shape=describe.shape(puzzle))
    return Phrase("figure.adrift") if tally.adrift else None


def _alignments(puzzle: FigurePuzzle, drawn: Figure) -> list[Change]:
    """A drawing does not say where it lies: each place that the task allows, or else the best."""
    start = puzzle.start
    shared = Counter(
        (a.x - b.x, a.y - b.y) for a in start for b in drawn if a.direction == b.direction
    )
    staying = len(start) - puzzle.cost[0]
    shifts = sorted(shift for shift, count in shared.items() if count == staying)
    best = max(sorted(shared), key=shared.__getitem__, default=(0, 0))
    figures = (frozenset(edge.shifted(*shift) for edge in drawn) for shift in shifts or [best])
    return [Change.from_to(start, figure) for figure in figures]


def _check_change(puzzle: FigurePuzzle, change: Change) -> Check:
    start, cost = puzzle.start, (len(change.lifted), len(change.placed))
    if missing := sorted(set(change.lifted) - start):
        return Check(Phrase("figure.not_there", stick=missing[0]))
    if taken := sorted(start.intersection(change.placed)):
        return Check(Phrase("figure.taken", stick=taken[0]))
    if cost == (0, 0):
        return Check(Phrase("figure.same"))
    if fault := objection(puzzle, change.applied_to(start)):
        return Check(fault)
    moves = layout.moves(change, puzzle.grid)
    if cost != puzzle.cost:
        task = describe.task(puzzle)
        return Check(Phrase("figure.moves", lifted=cost[0], placed=cost[1], task=task), moves)
    return Check(Phrase("check.correct"), moves)
