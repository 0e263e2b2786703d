"""Straight pieces of a picture. Points are complex numbers, x + yj, with y down.

Before a row is straightened, lengths are in pixels. After, they are in half heights of the row:
its top is at y = -1, its foot at 1 and its equals sign at x = 0, so a digit's stick is about 1.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from matchwork.vision.pixels import Array

UNIT = 36
"""The length in pixels of a bar of the equals sign, at the scale where strokes are traced."""
FLAT = 22
"""Degrees within which a stroke counts as level."""
FOREIGN = 2
"""The oddness from which a stroke outside the equation is no stick."""

_ALONG = np.linspace(0, 1, 21)


@dataclass(frozen=True)
class Stroke:
    """A stick, part of one, or several in line."""

    start: complex
    end: complex
    strength: float = 1.0
    """How much ink it has; 1 is as much as a stick."""
    oddness: int = 0
    """In how many ways it looks unlike a stick."""
    dotted: bool = False
    """Whether it has the dots of a division sign."""

    @cached_property
    def centre(self) -> complex:
        return (self.start + self.end) / 2

    @cached_property
    def length(self) -> float:
        return abs(self.end - self.start)

    @cached_property
    def angle(self) -> float:
        """Degrees from level, -90 to 90; positive when it falls to the right."""
        return acute(math.degrees(cmath.phase(self.end - self.start)))

    @property
    def lean(self) -> float:
        """Degrees from upright, -90 to 90; positive when its top is to the right."""
        return acute(self.angle + 90)

    @cached_property
    def is_flat(self) -> bool:
        return abs(self.angle) < FLAT

    @property
    def way(self) -> complex:
        return (self.end - self.start) / self.length

    @property
    def points(self) -> Array:
        return self.start + (self.end - self.start) * _ALONG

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

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def reach(self) -> float:
        """How far it gets from the middle of a straightened row."""
        return max(-self.top, self.bottom)


class Oblong(NamedTuple):
    centre: complex
    length: float
    thickness: float
    tilt: float
    """In radians, positive when it falls to the right."""

    @classmethod
    def around(cls, outline: Array) -> "Oblong":
        """The smallest one that holds the pixels of an OpenCV contour."""
        (x, y), (length, thickness), degrees = cv2.minAreaRect(outline)
        if length < thickness:
            length, thickness, degrees = thickness, length, degrees + 90
        return cls(complex(x, y), length + 1, thickness + 1, math.radians(acute(degrees)))

    def stroke(self, oddness: int = 0) -> Stroke:
        half = cmath.rect(self.length / 2, self.tilt)
        return Stroke(self.centre - half, self.centre + half, oddness=oddness)


def acute(degrees: float) -> float:
    """The same line's angle, from -90 to 90."""
    return (degrees + 90) % 180 - 90
