"""Every shape that an answer could hold, numbered so that a set of them is one integer.

The grid is endless, but the candidates are few. A shape may need no more new sticks than are
placed. And a shape that lies d steps from the start needs 2d more to be joined to it: each placed
stick is on a closed outline, so whatever leads one step further out also leads back.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import inf

from matchwork.core.effort import Effort
from matchwork.families.figures.grid import (
    Edge,
    Figure,
    Grid,
    Point,
    Polygon,
    edges_among,
    edges_of,
    points_of,
)


def possible_sizes(start: Figure, grid: Grid, places: int) -> range:
    """Beyond these, the start's fullest lines leave more of an outline empty than is placed."""
    lines = Counter((way, {"E": y, "S": x, "W": x + y}[way]) for x, y, way in start)
    fullest = [
        max((count for (way, _), count in lines.items() if way == side.direction), default=0)
        for side in grid.outlines(1)[0].edges
    ]
    size = 1
    while sum(max(0, size - count) for count in fullest) <= places:
        size += 1
    return range(1, size)


def affordable(start: Figure, grid: Grid, size: int, places: int, effort: Effort) -> list[Polygon]:
    """The shapes of one size that this many new sticks can complete and join to the start."""
    shapes = []
    for outline in grid.outlines(size):
        for x, y in sorted(_offsets(start, grid, outline, places, effort), key=lambda p: p[::-1]):
            effort.spend(len(outline.edges))
            shapes.append(outline.shifted(x, y))
    return shapes


@lru_cache(maxsize=16)
def reach(start: Figure, grid: Grid, places: int) -> Mapping[str, Edge]:
    """By name, all edges among the points that any answer could use, whatever the goal."""
    if not places:
        return {str(edge): edge for edge in sorted(start)}
    points = points_of(start)
    for size in possible_sizes(start, grid, places):
        points |= points_of(edges_of(affordable(start, grid, size, places, Effort(inf))))
    return {str(edge): edge for edge in sorted(edges_among(points, grid))}


def _offsets(
    start: Figure, grid: Grid, outline: Polygon, places: int, effort: Effort
) -> set[Point]:
    effort.spend()
    spare = places - len(outline.edges)
    if spare < 0:
        supplied = Counter(
            (x - dx, y - dy)
            for x, y, direction in start
            for dx, dy, way in outline.edges
            if way == direction
        )
        return {offset for offset, count in supplied.items() if count >= -spare}
    near, offsets = grid.around(points_of(start), spare // 2), set[Point]()
    for dx, dy in points_of(outline.edges):
        effort.spend()
        offsets.update((x - dx, y - dy) for x, y in near)
    return offsets


def members(bits: int) -> Iterator[int]:
    """The numbers in a set, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def union(sets: list[int], chosen: Iterable[int]) -> int:
    bits = 0
    for number in chosen:
        bits |= sets[number]
    return bits


class Candidates:
    """Shapes, smallest first, and their edges, the start's first."""

    def __init__(self, start: Figure, shapes: list[Polygon], places: int, effort: Effort) -> None:
        numbers = {edge: number for number, edge in enumerate(sorted(start))}
        self.sizes = [shape.size for shape in shapes]
        self.outline: list[int] = []
        """For each shape, its edges."""
        self.costing = [0] * (places + 1)
        """At k, the shapes that need at most k new sticks."""
        self.smallest = 0
        """The shapes of the least size."""
        through: dict[int, int] = defaultdict(int)
        for number, shape in enumerate(shapes):
            edges = [numbers.setdefault(edge, len(numbers)) for edge in shape.edges]
            effort.spend(1, len(numbers) // 2)
            bit = 1 << number
            for edge in edges:
                through[edge] |= bit
            self.outline.append(sum([1 << edge for edge in edges]))
            self.costing[(self.outline[-1] >> len(start)).bit_count()] |= bit
            if shape.size == shapes[0].size:
                self.smallest |= bit
        for cost in range(places):
            self.costing[cost + 1] |= self.costing[cost]
        self.edges: list[Edge] = list(numbers)
        self.through = [through[edge] for edge in range(len(numbers))]
        """For each edge, the shapes that it lies on."""
        self.touching = self._touching(effort) if places else []
        """For each edge, the shapes that share a point with it."""

    def _touching(self, effort: Effort) -> list[int]:
        effort.spend(len(self.edges), len(self.outline) // 2)
        ends = [edge.ends for edge in self.edges]
        at: dict[Point, int] = defaultdict(int)
        for (a, b), shapes in zip(ends, self.through, strict=True):
            at[a] |= shapes
            at[b] |= shapes
        return [at[a] | at[b] for a, b in ends]
