"""The parts of a picture that a network is shown.

Points are complex numbers, in the picture's pixels, with y growing downwards.
"""

import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import NamedTuple

_MULTIPLE = 16
"""The networks take pictures whose sides this divides."""
_MARGIN = 8
_ZOOM_STEP = 1.75
"""Each network knows a range of sizes that is a little wider than this."""
_SMALLEST_SIDE = 48
_MOST_ZOOM = 2.2


class Crop(NamedTuple):
    """A turned and scaled rectangle of the picture, as the network is to see it."""

    width: int
    height: int
    origin: complex
    """Where in the picture its upper left corner lies."""
    across: complex
    down: complex
    """A step of one of its pixels, to the right and downwards."""

    @classmethod
    def around(cls, middle: complex, size: complex, across: complex, down: complex) -> "Crop":
        width, height = (_MULTIPLE * math.ceil(side / _MULTIPLE) for side in (size.real, size.imag))
        return cls(width, height, middle - (across * width + down * height) / 2, across, down)

    @classmethod
    def covering(cls, middle: complex, size: complex, direction: complex, zoom: float) -> "Crop":
        """The crop in that direction that holds an upright rectangle of the picture."""
        along, athwart = abs(direction.real), abs(direction.imag)
        turned = complex(
            size.real * along + size.imag * athwart, size.real * athwart + size.imag * along
        )
        step = direction / zoom
        return cls.around(middle, turned * zoom + _MARGIN * (2 + 2j), step, step * 1j)

    def to_picture(self, x: float, y: float) -> complex:
        return self.origin + x * self.across + y * self.down


Look = Callable[[Crop], Awaitable[Sequence[float]]]
"""Runs a network on a crop, and gives a few numbers for each thing that it finds."""


def zooms(size: complex, most_pixels: int) -> Iterator[float]:
    """From the largest at which the picture has that many pixels, to one that a row could fill."""
    zoom = min(_MOST_ZOOM, math.sqrt(most_pixels / (size.real * size.imag)))
    while zoom * min(size.real, size.imag) > _SMALLEST_SIDE / _ZOOM_STEP:
        yield zoom
        zoom /= _ZOOM_STEP
