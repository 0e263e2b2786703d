"""Straightening sticks that lie on no grid.

Sticks are equally long, keep to a few angles and their mirror images, and meet at their ends or
middles. So the picture's tilt is taken out, like angles are made equal, and the joints are closed.
"""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from matchwork.vision.figures.sighting import Sighting, clusters

_MOST_TILT = 14
_ALIKE = 13
"""Degrees by which sticks may differ that are meant to be parallel."""
_USUAL_ANGLES = {0: 9, 30: 6, 45: 7, 60: 6, 75: 5, 90: 9}
"""And how far from each a drawing may stray."""
_END_TO_END, _TO_MIDDLE = 0.37, 0.14
"""The widest gaps that are closed, in stick lengths."""
_ROUNDS, _CLOSED = 400, 0.002


class Anchor(NamedTuple):
    """An end or the middle of a stick."""

    stick: int
    share: float
    """Of the stick's span, from its middle."""

    def on(self, sticks: Sequence[Sighting]) -> complex:
        return sticks[self.stick].middle + self.share * sticks[self.stick].span


def straightened(seen: Sequence[Sighting]) -> list[Sighting]:
    """The sticks in the same order, each 1 long."""
    unit = cmath.rect(median(one.length for one in seen), math.radians(_tilt(seen)))
    level = [Sighting(one.score, one.middle / unit, one.span / unit) for one in seen]
    joints, sticks = _joints(level), _with_usual_angles(level)
    for may_turn in (False, True):  # some loops, such as a pentagon, close only at other angles
        for _ in range(_ROUNDS):
            if _pull_together(sticks, joints, may_turn) < _CLOSED / 10:
                return sticks
        if _pull_together(sticks, joints, may_turn) < _CLOSED:
            break
    return sticks


def has_usual_angle(stick: Sighting) -> bool:
    """Any other is only as exact as the picture and the network are."""
    return round(abs(_degrees(stick))) in _USUAL_ANGLES


def _degrees(stick: Sighting) -> float:
    """From -90 to 90."""
    return _within_half_turn(math.degrees(cmath.phase(stick.span)))


def _within_half_turn(degrees: float) -> float:
    return (degrees + 90) % 180 - 90


def _tilt(sticks: Sequence[Sighting]) -> float:
    """The turn in degrees about which their directions mirror each other best."""
    angles = {round(_degrees(one)) for one in sticks}

    def cost(tilt: float) -> float:
        misses = (min(abs(_within_half_turn(a + b - 2 * tilt)) for b in angles) for a in angles)
        return fmean(min(miss, 12) for miss in misses) + 0.2 * abs(tilt)

    return min(range(-_MOST_TILT, _MOST_TILT + 1), key=cost)


def _with_usual_angles(sticks: Sequence[Sighting]) -> list[Sighting]:
    slopes = [abs(_degrees(one)) for one in sticks]
    meant: dict[float, int] = {}
    is_one_slope = max(slopes) - min(slopes) < 2 * _ALIKE  # a loosely drawn fish
    for alike in [slopes] if is_one_slope else _alike(sorted(slopes)):
        mean = fmean(alike)
        usual = (angle for angle, reach in _USUAL_ANGLES.items() if abs(angle - mean) < reach)
        meant |= dict.fromkeys(alike, next(usual, round(mean)))
    turns = (
        math.radians(math.copysign(meant[slope], _degrees(one)) - _degrees(one))
        for one, slope in zip(sticks, slopes, strict=True)
    )
    return [
        one._replace(span=cmath.rect(1, cmath.phase(one.span) + turn))
        for one, turn in zip(sticks, turns, strict=True)
    ]


def _alike(slopes: list[float]) -> list[list[float]]:
    """Sorted slopes in groups, cut at the widest gaps."""
    if slopes[-1] - slopes[0] < _ALIKE:
        return [slopes]
    cut = max(range(1, len(slopes)), key=lambda at: slopes[at] - slopes[at - 1])
    return _alike(slopes[:cut]) + _alike(slopes[cut:])


def _joints(sticks: Sequence[Sighting]) -> list[list[Anchor]]:
    anchors = [Anchor(at, share) for at in range(len(sticks)) for share in (-0.5, 0, 0.5)]
    points = {anchor: anchor.on(sticks) for anchor in anchors}

    def meet(one: Anchor, other: Anchor) -> bool:
        reach = _END_TO_END if one.share and other.share else _TO_MIDDLE
        return abs(points[one] - points[other]) < reach

    return [joint for joint in clusters(points, _END_TO_END, meet) if len(joint) > 1]


def _pull_together(sticks: list[Sighting], joints: Sequence[list[Anchor]], may_turn: bool) -> float:
    """Moves the sticks to close one joint after another. Returns the widest gap that it met."""
    widest = 0.0
    for joint in joints:
        hub = sum(anchor.on(sticks) for anchor in joint) / len(joint)
        for anchor in joint:
            score, _, span, *_ = sticks[anchor.stick]
            pull = hub - anchor.on(sticks)
            turned = span + may_turn * pull * anchor.share * 2
            turned /= abs(turned)
            sticks[anchor.stick] = Sighting(score, hub - anchor.share * turned, turned)
            widest = max(widest, abs(pull))
    return widest
