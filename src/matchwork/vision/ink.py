"""Maps of how much each pixel looks like a stick, judged by the equals sign."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from matchwork.vision import pixels
from matchwork.vision.equals import Bar, Equals
from matchwork.vision.pixels import Array
from matchwork.vision.strokes import UNIT

_MAX_REACH = 30
"""How far to either side an equation may go, in bars of its equals sign."""
_MAX_HALF_HEIGHT = 2.9
_TILT_SLACK = 0.07
_GROUND_WINDOW = 2.6 * UNIT
_ACROSS_STEP = 0.5
_EDGE_INK = 0.4
"""The share of its greatest contrast at which a stick's edge is taken to lie."""
_HOLLOW = 0.75
"""A stick is an outline if its middle has less than this share of the contrast of its rim."""
_LEAST_CONTRAST = 2
_MAX_GROUND_INK = 0.22


class Ink(NamedTuple):
    levels: Array
    """0 on the ground, about 1 along the middle of the equals sign's bars."""
    thickness: float
    equals: Equals
    colours: Array
    """How each pixel differs from the ground."""


def inks(rgb: Array, equals: Equals) -> Iterator[Ink]:
    """The row of an equals sign seen in two ways, as each fails where the other does not."""
    lab, equals = _surroundings(rgb, equals)
    differences = pixels.difference(lab, _ground(lab, equals.upper.thickness))
    any_colour = _ink(pixels.magnitude(differences), differences, equals)
    if any_colour:
        if not _is_lost(any_colour):
            yield any_colour
        own_colour = _ink(_own_colour(lab, any_colour), differences, equals)
        if own_colour and not _is_lost(own_colour):
            yield own_colour


def _surroundings(rgb: Array, equals: Equals) -> tuple[Array, Equals]:
    """The part of the picture that the equation can lie in, scaled to UNIT."""
    x, y = equals.centre.real, equals.centre.imag
    half_width = min(_MAX_REACH * equals.length, max(x, rgb.shape[1] - x))
    half_height = _MAX_HALF_HEIGHT * equals.length + half_width * (abs(equals.tilt) + _TILT_SLACK)
    left, top = max(0, int(x - half_width)), max(0, int(y - half_height))
    part = rgb[top : int(y + half_height) + 1, left : int(x + half_width) + 1]
    factor = UNIT / equals.length
    return pixels.to_lab(pixels.scaled(part, factor)), equals.moved(factor, complex(left, top))


def _ground(lab: Array, thickness: float) -> Array:
    """The colour under the sticks. Whatever is much wider than a stick is its own ground."""
    lowest = pixels.morphed(lab, cv2.MORPH_OPEN, _widest(thickness))
    highest = pixels.morphed(lab, cv2.MORPH_CLOSE, _widest(thickness))
    return cv2.min(cv2.max(pixels.median_ground(lab, _GROUND_WINDOW), lowest), highest)


def _widest(thickness: float) -> float:
    """The width of the largest blot that sticks make where their heads meet."""
    return 2.2 * thickness + 0.15 * UNIT


def _own_colour(lab: Array, ink: Ink) -> Array:
    """Narrow things that differ from their surroundings in the way that the equals sign does.

    This is blind to most shadows, patterns and panel edges, but also to sticks of other colours.
    """
    section = _section(ink.colours, ink.equals, ink.thickness / 2)
    colour = (section * np.linalg.norm(section, axis=1, keepdims=True)).sum(axis=0)
    likeness = cv2.transform(pixels.weighted(lab), colour[None] / (np.linalg.norm(colour) or 1))
    return pixels.morphed(pixels.blurred(likeness, 0.6), cv2.MORPH_TOPHAT, _widest(ink.thickness))


def _ink(contrast: Array, colours: Array, equals: Equals) -> Ink | None:
    spacing = abs(equals.upper.centre - equals.lower.centre)
    section = _section(contrast, equals, min(spacing / 2, equals.upper.thickness + 1))
    if section.max() < _LEAST_CONTRAST:
        return None
    inside = np.flatnonzero(section > section.min() + _EDGE_INK * np.ptp(section))
    if not len(inside):
        return None
    thickness = float(inside[-1] - inside[0] + 1) * _ACROSS_STEP
    if _dip(section) < _HOLLOW:
        contrast = cv2.morphologyEx(contrast, cv2.MORPH_CLOSE, pixels.disc(0.8 * thickness + 1))
    # Heads and labels are toned down, so that they do not outweigh their stick.
    toned = np.minimum(contrast, 0.8 * section.max() + 0.2 * contrast)
    levels = pixels.blurred(toned, 0.25 * thickness + 0.5)
    levels /= _section(levels, equals, thickness / 2).max()
    return Ink(_in_reach(levels, equals), thickness, equals, colours)


def _in_reach(levels: Array, equals: Equals) -> Array:
    """Without the ink that is too far above or below the sign to be in its row."""
    x = np.arange(levels.shape[1], dtype=np.float32) - equals.centre.real
    y = np.arange(levels.shape[0], dtype=np.float32)[:, None] - equals.centre.imag
    limit = _MAX_HALF_HEIGHT * UNIT + _TILT_SLACK * np.abs(x)
    near: Array = levels * (np.abs(y - x * math.tan(equals.tilt)) < limit)
    return near


def _is_lost(ink: Ink) -> bool:
    """Whether the ground around the sign is as inky as a stick, as in the grain of wood."""
    around = np.linspace(-1.5, 1.5, 25) * UNIT
    levels = pixels.sample(ink.levels, ink.equals.centre + around + 0.5j * around[:, None])
    return bool(np.quantile(levels, 0.3) > _MAX_GROUND_INK)


def _dip(section: Array) -> float:
    """The deepest hollow between two peaks, as a share of the lower peak."""
    rim = np.minimum(np.maximum.accumulate(section), np.maximum.accumulate(section[::-1])[::-1])
    high = rim > _EDGE_INK * section.max()
    return float((section[high] / rim[high]).min())


def _section(values: Array, equals: Equals, half_width: float) -> Array:
    """The typical values met in crossing a bar of the sign."""
    across = np.arange(-half_width, half_width + _ACROSS_STEP, _ACROSS_STEP)
    mean: Array = sum(
        np.median(pixels.sample(values, _grid(bar, across)), axis=0) for bar in equals
    ) / len(equals)
    return mean


def _grid(bar: Bar, across: Array) -> Array:
    along = np.linspace(-0.38, 0.38, 15) * bar.length
    return bar.centre + (along[:, None] + 1j * across) * cmath.rect(1, bar.tilt)
