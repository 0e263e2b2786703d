"""Figures to count: a named figure with a few gaps, and at least one shape that is easy to miss."""

from collections.abc import Iterator, Sequence

from matchwork.core.chance import SeededRandom
from matchwork.core.making import Making, Work
from matchwork.core.result import LEVELS
from matchwork.core.task import Task
from matchwork.families.figures import notation
from matchwork.families.figures.counting.grading import hidden, level
from matchwork.families.figures.counting.puzzle import NO_TASK, CountPuzzle
from matchwork.families.figures.counting.rules import CountRules
from matchwork.families.figures.edges import Edge, Figure, at_origin
from matchwork.families.figures.grid import GRIDS, Grid
from matchwork.families.figures.polygons import edges_of
from matchwork.families.plane.sticks import bounds, middle, names

_WHOLE = {
    "squares": "2x1 3x1 2x2 3x2 4x2 3x3 4x3 5x3 4x4 5x4 6x4 5x5 cross stairs3 stairs4 stairs5",
    "triangles": "triangle2 triangle3 triangle4 triangle5 triangle6 hexagon hexagon2 star",
}
_MOST_STICKS = (24, 31, 45, 49, 63)
"""For each level."""
_MOST_GAPS, _MIRRORED = 0.25, 0.6


class CountMaking(Making[CountPuzzle]):
    patience = 1500

    def tasks(self, rules: CountRules) -> dict[Task, Sequence[int]]:
        return {NO_TASK: LEVELS}

    def candidates(self, work: Work) -> Iterator[CountPuzzle | None]:
        rules, chance = work.order.rules, work.chance
        assert isinstance(rules, CountRules)
        grid = GRIDS[rules.shape]
        wholes = [notation.parse(name, grid) for name in _WHOLE[grid.cells].split()]
        while True:
            work.wasted += 1
            aim = chance.pick(work.levels)
            whole = chance.pick([one for one in wholes if len(one) <= _MOST_STICKS[aim - 1]])
            shapes = grid.shapes_in(_with_gaps(whole, grid, chance))
            figure, missable = edges_of(shapes), hidden(shapes)
            fits = missable and level(missable) == aim
            if fits and grid.joined_to([min(figure)], figure) == figure:
                yield CountPuzzle(names(at_origin(figure)), NO_TASK.action, NO_TASK.n, rules)
            else:
                yield None


def _with_gaps(whole: Figure, grid: Grid, chance: SeededRandom) -> Figure:
    """More often than not, the gaps are the same on the left and on the right."""
    left, _, right, _ = bounds(whole, grid)
    mirrored = chance.happens(_MIRRORED)

    def spot(edge: Edge) -> tuple[float, float]:
        x, y = middle(edge, grid)
        across = 2 * x - left - right
        return abs(across) if mirrored else across, y

    spots = chance.shuffled(sorted(set(map(spot, whole))))
    gaps = set(spots[: chance.between(0, int(_MOST_GAPS * len(spots)))])
    return frozenset(edge for edge in whole if spot(edge) not in gaps)
