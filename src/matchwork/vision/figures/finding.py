"""Finding the figures: a scan of the whole picture at several sizes, then close looks."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from matchwork.vision.crops import Crop, Look, zooms
from matchwork.vision.figures.bunches import Bunch, best_at, judged, likely_bunches
from matchwork.vision.figures.sighting import Sighting, consensus, sightings_in

_SCANNED_PIXELS, _SEARCHED_PIXELS = 450_000, 1_000_000
"""The second is for a small figure on a large page, if the first has shown none."""
_MOST_PIXELS = 1_700_000
"""Once the network has seen so many, it takes only the looks that cannot be done without."""
_LARGEST_FIGURE = 500_000
"""In pixels of a close look: about 18 sticks each way. What spreads further is a pattern."""
_FAR_TOO_CLOSE = 110
"""A stick's length in pixels at which even those a third as long have been seen."""
_MOST_BUNCHES, _MOST_GROWTH = 4, 3
_RIVAL = 0.3
"""The share of the best bunch's merit from which another may be the figure that is meant."""
# The network knows sticks from 21 to 46 pixels long.
_CLOSE_LOOKS = ((33, 0), (38, 90), (30, 180), (35, 8), (41, 266), (32, 45))
"""For each look at a bunch: a stick's length in pixels, and the crop's direction in degrees."""


async def bunches(size: complex, look: Look) -> list[Bunch]:
    """The best bunch of the picture, and then its rivals."""
    search, levels = _Search(size, look), sorted(zooms(size, _SCANNED_PIXELS))
    closer = [zoom for zoom in zooms(size, _SEARCHED_PIXELS) if zoom > 1.2 * max(levels, default=0)]
    found = await search.at(levels) or await search.at(closer)
    found = [one for one in found if not any(other.outranks(one) for other in found)]
    found.sort(key=lambda one: -one.merit)
    return [one for one in found if one.merit > _RIVAL * found[0].merit]


@dataclass
class _Search:
    size: complex
    look: Look
    pixels_left: int = _MOST_PIXELS

    async def at(self, levels: Sequence[float]) -> list[Bunch]:
        """The bunches that show at these zooms and bear a close look, each once."""
        tried: list[Bunch] = []
        found: list[Bunch] = []
        for glimpse in sorted(await self._glimpses(levels), key=lambda one: -one.merit):
            is_slight = any(glimpse.merit < one.merit * _RIVAL / 2 for one in found)
            if is_slight or len(tried) == _MOST_BUNCHES:
                break
            if self._may_be_print(glimpse) or any(one.holds(glimpse) for one in (*found, *tried)):
                continue
            tried.append(glimpse)
            bunch = await self._close_look(glimpse)
            if bunch and not self._may_be_print(bunch) and not any(f.holds(bunch) for f in found):
                found = [one for one in found if not bunch.holds(one)] + [bunch]
        return found

    def _may_be_print(self, bunch: Bunch) -> bool:
        """Letters such as E, L and V are a few short strokes. Lines of them are parallel bars."""
        is_small = bunch.length < min(self.size.real, self.size.imag) / 16
        if is_small and len(bunch.sticks) < 10 and not bunch.is_beyond_chance:
            return True
        return all(map(bunch.sticks[0].is_parallel, bunch.sticks))

    async def _glimpses(self, levels: Sequence[float]) -> list[Bunch]:
        glimpses: list[Bunch] = []
        for zoom in levels:
            if any(one.is_beyond_chance and one.length * zoom > _FAR_TOO_CLOSE for one in glimpses):
                break
            crop = Crop.covering(self.size / 2, self.size, 1, zoom)
            glimpses += likely_bunches(await self._sightings(crop))
        return glimpses

    async def _close_look(self, bunch: Bunch) -> Bunch | None:
        """The bunch again, at the best size, and from several sides until it is certain."""
        for _ in range(_MOST_GROWTH):
            crop = _crop(bunch, *_CLOSE_LOOKS[0])
            if crop.width * crop.height > _LARGEST_FIGURE:
                return None
            first = await self._sightings(crop)
            if not (found := best_at(bunch, likely_bunches(first))):
                return None
            before, bunch = bunch, found
            has_grown = len(bunch.sticks) > len(before.sticks)
            if not has_grown and abs(bunch.length / before.length - 1) < 0.1:
                break
        looks = [first]
        for how in _CLOSE_LOOKS[1:]:
            looks.append(await self._sightings(_crop(bunch, *how)))
            if self.pixels_left < 0:
                break
            if len(looks) == 3:
                found = judged(bunch, consensus(looks))
                if not found or found.is_certain:
                    return found
        return judged(bunch, consensus(looks))

    async def _sightings(self, crop: Crop) -> list[Sighting]:
        self.pixels_left -= crop.width * crop.height
        return await sightings_in(crop, self.look)


def _crop(bunch: Bunch, pixels: float, degrees: float) -> Crop:
    """With room for one more stick on every side."""
    ends = [end for one in bunch.sticks for end in one.ends]
    xs, ys = [end.real for end in ends], [end.imag for end in ends]
    first, last = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    size = last - first + bunch.length * (2.7 + 2.7j)
    direction = cmath.rect(1, math.radians(degrees))
    return Crop.covering((first + last) / 2, size, direction, pixels / bunch.length)
