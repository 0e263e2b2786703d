"""Which sightings are the sticks of one figure, and which are empty slots or print."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median

from matchwork.vision.crops import Neighbourhood, gathered
from matchwork.vision.figures.sighting import TOUCHING, Sighting, pieces

_POSSIBLE, _PLAUSIBLE, _LIKELY, _CERTAIN = 0.12, 0.3, 0.5, 0.95
_CONVINCING = 0.8
"""The mean score that a piece needs after the close looks. Print and buttons get less."""
_WEAKER = 0.28
"""What scores this much less than the sticks of its piece has to fit in among them."""
_LOOSE_LINK = 0.4
"""The score that it then needs if one of its ends meets no other."""
_FAINT, _FAINT_IF_HOLLOW, _AS_BOLD = 0.42, 0.55, 0.7
"""Shares of the sticks' boldness."""
_MAYBE_HOLLOW = 0.1
"""Solid sticks get less. An outline that is thin from afar gets little more."""
_FEWEST_STICKS, _MOST_STICKS = 3, 400
_WIDEST_GAP = 2.2
"""Between the pieces of one figure, in stick lengths."""
_ALIKE = 1.35
"""How much longer than its neighbour a stick may look."""


@dataclass(frozen=True)
class Bunch:
    """Sticks of one length that lie near each other."""

    sticks: Sequence[Sighting]
    unlikely: Sequence[Sighting] = ()
    """What may be further sticks, among or beside those."""

    @property
    def middle(self) -> complex:
        return sum(one.middle for one in self.sticks) / len(self.sticks)

    @cached_property
    def length(self) -> float:
        return median(one.length for one in self.sticks)

    @cached_property
    def merit(self) -> float:
        """Many clear sticks count for more than a few long ones, such as a frame's."""
        clear = sum(one.score**4 for one in self.sticks)
        return max(clear - 2, clear / 4) * math.pow(self.length, 0.75)

    @property
    def is_certain(self) -> bool:
        return not self.unlikely and self._weakest > _CERTAIN

    @property
    def is_beyond_chance(self) -> bool:
        """Whether it has more certain sticks than a frame or a few letters give."""
        return len(self.sticks) > 6 and self.is_certain

    def holds(self, other: "Bunch") -> bool:
        """Whether the other is this one again, or a part of it."""
        if not 1 / _ALIKE < self.length / other.length < _ALIKE:
            return False
        return self._share_of(other) > 0.6

    def outranks(self, other: "Bunch") -> bool:
        """Whether the other is only a frame round this one, or its lines cut up otherwise."""
        if other.length > 2 * self.length and len(other.sticks) <= 4:
            return abs(self.middle - other.middle) < other.length / 2 and self.is_certain
        short, long = sorted((self, other), key=lambda one: one.length)
        are_same_lines = long.length > 1.5 * short.length and long._share_of(short) > 0.85
        is_clearer = self is short and self._weakest > other._weakest  # joints show from nearer
        return are_same_lines and self.is_certain and (is_clearer or not other.is_certain)

    def touches(self, sighting: Sighting) -> bool:
        return any(one.touches(sighting) for one in self._near(sighting))

    def _share_of(self, other: "Bunch") -> float:
        """Of the other's sticks, that lie along its own."""
        return fmean(any(own.lies_along(one) for own in self._near(one)) for one in other.sticks)

    def _near(self, sighting: Sighting) -> list[Sighting]:
        return self._places.near(sighting.middle)

    @property
    def _weakest(self) -> float:
        return min(one.score for one in self.sticks)

    @cached_property
    def _places(self) -> Neighbourhood[Sighting]:
        places = Neighbourhood[Sighting](1.5 * self.length)
        for one in self.sticks:
            places.add(one.middle, one)
        return places


def likely_bunches(sightings: Sequence[Sighting]) -> list[Bunch]:
    """No two sticks share a stretch of line."""
    return _bunches(_apart([one for one in sightings if one.score > _LIKELY]))


def best_at(glimpse: Bunch, bunches: Sequence[Bunch]) -> Bunch | None:
    """The best of those that touch the glimpse. A crop may also show a part of another figure."""
    near = (bunch for bunch in bunches if any(map(glimpse.touches, bunch.sticks)))
    return max(near, key=lambda one: one.merit, default=None)


