"""For each goal, the grid that its sticks lie on and the shapes that count."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import ceil, floor, sqrt

from matchwork.core.scene import Point
from matchwork.families.figures.edges import (
    STEPS,
    Edge,
    Figure,
    between,
    doubled,
    has_half_steps,
    points_of,
)
from matchwork.families.figures.polygons import Polygon, Size, laid, stretched, ways_to_lay

Symmetry = Callable[[Edge], Edge]


@dataclass(frozen=True, eq=False)
class Grid:
    """There is one for each goal, with and without half steps: see `grid_for`."""

    goal: str
    directions: str
    units: tuple[tuple[Point, ...], ...]
    """The corners of the smallest shape, in each way that it can point, from the origin."""
    shear: float
    row_height: float
    lengths: int = 1
    """How many lengths make a size."""
    halves: bool = False

    @property
    def sides(self) -> int:
        return len(self.units[0])

    @property
    def cells(self) -> str:
        """What the lines of the grid make. Goals that share this share their figures."""
        return "triangles" if self.shear else "squares"

    def position(self, point: Point) -> Point:
        """Where a point is drawn, in lengths of an edge."""
        return point[0] + point[1] * self.shear, point[1] * self.row_height

    def span(self, site: Edge) -> tuple[Point, Point]:
        head, foot = site.ends
        return self.position(head), self.position(foot)

    def named(self, name: str) -> Edge:
        (x, y), number = name[:-1].split(","), float if "." in name else int
        return Edge(number(x), number(y), name[-1])

    def outlines(self, size: Size = ()) -> list[Polygon]:
        """Every shape of this whole size, by default the least, is one of these, shifted."""
        size = size or (1,) * self.lengths
        orders = (size,) if size[0] == size[-1] else (size, size[::-1])
        return [stretched(unit, lengths) for unit in self.units for lengths in orders]

    def edges_at(self, point: Point) -> Iterator[Edge]:
        x, y = point
        for direction in self.directions:
            dx, dy = STEPS[direction]
            yield Edge(x, y, direction)
            yield Edge(x - dx, y - dy, direction)

    def around(self, points: Iterable[Point], steps: int) -> set[Point]:
        """The points, and all that are at most `steps` edges from one of them."""
        reached = set(points)
        rim = reached
        for _ in range(steps):
            rim = points_of(edge for point in rim for edge in self.edges_at(point)) - reached
            reached |= rim
        return reached

    def patch(self, left: float, top: int, right: float, bottom: int) -> Figure:
        """All edges that are drawn between two sides, and between two rows."""
        points: set[Point] = {
            (x, y)
            for y in range(top, bottom + 1)
            for x in range(ceil(left - y * self.shear), floor(right - y * self.shear) + 1)
        }
        return edges_among(points, self)

    def joints(self, edge: Edge) -> tuple[Point, ...]:
        """Where a stick can be joined to another: its ends, and with half steps its middle."""
        return (*edge.ends, edge.overlapping[1][:2]) if self.halves else edge.ends

    def joined_to(self, anchors: Iterable[Edge], edges: Iterable[Edge]) -> set[Edge]:
        """Those of `edges` that reach an anchor, directly or through one another."""
        waiting, joined = set(edges), set[Edge]()
        while waiting and anchors:
            points = {point for edge in anchors for point in self.joints(edge)}
            anchors = {edge for edge in waiting if not points.isdisjoint(self.joints(edge))}
            joined |= anchors
            waiting -= anchors
        return joined

    def shapes_in(self, figure: Collection[Edge]) -> list[Polygon]:
        """Every shape whose whole outline is there, smallest first."""
        if not self.halves:
            return sorted(self._whole_shapes(figure))
        shapes = []
        for shape in self._whole_shapes(doubled(figure)):
            sides = [a if a.edges[0] in figure else b for a, b in ways_to_lay(shape)]
            shapes += laid(shape, [sides])
        return sorted(shapes)

    def _whole_shapes(self, figure: Collection[Edge]) -> Iterator[Polygon]:
        for unit in self.units:
            # The first side leaves the origin, and a rectangle's other side goes down from there.
            way = between(*unit[:2]).direction
            for x, y, _ in [edge for edge in figure if edge.direction == way]:
                others = [_run(figure, x, y, "S")] if self.lengths > 1 else []
                for lengths in product(_run(figure, x, y, way), *others):
                    outline = stretched(unit, lengths)
                    for dx, dy, direction in outline.edges:
                        if (x + dx, y + dy, direction) not in figure:
                            break
                    else:
                        yield outline.shifted(x, y)

    def symmetries(self) -> Iterator[Symmetry]:
        """Each turn and mirror image that keeps the grid and its origin. The first is no change."""
        # A quarter turn takes (0, 1) to (-1, 0); a sixth of a turn takes it to (-1, 1).
        slant = int(2 * self.shear)
        across, down = (1, 0), (0, 1)
        for _ in range(2 * len(self.directions)):
            yield _linear_map(across, down, self.directions)
            yield _linear_map(down, across, self.directions)
            across, down = down, (slant * down[0] - across[0], slant * down[1] - across[1])


def _run(figure: Collection[Edge], x: float, y: float, direction: str) -> range:
    """The lengths of the unbroken lines of sticks that leave a point in this direction."""
    (dx, dy), length = STEPS[direction], 0
    while (x + length * dx, y + length * dy, direction) in figure:
        length += 1
    return range(1, length + 1)


@cache
def _linear_map(across: Point, down: Point, directions: str) -> Symmetry:
    """Takes the step (1, 0) to `across`, and (0, 1) to `down`."""
    (a, b), (c, d) = across, down
    steps = ((way, *STEPS[way]) for way in directions)
    from_origin = {way: between((0, 0), (x * a + y * c, x * b + y * d)) for way, x, y in steps}

    def image(edge: Edge) -> Edge:
        x, y, way = edge
        dx, dy, direction = from_origin[way]
        return Edge(x * a + y * c + dx, x * b + y * d + dy, direction)

    return image


_BOX = ((0, 0), (1, 0), (1, 1), (0, 1))
_LEANING = ((0, 0), (1, 0), (0, 1), (-1, 1))
_DIAMOND = ((0, 0), (0, 1), (-1, 2), (-1, 1))
SQUARES = Grid("squares", "ES", (_BOX,), 0, 1)
TRIANGLES = Grid(
    "triangles", "ESW", (((0, 0), (1, 0), (0, 1)), ((0, 0), (1, 0), (1, -1))), 0.5, sqrt(3) / 2
)
_RECTANGLES = replace(SQUARES, goal="rectangles", lengths=2)
_RHOMBI = replace(TRIANGLES, goal="rhombi", units=(_BOX, _LEANING, _DIAMOND))
GRIDS = {grid.goal: grid for grid in (SQUARES, TRIANGLES, _RECTANGLES, _RHOMBI)}
_WITH_HALVES = {goal: replace(grid, halves=True) for goal, grid in GRIDS.items()}


def grid_for(goal: str, halves: bool = False, figure: Iterable[Edge] = ()) -> Grid:
    """Half steps are on by themselves if the figure has one."""
    return (_WITH_HALVES if halves or has_half_steps(figure) else GRIDS)[goal]


def shapes_of(figure: Figure, goal: str, halves: bool = False) -> list[Polygon]:
    """Every shape of a figure, each with its `size`, smallest first."""
    return grid_for(goal, halves, figure).shapes_in(figure)


def edges_among(points: set[Point], grid: Grid) -> Figure:
    edges = (edge for point in points for edge in grid.edges_at(point))
    return frozenset(edge for edge in edges if points.issuperset(edge.ends))
