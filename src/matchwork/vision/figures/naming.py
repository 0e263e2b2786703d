"""The names of straightened sticks, and where their plane lies on the picture."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from matchwork.vision.figures.grids import GridEdge, Overlay
from matchwork.vision.figures.sighting import Sighting


class Names(NamedTuple):
    sticks: list[str]
    """In the order of the sightings, as are the next two."""
    reading_order: list[tuple[float, float]]
    misses: list[float]
    """How far straightening has moved each stick's middle, in stick lengths."""
    missed: list[str]
    origin: complex
    unit: complex
    """A point `z` of the figure's plane lies at `origin + z * unit` in the picture."""


def on_grid(
    overlay: Overlay, seen: Sequence[Sighting], missed: Sequence[Sighting]
) -> tuple[Names, Names]:
    """The names on the grid, and those as an outline.

    Coordinates on the grid start at 0, and are whole for as many sticks as can be.
    """
    half_x, half_y = Counter((one.x % 1, one.y % 1) for one in overlay.edges).most_common()[0][0]
    left = half_x + math.floor(min(one.x for one in overlay.edges) - half_x)
    top = half_y + math.floor(min(one.y for one in overlay.edges) - half_y)

    def name(edge: GridEdge) -> str:
        return f"{_number(edge.x - left)},{_number(edge.y - top)}{edge.direction}"

    corner = overlay.ruling.point(left, top)
    straight = _shifted([overlay.placed(edge) for edge in overlay.edges], -corner)
    # A grid may stand on a corner, which an outline has to keep. A mere tilt it does not.
    step = math.pi / 2 / len(overlay.ruling.steps)
    turn = cmath.rect(1, round(overlay.turn / step) * step)
    upright = [Sighting(1, one.middle * turn, one.span * turn) for one in straight]
    origin, unit = _placement(straight, seen)
    outline = as_outline(upright, seen, missed)
    named = outline._replace(
        sticks=[name(edge) for edge in overlay.edges],
        missed=[name(overlay.nearest(one)) for one in missed],
        origin=origin,
        unit=unit,
    )
    return named, outline


def as_outline(
    straight: Sequence[Sighting], seen: Sequence[Sighting], missed: Sequence[Sighting]
) -> Names:
    ends = [end for one in straight for end in one.ends]
    corner = complex(min(end.real for end in ends), min(end.imag for end in ends))
    straight = _shifted(straight, -corner)
    origin, unit = _placement(straight, seen)

    def on_plane(one: Sighting) -> Sighting:
        span = one.span / unit
        return Sighting(one.score, (one.middle - origin) / unit, span / abs(span))

    names = [_outline_name(one) for one in straight]
    order = [(round(one.middle.imag, 2), one.middle.real) for one in straight]
    misses = [abs(on_plane(a).middle - b.middle) for a, b in zip(seen, straight, strict=True)]
    return Names(
        names, order, misses, [_outline_name(on_plane(one)) for one in missed], origin, unit
    )


def _shifted(sticks: Sequence[Sighting], shift: complex) -> list[Sighting]:
    return [one._replace(middle=one.middle + shift) for one in sticks]


def _placement(straight: Sequence[Sighting], seen: Sequence[Sighting]) -> tuple[complex, complex]:
    """The origin and the unit that bring the sticks closest to where they were seen."""
    here, there = (sum(one.middle for one in sticks) / len(sticks) for sticks in (straight, seen))
    pairs = [(a.middle - here, b.middle - there) for a, b in zip(straight, seen, strict=True)]
    for a, b in zip(straight, seen, strict=True):  # the middles of a star alone would tell nothing
        pairs.append((a.span / 2, b.span / math.copysign(2, (b.span / a.span).real)))
    unit = sum(a.conjugate() * b for a, b in pairs) / sum(abs(a) ** 2 for a, _ in pairs)
    return there - here * unit, unit


def _outline_name(stick: Sighting) -> str:
    degrees = round(math.degrees(cmath.phase(stick.span)), 1) % 180
    start = stick.middle - cmath.rect(0.5, math.radians(degrees))
    return f"{_number(start.real)},{_number(start.imag)}@{_number(degrees)}"


def _number(value: float) -> str:
    return f"{round(value, 3) + 0.0:g}"  # adding zero turns -0 into 0
