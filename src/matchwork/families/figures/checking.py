"""Whether a proposed answer is one, and if not, why."""

from collections import Counter

from matchwork.core.result import Check
from matchwork.families.figures import notation
from matchwork.families.figures.edges import Figure
from matchwork.families.figures.puzzle import FigurePuzzle
from matchwork.families.plane.sticks import Change


def check(puzzle: FigurePuzzle, typed: str) -> Check:
    start, proposed = puzzle.start, notation.parse_answer(typed, puzzle.grid)
    if isinstance(proposed, Change):
        return puzzle.check(proposed)
    if not notation.lists_sticks(typed):
        checks = [puzzle.check(change) for change in _alignments(puzzle, proposed)]
        return next(filter(None, checks), checks[0])
    lifts, places = puzzle.cost
    if puzzle.action != "move" and len(proposed) == puzzle.n != len(start) - lifts + places:
        just_those = tuple(sorted(proposed))
        return puzzle.check(Change(just_those[:lifts], just_those[:places]))
    return puzzle.check(Change.from_to(start, proposed))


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
