"""Finds what could be the equals sign: two like bars, one above the other.

Every equation has one, and it shows how long, how thick and of what colour a stick is.
"""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from matchwork.vision import pixels
from matchwork.vision.pixels import Array
from matchwork.vision.strokes import Oblong

_SEARCH_PIXELS = 700_000
_MAX_ENLARGEMENT = 2
_GROUND_WINDOWS = (0.06, 0.25)
"""As shares of the picture's size: one for a small equation on a panel, one for a large one."""
_SMOOTHING = 0.7
_CONTRASTS = (6, 10, 16, 25, 38, 56)
_TALL = (9, 17, 33)
"""Heights in pixels of what a bar may be tangled with."""

_SHORTEST_BAR = 12
_MIN_SLENDERNESS = 2.1
_MAX_TILT = math.radians(24)
_MIN_FILL = 0.27
_MAX_RAGGEDNESS = 1.12
"""A word is as slender as a bar, but its outline is longer than its box's."""
_MAX_BARS = 400

_LIKE_LENGTH = 0.72
_LIKE_THICKNESS = 0.45
_MAX_SPLAY = math.radians(16)
# The rest is in lengths of a bar.
_MAX_STAGGER = 0.3
_MAX_SPACING = 0.85
_SAME_PLACE = 0.25
_SAME_LENGTH = 0.6
_BESIDE = np.linspace(0.6, 7, 200) + 1j * np.array([[-0.4], [-0.3], [0.3], [0.4]])
_OVERHEAD = np.linspace(-0.35, 0.35, 9) + 1j * np.linspace(0.05, 0.35, 8)[:, None]
_MIN_SHARE_BESIDE = 0.002
_MAX_SHARE_OVERHEAD = 0.22


class Equals(NamedTuple):
    upper: Oblong
    lower: Oblong

    @property
    def centre(self) -> complex:
        return (self.upper.centre + self.lower.centre) / 2

    @property
    def length(self) -> float:
        return (self.upper.length + self.lower.length) / 2

    @property
    def tilt(self) -> float:
        return (self.upper.tilt + self.lower.tilt) / 2

    @property
    def spacing(self) -> float:
        return abs(self.upper.centre - self.lower.centre)

    @property
    def half_height(self) -> float:
        """From its middle to a little beyond its bars."""
        return self.spacing / 2 + self.upper.thickness

    def covers(self, point: complex) -> bool:
        offset = (point - self.centre) * cmath.rect(1, -self.tilt)
        across = self.length / 2 + self.upper.thickness / 2
        return abs(offset.real) < across and abs(offset.imag) < self.half_height

    def moved(self, factor: float, origin: complex = 0) -> "Equals":
        """The same sign in a picture that was cropped at `origin` and then scaled."""
        corner = 0.5 + 0.5j  # coordinates name the middles of pixels; scaling keeps their corners
        upper, lower = (
            Oblong((at - origin + corner) * factor - corner, length * factor, wide * factor, tilt)
            for at, length, wide, tilt in self
        )
        return Equals(upper, lower)


class Candidate(NamedTuple):
    equals: Equals
    promise: float


def find_equals(rgb: Array, tangled: bool) -> list[Candidate]:
    """The signs that a picture may show, the likeliest first.

    With `tangled`, the search is for bars that touch something or are broken by a label.
    """
    factor = min(math.sqrt(_SEARCH_PIXELS / (rgb.shape[0] * rgb.shape[1])), _MAX_ENLARGEMENT)
    lab = pixels.to_lab(pixels.scaled(rgb, factor))
    sightings = [
        sign.moved(1 / factor)
        for mask in _masks(lab, _CONTRASTS[1::2] if tangled else _CONTRASTS)
        for view in (_untangled(mask) if tangled else [mask])
        for sign in _pairs(list(_bars(view)))
        if _is_in_a_row(sign, mask)
    ]
    return sorted(map(_candidate, _by_place(sightings)), key=lambda found: -found.promise)