def judged(glimpse: Bunch, sightings: Sequence[Sighting]) -> Bunch | None:
    """What is left of a glimpse by the consensus of close looks."""
    sightings = _without_slots(sightings, glimpse)
    likely = _apart([one for one in sightings if one.score > _LIKELY])
    convincing = []
    for piece in pieces(likely):
        scores = [one.score for one in piece]
        if fmean(scores) > _CONVINCING:
            least = median(scores) - _WEAKER
            convincing += [one for one in piece if one.score > least]
    if not (found := best_at(glimpse, _bunches(convincing))):
        return None
    sticks = [*found.sticks, *_links(found.sticks, sightings)]
    unlikely = [
        one
        for one in sightings
        if one.score > _POSSIBLE
        and one not in sticks
        and any(stick.is_within(_reach(one), one) for stick in sticks)
    ]
    return Bunch(sticks, unlikely)


def _without_slots(sightings: Sequence[Sighting], glimpse: Bunch) -> list[Sighting]:
    """Hollow ones among solid ones, and faint ones among bold ones, are a board's empty slots.

    The network sees too little of the picture at once to know that there are both kinds.
    """
    own = [one for one in sightings if glimpse.touches(one)]
    solid = sorted(one.boldness for one in own if one.score > _CONVINCING and one.hollow < 0.3)
    if len(solid) < _FEWEST_STICKS:
        return list(sightings)
    bold = median(solid[-2 * _FEWEST_STICKS :])
    least = _FAINT * bold
    faint = [one.score * (1 - one.hollow) for one in own if one.boldness < least]
    if fmean(faint or [1]) > 0.9:
        least = 0  # pale sticks beside highlighted ones

    def weighed(one: Sighting) -> Sighting:
        is_slot = one.boldness < (_FAINT_IF_HOLLOW * bold if one.hollow > _MAYBE_HOLLOW else least)
        share = 1 / 7 if is_slot else min(1, 1.5 * (1 - one.hollow))
        return one._replace(score=one.score * share)

    return list(map(weighed, sightings))


def _links(sticks: Sequence[Sighting], sightings: Sequence[Sighting]) -> list[Sighting]:
    """Weak sightings that look like the sticks, and go on from their ends.

    Where a line shows no joint, the network cannot tell two sticks from one long one.
    """
    least = _AS_BOLD * median(one.boldness for one in sticks)
    weak = [
        one
        for one in sightings
        if one.score > _PLAUSIBLE
        and one.boldness > least
        and one not in sticks
        and any(stick.is_within(_WIDEST_GAP, one) and _are_alike(stick, one) for stick in sticks)
        and not any(stick.lies_along(one) for stick in sticks)
    ]
    links = _apart(weak)
    while loose := [one for one in links if not _is_held(one, [*sticks, *links])]:
        links = [one for one in links if one not in loose]
    joined = (piece for piece in pieces(links) if any(map(Bunch(sticks).touches, piece)))
    return [one for piece in joined for one in piece]


def _is_held(link: Sighting, sticks: Sequence[Sighting]) -> bool:
    ends = [end for one in sticks if one is not link for end in one.ends]
    held = [any(abs(own - end) < TOUCHING * link.length for end in ends) for own in link.ends]
    return all(held) or (any(held) and link.score > _LOOSE_LINK)


def _reach(unlikely: Sighting) -> float:
    """How far from the figure it may lie and still be worth a doubt."""
    return _WIDEST_GAP if unlikely.score > _PLAUSIBLE else TOUCHING


def _apart(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without those that lie along a better one."""
    return [best for best, *_ in gathered(sightings, Sighting.lies_along)]


def _bunches(sticks: Sequence[Sighting]) -> list[Bunch]:
    groups = pieces(sticks, _WIDEST_GAP, _ALIKE)
    return [Bunch(group) for group in groups if _FEWEST_STICKS <= len(group) <= _MOST_STICKS]


def _are_alike(one: Sighting, other: Sighting) -> bool:
    return 1 / _ALIKE < one.length / other.length < _ALIKE
