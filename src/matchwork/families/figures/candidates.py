"""Every shape that an answer could hold, numbered so that a set of them is one integer.

The grid is endless, but the candidates are few. A shape may need no more new sticks than are
placed. And a shape that lies d steps from the start needs 2d more to be joined to it: each placed
stick is on a closed outline, so whatever leads one step further out also leads back.

With half steps, the same is worked out on the doubled grid. Each side of a shape can then be laid
in two ways, and each way to lay the shape is a candidate. A figure holds at most one of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle, product

from matchwork.core.effort import Effort
from matchwork.core.scene import Point
from matchwork.families.figures.edges import Edge, Figure, doubled, points_of
from matchwork.families.figures.grid import Grid
from matchwork.families.figures.polygons import Polygon, Side, Size, laid, ways_to_lay


def affordable(
    start: Figure, grid: Grid, lifts: int, places: int, effort: Effort
) -> Iterator[list[Polygon]]:
    """Size by size, the shapes that so many new sticks can complete and join to the start."""
    lying, supply = (doubled(start), 2 * places) if grid.halves else (start, places)
    layer = _HalfStepLayer(start, lifts, places)
    for size in possible_sizes(lying, grid, supply):
        shapes = []
        for outline in grid.outlines(size):
            offsets = _offsets(lying, grid, outline, supply, effort)
            for x, y in sorted(offsets, key=lambda point: point[::-1]):
                shape = outline.shifted(x, y)
                ways = layer.ways(shape) if grid.halves else [shape]
                effort.spend(len(outline.edges) * len(ways))
                shapes += ways
        if shapes:
            yield shapes


def possible_sizes(start: Figure, grid: Grid, places: int) -> list[Size]:
    """The sizes of shape that `places` new sticks could complete, shortest outline first."""
    lines = Counter((way, {"E": y, "S": x, "W": x + y}[way]) for x, y, way in start)
    fullest = Counter({way: count for (way, _), count in reversed(lines.most_common())})
    longest = max(fullest.values(), default=0) + places // 2
    sizes = set[Size]()
    for unit in grid.outlines():
        supplied = [fullest[edge.direction] for edge in unit.edges]
        for lengths in product(range(1, longest + 1), repeat=grid.lengths):
            missing = [a - b for a, b in zip(cycle(lengths), supplied, strict=False) if a > b]
            if sum(missing) <= places:
                sizes.add(tuple(sorted(lengths)))
    return sorted(sizes, key=lambda size: (sum(size), size))


class _HalfStepLayer:
    """Lays shapes of the doubled grid with half steps, in each way that the task can pay for."""

    def __init__(self, start: Figure, lifts: int, places: int) -> None:
        self.start, self.lifts, self.places = start, lifts, places
        self.costs: dict[Side, tuple[int, int]] = {}

    def ways(self, shape: Polygon) -> list[Polygon]:
        partial: list[tuple[tuple[Side, ...], int, int]] = [((), 0, 0)]
        for both in ways_to_lay(shape):
            partial = [
                ((*sides, side), lifted + lifts, placed + places)
                for side in both
                for lifts, places in [self.costs.get(side) or self._cost(side)]
                for sides, lifted, placed in partial
                if lifted + lifts <= self.lifts and placed + places <= self.places
            ]
        return laid(shape, [sides for sides, _, _ in partial]) if partial else []

    def _cost(self, side: Side) -> tuple[int, int]:
        new = [edge for edge in side.edges if edge not in self.start]
        in_the_way = self.start.intersection(other for edge in new for other in edge.overlapping)
        self.costs[side] = len(in_the_way), len(new)
        return self.costs[side]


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
    """Shapes, shortest outline first, and their edges, the start's first."""

    def __init__(
        self, start: Figure, grid: Grid, shapes: list[Polygon], places: int, effort: Effort
    ) -> None:
        numbers = {edge: number for number, edge in enumerate(sorted(start))}
        self.outline: list[int] = []
        """For each shape, its edges."""
        self.costing = [0] * (places + 1)
        """At k, the shapes that need at most k new sticks."""
        self.smallest = 0
        """The shapes of the least size."""
        through: dict[int, int] = defaultdict(int)
        overhung: dict[tuple[Edge, int], int] = defaultdict(int)
        for number, shape in enumerate(shapes):
            edges = [numbers.setdefault(edge, len(numbers)) for edge in shape.edges]
            effort.spend(1, len(numbers) // 2)
            bit = 1 << number
            for edge in edges:
                through[edge] |= bit
            for half in shape.overhangs:
                overhung[half] |= bit
            self.outline.append(sum([1 << edge for edge in edges]))
            self.costing[(self.outline[-1] >> len(start)).bit_count()] |= bit
            if shape.size == shapes[0].size:
                self.smallest |= bit
        for cost in range(places):
            self.costing[cost + 1] |= self.costing[cost]
        self.edges: list[Edge] = list(numbers)
        self.through = [through[edge] for edge in range(len(numbers))]
        """For each edge, the shapes that it lies on, if only by half."""
        self.perimeter = [
            len(shape.edges) * (1 + grid.halves) - len(shape.overhangs) for shape in shapes
        ]
        """For each shape, in sticks, or with half steps in halves."""
        self.halves = [
            [(1 << number, through[number] ^ overhung[edge, half]) for half in (0, 1)]
            for edge, number in (numbers.items() if grid.halves else ())
        ]
        """With half steps: for each half of an edge, the edge and the shapes that it is on."""
        self.touching = self._touching(grid, effort) if places else []
        """For each edge, the shapes that are joined to it."""
        self.rivals = [
            sum([1 << numbers[other] for other in edge.overlapping if other in numbers])
            for edge in (numbers if grid.halves else ())
        ]
        """With half steps: for each edge, those that share a stretch of line with it."""
        self.barred = [union(self.through, members(edges)) for edges in self.rivals]
        """With half steps: for each edge, the shapes that a stick there is in the way of."""

    def _touching(self, grid: Grid, effort: Effort) -> list[int]:
        effort.spend(len(self.edges), len(self.outline) // 2)
        ends = [edge.ends for edge in self.edges]
        at: dict[Point, int] = defaultdict(int)
        for (a, b), shapes in zip(ends, self.through, strict=True):
            at[a] |= shapes
            at[b] |= shapes
        if not grid.halves:
            return [at[a] | at[b] for a, b in ends]
        joints = list(map(grid.joints, self.edges))
        for (_, _, middle), shapes in zip(joints, self.through, strict=True):
            at[middle] |= shapes
        return [at[a] | at[b] | at[middle] for a, b, middle in joints]
