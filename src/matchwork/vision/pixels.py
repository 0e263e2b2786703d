"""Small operations on arrays of pixels."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_LAB_WEIGHTS = np.array([0.5, 1, 1], np.float32)
"""OpenCV stretches lightness to 0..255; this undoes most of that."""
_MEDIAN_WINDOW = 15


def scaled(pixels: Array, factor: float) -> Array:
    height, width = pixels.shape[:2]
    size = max(1, round(width * factor)), max(1, round(height * factor))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC)


def to_lab(rgb: Array) -> Array:
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)


def median_ground(lab: Array, window: float) -> Array:
    """The median colour of the square around each pixel."""
    # A median this wide is only affordable on a small copy.
    small = cv2.resize(lab, _shrunk(lab, window), interpolation=cv2.INTER_NEAREST_EXACT)
    rim = _MEDIAN_WINDOW // 2
    # Mirrored, so that a stick at the very edge does not pass for the ground.
    padded = cv2.copyMakeBorder(small, rim, rim, rim, rim, cv2.BORDER_REFLECT)
    median = cv2.medianBlur(padded, _MEDIAN_WINDOW)[rim:-rim, rim:-rim]
    return cv2.resize(median, lab.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def difference(lab: Array, ground: Array) -> Array:
    return weighted(cv2.subtract(lab, ground, dtype=cv2.CV_32F))


def morphed(pixels: Array, operation: int, side: float) -> Array:
    square = np.ones((int(side) | 1,) * 2, np.uint8)
    return cv2.morphologyEx(pixels, operation, square, borderType=cv2.BORDER_REFLECT)


def _shrunk(pixels: Array, window: float) -> tuple[int, int]:
    factor = min(1, _MEDIAN_WINDOW / window)
    return max(1, round(pixels.shape[1] * factor)), max(1, round(pixels.shape[0] * factor))


def weighted(lab: Array) -> Array:
    """Colours in a space where distance is about what the eye sees."""
    return cv2.transform(lab.astype(np.float32, copy=False), np.diag(_LAB_WEIGHTS))


def magnitude(colours: Array) -> Array:
    return cv2.sqrt(cv2.transform(colours * colours, np.ones((1, 3))))


def blurred(pixels: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(pixels, (0, 0), sigma)


def disc(diameter: float) -> Array:
    odd = int(diameter) | 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (odd, odd))


def sample(pixels: Array, points: Array) -> Array:
    """The values at a table of points, x + yj; 0 outside the picture."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(pixels, x, y, cv2.INTER_LINEAR)
