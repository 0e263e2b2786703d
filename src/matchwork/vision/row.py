"""Finds the row that the strokes stand in, and undoes its tilt, perspective and slant.

In a straightened row the top is at y = -1, the middle at 0, the foot at 1, and the equals sign at
x = 0. So a stick of a digit is about 1 long.
"""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from matchwork.vision.equals import Equals
from matchwork.vision.pixels import Array
from matchwork.vision.strokes import UNIT, Stroke

_TURNS = np.radians(np.arange(-8, 8.1, 1))
"""How far the row may run from the direction of the equals sign, whose bars may be crooked."""
_HALF_HEIGHTS = UNIT * np.geomspace(0.38, 2.7, 26)
_SHIFTS = np.array([0, -0.12, 0.12, -0.24, 0.24])
"""How far the middle may lie from the equals sign, in half heights."""
_FLAT = 22
_UPRIGHT = 24
"""Degrees within which a stroke counts as level, or as upright."""
_LONGEST_FLAT = 3.2 * UNIT
_TOLERANCE = 0.16
_REFINEMENTS = 3
_MAX_OVERSHOOT = 1.38
_SLANT_SPREAD = 5
_CROOKED = math.radians(6)
_LOW_ROW = 0.75 * UNIT
_CLEAR = 0.3


@dataclass(frozen=True)
class Row:
    origin: complex
    tilt: float
    half_height: float
    taper: float = 0
    """How much the row grows in height with each pixel to the right, as a share."""
    slant: float = 0

    def straighten(self, point: complex) -> complex:
        level = (point - self.origin) * cmath.rect(1, -self.tilt)
        local = level / (self.half_height * max(0.3, 1 + self.taper * level.real))
        return local + self.slant * local.imag

    def place(self, stroke: Stroke) -> Stroke:
        return replace(stroke, start=self.straighten(stroke.start), end=self.straighten(stroke.end))

    def holds(self, stroke: Stroke) -> bool:
        placed = self.place(stroke)
        return max(-placed.top, placed.bottom) < _MAX_OVERSHOOT


def find_rows(strokes: list[Stroke], equals: Equals) -> Iterator[Row]:
    """The likeliest row as high as digits and the likeliest as low as letters, the better first."""
    votes = _votes(strokes, equals)
    low = (_HALF_HEIGHTS < _LOW_ROW)[:, None]
    for share in sorted((votes * low, votes * ~low), key=np.max, reverse=True):
        turn, height, shift = np.unravel_index(share.argmax(), share.shape)
        tilt, half_height = float(equals.tilt + _TURNS[turn]), float(_HALF_HEIGHTS[height])
        origin = equals.centre + 1j * cmath.rect(_SHIFTS[shift] * half_height, tilt)
        yield _fitted(Row(origin, tilt, half_height), strokes)


def _fitted(row: Row, strokes: list[Stroke]) -> Row:
    clear = [stroke for stroke in strokes if stroke.strength > _CLEAR]
    for _ in range(_REFINEMENTS):
        row = _refined(row, [stroke for stroke in clear if row.holds(stroke)])
    return replace(row, slant=_slant([row.place(s) for s in clear if row.holds(s)]))


def _votes(strokes: list[Stroke], equals: Equals) -> Array:
    """For each turn, half height and shift, how much of the strokes lies where sticks can lie."""
    ends = np.array([[stroke.start, stroke.end] for stroke in strokes]).T - equals.centre
    level = ends * cmath.rect(1, -equals.tilt)
    extent = level[1] - level[0]
    flat = np.abs(extent.imag) < math.tan(math.radians(_FLAT)) * np.abs(extent.real)
    weight = np.minimum(np.abs(extent), 3 * UNIT) * ~(flat & (np.abs(extent) > _LONGEST_FLAT))
    weight *= np.minimum([stroke.strength for stroke in strokes], 1)
    weight /= 1 + (np.abs(level.real.mean(axis=0)) / (8 * UNIT)) ** 2
    # The axes are turn, half height, shift and stroke.
    heights = (level[:, None] * np.exp(-1j * _TURNS)[:, None]).imag.astype(np.float32)
    middle = heights.mean(axis=0)[:, None, None] / _HALF_HEIGHTS[:, None, None] - _SHIFTS[:, None]
    span = np.abs(extent.imag) / _HALF_HEIGHTS[:, None, None]
    fitness = _fitness(np.abs(middle), span, flat)
    askew = np.angle(extent**2) / 2 - _TURNS[:, None, None, None]
    parallel = 0.4 + 0.6 * np.exp(-((askew / _CROOKED) ** 2))
    posts, bars = fitness @ (weight * ~flat), (fitness * parallel) @ (weight * flat)
    # Lines of print above and below fit a tall row too, but have no posts between them.
    votes: Array = (posts + np.minimum(bars, 1.2 * posts)) * (1 - 0.3 * np.abs(_SHIFTS))
    votes /= np.sqrt(np.maximum(_HALF_HEIGHTS, 1.2 * UNIT))[:, None]
    return votes


