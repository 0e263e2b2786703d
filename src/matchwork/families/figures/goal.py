"""What a figure has to become, and how near a given figure is to that."""

from typing import NamedTuple

from matchwork.families.figures.edges import Figure
from matchwork.families.figures.grid import Grid
from matchwork.families.figures.polygons import Polygon, lying_on


class FigureGoal(NamedTuple):
    grid: Grid
    target: int
    equal: bool = False
    loose: bool = False


class Tally(NamedTuple):
    """The shapes of a figure that count, and the sticks that break a rule."""

    shapes: list[Polygon]
    stray: Figure
    """Sticks that must lie on a shape that counts, and do not."""
    adrift: Figure
    """Placed sticks that are not joined to one that stayed; from nothing, to the first."""


def tally(start: Figure, figure: Figure, goal: FigureGoal) -> Tally:
    """With `equal`, the size that counts is the one that comes nearest to the goal."""
    placed = figure - start
    adrift = placed - goal.grid.joined_to(figure & start if start else sorted(placed)[:1], placed)
    shapes = goal.grid.shapes_in(figure)
    choices = [shapes]
    if goal.equal and shapes:
        sizes = sorted({shape.size for shape in shapes})
        choices = [[shape for shape in shapes if shape.size == size] for size in sizes]
    bound = placed if goal.loose else figure
    tallies = (Tally(counted, bound - lying_on(counted), adrift) for counted in choices)
    return min(tallies, key=lambda t: (len(t.stray), abs(len(t.shapes) - goal.target)))
