"""Finding the figures: a scan of the whole picture at several sizes, then close looks."""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from matchwork.vision.crops import Crop, Look, zooms
from matchwork.vision.figures.sighting import TOUCHING, Sighting, clusters, consensus, sightings_in

_SCANNED_PIXELS = 500_000
_LIKELY, _POSSIBLE = 0.5, 0.12
_CONVINCING = 0.8
"""The mean score that a piece needs after the close looks. Print and buttons get less."""
_FAINTER = 0.28
"""What scores this much less than the sticks of its piece is more likely an empty slot."""
_FEWEST_STICKS, _MOST_STICKS = 3, 400
_WIDEST_GAP = 2.2
"""Between the pieces of one figure, in stick lengths."""
_ALIKE = 1.35
"""How much longer than its neighbour a stick may look."""
_MOST_BUNCHES, _MOST_GROWTH = 4, 3
_RIVAL = 0.3
"""The share of the best bunch's merit from which another may be the figure that is meant."""
# The network knows sticks from 21 to 46 pixels long.
_CLOSE_LOOKS = ((32, 0), (38, 90), (28, 180), (35, 8), (41, 266), (31, 45))
"""For each look at a bunch: a stick's length in pixels, and the crop's direction in degrees."""


class Bunch(NamedTuple):
    """Sticks of one length that lie near each other."""

    sticks: Sequence[Sighting]
    unlikely: Sequence[Sighting] = ()
    """What may be further sticks, among or beside those."""

    @property
    def length(self) -> float:
        return median(one.length for one in self.sticks)

    @property
    def merit(self) -> float:
        """Many clear sticks count for more than a few long ones, such as a frame's."""
        return sum(one.score**4 for one in self.sticks) * math.pow(self.length, 0.75)

    def holds(self, other: "Bunch") -> bool:
        """Whether the other is this one again, or a part of it."""
        known = sum(
            any(_are_alike(mine, one) and mine.lies_along(one) for mine in self.sticks)
            for one in other.sticks
        )
        return known > 0.6 * len(other.sticks)

    def crop(self, pixels: float, degrees: float) -> Crop:
        ends = [end for one in self.sticks for end in one.ends]
        xs, ys = [end.real for end in ends], [end.imag for end in ends]
        first, last = complex(min(xs), min(ys)), complex(max(xs), max(ys))
        size = last - first + self.length * (3 + 3j)
        direction = cmath.rect(1, math.radians(degrees))
        return Crop.covering((first + last) / 2, size, direction, pixels / self.length)


async def bunches(size: complex, look: Look) -> list[Bunch]:
    """The best bunch of the picture, and then its rivals."""
    glimpses: list[Bunch] = []
    for zoom in zooms(size, _SCANNED_PIXELS):
        glimpses += _bunches(await sightings_in(Crop.covering(size / 2, size, 1, zoom), look))
    tried: list[Bunch] = []
    found: list[Bunch] = []
    for glimpse in sorted(glimpses, key=lambda one: -one.merit):
        is_slight = any(glimpse.merit < one.merit * _RIVAL / 2 for one in found)
        if is_slight or len(tried) == _MOST_BUNCHES:
            break
        if any(one.holds(glimpse) for one in (*found, *tried)):
            continue
        tried.append(glimpse)
        bunch = await _close_look(glimpse, look)
        if bunch and not any(one.holds(bunch) for one in found):
            found = [one for one in found if not bunch.holds(one)] + [bunch]
    found = [one for one in found if not _may_be_print(one, min(size.real, size.imag))]
    found.sort(key=lambda one: -one.merit)
    return [one for one in found if one.merit > _RIVAL * found[0].merit]


def _may_be_print(bunch: Bunch, side: float) -> bool:
    """Letters such as E, L and V are a few short strokes."""
    return len(bunch.sticks) < 10 and bunch.length < side / 16


async def _close_look(glimpse: Bunch, look: Look) -> Bunch | None:
    """The bunch again, at the best size and from several sides."""
    bunch = glimpse
    for _ in range(_MOST_GROWTH):
        first = await sightings_in(bunch.crop(*_CLOSE_LOOKS[0]), look)
        if not (found := _best(first)):
            return None
        before, bunch = bunch, found
        if len(bunch.sticks) <= len(before.sticks) and abs(bunch.length / before.length - 1) < 0.1:
            break
    others = [await sightings_in(bunch.crop(*how), look) for how in _CLOSE_LOOKS[1:]]
    sightings = consensus([first, *others])
    if not (found := _best(_convincing(sightings))):
        return None
    unlikely = [
        one
        for one in sightings
        if one.score > _POSSIBLE
        and one not in found.sticks
        and any(stick.is_within(_reach(one), one) for stick in found.sticks)
    ]
    return Bunch(found.sticks, unlikely)


def _convincing(sightings: Sequence[Sighting]) -> list[Sighting]:
    kept: set[Sighting] = set()
    for piece in clusters((one for one in sightings if one.score > _LIKELY), Sighting.touches):
        scores = [one.score for one in piece]
        if fmean(scores) > _CONVINCING:
            least = median(scores) - _FAINTER
            kept.update(one for one in piece if one.score > least)
    return [one for one in sightings if one in kept]


def _reach(unlikely: Sighting) -> float:
    """How far from the figure it may lie and still be worth a doubt."""
    return _WIDEST_GAP if unlikely.score > _LIKELY / 2 else TOUCHING


def _best(sightings: Sequence[Sighting]) -> Bunch | None:
    return max(_bunches(sightings), key=lambda one: one.merit, default=None)


def _bunches(sightings: Sequence[Sighting]) -> list[Bunch]:
    """Of sightings that come with the best first. No two sticks share a stretch of line."""
    likely: list[Sighting] = []
    for one in sightings:
        if one.score > _LIKELY and not any(other.lies_along(one) for other in likely):
            likely.append(one)
    groups = clusters(likely, lambda a, b: a.is_within(_WIDEST_GAP, b) and _are_alike(a, b))
    return [Bunch(group) for group in groups if _FEWEST_STICKS <= len(group) <= _MOST_STICKS]


def _are_alike(one: Sighting, other: Sighting) -> bool:
    return 1 / _ALIKE < one.length / other.length < _ALIKE
