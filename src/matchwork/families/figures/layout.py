"""Where a figure's sticks lie in a scene, and how its shapes are tinted."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count, product, zip_longest
from math import atan2, cos, degrees, dist, pi
from typing import NamedTuple

from matchwork.core.moves import Move, Place
from matchwork.core.scene import INKS, MARGIN, TINTS, Role, Scene, Stick
from matchwork.core.scene import Point as Position
from matchwork.core.scene import Shape as Patch
from matchwork.families.figures.grid import Change, Edge, Figure, Grid, Point, Shape, points_of

_FILL_INSET, _RING_INSET, _RING_STEP, _RING_WIDTH = 0.1, 0.16, 0.075, 0.04
_PAINTING_ORDER: tuple[Role, ...] = ("lifted", "resting", "placed")


def bounds(edges: Iterable[Edge], grid: Grid) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*map(grid.position, points_of(edges)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(edge: Edge, grid: Grid) -> Position:
    (x0, y0), (x1, y1) = map(grid.position, edge.ends)
    return (x0 + x1) / 2, (y0 + y1) / 2


def pairs(change: Change, grid: Grid) -> list[tuple[Edge | None, Edge | None]]:
    """Which stick goes where. Any pairing would do; the nearest first keeps the arrows short."""
    if len(change.lifted) != len(change.placed):
        return list(zip_longest(*change))
    goes_to: dict[Edge, Edge] = {}
    for source, target in sorted(
        product(*change), key=lambda pair: round(dist(*(middle(e, grid) for e in pair)), 6)
    ):
        if source not in goes_to and target not in goes_to.values():
            goes_to[source] = target
    return [(source, goes_to[source]) for source in change.lifted]


def moves(change: Change, grid: Grid) -> tuple[Move, ...]:
    return tuple(
        Move(*(Place(slot=str(edge)) if edge else None for edge in pair))
        for pair in pairs(change, grid)
    )


def roles(start: Figure, change: Change) -> dict[Edge, Role]:
    found: dict[Edge, Role] = dict.fromkeys(sorted(start), "resting")
    found.update(dict.fromkeys(change.lifted, "lifted"))
    found.update(dict.fromkeys(change.placed, "placed"))
    return found


class Frame(NamedTuple):
    """The part of the grid that a scene shows."""

    grid: Grid
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, edges: Iterable[Edge], grid: Grid, margin: float = MARGIN) -> "Frame":
        left, top, right, bottom = bounds(edges, grid)
        width, height = right - left + 2 * margin, bottom - top + 2 * margin
        return cls(grid, left - margin, top - margin, width, height)

    def point(self, point: Point) -> Position:
        x, y = self.grid.position(point)
        return x - self.left, y - self.top

    def stick(self, edge: Edge, role: Role) -> Stick:
        """Its head is at the edge's first point."""
        (x0, y0), (x1, y1) = map(self.point, edge.ends)
        angle = round(degrees(atan2(x0 - x1, y1 - y0)))
        return Stick((x0 + x1) / 2, (y0 + y1) / 2, angle, role, str(edge))

    def scene(self, start: Figure, change: Change, shapes: Collection[Shape] = ()) -> Scene:
        sticks = {edge: self.stick(edge, role) for edge, role in roles(start, change).items()}
        ordered = sorted(sticks.values(), key=lambda stick: _PAINTING_ORDER.index(stick.role))
        journeys = tuple(
            (sticks[source] if source else None, sticks[target] if target else None)
            for source, target in pairs(change, self.grid)
        )
        return Scene(self.width, self.height, tuple(ordered), journeys, tuple(self.tints(shapes)))

    def tints(self, shapes: Collection[Shape]) -> Iterator[Patch]:
        """One patch or ring for each shape, smallest first, so that they can be counted.

        A shape is filled unless that would hide another. Rings that run along the same stick keep
        apart by their distance from it.
        """
        filled: list[Shape] = []
        rings: dict[Shape, int] = {}
        for shape in shapes:
            rivals = (other for other in shapes if other.size <= shape.size and other != shape)
            if not any(map(shape.overlaps, rivals)):
                filled.append(shape)
                continue
            edges = set(shape.edges)
            near = (r for r in rings if not edges.isdisjoint(r.edges) and shape.overlaps(r))
            taken = {rings[ring] for ring in near}
            rings[shape] = next(lane for lane in count() if lane not in taken) % len(INKS)
        for shape in filled:
            yield Patch(self._inset(shape, _FILL_INSET), TINTS[(shape.size - 1) % len(TINTS)])
        for number, (shape, lane) in enumerate(rings.items()):
            corners = self._inset(shape, _RING_INSET + lane * _RING_STEP)
            yield Patch((*corners, corners[0]), INKS[number % len(INKS)], _RING_WIDTH)

    def _inset(self, shape: Shape, by: float) -> tuple[Position, ...]:
        corners = list(map(self.point, shape.corners))
        x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        scale = 1 - by / (dist(corners[0], (x, y)) * cos(pi / len(corners)))
        return tuple((x + (a - x) * scale, y + (b - y) * scale) for a, b in corners)
