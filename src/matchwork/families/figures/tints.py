"""How the shapes of a figure are tinted."""

from collections.abc import Collection, Iterator
from itertools import count
from math import cos, dist, pi

from matchwork.core.scene import INKS, TINTS, Shape
from matchwork.core.scene import Point as Position
from matchwork.families.figures.grid import Grid, Polygon
from matchwork.families.plane.frame import Frame

_FILL_INSET, _RING_INSET, _RING_STEP, _RING_WIDTH = 0.1, 0.16, 0.075, 0.04


def tints(shapes: Collection[Polygon], grid: Grid, frame: Frame) -> Iterator[Shape]:
    """One patch or ring for each shape, smallest first, so that they can be counted.

    A shape is filled unless that would hide another. Rings that run along the same stick keep
    apart by their distance from it.
    """

    def corners_of(shape: Polygon) -> list[Position]:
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
        yield Shape(_inset(corners_of(shape), _FILL_INSET), TINTS[(shape.size - 1) % len(TINTS)])
    for number, (shape, lane) in enumerate(rings.items()):
        corners = _inset(corners_of(shape), _RING_INSET + lane * _RING_STEP)
        yield Shape((*corners, corners[0]), INKS[number % len(INKS)], _RING_WIDTH)


def _inset(corners: list[Position], by: float) -> tuple[Position, ...]:
    x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
    scale = 1 - by / (dist(corners[0], (x, y)) * cos(pi / len(corners)))
    return tuple((x + (a - x) * scale, y + (b - y) * scale) for a, b in corners)
