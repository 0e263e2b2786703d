"""Straight strokes, and how they are traced in a map of ink."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from matchwork.vision.pixels import Array, sample

UNIT = 36
"""The length in pixels of a bar of the equals sign, at the scale where strokes are traced."""

FOREIGN = 2
"""The oddness from which a stroke at the end of a row is no stick."""

_DIRECTIONS = np.exp(1j * np.radians(np.arange(0, 180, 7.5)))
_FAINTEST = 0.17
"""Ink below this share of the equals sign's is not traced."""
_PROBE = np.linspace(-0.22, 0.22, 7) * UNIT
"""The stretch along which ink must go on for a point to have a direction."""
_MAX_POINTS = 6000
_MAX_STROKES = 250
_SHORTEST = 0.28 * UNIT
_STEPS = np.arange(-6 * UNIT, 6 * UNIT + 1)
_END_INK = 0.58
"""A stroke ends where its ink falls below this share of what it was."""
_SAME_WAY = math.cos(math.radians(17))
_FEWEST_POINTS = 4
_BLOT_INK = 0.55
_CREST_SLACK = 0.01
_MIN_BULGE = 0.001
_ALONG = np.linspace(0, 1, 21)
_PEER_STRENGTH = 0.55
_OWN_SHARE = 0.3
_OWN_LENGTH = 0.2 * UNIT
_MIN_RELIEF = 0.3
"""The share of its ink by which a stroke must stand above its surroundings."""


@dataclass(frozen=True)
class Stroke:
    """A stick, part of one, or several in line."""

    start: complex
    end: complex
    strength: float = 1.0
    oddness: int = 0
    """In how many ways it looks unlike a stick."""

    @property
    def points(self) -> Array:
        return self.start + (self.end - self.start) * _ALONG

    @property
    def way(self) -> complex:
        return (self.end - self.start) / self.length

    @cached_property
    def centre(self) -> complex:
        return (self.start + self.end) / 2

    @cached_property
    def length(self) -> float:
        return abs(self.end - self.start)

    @cached_property
    def angle(self) -> float:
        """Degrees from level, -90 to 90; positive when it falls to the right."""
        return (math.degrees(cmath.phase(self.end - self.start)) + 90) % 180 - 90

    @property
    def lean(self) -> float:
        """Degrees from upright, -90 to 90; positive when its top is to the right."""
        return self.angle % 180 - 90

    @property
    def left(self) -> float:
        return min(self.start.real, self.end.real)

    @property
    def right(self) -> float:
        return max(self.start.real, self.end.real)

    @property
    def top(self) -> float:
        return min(self.start.imag, self.end.imag)

    @property
    def bottom(self) -> float:
        return max(self.start.imag, self.end.imag)


def trace(ink: Array, thickness: float, tilt: float) -> list[Stroke]:
    """The strokes along the crests of the ink, the clearest first."""
    points, ways, levels = _crest(ink, thickness, tilt)
    free = np.ones(len(points), bool)
    reach = max(1.6, 0.45 * thickness)
    strokes: list[Stroke] = []
    for seed in range(len(points)):
        if not free[seed]:
            continue
        near = np.flatnonzero(free & (np.abs((ways * ways[seed].conjugate()).real) > _SAME_WAY))
        stroke, used = _follow(ink, points[near], points[seed], ways[seed], levels[seed], reach)
        free[near[used]] = False
        if stroke and _stands_out(ink, stroke, thickness):
            strokes.append(stroke)
            if len(strokes) == _MAX_STROKES:
                break
    return _distinct(strokes, thickness, tilt)


def blots(ink: Array, strokes: list[Stroke], thickness: float) -> list[Stroke]:
    """The clear ink that no stroke runs over, as a stroke along each patch of it."""
    mask = (ink > _BLOT_INK).view(np.uint8)
    for stroke in strokes:
        start, end = ((round(p.real), round(p.imag)) for p in (stroke.start, stroke.end))
        cv2.line(mask, start, end, 0, round(1.7 * thickness + 4))
    found = []
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), (length, width), degrees = cv2.minAreaRect(outline)
        if length < width:
            length, width, degrees = width, length, degrees + 90
        if width + 1 > thickness / 2:
            half = cmath.rect((length + 1) / 2, math.radians(degrees))
            found.append(Stroke(complex(x, y) - half, complex(x, y) + half, oddness=FOREIGN))
    return found


def _squareness(ways: Array | complex, tilt: float) -> Array:
    """1 for the level and upright directions that most sticks have, 0 for the diagonals."""
    squareness: Array = np.cos(2 * (np.angle(ways) - tilt)) ** 2
    return squareness


def _distinct(strokes: list[Stroke], thickness: float, tilt: float) -> list[Stroke]:
    """Without those that only run over the ink of longer ones, as across a corner."""
    kept: list[Stroke] = []
    for stroke in sorted(
        strokes, key=lambda s: -s.length * s.strength * (1 + _squareness(s.way, tilt))
    ):
        peers = [other for other in kept if other.strength > _PEER_STRENGTH * stroke.strength]
        own = _distances(stroke.points, peers) > 0.6 * thickness + 2
        if own.mean() > _OWN_SHARE and own.mean() * stroke.length > _OWN_LENGTH:
            kept.append(stroke)
    return kept


