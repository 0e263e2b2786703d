"""Laying a square or a triangle grid over the sticks that were sighted.

The grid starts at the stick in the middle, and takes in one neighbour after another. After each
it is bent a little to fit all so far, so that it follows perspective and a loose hand.
"""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from matchwork.vision.figures.sighting import Sighting

_STIFFNESS = (1e-6, 0.2, 0.5, 10, 10, 10)
"""How firmly each of `_terms` is held to what it is in a picture from straight above."""


class Ruling(NamedTuple):
    """A kind of grid."""

    name: str
    steps: dict[str, complex]
    """For each direction's letter, from a stick's first point to its second."""

    def point(self, x: float, y: float) -> complex:
        return x + y * self.steps["S"]

    def coordinates(self, point: complex) -> tuple[float, float]:
        y = point.imag / self.steps["S"].imag
        return point.real - y * self.steps["S"].real, y


_SIXTY = cmath.rect(1, math.pi / 3)
SQUARES = Ruling("squares", {"E": 1, "S": 1j})
TRIANGLES = Ruling("triangles", {"E": 1, "S": _SIXTY, "W": _SIXTY - 1})


class GridEdge(NamedTuple):
    """A stick's place on a grid."""

    y: float
    x: float
    direction: str


class Overlay:
    """A grid fitted to sticks. With a `step` of a half, they may start between its points."""

    def __init__(self, sticks: Sequence[Sighting], ruling: Ruling, step: float) -> None:
        self.ruling, self.step = ruling, step
        order = 2 * len(ruling.steps)
        self.turn = cmath.phase(sum((one.span / one.length) ** order for one in sticks)) / order
        self._unit = cmath.rect(median(one.length for one in sticks), self.turn)
        self._hub = sum(one.middle for one in sticks) / len(sticks)
        self._grow(sticks)
        self.edges = [self.nearest(one) for one in sticks]
        self.misses = [self.miss(one) for one in sticks]
        self.slants = [self._slant(one) for one in sticks]

    @property
    def distortion(self) -> float:
        """0 for a grid seen from straight above; 0.1 if it is a fifth lower than wide."""
        return abs(self._weights[2] / self._weights[1])

    @property
    def mean_miss(self) -> float:
        return fmean(self.misses)

    def nearest(self, stick: Sighting) -> GridEdge:
        tail, tip = map(self._on_grid, stick.ends)
        direction, way = max(
            self.ruling.steps.items(), key=lambda item: abs(((tip - tail) / item[1]).real)
        )
        start = (tail + tip - way) / 2
        x, y = (round(part / self.step) * self.step for part in self.ruling.coordinates(start))
        return GridEdge(y, x, direction)

    def placed(self, edge: GridEdge) -> Sighting:
        way = self.ruling.steps[edge.direction]
        return Sighting(1, self.ruling.point(edge.x, edge.y) + way / 2, way)

    def miss(self, stick: Sighting) -> float:
        """How far its worse end lies from where the grid has it, in stick lengths."""
        return max(abs(self._on_grid(seen) - ideal) for seen, ideal in self._pairs(stick))

    def _slant(self, stick: Sighting) -> float:
        """By how many degrees it is turned from the grid's direction."""
        (tail, first), (tip, second) = self._pairs(stick)
        turn = (self._on_grid(tip) - self._on_grid(tail)) / (second - first)
        return abs(math.degrees(cmath.phase(turn)))

    def _pairs(self, stick: Sighting) -> list[tuple[complex, complex]]:
        """Each end, and its point of the grid."""
        (tail, tip), place = stick.ends, self.placed(self.nearest(stick))
        is_reversed = ((self._on_grid(tip) - self._on_grid(tail)) / place.span).real < 0
        return list(zip((tip, tail) if is_reversed else (tail, tip), place.ends, strict=True))

    def _terms(self, point: complex) -> tuple[complex, ...]:
        z = (point - self._hub) / self._unit
        mirrored = z.conjugate()
        return 1, z, mirrored, z * z, z * mirrored, mirrored * mirrored

    def _on_grid(self, point: complex) -> complex:
        return sum(w * term for w, term in zip(self._weights, self._terms(point), strict=True))

    def _grow(self, sticks: Sequence[Sighting]) -> None:
        """Least squares, with one more stick each time."""
        size = len(_STIFFNESS)
        self._weights: list[complex] = [0, 1, 0, 0, 0, 0]
        rows = [
            [stiffness * (column == row) for column in range(size)]
            + [stiffness * self._weights[row]]
            for row, stiffness in enumerate(_STIFFNESS)
        ]
        ordered = _outwards(sticks, self._hub)
        self._weights[0] = -self._on_grid(ordered[0].ends[0])
        for stick in ordered:
            for seen, ideal in self._pairs(stick):
                terms = self._terms(seen)
                for row, term in zip(rows, terms, strict=True):
                    for column, value in enumerate((*terms, ideal)):
                        row[column] += term.conjugate() * value
            self._weights = _solved(rows)


def _outwards(sticks: Sequence[Sighting], hub: complex) -> list[Sighting]:
    """From the stick nearest to the hub, always on to the one nearest to those so far."""
    ordered: list[Sighting] = []
    distances = {one: abs(one.middle - hub) + 1e6 for one in sticks}
    while distances:
        last = min(distances, key=distances.__getitem__)
        ordered.append(last)
        del distances[last]
        for one, distance in distances.items():
            distances[one] = min(
                distance, abs(one.middle - last.middle) + abs(one.middle - hub) / 4
            )
    return ordered


def _solved(equations: Sequence[Sequence[complex]]) -> list[complex]:
    """By Gauss-Jordan elimination. The equations of least squares need no choice of pivots."""
    rows = [list(row) for row in equations]
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]