def _masks(lab: Array, contrasts: tuple[int, ...]) -> Iterator[Array]:
    """What stands out from the ground, for each idea of the ground and of standing out."""
    for share in _GROUND_WINDOWS:
        ground = pixels.median_ground(lab, share * math.sqrt(lab.shape[0] * lab.shape[1]))
        contrast = pixels.blurred(pixels.magnitude(pixels.difference(lab, ground)), _SMOOTHING)
        for least in contrasts:
            yield (contrast > least).view(np.uint8)


def _untangled(mask: Array) -> Iterator[Array]:
    """The mask without what is tall, and then with its short breaks mended."""
    for height in _TALL:
        low = cv2.morphologyEx(mask, cv2.MORPH_TOPHAT, np.ones((height, 1), np.uint8))
        yield low
        yield cv2.morphologyEx(low, cv2.MORPH_CLOSE, np.ones((1, height), np.uint8))


def _bars(mask: Array) -> Iterator[Oblong]:
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    for index, outline in enumerate(outlines):
        if len(outline) < 2 * _SHORTEST_BAR or family[0, index, 3] >= 0:  # small, or a hole
            continue
        box = Oblong.around(outline)
        body = cv2.contourArea(outline) / box.length + 1  # the mean, which a head hardly sways
        if (
            box.length >= max(_SHORTEST_BAR, _MIN_SLENDERNESS * body)
            and abs(box.tilt) < _MAX_TILT
            and body > _MIN_FILL * box.thickness
            and cv2.arcLength(outline, True) < _MAX_RAGGEDNESS * 2 * (box.length + box.thickness)
        ):
            yield box._replace(thickness=body)


def _pairs(bars: list[Oblong]) -> Iterator[Equals]:
    bars = sorted(bars, key=lambda bar: -bar.length)[:_MAX_BARS]
    centres, lengths = np.array([b.centre for b in bars]), np.array([b.length for b in bars])
    close = np.triu(np.abs(centres[:, None] - centres) < lengths[:, None], 1)
    for long, short in ((bars[one], bars[other]) for one, other in np.argwhere(close)):
        if _are_twins(long, short):
            yield Equals(*sorted((long, short), key=lambda bar: bar.centre.imag))


def _are_twins(long: Oblong, short: Oblong) -> bool:
    apart = (long.centre - short.centre) * cmath.rect(1 / long.length, -long.tilt)
    thin, thick = sorted((long.thickness, short.thickness))
    return (
        short.length > _LIKE_LENGTH * long.length
        and thin > _LIKE_THICKNESS * thick
        and abs(long.tilt - short.tilt) < _MAX_SPLAY
        and abs(apart.real) < _MAX_STAGGER
        and thin / long.length < abs(apart.imag) < _MAX_SPACING
    )


def _is_in_a_row(sign: Equals, mask: Array) -> bool:
    """Whether there is something on either side, and room above and below, unlike a menu icon."""

    def share(offsets: Array) -> float:
        points = sign.centre + offsets * cmath.rect(sign.length, sign.tilt)
        return float(pixels.sample(mask, points).mean())

    overhead = _OVERHEAD + 1j * sign.half_height / sign.length
    return all(
        share(side * _BESIDE) > _MIN_SHARE_BESIDE and share(side * overhead) < _MAX_SHARE_OVERHEAD
        for side in (-1, 1)
    )


def _by_place(sightings: list[Equals]) -> list[list[Equals]]:
    """One sign is seen at several contrasts, with and without its heads or its shadow."""
    places: list[list[Equals]] = []
    for sign in sightings:
        if same := next((place for place in places if _coincide(place[0], sign)), None):
            same.append(sign)
        else:
            places.append([sign])
    return places


def _coincide(one: Equals, other: Equals) -> bool:
    short, long = sorted((one.length, other.length))
    return abs(one.centre - other.centre) < _SAME_PLACE * long and short > _SAME_LENGTH * long


def _candidate(place: list[Equals]) -> Candidate:
    """Long bars seen at many contrasts come before small print and the grain of a table."""
    typical = sorted(place, key=lambda sign: sign.length)[len(place) // 2]
    return Candidate(typical, math.sqrt(typical.length) * len(place))
