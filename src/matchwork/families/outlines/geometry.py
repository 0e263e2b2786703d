"""Sticks at any angle. A point is a complex number, so that turning is multiplying."""

from cmath import phase, rect
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import degrees, floor, radians
from typing import NamedTuple, Self

from matchwork.core.scene import Point
from matchwork.families.plane.sticks import bounds

WAYS = ("turned", "mirrored", "same", "other")
"""The values of `into` that mean the puzzle's own outline."""
TOLERANCE = 0.05
_DECIMALS = 3
_CELL = 0.6
"""More than twice the tolerance of any `Index`."""

Ends = tuple[complex, complex]


def written(number: float) -> str:
    return f"{number:z.{_DECIMALS}f}".rstrip("0").rstrip(".")


def xy(point: complex) -> Point:
    return point.real, point.imag


class Segment(NamedTuple):
    """Where a stick lies: one end, and from 0 up to 180 degrees clockwise from east."""

    x: float
    y: float
    angle: float

    @classmethod
    def leaving(cls, end: complex, angle: float) -> Self:
        """The stick that leaves this point at any angle."""
        angle = round(angle, _DECIMALS) % 360
        if angle >= 180:
            end += rect(1, radians(angle))
        return cls(*(round(number, _DECIMALS) for number in (*xy(end), angle % 180)))

    @classmethod
    def between(cls, first: complex, second: complex) -> Self:
        return cls.leaving(first, degrees(phase(second - first)))

    @property
    def ends(self) -> Ends:
        first = complex(self.x, self.y)
        return first, first + rect(1, radians(self.angle))

    def __str__(self) -> str:
        return f"{written(self.x)},{written(self.y)}@{written(self.angle)}"


Outline = frozenset[Segment]


class OpenPlane:
    """The `Plane` of outlines, which has no grid."""

    def named(self, name: str) -> Segment:
        return Segment(*map(float, name.replace("@", ",").split(",")))

    def span(self, site: Segment) -> tuple[Point, Point]:
        head, foot = site.ends
        return xy(head), xy(foot)


PLANE = OpenPlane()


def outline_of(names: str) -> Outline:
    """For names that the program wrote."""
    return frozenset(map(PLANE.named, names.split()))


def points_of(sticks: Iterable[Segment]) -> list[complex]:
    return [end for stick in sticks for end in stick.ends]


def overhang(start: Outline, others: Iterable[Segment]) -> float:
    """How far the others reach beyond the box that the puzzle lies in."""
    both = zip(bounds(start, PLANE), bounds(start.union(others), PLANE), strict=True)
    return max(abs(before - after) for before, after in both)


class Index:
    """Finds the known sticks that lie at some ends, give or take the tolerance."""

    def __init__(self, sticks: Iterable[Segment] = (), tolerance: float = TOLERANCE) -> None:
        self._tolerance = tolerance
        self._cells: dict[tuple[int, int], list[tuple[complex, complex, Segment]]] = {}
        for stick in sticks:
            self._add(stick)

    def find(self, first: complex, second: complex) -> list[tuple[Segment, Ends]]:
        """Each stick there, with its ends in the order of these."""
        middle, most, found = (first + second) / (2 * _CELL), self._tolerance, []
        for a, b, stick in self._cells.get((floor(middle.real), floor(middle.imag)), ()):
            if abs(a - first) <= most and abs(b - second) <= most:
                found.append((stick, (a, b)))
            elif abs(b - first) <= most and abs(a - second) <= most:
                found.append((stick, (b, a)))
        return found

    def known_as(self, stick: Segment) -> Segment:
        """The known stick that is the same as this one. If there is none, it becomes known."""
        found = self.find(*stick.ends)
        return found[0][0] if found else self._add(stick)

    def _add(self, stick: Segment) -> Segment:
        """Under each cell that the middle of an equal stick could be in."""
        (a, b), most = stick.ends, self._tolerance
        near = ({floor((at + d) / _CELL) for d in (-most, most)} for at in xy((a + b) / 2))
        for column, row in product(*near):
            self._cells.setdefault((column, row), []).append((a, b, stick))
        return stick


def is_inside(point: complex, sticks: Iterable[Segment]) -> bool:
    """Whether it is in the sticks' convex hull, and further than the tolerance from its edge."""
    corners = sorted(
        {complex(round(p.real, 6), round(p.imag, 6)) for p in points_of(sticks)}, key=xy
    )
    edges = [*_half_hull(corners), *_half_hull(corners[::-1])]
    return all(_beside(a, b, point) > TOLERANCE + 1e-9 for a, b in edges)


def _half_hull(points: list[complex]) -> Iterator[Ends]:
    chain: list[complex] = []
    for point in points:
        while len(chain) > 1 and _beside(chain[-2], chain[-1], point) <= 0:
            chain.pop()
        chain.append(point)
    return pairwise(chain)


def _beside(a: complex, b: complex, point: complex) -> float:
    """How far the point is from the line from a to b. The sign tells the side."""
    return ((point - a) / (b - a)).imag * abs(b - a)
