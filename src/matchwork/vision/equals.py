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

_SEARCH_PIXELS = 700_000
_MAX_ENLARGEMENT = 2
_GROUND_WINDOWS = (0.06, 0.25)
"""As shares of the picture's size: one for a small equation on a panel, one for a large one."""
_CONTRASTS = (6, 10, 16, 25, 38, 56)
_SHORTEST_BAR = 11
_MIN_SLENDERNESS = 2.2
_MAX_TILT = math.radians(24)
_MAX_SPLAY = math.radians(16)
_MIN_FILL = 0.3
_MAX_RAGGEDNESS = 1.15
_MAX_BARS = 400
_LIKE_LENGTH = 0.72
_LIKE_THICKNESS = 0.45
_MAX_STAGGER = 0.3
_MAX_SPACING = 0.85
_SAME_PLACE = 0.25
# Where the surroundings of a sign are probed, in lengths of its bars.
_BESIDE = np.linspace(0.6, 7, 200)
_HEIGHTS = np.array([-0.4, -0.3, 0.3, 0.4])
_OVER = np.linspace(-0.35, 0.35, 9)
_HEADROOM = np.linspace(0.05, 0.35, 8)
_MIN_NEIGHBOUR = 0.002
_MAX_OVERHEAD = 0.22


class Bar(NamedTuple):
    centre: complex
    length: float
    thickness: float
    tilt: float


class Equals(NamedTuple):
    upper: Bar
    lower: Bar

    @property
    def centre(self) -> complex:
        return (self.upper.centre + self.lower.centre) / 2

    @property
    def length(self) -> float:
        return (self.upper.length + self.lower.length) / 2

    @property
    def tilt(self) -> float:
        return (self.upper.tilt + self.lower.tilt) / 2

    def moved(self, factor: float, origin: complex = 0) -> "Equals":
        """The same sign in a picture cropped at `origin` and then scaled."""
        return Equals(
            *(
                # Coordinates name the middles of pixels, while scaling keeps their corners.
                Bar(
                    (centre - origin + 0.5 + 0.5j) * factor - 0.5 - 0.5j,
                    length * factor,
                    thickness * factor,
                    tilt,
                )
                for centre, length, thickness, tilt in self
            )
        )


def find_equals(rgb: Array) -> list[tuple[Equals, float]]:
    """The candidates, each with a measure of its promise, the likeliest first."""
    area = rgb.shape[0] * rgb.shape[1]
    factor = min(math.sqrt(_SEARCH_PIXELS / area), _MAX_ENLARGEMENT)
    lab = pixels.to_lab(pixels.scaled(rgb, factor))
    sightings: list[Equals] = []
    for share in _GROUND_WINDOWS:
        ground = pixels.median_ground(lab, share * math.sqrt(area) * factor)
        contrast = pixels.blurred(pixels.magnitude(pixels.difference(lab, ground)), 0.7)
        for least in _CONTRASTS:
            mask = (contrast > least).view(np.uint8)
            sightings += (sign for sign in _pairs(list(_bars(mask))) if _is_in_a_row(sign, mask))
    places = sorted(_by_place(sightings), key=_promise, reverse=True)
    return [(_typical(place).moved(1 / factor), _promise(place)) for place in places]


def _bars(mask: Array) -> Iterator[Bar]:
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    for index, outline in enumerate(outlines):
        is_hole = family[0, index, 3] >= 0
        if len(outline) < 2 * _SHORTEST_BAR or is_hole:
            continue
        (x, y), (length, thickness), degrees = cv2.minAreaRect(outline)
        if length < thickness:
            length, thickness, degrees = thickness, length, degrees + 90
        tilt = math.radians((degrees + 90) % 180 - 90)
        if length < _SHORTEST_BAR or abs(tilt) > _MAX_TILT:
            continue
        body = (
            cv2.contourArea(outline) / length + 1
        )  # the mean thickness, which a head hardly sways
        ragged = cv2.arcLength(outline, True) > _MAX_RAGGEDNESS * 2 * (length + thickness)
        if (
            not ragged
            and body > _MIN_FILL * thickness
            and length > _MIN_SLENDERNESS * max(body, thickness)
        ):
            yield Bar(complex(x, y), length + 1, body, tilt)


def _pairs(bars: list[Bar]) -> Iterator[Equals]:
    longest = sorted(bars, key=lambda bar: -bar.length)[:_MAX_BARS]
    centres, lengths = np.array([b.centre for b in longest]), np.array([b.length for b in longest])
    close = np.triu(np.abs(centres[:, None] - centres) < lengths[:, None], 1)
    for long, short in ((longest[i], longest[j]) for i, j in np.argwhere(close)):
        if _are_twins(long, short):
            yield Equals(*sorted((long, short), key=lambda bar: bar.centre.imag))


def _are_twins(long: Bar, short: Bar) -> bool:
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

    def share(along: Array, across: Array) -> float:
        points = (along + 1j * across[:, None]) * cmath.rect(sign.length, sign.tilt)
        return float(pixels.sample(mask, sign.centre + points).mean())

    rim = (abs(sign.upper.centre - sign.lower.centre) / 2 + sign.upper.thickness) / sign.length
    return all(
        share(side * _BESIDE, _HEIGHTS) > _MIN_NEIGHBOUR
        and share(_OVER, side * (rim + _HEADROOM)) < _MAX_OVERHEAD
        for side in (-1, 1)
    )


def _by_place(sightings: list[Equals]) -> list[list[Equals]]:
    """One sign is seen at several contrasts, with and without its heads or its shadow."""
    places: list[list[Equals]] = []
    for sign in sightings:
        same = next((place for place in places if _coincide(place[0], sign)), None)
        if same is None:
            places.append([sign])
        else:
            same.append(sign)
    return places


def _coincide(one: Equals, other: Equals) -> bool:
    short, long = sorted((one.length, other.length))
    return abs(one.centre - other.centre) < _SAME_PLACE * long and short > 0.6 * long


def _promise(place: list[Equals]) -> float:
    """Long bars seen at many contrasts come before small print and the grain of a table."""
    return math.sqrt(_typical(place).length) * len(place)


def _typical(place: list[Equals]) -> Equals:
    return sorted(place, key=lambda sign: sign.length)[len(place) // 2]
