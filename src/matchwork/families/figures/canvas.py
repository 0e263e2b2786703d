"""The piece of the grid on which a figure is laid out by hand."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import ceil, dist, floor

from matchwork.core.editor import Start
from matchwork.core.scene import MARGIN, Point, Shape
from matchwork.core.words import Phrase, Words, joined
from matchwork.families.figures import notation
from matchwork.families.figures.edges import STEPS, Edge, Figure, between, has_half_steps
from matchwork.families.figures.grid import Grid, grid_for, shapes_of
from matchwork.families.figures.tints import tints
from matchwork.families.plane.editor import PlaneEditor, Sides, dot
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.sticks import Change, bounds

_STARTS = {
    "squares": ("2x2", "3x3", "4x4", "3x2", "cross", "stairs3", "hash"),
    "triangles": ("triangle2", "triangle3", "hexagon", "hexagram", "star", "triangle4"),
}
"""By the cells of the grid."""
_MOST_TINTED = 16


class FigureEditor(PlaneEditor):
    """The editor on a grid. Its extent counts stick lengths across, and rows down."""

    @property
    def plane(self) -> Grid:
        return grid_for(self.rules.shape, self.rules.halves)

    @property
    def cells(self) -> str:
        return self.plane.cells

    def starts(self) -> list[Start]:
        return [_start(name, self.plane) for name in _STARTS[self.cells]]

    def read(self, typed: str) -> Figure:
        return notation.parse_any_size(typed, self.plane)

    def sides_around(self, sticks: Figure) -> Sides:
        left, _, right, _ = bounds(sticks, self.plane)
        rows = [y for edge in sticks for _, y in edge.ends]
        return [floor(left), floor(min(rows)), ceil(right), ceil(max(rows))]

    def frame(self, sides: Sides) -> Frame:
        left, top, right, bottom = sides
        row = self.plane.row_height
        width, height = right - left + 2 * MARGIN, (bottom - top) * row + 2 * MARGIN
        return Frame(self.plane, left - MARGIN, top * row - MARGIN, width, height)

    def free_places(self, sticks: Figure, sides: Sides) -> Figure:
        return self.plane.patch(*sides).difference(sticks, *(edge.overlapping for edge in sticks))

    def snapped(self, corners: list[Point], sticks: Figure) -> list[Point]:
        halves = self.plane.halves or has_half_steps(sticks)
        return [self.plane.position(self._nearest(corners[0], halves)), *corners[1:]]

    def direction(self, pen: Point, towards: Point, sticks: Figure) -> Point:
        steps = [self.plane.position(STEPS[way]) for way in self.plane.directions]
        steps += [(-dx, -dy) for dx, dy in steps]
        return min(steps, key=lambda step: dist((pen[0] + step[0], pen[1] + step[1]), towards))

    def site(self, head: Point, foot: Point) -> Edge:
        return between(self._nearest(head, True), self._nearest(foot, True))

    def backdrop(self, sticks: Figure, sides: Sides) -> Iterable[Shape]:
        frame, grid = self.frame(sides), self.plane
        if len(shapes := shapes_of(sticks, grid.goal)) <= _MOST_TINTED:
            yield from tints(shapes, grid, frame)
        if grid.halves:
            middles = {edge.overlapping[1][:2] for edge in self.plane.patch(*sides)}
            middles |= {(x, y + 0.5) for x, y in middles if x % 1 and y < sides[-1] - 0.5}
            yield from (dot(frame.point(grid.position(point))) for point in sorted(middles))

    def tally(self, sticks: Figure, say: Words) -> str:
        return _tally(sticks, self.plane).text(say.lang) if sticks else ""

    def _nearest(self, position: Point, halves: bool) -> Point:
        """The point of the grid that is drawn nearest to the position."""
        grid, parts = self.plane, 1 + halves
        y = position[1] / grid.row_height
        around = ((floor(at * parts), ceil(at * parts)) for at in (position[0] - y * grid.shear, y))
        points = ((x / parts, y / parts) for x, y in product(*around))
        return min(points, key=lambda point: dist(grid.position(point), position))


def _tally(figure: Figure, grid: Grid) -> Phrase:
    made = Phrase(f"figure.{grid.goal}", n=len(shapes_of(figure, grid.goal)))
    return Phrase("figure.laid", n=len(figure), shapes=made)


@cache
def _start(name: str, grid: Grid) -> Start:
    figure = notation.parse(name, grid)
    scene = Frame.around(figure, grid, MARGIN / 2).scene(figure, Change(), ())
    return Start(name, joined([name, _tally(figure, grid)]), scene)
