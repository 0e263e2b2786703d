"""The two grids: their points, the edges where a stick can lie, and the shapes that count."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple

Point = tuple[int, int]

STEPS: dict[str, Point] = {"E": (1, 0), "S": (0, 1), "W": (-1, 1)}
"""From an edge's first point to its second. y grows downwards."""
_DIRECTIONS = {step: direction for direction, step in STEPS.items()}


class Edge(NamedTuple):
    """Where one stick can lie: between two neighbouring points."""

    x: int
    y: int
    direction: str

    def __str__(self) -> str:
        return f"{self.x},{self.y}{self.direction}"

    @property
    def ends(self) -> tuple[Point, Point]:
        dx, dy = STEPS[self.direction]
        return (self.x, self.y), (self.x + dx, self.y + dy)

    def shifted(self, dx: int, dy: int) -> "Edge":
        return Edge(self.x + dx, self.y + dy, self.direction)


Figure = frozenset[Edge]
Symmetry = Callable[[Edge], Edge]


def between(a: Point, b: Point) -> Edge:
    """The edge that joins two neighbouring points."""
    direction = _DIRECTIONS.get((b[0] - a[0], b[1] - a[1]))
    return Edge(*a, direction) if direction else Edge(*b, _DIRECTIONS[a[0] - b[0], a[1] - b[1]])


class Polygon(NamedTuple):
    """A square or a triangle of any size."""

    size: int
    corners: tuple[Point, ...]
    edges: tuple[Edge, ...]

    def shifted(self, dx: int, dy: int) -> "Polygon":
        corners = tuple([(x + dx, y + dy) for x, y in self.corners])
        edges = tuple([Edge(x + dx, y + dy, direction) for x, y, direction in self.edges])
        return Polygon(self.size, corners, edges)

    def overlaps(self, other: "Polygon") -> bool:
        """Whether they share any area."""
        both = zip(self._spans(self.corners), self._spans(other.corners), strict=True)
        return all(a[0] < b[1] and b[0] < a[1] for a, b in both)

    def holds(self, points: Iterable[Point]) -> bool:
        """Whether the points are all inside it or on its outline."""
        both = zip(self._spans(self.corners), self._spans(points), strict=True)
        return all(a[0] <= b[0] and b[1] <= a[1] for a, b in both)

    def _spans(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        """How far the points reach across each direction in which this shape's sides run."""
        across = [(x, y, x + y) if len(self.corners) == 3 else (x, y) for x, y in points]
        return [(min(values), max(values)) for values in zip(*across, strict=True)]


@lru_cache(maxsize=256)
def _enlarged(unit: tuple[Point, ...], size: int) -> Polygon:
    walk = [
        (x * size + (next_x - x) * step, y * size + (next_y - y) * step)
        for (x, y), (next_x, next_y) in zip(unit, unit[1:] + unit[:1], strict=True)
        for step in range(size)
    ]
    return Polygon(size, tuple(walk[::size]), tuple(map(between, walk, walk[1:] + walk[:1])))


@dataclass(frozen=True)
class Grid:
    goal: str
    directions: str
    units: tuple[tuple[Point, ...], ...]
    """The corners of the smallest shape, in each way that it can point."""
    shear: float
    row_height: float

    @property
    def sides(self) -> int:
        return len(self.units[0])

    def position(self, point: Point) -> tuple[float, float]:
        """Where a point is drawn, in lengths of an edge."""
        return point[0] + point[1] * self.shear, point[1] * self.row_height

    def span(self, site: Edge) -> tuple[tuple[float, float], tuple[float, float]]:
        head, foot = site.ends
        return self.position(head), self.position(foot)

    def named(self, name: str) -> Edge:
        x, y = name[:-1].split(",")
        return Edge(int(x), int(y), name[-1])

    def outlines(self, size: int) -> list[Polygon]:
        """Every shape of this size is one of these, shifted."""
        return [_enlarged(unit, size) for unit in self.units]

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

    def shapes_in(self, figure: Collection[Edge]) -> list[Polygon]:
        """Every shape whose whole outline is there, smallest first."""
        shapes = []
        for unit in self.units:
            # Every outline starts with an E edge at its first corner.
            for x, y, _ in (edge for edge in figure if edge.direction == "E"):
                size = 1
                while (x + size - 1, y, "E") in figure:
                    outline = _enlarged(unit, size)
                    if all((x + dx, y + dy, way) in figure for dx, dy, way in outline.edges):
                        shapes.append(outline.shifted(x, y))
                    size += 1
        return sorted(shapes)

    def symmetries(self) -> Iterator[Symmetry]:
        """Each turn and mirror image that keeps the grid and its origin. The first is no change."""
        # A quarter turn takes (0, 1) to (-1, 0); a sixth of a turn takes it to (-1, 1).
        slant = int(2 * self.shear)
        across, down = (1, 0), (0, 1)
        for _ in range(2 * len(self.directions)):
            yield _linear_map(across, down, self.directions)
            yield _linear_map(down, across, self.directions)
            across, down = down, (slant * down[0] - across[0], slant * down[1] - across[1])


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


SQUARES = Grid("squares", "ES", (((0, 0), (1, 0), (1, 1), (0, 1)),), 0, 1)
TRIANGLES = Grid(
    "triangles", "ESW", (((0, 0), (1, 0), (0, 1)), ((0, 0), (1, 0), (1, -1))), 0.5, sqrt(3) / 2
)
GRIDS = {grid.goal: grid for grid in (SQUARES, TRIANGLES)}


def points_of(edges: Iterable[Edge]) -> set[Point]:
    return {point for edge in edges for point in edge.ends}


def edges_among(points: set[Point], grid: Grid) -> Figure:
    edges = (edge for point in points for edge in grid.edges_at(point))
    return frozenset(edge for edge in edges if points.issuperset(edge.ends))


def edges_of(shapes: Iterable[Polygon]) -> Figure:
    return frozenset(edge for shape in shapes for edge in shape.edges)


def at_origin(edges: Collection[Edge]) -> Figure:
    """Shifted so that the least x and the least y of its points are 0."""
    left = min([x - (direction == "W") for x, _, direction in edges], default=0)
    top = min([y for _, y, _ in edges], default=0)
    return frozenset([Edge(x - left, y - top, direction) for x, y, direction in edges])


def joined_to(anchors: Iterable[Edge], edges: Iterable[Edge]) -> set[Edge]:
    """Those of `edges` that reach an anchor, end to end through one another."""
    points, waiting, joined = points_of(anchors), set(edges), set[Edge]()
    while touching := {edge for edge in waiting if not points.isdisjoint(edge.ends)}:
        joined |= touching
        waiting -= touching
        points = points_of(touching)
    return joined
