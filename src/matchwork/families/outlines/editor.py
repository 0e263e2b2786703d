"""The open plane on which an outline is laid out by hand.

A stroke snaps to the ends and the middles of the sticks that lie there, and to steps of 15 degrees.
"""

from cmath import phase, rect
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from math import ceil, degrees, floor, radians
from typing import Any

from matchwork.core.editor import Start, Suggestions
from matchwork.core.scene import MARGIN, Point, Shape
from matchwork.core.words import Phrase, Words
from matchwork.families.outlines import notation, scenery
from matchwork.families.outlines.classics import CLASSICS, Classic, recognised
from matchwork.families.outlines.geometry import (
    PLANE,
    WAYS,
    Outline,
    Segment,
    outline_of,
    points_of,
    written,
    xy,
)
from matchwork.families.outlines.puzzle import OutlinePuzzle
from matchwork.families.outlines.rules import OutlineRules
from matchwork.families.plane.editor import PlaneEditor, Sides, dot
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.sticks import names

_CATCH = 0.3
"""How near a finger has to come to an end, a middle or the cherry."""
_ANGLES = range(-180, 181, 15)
_SQUARE_BIAS = 6
"""In degrees. A freehand line that is nearly level or upright is meant to be just that."""
_WHOLE = 0.02
_CHERRY_STEP = 0.25


def _joints(sticks: Outline) -> list[complex]:
    return [*points_of(sticks), *(sum(stick.ends) / 2 for stick in sticks)]


def _caught(point: complex, joints: list[complex]) -> complex | None:
    near = (joint for joint in joints if abs(joint - point) < _CATCH)
    return min(near, key=lambda joint: abs(joint - point), default=None)


def _snapped(point: complex, step: float) -> complex:
    return complex(round(point.real / step), round(point.imag / step)) * step


def _place_of_cherry(point: complex) -> str:
    return ",".join(map(written, xy(_snapped(point, _CHERRY_STEP))))


class OutlineEditor(PlaneEditor):
    rules: OutlineRules
    plane = PLANE

    def read(self, typed: str) -> Outline:
        return notation.parse(typed)

    @property
    def cherry(self) -> complex | None:
        return complex(*map(float, self.rules.dot.split(","))) if self.rules.dot else None

    def sides_around(self, sticks: Outline) -> Sides:
        points = points_of(sticks) + ([] if self.cherry is None else [self.cherry])
        xs, ys = ([round(at, 2) for at in axis] for axis in zip(*map(xy, points), strict=True))
        return [floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys))]

    def frame(self, sides: Sides) -> Frame:
        left, top, right, bottom = sides
        width, height = right - left + 2 * MARGIN, bottom - top + 2 * MARGIN
        return Frame(PLANE, left - MARGIN, top - MARGIN, width, height)

    def snapped(self, corners: list[Point], sticks: Outline) -> list[Point]:
        """A stroke that only ends on a stick is laid from there, so that it is joined."""
        for way in corners, corners[::-1]:
            if (joint := _caught(complex(*way[0]), _joints(sticks))) is not None:
                return [xy(joint), *way[1:]]
        first = complex(*corners[0])
        shift = _snapped(first, 0.5) - first
        return [xy(complex(*corner) + shift) for corner in corners]

    def direction(self, pen: Point, towards: Point, sticks: Outline) -> Point:
        """Straight to an end or a middle, if whole sticks reach it; or else a step of 15."""
        start, end = complex(*pen), complex(*towards)
        reached = [
            joint
            for joint in _joints(sticks)
            if (length := abs(joint - start)) > 1 - _WHOLE and abs(length - round(length)) < _WHOLE
        ]
        joint = _caught(end, reached)
        drawn = degrees(phase((end if joint is None else joint) - start))
        angle: float = min(_ANGLES, key=lambda a: abs(a - drawn) - _SQUARE_BIAS * (a % 90 == 0))
        if joint is not None:
            # Names have three decimals, which must not turn 60 degrees into 59.999.
            angle = round(drawn) if abs(drawn - round(drawn)) < 0.2 else drawn
        return xy(rect(1, radians(angle)))

    def site(self, head: Point, foot: Point) -> Segment:
        return Segment.between(complex(*head), complex(*foot))

    def backdrop(self, sticks: Outline, sides: Sides) -> Iterator[Shape]:
        frame, (left, top, right, bottom) = self.frame(sides), sides
        points = product(range(left, right + 1), range(top, bottom + 1))
        yield from (dot(frame.point(point)) for point in points)
        if (into := self.rules.into) and into not in WAYS:
            yield from scenery.inset(outline_of(into), frame)
        if self.cherry is not None:
            yield from scenery.cherry(self.cherry, frame)
        if sticks:
            yield from scenery.eyes(sticks, frame)

    def tally(self, sticks: Outline, say: Words) -> str:
        if sticks and self.cherry is not None:
            return say("outline.drag_cherry", n=len(sticks))
        return super().tally(sticks, say)

    def dragged(self, path: list[Point]) -> Mapping[str, Any]:
        if self.cherry is None or _caught(complex(*path[0]), [self.cherry]) is None:
            return {}
        return {"dot": _place_of_cherry(complex(*path[-1]))}

    def starts(self) -> list[Start]:
        return list(map(_start, CLASSICS))

    def usual_task(self, typed: str) -> Mapping[str, Any]:
        """A classic's task, unless it needs a cherry or a second outline, which may differ."""
        sticks = self.lying(typed)
        found = recognised(sticks) if sticks else None
        if not found or found[0].dot or found[0].into not in WAYS:
            return {}
        return {"moves": found[0].moves, "into": found[0].into, "dot": None}

    def suggest(self, typed: str) -> Suggestions:
        """A second outline is given by laying it, choosing it, and then laying the first."""
        sticks, into = self.lying(typed), self.rules.into
        ways = {
            way: Phrase("outline.goal", way=Phrase(f"outline.into_is_{way}")) for way in WAYS[::-1]
        }
        if sticks:
            ways[names(sticks)] = Phrase("outline.goal_this")
        if into and into not in WAYS:
            ways[into] = Phrase("outline.goal_second")
        points = points_of(sticks) or [0j]
        cherry = self.rules.dot or _place_of_cherry(sum(points) / len(points))
        cherries = [(None, Phrase("outline.no_cherry")), (cherry, Phrase("outline.has_cherry"))]
        return {"into": list(ways.items()), "dot": cherries}


@cache
def _start(classic: Classic) -> Start:
    sticks = outline_of(classic.sticks)
    rules = OutlineRules(into=classic.into, dot=classic.dot)
    puzzle = OutlinePuzzle(names(sticks), "move", classic.moves, rules)
    scene = puzzle.scene(frame=Frame.around(sticks, PLANE, MARGIN / 2))
    return Start(classic.name, Phrase(f"outline.called_{classic.name}"), scene)