def _fitness(offset: Array, span: Array, flat: Array) -> Array:
    """How well strokes fit a row, by their distance from its middle and their height."""
    whole = _near(offset) * np.maximum(_near((span - 1.95) / 2), 0.5 * (span < 2))
    half = _near(offset - 0.5) * _near((span - 0.9) / 2)
    bar = np.maximum(0.5 * _near(offset), 0.8 * _near(offset - 1))
    cut = (offset - span / 2 < 0.7) & (offset + span / 2 > _MAX_OVERSHOOT)
    fitness: Array = np.where(flat, bar, np.maximum(whole, half) - 0.5 * cut)
    return fitness


def _near(error: Array) -> Array:
    closeness: Array = np.maximum(0, 1 - (error / (1.6 * _TOLERANCE)) ** 2)
    return closeness


def _refined(row: Row, strokes: list[Stroke]) -> Row:
    """A least-squares step that brings the landmarks to their heights."""
    marks = [mark for stroke in strokes for mark in _landmarks(row.place(stroke))]
    terms = [[1, point.real, height, height * point.real] for point, height in marks]
    errors = [point.imag - height for point, height in marks]
    # A few strokes must not swing the row about: each correction is also pulled towards none.
    restraint = np.diag([0.3, 1, 0.3, 3])
    step = np.linalg.lstsq(np.vstack([*terms, restraint]), errors + [0] * 4, rcond=None)[0]
    shift, turn, growth, taper = map(float, step)
    return Row(
        row.origin + 1j * cmath.rect(shift * row.half_height, row.tilt),
        row.tilt + turn,
        row.half_height * (1 + growth),
        row.taper + taper / row.half_height,
    )


def _landmarks(stroke: Stroke) -> list[tuple[complex, float]]:
    """Points of a placed stroke whose true height is known, each with that height."""
    span, centre = stroke.bottom - stroke.top, stroke.centre
    if abs(stroke.angle) < _FLAT:
        is_equals = abs(centre.real) < 0.3
        marks = [] if is_equals or stroke.length < 0.4 else [(centre, float(round(centre.imag)))]
    elif span > 1.6:
        marks = [(end, math.copysign(1, end.imag)) for end in (stroke.start, stroke.end)]
    else:
        marks = [(centre, round(2 * centre.imag) / 2)] if 0.6 < span < 1.2 else []
    return [(point, height) for point, height in marks if abs(point.imag - height) < 0.27]


def _slant(strokes: list[Stroke]) -> float:
    """The lean that the upright strokes share, as a slope. The arms of a V or an X share none."""
    steep = [s for s in strokes if abs(s.lean) < _UPRIGHT and not _is_arm(s, strokes)]
    if not steep:
        return 0
    leans, lengths = np.array([(stroke.lean, stroke.length) for stroke in steep]).T
    agreement = np.exp(-(((leans[:, None] - leans) / _SLANT_SPREAD) ** 2) / 2) * lengths
    weights = agreement[agreement.sum(axis=1).argmax()]
    return math.tan(math.radians(np.average(leans, weights=weights)))


def _is_arm(stroke: Stroke, strokes: list[Stroke]) -> bool:
    return any(
        18 < abs(other.lean - stroke.lean)
        and abs(other.lean) < 50
        and abs(other.centre.imag - stroke.centre.imag) < 0.3
        and other.left - 0.3 < stroke.right
        and stroke.left < other.right + 0.3
        for other in strokes
    )
