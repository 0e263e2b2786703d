"""Named sticks on a plane, and the changes that an answer makes to them."""

from collections.abc import Iterable
from itertools import product, zip_longest
from math import dist
from typing import Any, NamedTuple, Protocol, Self

from matchwork.core.moves import Move, Place
from matchwork.core.scene import Point, Role

Site = Any
"""Where one stick can lie. Each family has a type for it that sorts; its `str` is its name."""
Sticks = frozenset[Site]


class Plane(Protocol):
    """A family's way to name the places of sticks."""

    def __hash__(self) -> int: ...

    def named(self, name: str) -> Site:
        """The reverse of `str`, for names that the program wrote."""

    def span(self, site: Site) -> tuple[Point, Point]:
        """Where the head and the foot are drawn, in lengths of a stick."""


class Change(NamedTuple):
    """The sites that an answer empties and fills, each in order."""

    lifted: tuple[Site, ...] = ()
    placed: tuple[Site, ...] = ()

    @classmethod
    def from_to(cls, start: Sticks, end: Sticks) -> Self:
        return cls(tuple(sorted(start - end)), tuple(sorted(end - start)))

    def applied_to(self, start: Sticks) -> Sticks:
        return start.difference(self.lifted).union(self.placed)

    def __str__(self) -> str:
        """The normal form of an answer, such as "lift 0,0E place 1,2S"."""
        parts = zip(("lift", "place"), self, strict=True)
        return " ".join([f"{word} {names(sites)}" for word, sites in parts if sites])

    def pairs(self, plane: Plane) -> list[tuple[Site | None, Site | None]]:
        """Which stick goes where. Any pairing would do; the nearest first keeps arrows short."""
        if len(self.lifted) != len(self.placed):
            return list(zip_longest(*self))
        goes_to: dict[Site, Site] = {}
        for source, target in sorted(
            product(*self), key=lambda pair: round(dist(*(middle(s, plane) for s in pair)), 6)
        ):
            if source not in goes_to and target not in goes_to.values():
                goes_to[source] = target
        return [(source, goes_to[source]) for source in self.lifted]

    def moves(self, plane: Plane) -> tuple[Move, ...]:
        return tuple(
            Move(*(Place(slot=str(site)) if site else None for site in pair))
            for pair in self.pairs(plane)
        )

    def roles(self, start: Sticks) -> dict[Site, Role]:
        found: dict[Site, Role] = dict.fromkeys(sorted(start), "resting")
        found.update(dict.fromkeys(self.lifted, "lifted"))
        found.update(dict.fromkeys(self.placed, "placed"))
        return found


def names(sites: Iterable[Site]) -> str:
    """The normal form of some sticks."""
    return " ".join(map(str, sorted(sites)))


def middle(site: Site, plane: Plane) -> Point:
    (x0, y0), (x1, y1) = plane.span(site)
    return (x0 + x1) / 2, (y0 + y1) / 2


def bounds(sites: Iterable[Site], plane: Plane) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*(end for site in sites for end in plane.span(site)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)
