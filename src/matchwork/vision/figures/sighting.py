"""The sticks that the network for figures sights in a crop, and how they lie to each other."""

import cmath
import math
from collections.abc import Callable, Mapping, Sequence
from operator import mul
from typing import NamedTuple

from matchwork.vision.crops import Crop, Look, Neighbourhood, Thing, finds_in, gathered

_SAME_ALONG, _SAME_ACROSS = 0.3, 0.16
"""Sightings that are closer than this, in stick lengths, are of one stick."""
_PARALLEL = 0.35
"""The sine of the widest angle between sticks that count as parallel."""
TOUCHING = 0.28
"""Ends that lie closer than this, in stick lengths, are meant to meet."""


class Sighting(NamedTuple):
    score: float
    """The chance that a stick is here."""
    middle: complex
    span: complex
    """From one joint to the other, either way."""
    hollow: float = 0
    """The chance that it is a mere outline."""
    boldness: float = 255
    """By how many levels its colour differs from its ground's."""

    @property
    def length(self) -> float:
        return abs(self.span)

    @property
    def ends(self) -> tuple[complex, complex]:
        return self.middle - self.span / 2, self.middle + self.span / 2

    def lies_along(self, other: "Sighting", within: float = 0.7) -> bool:
        """Whether the two are in one line, with their middles that many lengths apart at most."""
        apart = (other.middle - self.middle) / self.span
        if abs(apart.real) > within or abs(apart.imag) > _SAME_ACROSS:
            return False
        return self.is_parallel(other)

    def is_parallel(self, other: "Sighting") -> bool:
        turn = other.span / self.span
        return abs(turn.imag) < _PARALLEL * abs(turn)

    def distance_to(self, point: complex) -> float:
        """From its nearer end or its middle, in stick lengths."""
        return min(abs(own - point) for own in (*self.ends, self.middle)) / self.length

    def is_within(self, gap: float, other: "Sighting") -> bool:
        """Whether an end or the middle of one is that near to an end or the middle of the other."""
        if abs(self.middle - other.middle) > (gap + 1.2) * self.length:  # the quick way out
            return False
        return any(self.distance_to(point) < gap for point in (*other.ends, other.middle))

    def touches(self, other: "Sighting") -> bool:
        return self.is_within(TOUCHING, other)


async def sightings_in(crop: Crop, look: Look) -> list[Sighting]:
    found = []
    for score, x, y, angle, length, hollow, boldness in await finds_in(crop, look, 7):
        span = cmath.rect(length, angle) * crop.across
        found.append(Sighting(score, crop.to_picture(x, y), span, hollow, boldness))
    return [_mean(same, same[0].score) for same in gathered(found, _are_one)]


def consensus(looks: Sequence[Sequence[Sighting]]) -> list[Sighting]:
    """One sighting a stick, the best first. A crop that missed the stick lowers its score."""
    groups = gathered((one for sightings in looks for one in sightings), _are_one)
    merged = (_mean(same, min(1, sum(one.score for one in same) / len(looks))) for same in groups)
    return sorted(merged, key=lambda one: -one.score)


def _are_one(best: Sighting, other: Sighting) -> bool:
    return best.lies_along(other, _SAME_ALONG)


def _mean(same: Sequence[Sighting], score: float) -> Sighting:
    total, way = sum(one.score for one in same), same[0].span
    alike = (one if (one.span / way).real > 0 else one._replace(span=-one.span) for one in same)
    scores, *fields = zip(*alike, strict=True)
    return Sighting(score, *(sum(map(mul, scores, field)) / total for field in fields))


def pieces(
    sticks: Sequence[Sighting], gap: float = TOUCHING, unlike: float = math.inf
) -> list[list[Sighting]]:
    """The groups of sticks with no wider gap, and no neighbour `unlike` times as long."""

    def are_linked(one: Sighting, other: Sighting) -> bool:
        return 1 / unlike < one.length / other.length < unlike and one.is_within(gap, other)

    reach = (gap + 1) * max((one.length for one in sticks), default=0)
    return clusters({one: one.middle for one in sticks}, reach, are_linked)


def clusters(
    places: Mapping[Thing, complex], reach: float, are_linked: Callable[[Thing, Thing], bool]
) -> list[list[Thing]]:
    """The groups of things that are linked, directly or through others. No link is out of reach."""
    known, left, groups = Neighbourhood[Thing](reach), dict(places), []
    for thing, place in places.items():
        known.add(place, thing)
    while left:
        group = [left.popitem()[0]]
        for thing in group:
            for other in known.near(places[thing]):
                if other in left and are_linked(thing, other):
                    del left[other]
                    group.append(other)
        groups.append(group)
    return groups
