"""The sticks that the network for figures sights in a crop, and how they lie to each other."""

import cmath
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from matchwork.vision.crops import Crop, Look

Thing = TypeVar("Thing")

_NUMBERS = 5
"""For each stick the network gives a score, x, y, an angle and a length."""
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
    numbers, found = await look(crop), []
    for start in range(0, len(numbers), _NUMBERS):
        score, x, y, angle, length = numbers[start : start + _NUMBERS]
        step = cmath.rect(length, angle)
        span = step.real * crop.across + step.imag * crop.down
        found.append(Sighting(score, crop.to_picture(x, y), span))
    return [_mean(same, same[0].score) for same in _by_stick(found)]


def consensus(looks: Sequence[Sequence[Sighting]]) -> list[Sighting]:
    """One sighting a stick, the best first. A crop that missed the stick lowers its score."""
    groups = _by_stick(one for sightings in looks for one in sightings)
    merged = (_mean(same, min(1, sum(one.score for one in same) / len(looks))) for same in groups)
    return sorted(merged, key=lambda one: -one.score)


def _by_stick(sightings: Iterable[Sighting]) -> list[list[Sighting]]:
    """Each group starts with its best sighting."""
    groups: list[list[Sighting]] = []
    for one in sorted(sightings, key=lambda one: -one.score):
        reach = one.length / 2
        for group in groups:
            if abs(group[0].middle - one.middle) < reach and group[0].lies_along(one, _SAME_ALONG):
                group.append(one)
                break
        else:
            groups.append([one])
    return groups


def _mean(same: Sequence[Sighting], score: float) -> Sighting:
    total, way = sum(one.score for one in same), same[0].span
    middle = sum(one.score * one.middle for one in same)
    span = sum(one.score * one.span * (1 if (one.span / way).real > 0 else -1) for one in same)
    return Sighting(score, middle / total, span / total)


def clusters(
    things: Iterable[Thing], are_linked: Callable[[Thing, Thing], bool]
) -> list[list[Thing]]:
    """The groups of things that are linked, directly or through others."""
    groups: list[list[Thing]] = []
    for thing in things:
        joined, apart = [], []
        for group in groups:
            if any(are_linked(thing, other) for other in reversed(group)):
                joined += group
            else:
                apart.append(group)
        groups = [*apart, [*joined, thing]]
    return groups
