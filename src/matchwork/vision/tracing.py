"""Follows the crests of a map of ink, and gives them as straight strokes."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np

from matchwork.vision.ink import Ink
from matchwork.vision.pixels import Array, sample
from matchwork.vision.strokes import FOREIGN, UNIT, Oblong, Stroke

_FAINTEST = 0.17
_MIN_BULGE = 0.001
_CREST_SLACK = 0.01
_MIN_RELIEF = 0.3
"""The share of its ink by which a crest must stand above the mean of its two sides."""
_MAX_SIDE_INK = 0.85
_MAX_POINTS = 6000
_MAX_STROKES = 250

_DIRECTIONS = np.exp(1j * np.radians(np.arange(0, 180, 7.5)))
_PROBE = np.linspace(-0.22, 0.22, 7) * UNIT
"""The stretch along which ink must go on for a point to have a direction."""
_SQUARE_BONUS = 0.1
_SAME_WAY = math.cos(math.radians(17))
_STEPS = np.arange(-6 * UNIT, 6 * UNIT + 1)
_FITTED_STRETCHES = (0.4 * UNIT, UNIT, math.inf)
"""A line is fitted near its seed first, as the direction of one point is rough."""
_END_INK = 0.58
"""A stroke ends where its ink falls below this share of what it was."""
_FEWEST_POINTS = 4
_SHORTEST = 0.28 * UNIT

_PEER_STRENGTH = 0.55
_OWN_SHARE = 0.3
_OWN_LENGTH = 0.2 * UNIT
_BLOT_INK = 0.55


class _Seed(NamedTuple):
    point: complex
    way: complex
    level: float


def trace(ink: Ink) -> list[Stroke]:
    """The bars of the equals sign as they were found, and then the other strokes."""
    points, ways, levels = _crest(ink)
    free = np.ones(len(points), bool)
    strokes: list[Stroke] = []
    for index, seed in enumerate(map(_Seed, points, ways, levels)):
        if not free[index] or len(strokes) == _MAX_STROKES:
            continue
        alike = np.flatnonzero(free & (np.abs((ways / seed.way).real) > _SAME_WAY))
        stroke, used = _follow(ink, points[alike], seed)
        free[alike[used]] = False
        if stroke and _stands_out(ink, stroke):
            strokes.append(stroke)
    others = [s for s in _distinct(ink, strokes) if not ink.equals.covers(s.centre)]
    return [bar.stroke() for bar in ink.equals] + others


def blots(ink: Ink, strokes: list[Stroke]) -> list[Stroke]:
    """The clear ink that no stroke runs over, as a stroke along each patch of it."""
    mask = (ink.levels > _BLOT_INK).view(np.uint8)
    for stroke in strokes:
        start, end = ((round(p.real), round(p.imag)) for p in (stroke.start, stroke.end))
        cv2.line(mask, start, end, 0, round(2 * _clearance(ink)))
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    patches = map(Oblong.around, outlines)
    return [patch.stroke(FOREIGN) for patch in patches if patch.thickness > ink.thickness / 2]


def _clearance(ink: Ink) -> float:
    """How far from the middle of a stick its blurred ink has ended."""
    return 0.9 * ink.thickness + 2


def _squareness(ink: Ink, ways: Array | complex) -> Array:
    """1 for the level and upright directions that most sticks have, 0 for the diagonals."""
    squareness: Array = np.cos(2 * (np.angle(ways) - ink.equals.tilt)) ** 2
    return squareness


def _crest(ink: Ink) -> tuple[Array, Array, Array]:
    """Points on a crest of the ink, with the direction and the level of the crest, best first."""
    rows, columns = np.nonzero(_peaks(ink.levels, 3, 1) | _peaks(ink.levels, 1, 3))
    points = (columns + 1j * rows)[:: 1 + len(rows) // _MAX_POINTS].astype(np.complex64)
    if not len(points):
        return points, points, points.real
    ways, levels = _bearings(ink, points)
    across = np.array([0, 1, -1, _clearance(ink), -_clearance(ink)])
    section = sample(ink.levels, points[:, None] + np.outer(1j * ways, across))
    on_top = section[:, 0] > section[:, 1:3].max(axis=1) - _CREST_SLACK
    relief = levels - section[:, 3:].mean(axis=1)
    order = np.argsort(-relief * (1 + _squareness(ink, ways)), kind="stable")
    order = order[(on_top & (levels > _FAINTEST) & (relief > _MIN_RELIEF * levels))[order]]
    return points[order], ways[order], levels[order]


def _peaks(levels: Array, width: int, height: int) -> Array:
    """Where the ink is greatest in a window, and not merely flat."""
    floor = np.maximum(cv2.blur(levels, (width, height)) + _MIN_BULGE, _FAINTEST)
    peaks: Array = (levels >= cv2.dilate(levels, np.ones((height, width)))) & (levels > floor)
    return peaks


def _bearings(ink: Ink, points: Array) -> tuple[Array, Array]:
    """The direction in which the ink goes on best from each point, and its least level there."""
    offsets = np.outer(_PROBE, _DIRECTIONS).astype(np.complex64)
    along = np.stack([sample(ink.levels, points[:, None] + offset) for offset in offsets])
    least = along.min(axis=0)
    steadiness = (along.mean(axis=0) + least) * (1 + _SQUARE_BONUS * _squareness(ink, _DIRECTIONS))
    best = steadiness.argmax(axis=1)
    return _DIRECTIONS[best], least[np.arange(len(points)), best]


def _follow(ink: Ink, points: Array, seed: _Seed) -> tuple[Stroke | None, Array]:
    """The stroke through a seed, and which of the points lie on it."""
    wobble = max(1.6, 0.45 * ink.thickness)
    centre, way = seed.point, seed.way
    for stretch in _FITTED_STRETCHES:
        first, last = _run(ink, centre, way, _END_INK * seed.level)
        local = (points - centre) / way
        on = (np.abs(local.imag) <= wobble) & (local.real >= first) & (local.real <= last)
        fitted = points[on & (np.abs(local.real) <= stretch)]
        if len(fitted) < _FEWEST_POINTS:
            return None, on
        centre, way = _line_through(fitted, seed.point, way)
    # Well beyond its own points, the ink belongs to another stroke.
    first = max(first, local.real[on].min() - _PROBE[-1] - wobble)
    last = min(last, local.real[on].max() + _PROBE[-1] + wobble)
    if last - first < _SHORTEST:
        return None, on
    line = Stroke(complex(centre + first * way), complex(centre + last * way))
    strength = np.median(sample(ink.levels, line.points[None]))
    return Stroke(line.start, line.end, float(strength)), on


def _run(ink: Ink, centre: complex, way: complex, floor: float) -> tuple[float, float]:
    """How far back and forth from a point the ink stays above a floor."""
    breaks = _STEPS[sample(ink.levels, (centre + way * _STEPS)[None])[0] < floor]
    return breaks[breaks <= 0].max(initial=_STEPS[0]), breaks[breaks >= 0].min(initial=_STEPS[-1])


def _line_through(points: Array, near: complex, towards: complex) -> tuple[complex, complex]:
    """The line that fits the points best: its point closest to `near`, and its direction."""
    mean = complex(points.sum()) / len(points)
    way = cmath.rect(1, cmath.phase(((points - mean) ** 2).sum()) / 2)
    return mean + ((near - mean) / way).real * way, way if (way / towards).real > 0 else -way


def _stands_out(ink: Ink, stroke: Stroke) -> bool:
    """Whether there is less ink on both sides; the edge of a panel has that on one side only."""
    aside = 1j * stroke.way * _clearance(ink)
    sides = np.sort(sample(ink.levels, stroke.points + np.array([[aside], [-aside]])), axis=1)
    # The lowest third, as other sticks may touch it here and there.
    return bool(sides[:, sides.shape[1] // 3].max() < _MAX_SIDE_INK * stroke.strength)


def _distinct(ink: Ink, strokes: list[Stroke]) -> list[Stroke]:
    """Without those that only run over the ink of better ones, as across a corner."""
    kept: list[Stroke] = []
    for stroke in sorted(
        strokes, key=lambda s: -s.length * s.strength * (1 + _squareness(ink, s.way))
    ):
        peers = [other for other in kept if other.strength > _PEER_STRENGTH * stroke.strength]
        own = np.mean(_distances(stroke.points, peers) > 0.6 * ink.thickness + 2)
        if own > _OWN_SHARE and own * stroke.length > _OWN_LENGTH:
            kept.append(stroke)
    return kept


def _distances(points: Array, strokes: list[Stroke]) -> Array:
    """From each point to the nearest stroke."""
    starts = np.array([stroke.start for stroke in strokes], complex)
    extents = np.array([stroke.end for stroke in strokes], complex) - starts
    local = (points[:, None] - starts) / extents
    nearest: Array = np.abs((local - local.real.clip(0, 1)) * extents).min(axis=1, initial=np.inf)
    return nearest
