"""The parts of a picture that a network is shown.

Points are complex numbers, in the picture's pixels, with y growing downwards.
"""

import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

Find = TypeVar("Find", bound=tuple[Any, ...])
"""What a network has found. It starts with a score, a place and a size."""
Thing = TypeVar("Thing")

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


async def finds_in(crop: Crop, look: Look, size: int) -> list[Sequence[float]]:
    """The numbers of each thing that a network finds, `size` of them."""
    numbers = await look(crop)
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


class Neighbourhood(Generic[Thing]):
    """Things by their places, to find those near a point without trying them all."""

    def __init__(self, reach: float) -> None:
        self._reach = reach
        self._cells: dict[tuple[int, int], list[Thing]] = defaultdict(list)

    def add(self, place: complex, thing: Thing) -> None:
        x, y = self._cell(place)
        for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            self._cells[cell].append(thing)

    def near(self, place: complex) -> list[Thing]:
        """All within reach and some more, in the order in which they were added."""
        return self._cells[self._cell(place)]

    def _cell(self, place: complex) -> tuple[int, int]:
        return math.floor(place.real / self._reach), math.floor(place.imag / self._reach)


def gathered(finds: Iterable[Find], are_one: Callable[[Find, Find], bool]) -> list[list[Find]]:
    """The finds of each thing, the best first. Those of one thing are less than its size apart."""
    ranked = sorted(finds, key=lambda find: -find[0])
    groups: list[list[Find]] = []
    known = Neighbourhood[list[Find]](max((abs(find[2]) for find in ranked), default=0))
    for find in ranked:
        for group in known.near(find[1]):
            if are_one(group[0], find):
                group.append(find)
                break
        else:
            groups.append([find])
            known.add(find[1], groups[-1])
    return groups


def zooms(size: complex, most_pixels: int) -> Iterator[float]:
    """From the largest at which the picture has that many pixels, to one that a row could fill."""
    zoom = min(_MOST_ZOOM, math.sqrt(most_pixels / (size.real * size.imag)))
    while zoom * min(size.real, size.imag) > _SMALLEST_SIDE / _ZOOM_STEP:
        yield zoom
        zoom /= _ZOOM_STEP
