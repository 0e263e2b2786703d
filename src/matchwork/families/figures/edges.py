"""Points, the edges where a stick can lie, and sets of them.

With half steps, coordinates may end in .5, which floats hold exactly.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from matchwork.core.scene import Point

STEPS = {"E": (1, 0), "S": (0, 1), "W": (-1, 1)}
"""From an edge's first point to its second. y grows downwards."""
_DIRECTIONS: dict[Point, str] = {step: direction for direction, step in STEPS.items()}


class Edge(NamedTuple):
    """Where one stick can lie: from a point, one step in a direction."""

    x: float
    y: float
    direction: str

    def __str__(self) -> str:
        return f"{self.x},{self.y}{self.direction}".replace(".0", "")

    @property
    def ends(self) -> tuple[Point, Point]:
        dx, dy = STEPS[self.direction]
        return (self.x, self.y), (self.x + dx, self.y + dy)

    @property
    def overlapping(self) -> tuple["Edge", "Edge"]:
        """The edges that share its first and its second half."""
        dx, dy = STEPS[self.direction]
        return self.shifted(-dx / 2, -dy / 2), self.shifted(dx / 2, dy / 2)

    def shifted(self, dx: float, dy: float) -> "Edge":
        return Edge(self.x + dx, self.y + dy, self.direction)


Figure = frozenset[Edge]


def between(a: Point, b: Point) -> Edge:
    """The edge that joins two points that are a step apart."""
    direction = _DIRECTIONS.get((b[0] - a[0], b[1] - a[1]))
    return Edge(*a, direction) if direction else Edge(*b, _DIRECTIONS[a[0] - b[0], a[1] - b[1]])


def points_of(edges: Iterable[Edge]) -> set[Point]:
    return {point for edge in edges for point in edge.ends}


def has_half_steps(edges: Iterable[Edge]) -> bool:
    return any(x % 1 or y % 1 for x, y, _ in edges)


def doubled(edges: Iterable[Edge]) -> Figure:
    """At twice the size, so that each half of a stick is a whole edge between whole points."""
    firsts = [Edge(int(2 * x), int(2 * y), direction) for x, y, direction in edges]
    return frozenset(firsts + [edge.shifted(*STEPS[edge.direction]) for edge in firsts])


def overlap(figure: Collection[Edge]) -> tuple[Edge, Edge] | None:
    """Two sticks that share a stretch of line, if any do."""
    pairs = ((edge, edge.overlapping[1]) for edge in figure)
    return min((pair for pair in pairs if pair[1] in figure), default=None)


def at_origin(edges: Collection[Edge]) -> Figure:
    """Shifted so that the least x and the least y of its points are 0."""
    left = min([x - (direction == "W") for x, _, direction in edges], default=0)
    top = min([y for _, y, _ in edges], default=0)
    return frozenset([Edge(x - left, y - top, direction) for x, y, direction in edges])
