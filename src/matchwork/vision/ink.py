"""Maps of how much each pixel looks like a stick, judged by the equals sign."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from matchwork.vision import pixels
from matchwork.vision.equals import Equals
from matchwork.vision.pixels import Array
from matchwork.vision.strokes import UNIT, Oblong

# How far from its equals sign an equation may go, in lengths of a bar.
_MAX_HALF_WIDTH = 45
_MAX_HALF_HEIGHT = 2.9
_TILT_SLACK = 0.07
_MAX_PIXELS = 3_000_000

_GROUND_WINDOW = 2.6 * UNIT
_SMOOTHING = 0.6
_LEAST_CONTRAST = 2
_AROUND = UNIT * (np.linspace(-1.5, 1.5, 25) + 1j * np.linspace(-0.75, 0.75, 25)[:, None])
_GROUND_QUANTILE = 0.3
_MAX_GROUND_INK = 0.22

_SHAFT = np.linspace(-0.38, 0.38, 15)
"""Where along a bar it is measured: short of its head."""
_BARE_CROSSINGS = 11
_ACROSS_STEP = 0.5
_EDGE_INK = 0.4
"""The share of its greatest contrast at which a stick's edge is taken to lie."""
_HOLLOW = 0.75
"""A stick is an outline if its middle has less than this share of the contrast of its rim."""
_EXCESS_KEPT = 0.2
"""Contrast above a stick's is toned down, so that heads and labels do not outweigh it."""


class Ink(NamedTuple):
    levels: Array
    """0 on the ground, about 1 along the middle of the equals sign's bars."""
    solid: Array
    """1 within the sharp outlines of the sticks, whatever their contrast, and 0 elsewhere."""
    colours: Array
    """How each pixel differs from the ground."""
    thickness: float
    equals: Equals


def inks(rgb: Array, equals: Equals) -> Iterator[Ink]:
    """The row of an equals sign seen in two ways, as each fails where the other does not."""
    part, origin = _surroundings(rgb, equals)
    factor = UNIT / equals.length
    if part.shape[0] * part.shape[1] * factor**2 > _MAX_PIXELS:
        return
    lab, equals = pixels.to_lab(pixels.scaled(part, factor)), equals.moved(factor, origin)
    colours = pixels.difference(lab, _ground(lab, equals.upper.thickness))
    any_colour = _ink(pixels.magnitude(colours), colours, equals)
    if any_colour is None:
        return
    own_colour = _ink(_own_colour(lab, any_colour), colours, equals)
    yield from (ink for ink in (any_colour, own_colour) if ink and not _is_lost(ink))


def _surroundings(rgb: Array, equals: Equals) -> tuple[Array, complex]:
    """The part of the picture that the equation can lie in, and where that begins."""
    x, y = equals.centre.real, equals.centre.imag
    half_width = min(_MAX_HALF_WIDTH * equals.length, max(x, rgb.shape[1] - x))
    half_height = _MAX_HALF_HEIGHT * equals.length + half_width * (abs(equals.tilt) + _TILT_SLACK)
    left, top = max(0, int(x - half_width)), max(0, int(y - half_height))
    return rgb[top : int(y + half_height) + 1, left : int(x + half_width) + 1], complex(left, top)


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
    smooth = pixels.blurred(likeness, _SMOOTHING)
    return pixels.morphed(smooth, cv2.MORPH_TOPHAT, _widest(ink.thickness))


def _ink(contrast: Array, colours: Array, equals: Equals) -> Ink | None:
    """Turns each stick, solid or outlined, into one smooth crest of height 1."""
    section = _section(contrast, equals, min(equals.spacing / 2, equals.upper.thickness + 1))
    if np.ptp(section) < _LEAST_CONTRAST:
        return None
    edge = section.min() + _EDGE_INK * np.ptp(section)
    inside = np.flatnonzero(section > edge)
    thickness = float(inside[-1] - inside[0] + 1) * _ACROSS_STEP
    if _dip(section) < _HOLLOW:
        contrast = cv2.morphologyEx(contrast, cv2.MORPH_CLOSE, pixels.disc(0.8 * thickness + 1))
    toned = np.minimum(contrast, section.max() + _EXCESS_KEPT * (contrast - section.max()))
    levels = pixels.blurred(toned, thickness / 4 + 0.5)
    levels /= _section(levels, equals, thickness / 2).max()
    solid = (contrast > edge).view(np.uint8)
    return Ink(levels * _within_reach(levels, equals), solid, colours, thickness, equals)


def _within_reach(levels: Array, equals: Equals) -> Array:
    """Where a pixel is not too far above or below the sign to be in its row."""
    x = np.arange(levels.shape[1], dtype=np.float32) - equals.centre.real
    y = np.arange(levels.shape[0], dtype=np.float32)[:, None] - equals.centre.imag
    limit = _MAX_HALF_HEIGHT * UNIT + _TILT_SLACK * np.abs(x)
    near: Array = np.abs(y - x * math.tan(equals.tilt)) < limit
    return near


def _is_lost(ink: Ink) -> bool:
    """Whether the ground around the sign is nearly as inky as its bars, as the grain of wood is."""
    around = pixels.sample(ink.levels, ink.equals.centre + _AROUND)
    return bool(np.quantile(around, _GROUND_QUANTILE) > _MAX_GROUND_INK)


def _dip(section: Array) -> float:
    """The deepest hollow between two peaks, as a share of the lower peak."""
    rim = np.minimum(np.maximum.accumulate(section), np.maximum.accumulate(section[::-1])[::-1])
    high = rim > _EDGE_INK * section.max()
    return float((section[high] / rim[high]).min())


def _section(values: Array, equals: Equals, half_width: float) -> Array:
    """The typical values met in crossing a bar of the sign."""
    across = np.arange(-half_width, half_width + _ACROSS_STEP, _ACROSS_STEP)
    upper, lower = (_bare(pixels.sample(values, _grid(bar, across))) for bar in equals)
    mean: Array = (upper + lower) / 2
    return mean


def _bare(crossings: Array) -> Array:
    """The typical crossing of a bar, leaving out the boldest: a head may be half of a short one."""
    boldness = np.abs(crossings).reshape(len(crossings), -1).sum(axis=1)
    typical: Array = np.median(crossings[np.argsort(boldness)[:_BARE_CROSSINGS]], axis=0)
    return typical


def _grid(bar: Oblong, across: Array) -> Array:
    return bar.centre + (_SHAFT[:, None] * bar.length + 1j * across) * cmath.rect(1, bar.tilt)
