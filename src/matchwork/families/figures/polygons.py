"""The shapes that count, and the ways to lay one out of sticks with half steps."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from matchwork.core.scene import Point
from matchwork.families.figures.edges import STEPS, Edge, Figure, between

Size = tuple[float, ...]
"""The length of a side; for the goal `rectangles`, of the shorter and of the longer side."""
Half = tuple[Edge, int]
"""The first (0) or the second (1) half of a stick."""


class Polygon(NamedTuple):
    """A square, a triangle, a rectangle or a rhombus of any size."""

    size: Size
    corners: tuple[Point, ...]
    edges: tuple[Edge, ...]
    """The sticks that its outline runs along."""
    overhangs: tuple[Half, ...] = ()
    """With half steps: the halves of those sticks that reach past a corner."""

    @property
    def is_unit(self) -> bool:
        """Whether each side is one stick long."""
        return self.size[0] == self.size[-1] == 1

    def shifted(self, dx: float, dy: float) -> "Polygon":
        """Only for a shape without overhangs."""
        corners = tuple([(x + dx, y + dy) for x, y in self.corners])
        edges = tuple([Edge(x + dx, y + dy, direction) for x, y, direction in self.edges])
        return Polygon(self.size, corners, edges)

    def overlaps(self, other: "Polygon") -> bool:
        """Whether they share any area."""
        both = zip(_spans(self.corners), _spans(other.corners), strict=True)
        return all(a[0] < b[1] and b[0] < a[1] for a, b in both)

    def holds(self, points: tuple[Point, ...]) -> bool:
        """Whether the points are all inside it or on its outline."""
        both = zip(_spans(self.corners), _spans(points), strict=True)
        return all(a[0] <= b[0] and b[1] <= a[1] for a, b in both)


@lru_cache(maxsize=4096)
def _spans(points: tuple[Point, ...]) -> list[tuple[float, float]]:
    """How far the points reach across each direction in which a side can run."""
    across = [(x, y, x + y) for x, y in points]
    return [(min(values), max(values)) for values in zip(*across, strict=True)]


@lru_cache(maxsize=1024)
def stretched(unit: tuple[Point, ...], lengths: Size) -> Polygon:
    """The smallest shape with longer sides. Two lengths are taken in turns."""
    walk = [unit[0]]
    for side, ((x, y), (next_x, next_y)) in enumerate(zip(unit, unit[1:] + unit[:1], strict=True)):
        for _ in range(int(lengths[side % len(lengths)])):
            walk.append((walk[-1][0] + next_x - x, walk[-1][1] + next_y - y))
    edges = tuple(map(between, walk, walk[1:]))
    corners = (walk[at] for at, edge in enumerate(edges) if edge[2] != edges[at - 1][2])
    return Polygon(tuple(sorted(lengths)), tuple(corners), edges)


def edges_of(shapes: Iterable[Polygon]) -> Figure:
    return frozenset(edge for shape in shapes for edge in shape.edges)


def lying_on(shapes: list[Polygon]) -> Figure:
    """The sticks of which each half is on one of the shapes."""
    doubtful = {half for shape in shapes for half in shape.overhangs}
    return edges_of(shapes).difference(
        half[0]
        for half in doubtful
        if all(half in shape.overhangs for shape in shapes if half[0] in shape.edges)
    )


class Side(NamedTuple):
    """Sticks end to end, along one side of a shape."""

    edges: tuple[Edge, ...]
    overhangs: tuple[Half, ...]


def ways_to_lay(doubled: Polygon) -> list[tuple[Side, Side]]:
    """For each side of a shape on the doubled grid, its two ways to be laid with half steps."""
    corners = doubled.corners
    return list(map(_ways_to_lay_side, corners, corners[1:] + corners[:1]))


@lru_cache(maxsize=8192)
def _ways_to_lay_side(a: Point, b: Point) -> tuple[Side, Side]:
    """The first stick begins at the corner, or half a stick before it. The rest must follow."""
    length = int(max(abs(b[0] - a[0]), abs(b[1] - a[1])))
    direction = between((0, 0), ((b[0] - a[0]) / length, (b[1] - a[1]) / length)).direction
    (x, y), (dx, dy) = min(a, b, key=lambda point: point[::-1]), STEPS[direction]

    def beginning(first: int) -> Side:
        steps = range(first, length, 2)
        edges = tuple(Edge((x + at * dx) / 2, (y + at * dy) / 2, direction) for at in steps)
        before, after = first < 0, steps[-1] + 2 > length
        return Side(edges, ((edges[0], 0),) * before + ((edges[-1], 1),) * after)

    return beginning(0), beginning(-1)


def laid(doubled: Polygon, ways: Iterable[Iterable[Side]]) -> list[Polygon]:
    """A shape of the doubled grid at its true size, once for each choice of its sides."""
    size = tuple([length / 2 if length % 2 else length // 2 for length in doubled.size])
    corners = tuple([(x / 2, y / 2) for x, y in doubled.corners])
    return [
        Polygon(size, corners, tuple(chain(*edges)), tuple(chain(*overhangs)))
        for edges, overhangs in (zip(*sides, strict=True) for sides in ways)
    ]
