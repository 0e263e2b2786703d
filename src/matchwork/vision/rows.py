"""Marks that stand in a line. Lengths here are in digit heights, unless they are in pixels."""

import cmath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median

from matchwork.vision.marks import SymbolMark

LIKELY = 0.5
"""The score from which a mark is more likely a symbol than not."""
WIDEST_STEP = 2.4
"""From one symbol's centre to the next: room for an empty cell between them."""
OFF_LINE = 0.35
UNLIKE = 1.45
"""Heights that differ by this factor belong to different rows."""
_STEEPEST = 0.3
_LINE_SPACING = 2.6


@dataclass(frozen=True)
class Row:
    marks: tuple[SymbolMark, ...]
    """In reading order."""
    direction: complex

    @classmethod
    def through(cls, marks: Sequence[SymbolMark], roughly: complex) -> "Row":
        """Along the line that fits the marks best. One or two stay close to `roughly`."""
        middle = sum(mark.centre for mark in marks) / len(marks)
        spread = sum(mark.score * ((mark.centre - middle) / roughly) ** 2 for mark in marks)
        direction = roughly * cmath.rect(1, cmath.phase(spread + marks[0].height ** 2 / 2) / 2)
        return cls(tuple(sorted(marks, key=lambda mark: (mark.centre / direction).real)), direction)

    @cached_property
    def height(self) -> float:
        return median(mark.height for mark in self.marks)

    @cached_property
    def middle(self) -> complex:
        mean = sum(mark.centre for mark in self.marks) / len(self.marks)
        ends = (self.marks[0].centre + self.marks[-1].centre) / 2
        return mean + ((ends - mean) / self.direction).real * self.direction

    @property
    def length(self) -> float:
        return abs(self.marks[-1].centre - self.marks[0].centre) / self.height

    @cached_property
    def weight(self) -> float:
        """About how many clear symbols it has."""
        return sum(mark.score * mark.clarity for mark in self.marks if mark.score > LIKELY)

    @property
    def extent(self) -> float:
        """How much of the picture it explains: whole digits more than their sticks one by one."""
        return self.weight * self.height

    @property
    def score(self) -> float:
        return fmean(mark.score for mark in self.marks)

    def place(self, point: complex) -> complex:
        """How far a point is along the row from its middle, and how far below it."""
        return (point - self.middle) / self.direction / self.height

    def covers(self, point: complex) -> bool:
        place = self.place(point)
        return abs(place.imag) < 0.6 and abs(place.real) < self.length / 2 + 0.4

    def is_under(self, other: "Row") -> bool:
        """As the next line of a text would be."""
        place = other.place(self.middle)
        overlaps = abs(place.real) < (self.length + other.length) / 2 + 1
        return (
            overlaps and 0.8 < place.imag < _LINE_SPACING and are_alike(self.height, other.height)
        )


def are_alike(one: float, other: float) -> bool:
    return 1 / UNLIKE < one / other < UNLIKE


def rows_among(marks: Iterable[SymbolMark], roughly: complex) -> list[Row]:
    """Each likely mark joins the chain that it continues best."""
    chains: list[list[SymbolMark]] = []
    likely = (mark for mark in marks if mark.score > LIKELY)
    for mark in sorted(likely, key=lambda mark: (mark.centre / roughly).real):
        steps = [(_step(chain[-1], mark, roughly), chain) for chain in chains]
        open_chains = [(step, chain) for step, chain in steps if step is not None]
        if open_chains:
            min(open_chains, key=lambda pair: pair[0])[1].append(mark)
        else:
            chains.append([mark])
    return [Row.through(chain, roughly) for chain in chains]


def _step(last: SymbolMark, mark: SymbolMark, direction: complex) -> float | None:
    """How awkward it is to go from one mark to the other; None if they are in different rows."""
    step = (mark.centre - last.centre) / direction / last.height
    in_reach = step.real < WIDEST_STEP and abs(step.imag) < OFF_LINE + _STEEPEST * step.real
    if in_reach and are_alike(last.height, mark.height):
        return step.real + 3 * abs(step.imag)
    return None
