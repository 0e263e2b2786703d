"""The symbols that the network for equations marks in a crop."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matchwork.families.row.glyphs import SLOTS
from matchwork.vision.crops import Crop, Look, finds_in, gathered

UPRIGHTS = "bcv"
"""The slots of a 1, tall or short, and of a Roman I."""

_SAME_ACROSS, _SAME_DOWN = 0.18, 0.3
"""Marks that are closer than this, in digit heights, are of one symbol."""
_SAME_UPRIGHT = 0.11
"""Uprights, as in III, may stand closer than other symbols."""


class SymbolMark(NamedTuple):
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


async def marks_in(crop: Crop, look: Look) -> list[SymbolMark]:
    marks = [
        SymbolMark(score, crop.to_picture(x, y), height * abs(crop.down), tuple(odds))
        for score, x, y, height, *odds in await finds_in(crop, look, 4 + len(SLOTS))
    ]
    direction = crop.across / abs(crop.across)
    return [_mean(same)._replace(score=same[0].score) for same in _by_symbol(marks, direction)]


def consensus(sightings: Sequence[Sequence[SymbolMark]], direction: complex) -> list[SymbolMark]:
    """One mark a symbol from several crops of it. A crop that missed it lowers its score."""
    marks = (mark for sighting in sightings for mark in sighting)
    return [
        _mean(same)._replace(score=min(1, sum(mark.score for mark in same) / len(sightings)))
        for same in _by_symbol(marks, direction)
    ]


def _by_symbol(marks: Iterable[SymbolMark], direction: complex) -> list[list[SymbolMark]]:
    def are_one(best: SymbolMark, other: SymbolMark) -> bool:
        apart = (other.centre - best.centre) / direction / best.height
        if abs(apart.real) > _SAME_ACROSS or abs(apart.imag) > _SAME_DOWN:
            return False
        return abs(apart.real) < _SAME_UPRIGHT or not best.is_upright

    return gathered(marks, are_one)


def _mean(marks: Sequence[SymbolMark]) -> SymbolMark:
    total = sum(mark.score for mark in marks)
    shares = [(mark.score / total, mark) for mark in marks]
    return SymbolMark(
        total / len(marks),
        sum(share * mark.centre for share, mark in shares),
        sum(share * mark.height for share, mark in shares),
        tuple(sum(share * mark.odds[at] for share, mark in shares) for at in range(len(SLOTS))),
    )
