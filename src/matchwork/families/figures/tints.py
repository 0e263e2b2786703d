"""How the shapes of a figure are tinted."""

from collections.abc import Collection, Iterator
from itertools import count
from math import ceil, dist

from matchwork.core.scene import INKS, TINTS, Point, Shape
from matchwork.families.figures.grid import Grid
from matchwork.families.figures.polygons import Polygon
from matchwork.families.plane.frame import Frame

_FILL_INSET, _RING_INSET, _RING_STEP, _RING_WIDTH = 0.1, 0.16, 0.075, 0.04
_DEEPEST = 0.8
"""Of the way to the middle of a shape."""


def tints(shapes: Collection[Polygon], grid: Grid, frame: Frame) -> Iterator[Shape]:
    """One patch or ring for each shape, smallest first, so that they can be counted.

    A shape is filled unless that would hide another. Rings that run along the same stick keep
    apart by their distance from it.
    """

    def corners_of(shape: Polygon) -> list[Point]:
        return [frame.point(grid.position(corner)) for corner in shape.corners]

    filled: list[Polygon] = []
    rings: dict[Polygon, int] = {}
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
        tint = TINTS[(ceil(shape.size[-1] * (1 + grid.halves)) - 1) % len(TINTS)]
        yield Shape(_inset(corners_of(shape), _FILL_INSET), tint)
    for number, (shape, lane) in enumerate(rings.items()):
        corners = _inset(corners_of(shape), _RING_INSET + lane * _RING_STEP)
        yield Shape((*corners, corners[0]), INKS[number % len(INKS)], _RING_WIDTH)


def _inset(corners: list[Point], by: float) -> tuple[Point, ...]:
    """Each side moved inwards by so much, or by less if the shape is too small for that."""
    points = [complex(*corner) for corner in corners]
    steps = []
    for at, point in enumerate(points):
        back, on = (other - point for other in (points[at - 1], points[(at + 1) % len(points)]))
        back, on = back / abs(back), on / abs(on)
        steps.append((back + on) / abs((back / on).imag))
    sides = (
        dist(corners[at], corners[at - 1]) / abs(steps[at] - steps[at - 1])
        for at in range(len(points))
    )
    by = min(by, _DEEPEST * min(sides))
    moved = (point + by * step for point, step in zip(points, steps, strict=True))
    return tuple((point.real, point.imag) for point in moved)
