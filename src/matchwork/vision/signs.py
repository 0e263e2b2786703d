"""Reads signs by their silhouettes where tracing cannot: stubby crosses, and dots.

Short thick sticks that cross make one lump, which has no crest to follow.
"""

import cmath
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from matchwork.vision.ink import Ink
from matchwork.vision.pixels import Array, sample
from matchwork.vision.row import Row
from matchwork.vision.spelling import Spelling
from matchwork.vision.strokes import UNIT, Stroke

# In half heights of the row.
_OFF_MIDDLE = 0.3
_SIGN_SIZE = (0.3, 1.4)

# In pixels.
_SPECK = 6
_ON_INK = 2

_STUBBY = 6
"""Sticks longer than this many times their thickness are traced well."""
_ROUND = 0.35
_SLENDER = 0.6
"""How much a patch lies along one line: 0 for a disc or a cross, 0.6 if twice as long as wide."""
_MIN_CROSSNESS = 0.25
_MIN_INKED = 0.85
_CREST_QUANTILE = 0.75
"""Most of a patch is the slope of its ink; this far up its levels is that of a stick's middle."""

# In lengths of the bar of a division sign.
_DOT_SIZE = (0.05, 0.45)
_DOT_ASIDE = 0.15
_DOT_DISTANCE = 0.75
_DOTS_LOPSIDED = 0.12

_FLANK = np.linspace(0.9, 1.4, 4)[:, None]
"""Beside a stick, in thicknesses from its middle: beyond most of a head."""
_MAX_FLANK_INK = 0.25
"""Leaves room for a large head or a small label."""


class _Patch(NamedTuple):
    """Ink that hangs together."""

    centre: complex
    offsets: Array
    """Of its pixels from the centre."""

    @property
    def size(self) -> float:
        return 2 * float(np.abs(self.offsets).max())

    def moment(self, arms: int) -> complex:
        """Its size, up to 1, says how much the ink lies in so many arms, and its phase where."""
        powers = self.offsets**arms
        return complex(powers.sum() / (np.abs(powers).sum() or 1))

    def stroke(self, way: complex) -> Stroke:
        along = (self.offsets / way).real
        first, last = float(along.min()), float(along.max())
        return Stroke(self.centre + first * way, self.centre + last * way)

    def strength(self, ink: Ink) -> float:
        levels = sample(ink.levels, self.centre + self.offsets[None])
        return float(np.quantile(levels, _CREST_QUANTILE))

    def holds(self, stroke: Stroke) -> bool:
        is_inside = np.abs(self.centre + self.offsets - stroke.centre).min() < _ON_INK
        return bool(is_inside) and stroke.length < self.size + UNIT / 2


def with_signs_redrawn(strokes: list[Stroke], ink: Ink, row: Row) -> list[Stroke]:
    """The strokes, with those of each telling silhouette in the middle of the row drawn anew."""
    patches = list(_patches(ink, row))
    for patch in (patch for patch in patches if _could_be_a_sign(patch, ink, row)):
        dots = _dots(patch, patches, row)
        if sticks := [patch.stroke(cmath.rect(1, row.tilt))] if dots else _stubby_cross(patch, ink):
            strokes = [s for s in strokes if not any(part.holds(s) for part in (patch, *dots))]
            strokes += [replace(s, strength=patch.strength(ink), dotted=bool(dots)) for s in sticks]
    return strokes


def too_thick(spelling: Spelling, ink: Ink, row: Row) -> Iterator[int]:
    """The symbols read as one stick that have more ink beside it, as a stubby cross has."""
    for index, (glyph, _, (stick, *_)) in enumerate(spelling.symbols):
        if len(glyph.slots) == 1 and not stick.dotted:
            line = Stroke(row.locate(stick.start), row.locate(stick.end))
            beside = line.points + 1j * line.way * ink.thickness * _FLANK
            flanks = (beside, 2 * line.centre - beside)
            if max(sample(ink.solid, flank).mean() for flank in flanks) > _MAX_FLANK_INK:
                yield index


def _patches(ink: Ink, row: Row) -> Iterator[_Patch]:
    """Those within the row that are no larger than a sign."""
    _, labels, boxes, middles = cv2.connectedComponentsWithStats(ink.solid)
    small = boxes[:, 2:4].max(axis=1) < _SIGN_SIZE[1] * max(row.half_height, UNIT)
    for label in np.flatnonzero(small & (boxes[:, cv2.CC_STAT_AREA] > _SPECK)):
        if abs(row.straighten(complex(*middles[label])).imag) < 1:
            left, top, width, height, _ = boxes[label]
            y, x = np.nonzero(labels[top : top + height, left : left + width] == label)
            # The middle of the box, as heads pull the mean towards them.
            middle = complex(width - 1, height - 1) / 2
            yield _Patch(complex(left, top) + middle, x + 1j * y - middle)


def _could_be_a_sign(patch: _Patch, ink: Ink, row: Row) -> bool:
    return (
        abs(row.straighten(patch.centre).imag) < _OFF_MIDDLE
        and patch.size > _SIGN_SIZE[0] * row.half_height
        and not ink.equals.covers(patch.centre)
    )


def _stubby_cross(patch: _Patch, ink: Ink) -> list[Stroke]:
    """The two sticks of a patch that is a stubby plus or times sign."""
    cross, is_round = patch.moment(4), abs(patch.moment(2)) < _ROUND
    if patch.size > _STUBBY * ink.thickness or not is_round or abs(cross) < _MIN_CROSSNESS:
        return []
    way = cmath.rect(1, cmath.phase(cross) / 4)
    sticks = [patch.stroke(way), patch.stroke(1j * way)]
    inked = sample(ink.solid, np.array([stick.points for stick in sticks])).mean(axis=1)
    return sticks if inked.min() > _MIN_INKED else []


def _dots(bar: _Patch, patches: list[_Patch], row: Row) -> list[_Patch]:
    """The two dots that make a bar a division sign, if it has them."""
    level = cmath.rect(1, -row.tilt)
    if (bar.moment(2) * level**2).real < _SLENDER:
        return []
    near = [(patch, (patch.centre - bar.centre) * level / bar.size) for patch in patches]
    dots = [
        (patch, offset.imag)
        for patch, offset in near
        if abs(offset.real) < _DOT_ASIDE
        and abs(offset.imag) < _DOT_DISTANCE
        and _DOT_SIZE[0] < patch.size / bar.size < _DOT_SIZE[1]
        and abs(patch.moment(2)) < _ROUND
    ]
    is_pair = len(dots) == 2 and abs(dots[0][1] + dots[1][1]) < _DOTS_LOPSIDED
    return [dot for dot, _ in dots] if is_pair else []
