"""Finds the row that the strokes stand in, and undoes its tilt, perspective and slant."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from matchwork.vision.equals import Equals
from matchwork.vision.pixels import Array
from matchwork.vision.strokes import FLAT, UNIT, Stroke

_TURNS = np.radians(np.arange(-8, 9))
"""How far the row may run from the direction of the equals sign, whose bars may be crooked."""
_HALF_HEIGHTS = UNIT * np.geomspace(0.38, 2.7, 26)
_SHIFTS = np.array([0, -0.12, 0.12, -0.24, 0.24])
"""How far the middle may lie from the equals sign, in half heights."""
_ODDS = (1 - 0.3 * np.abs(_SHIFTS)) / np.sqrt(np.maximum(_HALF_HEIGHTS / UNIT, 1.2))[:, None]
"""A row that is shifted, or very tall, needs more votes."""
_LOW_ROW = 0.75 * UNIT

_LONGEST_VOTER = 3 * UNIT
_HALF_VOTE_DISTANCE = 8 * UNIT
_CROOKED = math.radians(6)
_MAX_BAR_VOTES = 1.2
"""For each vote of a post. Lines of print above and below fit a tall row too, but have none."""
_TOLERANCE = 0.26
_MAX_REACH = 1.38

_CLEAR = 0.3
_REFINEMENTS = 3
_RESTRAINT = np.diag([0.3, 1, 0.3, 3])
"""Pulls shift, turn, growth and taper towards none, so that a few strokes cannot swing a row."""
_MIN_SCALE = 0.3
_BAR = (0.4, 2.2)
_ONE_STICK = (0.6, 1.2)
_TWO_STICKS = 1.6

_MAX_SLANT = 24
_SLANT_SPREAD = 5
_ARMS_APART = 18
_ARMS_NEAR = 0.3


@dataclass(frozen=True)
class Row:
    origin: complex
    tilt: float
    half_height: float
    taper: float = 0
    """How much the row grows in height with each pixel to the right, as a share."""
    slant: float = 0

    @property
    def sign_length(self) -> float:
        """The length of a bar of the equals sign, once straightened."""
        return UNIT / self.half_height

    def place(self, stroke: Stroke) -> Stroke:
        """The stroke as it lies in the straightened row."""
        start, end = self.straighten(stroke.start), self.straighten(stroke.end)
        return Stroke(start, end, stroke.strength, stroke.oddness, stroke.dotted)

    def straighten(self, point: complex) -> complex:
        level = (point - self.origin) * cmath.rect(1, -self.tilt)
        local = level / (self.half_height * max(_MIN_SCALE, 1 + self.taper * level.real))
        return local + self.slant * local.imag

    def locate(self, placed: complex) -> complex:
        """Where a point of the straightened row is in the ink."""
        level = (placed - self.slant * placed.imag) * self.half_height
        growth = 1 / max(_MIN_SCALE, 1 - self.taper * level.real)
        return self.origin + level * cmath.rect(growth, self.tilt)


def is_in_row(placed: Stroke) -> bool:
    return placed.reach < _MAX_REACH


def find_rows(strokes: list[Stroke], equals: Equals) -> Iterator[Row]:
    """The likeliest row as high as digits and the likeliest as low as letters, the better first."""
    votes = _votes(strokes, equals)
    low = (_HALF_HEIGHTS < _LOW_ROW)[:, None]
    for share in sorted((votes * low, votes * ~low), key=lambda share: -share.max()):
        turn, height, shift = np.unravel_index(share.argmax(), share.shape)
        tilt, half_height = float(equals.tilt + _TURNS[turn]), float(_HALF_HEIGHTS[height])
        origin = equals.centre + 1j * cmath.rect(_SHIFTS[shift] * half_height, tilt)
        yield _fitted(Row(origin, tilt, half_height), strokes)


def _votes(strokes: list[Stroke], equals: Equals) -> Array:
    """For each turn, half height and shift, how much of the strokes lies where sticks can lie."""
    level = cmath.rect(1, -equals.tilt)
    centres = np.array([(stroke.centre - equals.centre) * level for stroke in strokes])
    extents = np.array([(stroke.end - stroke.start) * level for stroke in strokes])
    angles = np.angle(extents**2) / 2
    flat, lengths = np.abs(angles) < math.radians(FLAT), np.abs(extents)
    weights = np.where(lengths < _LONGEST_VOTER, lengths, _LONGEST_VOTER * ~flat)
    weights *= np.minimum([stroke.strength for stroke in strokes], 1)
    weights /= 1 + (centres.real / _HALF_VOTE_DISTANCE) ** 2
    # From here the axes are turn, half height, shift and stroke.
    turns, half_heights = _TURNS[:, None, None, None], _HALF_HEIGHTS[:, None, None]
    offsets = np.abs((centres * np.exp(-1j * turns)).imag / half_heights - _SHIFTS[:, None])
    parallel = 0.4 + 0.6 * np.exp(-(((angles[flat] - turns) / _CROOKED) ** 2))
    bars = (_bar_fitness(offsets[..., flat]) * parallel) @ weights[flat]
    heights = np.abs(extents.imag[~flat]) / half_heights
    posts = _post_fitness(offsets[..., ~flat], heights) @ weights[~flat]
    votes: Array = (posts + np.minimum(bars, _MAX_BAR_VOTES * posts)) * _ODDS
    return votes


def _bar_fitness(offsets: Array) -> Array:
    """A bar in the middle fits a row of any height, so it says less than one at the top or foot."""
    fitness: Array = np.maximum(0.5 * _near(offsets), 0.8 * _near(offsets - 1))
    return fitness


def _post_fitness(offsets: Array, heights: Array) -> Array:
    """A post fills the row, is part of a sign, or fills one half. It is never cut by the edge."""
    centred = _near(offsets) * np.maximum(_near((heights - 1.95) / 2), 0.5 * (heights < 2))
    half = _near(offsets - 0.5) * _near((heights - 0.9) / 2)
    cut = (offsets - heights / 2 < 1 - _TOLERANCE) & (offsets + heights / 2 > _MAX_REACH)
    fitness: Array = np.maximum(centred, half) - 0.5 * cut
    return fitness


def _near(errors: Array) -> Array:
    closeness: Array = np.maximum(0, 1 - (errors / _TOLERANCE) ** 2)
    return closeness


def _fitted(row: Row, strokes: list[Stroke]) -> Row:
    def members(row: Row) -> list[Stroke]:
        return list(filter(is_in_row, (row.place(s) for s in strokes if s.strength > _CLEAR)))

    for _ in range(_REFINEMENTS):
        row = _refined(row, members(row))
    return replace(row, slant=_slant(members(row)))


def _refined(row: Row, placed: list[Stroke]) -> Row:
    """A least-squares step that brings the landmarks to their heights."""
    marks = [(p, y) for s in placed for p, y in _landmarks(s) if abs(p.imag - y) < _TOLERANCE]
    terms = np.vstack([*([1, point.real, y, y * point.real] for point, y in marks), _RESTRAINT])
    errors = [point.imag - y for point, y in marks] + [0] * len(_RESTRAINT)
    shift, turn, growth, taper = map(float, np.linalg.lstsq(terms, errors, rcond=None)[0])
    return Row(
        row.origin + 1j * cmath.rect(shift * row.half_height, row.tilt),
        row.tilt + turn,
        row.half_height * (1 + growth),
        row.taper + taper / row.half_height,
    )


def _landmarks(placed: Stroke) -> list[tuple[complex, float]]:
    """Points of a stroke whose true height is known, each with that height."""
    centre = placed.centre
    if placed.is_flat:
        in_equals = placed.left < 0 < placed.right
        if in_equals or not _BAR[0] < placed.length < _BAR[1]:
            return []
        return [(centre, round(centre.imag))]
    if placed.height > _TWO_STICKS:
        return [(end, math.copysign(1, end.imag)) for end in (placed.start, placed.end)]
    is_one_stick = _ONE_STICK[0] < placed.height < _ONE_STICK[1]
    return [(centre, round(2 * centre.imag) / 2)] if is_one_stick else []


def _slant(placed: list[Stroke]) -> float:
    """The lean that the posts share, as a slope."""
    steep = [stroke for stroke in placed if abs(stroke.lean) < 2 * _MAX_SLANT]
    posts = [s for s in steep if abs(s.lean) < _MAX_SLANT and not _is_arm(s, steep)]
    if not posts:
        return 0
    leans, lengths = np.array([(post.lean, post.length) for post in posts]).T
    agreement = np.exp(-(((leans[:, None] - leans) / _SLANT_SPREAD) ** 2) / 2) * lengths
    weights = agreement[agreement.sum(axis=1).argmax()]
    return math.tan(math.radians(np.average(leans, weights=weights)))


def _is_arm(stroke: Stroke, steep: list[Stroke]) -> bool:
    """Whether it meets a stroke that leans another way, as in a V or an X."""
    return any(
        abs(other.lean - stroke.lean) > _ARMS_APART
        and abs(other.centre.imag - stroke.centre.imag) < _ARMS_NEAR
        and max(other.left - stroke.right, stroke.left - other.right) < _ARMS_NEAR
        for other in steep
    )
