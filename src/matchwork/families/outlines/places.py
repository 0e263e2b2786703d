"""The places that Play offers: all that an answer uses, lost among decoys that look as good."""

from cmath import rect
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product, zip_longest
from math import radians

from matchwork.core.chance import SeededRandom
from matchwork.families.outlines.aim import Aim
from matchwork.families.outlines.geometry import (
    TOLERANCE,
    Index,
    Outline,
    Segment,
    overhang,
    points_of,
)
from matchwork.families.outlines.search import copies, whole_or_refused

_DECOYS_FOR_EACH, _FEWEST_DECOYS, _MOST_DECOYS = 3, 14, 60
_CLEAR_ANGLE, _CLEAR_DISTANCE = 40, 0.35
_NEAR_MISS = 2
"""How many more sticks than an answer a decoy's outline may need."""


@lru_cache(maxsize=16)
def reach(aim: Aim, costs: tuple[tuple[int, int], ...]) -> dict[str, Segment]:
    """By name. `costs` has the sticks lifted and placed for each count that is allowed."""
    known, places = Index(sorted(aim.start)), set(aim.start)
    with whole_or_refused() as effort:
        answers = [change.placed for cost in costs for change in aim.changes(*cost, effort)]
    places.update(map(known.known_as, chain.from_iterable(answers)))
    if most_new := max(placed for _, placed in costs):
        useful = len(places) - len(aim.start)
        wanted = len(places) + min(max(_DECOYS_FOR_EACH * useful, _FEWEST_DECOYS), _MOST_DECOYS)
        angles = {stick.angle for stick in places}
        kinds = _near_misses(aim, most_new, angles), _spokes(aim.start, angles)
        in_turn = zip_longest(*kinds, *(_echoes(aim.start, placed) for placed in answers[:1]))
        room = max(overhang(aim.start, places), 1) + TOLERANCE  # or the board would be tiny
        for decoy in filter(None, chain.from_iterable(in_turn)):
            if len(places) >= wanted:
                break
            is_near = overhang(aim.start, [decoy]) < room
            if is_near and not any(_crowds(decoy, place) for place in places):
                places.add(decoy)
    return {str(place): place for place in sorted(places)}


def _near_misses(aim: Aim, most_new: int, angles: set[float]) -> list[Segment]:
    """The sticks of the outlines that nearly fit, whichever way they face, the nearest first."""
    with whole_or_refused() as effort:
        found = [*copies(aim.model, aim.start, None, most_new + _NEAR_MISS, effort)]
    misses = {frozenset(Segment.between(*ends) for ends in copy.new) for copy in found}
    alike = [sorted(miss) for miss in misses if all(stick.angle in angles for stick in miss)]
    nearest_first = sorted(SeededRandom(0).shuffled(sorted(alike)), key=len)
    return list(dict.fromkeys(chain.from_iterable(nearest_first)))


def _echoes(start: Outline, placed: tuple[Segment, ...]) -> Iterator[Segment]:
    """An answer's new sticks again at other joints, so that their pattern does not stand out."""
    joints = SeededRandom(0).shuffled(points_of(sorted(start)))
    anchor = min(points_of(placed), key=lambda end: min(abs(end - joint) for joint in joints))
    for joint, stick in product(joints, placed):
        yield Segment.leaving(stick.ends[0] - anchor + joint, stick.angle)


def _crowds(one: Segment, other: Segment) -> bool:
    """Whether a finger could hardly tell them apart."""
    askew = abs((one.angle - other.angle + 90) % 180 - 90)
    return askew < _CLEAR_ANGLE and abs(sum(one.ends) - sum(other.ends)) / 2 < _CLEAR_DISTANCE


def _spokes(start: Outline, angles: set[float]) -> Iterator[Segment]:
    """Sticks that leave the puzzle's ends, on every side of it."""
    spokes = {
        Segment.leaving(point - back * rect(1, radians(angle)), angle)
        for point, angle, back in product(points_of(start), sorted(angles)[:12], (0, 1))
    }
    return iter(SeededRandom(0).shuffled(sorted(spokes - start)))
