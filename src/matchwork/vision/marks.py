"""Views of a picture, and the symbols that the network marks in them.

Points are complex numbers, in the picture's pixels, with y growing downwards.
"""

import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from matchwork.families.row.glyphs import SLOTS

UPRIGHTS = "bcv"
"""The slots of a 1, tall or short, and of a Roman I."""

_MULTIPLE = 16
"""The network takes pictures whose sides this divides."""
_SAME_ACROSS, _SAME_DOWN = 0.18, 0.3
"""Marks that are closer than this, in digit heights, are of one symbol."""
_SAME_UPRIGHT = 0.11
"""Uprights, as in III, may stand closer than other symbols."""


class View(NamedTuple):
    """A turned and scaled rectangle of the picture, as the network is to see it."""

    width: int
    height: int
    origin: complex
    """Where in the picture its upper left corner lies."""
    across: complex
    down: complex
    """A step of one of its pixels, to the right and downwards."""

    @classmethod
    def around(cls, middle: complex, size: complex, across: complex, down: complex) -> "View":
        width, height = (_MULTIPLE * math.ceil(side / _MULTIPLE) for side in (size.real, size.imag))
        return cls(width, height, middle - (across * width + down * height) / 2, across, down)

    def to_picture(self, x: float, y: float) -> complex:
        return self.origin + x * self.across + y * self.down


Look = Callable[[View], Awaitable[Sequence[float]]]
"""Runs the network on a view. For each mark it gives a score, x, y, height and the slots' odds."""


class Mark(NamedTuple):
    score: float
    """The chance that a symbol is here."""
    centre: complex
    height: float
    """That a digit would have here."""
    odds: tuple[float, ...]
    """For each of `SLOTS`, the logarithm of the odds that it holds a stick."""

    @property
    def clarity(self) -> float:
        """The chance that the least certain slot is judged right."""
        return 1 / (1 + math.exp(-min(map(abs, self.odds))))

    @property
    def is_upright(self) -> bool:
        return all(
            odds < 0 or slot in UPRIGHTS for slot, odds in zip(SLOTS, self.odds, strict=True)
        )


async def marks_in(view: View, look: Look) -> list[Mark]:
    numbers, size = await look(view), 4 + len(SLOTS)
    marks = []
    for start in range(0, len(numbers), size):
        score, x, y, height, *odds = numbers[start : start + size]
        marks.append(Mark(score, view.to_picture(x, y), height * abs(view.down), tuple(odds)))
    direction = view.across / abs(view.across)
    return [_mean(same)._replace(score=same[0].score) for same in _by_symbol(marks, direction)]


def consensus(sightings: Sequence[Sequence[Mark]], direction: complex) -> list[Mark]:
    """One mark a symbol from several views of it. A view that missed it lowers its score."""
    marks = (mark for sighting in sightings for mark in sighting)
    return [
        _mean(same)._replace(score=min(1, sum(mark.score for mark in same) / len(sightings)))
        for same in _by_symbol(marks, direction)
    ]


def _by_symbol(marks: Iterable[Mark], direction: complex) -> list[list[Mark]]:
    """Each group starts with its best mark."""
    groups: list[list[Mark]] = []
    for mark in sorted(marks, key=lambda mark: -mark.score):
        for group in groups:
            if _are_of_one_symbol(group[0], mark, direction):
                group.append(mark)
                break
        else:
            groups.append([mark])
    return groups


def _are_of_one_symbol(best: Mark, other: Mark, direction: complex) -> bool:
    apart = (other.centre - best.centre) / direction / best.height
    if abs(apart.real) > _SAME_ACROSS or abs(apart.imag) > _SAME_DOWN:
        return False
    return abs(apart.real) < _SAME_UPRIGHT or not best.is_upright


def _mean(marks: Sequence[Mark]) -> Mark:
    total = sum(mark.score for mark in marks)
    shares = [(mark.score / total, mark) for mark in marks]
    return Mark(
        total / len(marks),
        sum(share * mark.centre for share, mark in shares),
        sum(share * mark.height for share, mark in shares),
        tuple(sum(share * mark.odds[at] for share, mark in shares) for at in range(len(SLOTS))),
    )