def _distances(points: Array, strokes: list[Stroke]) -> Array:
    """From each point to the nearest stroke."""
    starts = np.array([stroke.start for stroke in strokes], complex)
    extents = np.array([stroke.end for stroke in strokes], complex) - starts
    local = (points[:, None] - starts) / extents
    nearest: Array = np.abs((local - local.real.clip(0, 1)) * extents).min(axis=1, initial=np.inf)
    return nearest


def _crest(ink: Array, thickness: float, tilt: float) -> tuple[Array, Array, Array]:
    """Points on a crest of the ink, with the direction and the level of the crest, best first."""
    rows, columns = np.nonzero((_peaks(ink, (3, 1)) | _peaks(ink, (1, 3))) & (ink > _FAINTEST))
    points = (columns + 1j * rows)[:: 1 + len(rows) // _MAX_POINTS].astype(np.complex64)
    if not len(points):
        return points, points, points.real
    offsets = np.outer(_PROBE, _DIRECTIONS).astype(np.complex64)
    along = np.stack([sample(ink, points[:, None] + offset) for offset in offsets])
    steady = (along.mean(axis=0) + along.min(axis=0)) * (1 + 0.1 * _squareness(_DIRECTIONS, tilt))
    best = steady.argmax(axis=1)
    ways, levels = _DIRECTIONS[best], along[:, np.arange(len(points)), best].min(axis=0)
    across = np.array([0, 1, -1, _clearance(thickness), -_clearance(thickness)])
    section = sample(ink, points[:, None] + np.outer(1j * ways, across))
    on_top = section[:, 0] > section[:, 1:3].max(axis=1) - _CREST_SLACK
    relief = levels - section[:, 3:].mean(axis=1)
    order = np.argsort(-relief * (1 + _squareness(ways, tilt)), kind="stable")
    order = order[(on_top & (levels > _FAINTEST) & (relief > _MIN_RELIEF * levels))[order]]
    return points[order], ways[order], levels[order]


def _peaks(ink: Array, window: tuple[int, int]) -> Array:
    """Where the ink is greatest in a window, and not merely flat."""
    peaks: Array = ink >= cv2.dilate(ink, np.ones(window[::-1], np.uint8))
    return peaks & (ink > cv2.blur(ink, window) + _MIN_BULGE)


def _clearance(thickness: float) -> float:
    """How far from the middle of a stick its ink has ended."""
    return 0.9 * thickness + 2


def _follow(
    ink: Array, points: Array, seed: complex, way: complex, level: float, reach: float
) -> tuple[Stroke | None, Array]:
    """The stroke through a seed, and which of the points lie on it."""
    centre = seed
    for limit in (0.4 * UNIT, UNIT, math.inf):
        first, last = _run(ink, centre, way, _END_INK * level)
        local = (points - centre) * way.conjugate()
        on = (np.abs(local.imag) <= reach) & (local.real >= first) & (local.real <= last)
        fitted = points[on & (np.abs(local.real) <= limit)]
        if len(fitted) < _FEWEST_POINTS:
            return None, on
        origin, line = centre, way
        centre, way = _line_through(fitted, seed)
    # Beyond its own points the ink belongs to another stroke.
    first = max(first, local.real[on].min() - _PROBE[-1] - reach)
    last = min(last, local.real[on].max() + _PROBE[-1] + reach)
    if last - first < _SHORTEST:
        return None, on
    start, end = (
        complex(centre + ((origin + at * line - centre) * way.conjugate()).real * way)
        for at in (first, last)
    )
    strength = np.sort(sample(ink, (start + (end - start) * _ALONG)[None])[0])[len(_ALONG) // 2]
    return Stroke(start, end, float(strength)), on


def _run(ink: Array, centre: complex, way: complex, floor: float) -> tuple[float, float]:
    """How far back and forth from a point the ink stays above a floor."""
    breaks = _STEPS[sample(ink, (centre + way * _STEPS)[None])[0] < floor]
    return breaks[breaks <= 0].max(initial=_STEPS[0]), breaks[breaks >= 0].min(initial=_STEPS[-1])


def _line_through(points: Array, near: complex) -> tuple[complex, complex]:
    """The line that fits the points best: its point closest to `near`, and its direction."""
    mean = complex(points.mean())
    way = cmath.rect(1, cmath.phase(((points - mean) ** 2).sum()) / 2)
    return mean + ((near - mean) * way.conjugate()).real * way, way


def _stands_out(ink: Array, stroke: Stroke, thickness: float) -> bool:
    """Whether there is less ink on both sides; the edge of a panel has that on one side only."""
    aside = 1j * stroke.way * _clearance(thickness)
    sides = np.sort(sample(ink, stroke.points + np.array([[aside], [-aside]])), axis=1)[:, 6]
    return bool(sides.max() < (1 - _MIN_RELIEF / 2) * stroke.strength)
