"""An answer as a film: the board turns if it must, and then the sticks travel in turn.

Until they do, all that is seen follows from the puzzle alone. If the answer needs more room, the
other sticks glide aside and the camera draws back. Positions count from the frame's middle.
"""

from itertools import chain
from math import cos, dist, radians, sin
from statistics import median
from typing import NamedTuple

from matchwork.core.scene import STICK_LENGTH, Journey, Point, Scene, Shape, Stick, Transition
from matchwork.draw.shapes import flight

_TURN_SECONDS, _MOVE_SECONDS, _MOST_SECONDS = 1.4, 1.0, 8.0
_LOOP_FRAME_SECONDS, _LOOP_BEFORE, _LOOP_AFTER = 0.05, 1.2, 1.8
_ELBOW_ROOM = 0.8, 0.4


class Moment(NamedTuple):
    sticks: tuple[Stick, ...]
    """Always in the same order. One that is on its way has the role "placed"."""
    backdrop: tuple[Shape, ...] = ()
    spin: float = 0
    """Of the whole board, in degrees clockwise."""
    zoom: float = 1

    def scene(self, frame: Point) -> Scene:
        """With the spin applied, in a frame that is larger by as much as the zoom is smaller."""
        width, height = frame[0] / self.zoom, frame[1] / self.zoom
        pivot = Stick(width / 2, height / 2, self.spin)
        sticks = tuple(
            Stick(*pivot.point(-stick.y, stick.x), stick.angle + self.spin, stick.role)
            for stick in self.sticks
        )
        backdrop = tuple(
            shape._replace(points=tuple(pivot.point(-y, x) for x, y in shape.points))
            for shape in self.backdrop
        )
        return Scene(width, height, sticks, backdrop=backdrop)


def frame_for(before: Scene) -> Point:
    """The least frame in which most answers need no zoom."""
    return before.width + _ELBOW_ROOM[0], before.height + _ELBOW_ROOM[1]


class Film:
    def __init__(self, change: Transition, frame: Point, offstage: float | None = None) -> None:
        """Added sticks come from `offstage` below the middle, and removed ones go there."""
        before, after = change.before, change.after
        self._change, self.frame = change, frame
        self._last_zoom = self._zoom_for(after.width, after.height)
        self._offstage = (offstage or frame[1] / 2) / self._last_zoom + STICK_LENGTH
        self._from = -before.width / 2, -before.height / 2
        self._to = self._steadiest(0, after.width), self._steadiest(1, after.height)
        self._stays = [(_shifted(a, self._from), _shifted(b, self._to)) for a, b in change.stays]
        self._turning = _TURN_SECONDS * before.turned
        self._moving = min(_MOST_SECONDS, _MOVE_SECONDS * len(change.journeys))
        self.seconds = self._turning + self._moving

    def at(self, seconds: float) -> Moment:
        moving = seconds - self._turning
        done = moving / self._moving if self._moving else float(moving >= 0)
        glide, journeys = _eased(2 * done), self._change.journeys
        travellers = (
            self._traveller(journey, done * len(journeys) - rank, glide)
            for rank, journey in enumerate(journeys)
        )
        sticks = tuple(chain((_between(a, b, glide) for a, b in self._stays), travellers))
        if moving < 0 and self._turning:
            spin, before = 180 * (_eased(seconds / self._turning) - 1), self._change.before
            along, across = abs(cos(radians(spin))), abs(sin(radians(spin)))
            width, height = before.width, before.height
            zoom = self._zoom_for(width * along + height * across, width * across + height * along)
            return Moment(sticks, spin=spin, zoom=zoom)
        backdrop = tuple(
            shape._replace(
                points=tuple((x + self._to[0], y + self._to[1]) for x, y in shape.points)
            )
            for shape in (self._change.after.backdrop if done >= 1 else ())
        )
        return Moment(sticks, backdrop, zoom=1 + (self._last_zoom - 1) * glide)

    def loop(self) -> tuple[list[Moment], float]:
        """Frames with a rest at each end and no stick marked, and the seconds that each lasts."""
        count = round((_LOOP_BEFORE + self.seconds + _LOOP_AFTER) / _LOOP_FRAME_SECONDS)
        moments = (self.at(frame * _LOOP_FRAME_SECONDS - _LOOP_BEFORE) for frame in range(count))
        return [
            moment._replace(sticks=tuple(s._replace(role="resting") for s in moment.sticks))
            for moment in moments
        ], _LOOP_FRAME_SECONDS

    def _zoom_for(self, width: float, height: float) -> float:
        return min(1, self.frame[0] / width, self.frame[1] / height)

    def _steadiest(self, axis: int, length: float) -> float:
        """Where the answer's scene begins if most sticks keep still, as far as the frame allows."""
        shifts = [_place(a)[axis] - _place(b)[axis] for a, b in self._change.stays]
        wanted = self._from[axis] + median(shifts) if shifts else -length / 2
        half = self.frame[axis] / self._last_zoom / 2
        return min(max(wanted, -half), half - length)

    def _traveller(self, journey: Journey, progress: float, glide: float) -> Stick:
        start, end = self._ends(journey, glide)
        if not 0 < progress < 1:
            return start if progress <= 0 else end
        # The bow is that of a fixed pair of ends, or it could change sides as they glide.
        share, fixed = _eased(progress), self._ends(journey, 1)
        bowed = flight(_place(fixed[0]), _place(fixed[1]), share, 0)
        straight = _between(*fixed, share)
        stick = _shifted(
            _between(start, end, share), (bowed[0] - straight.x, bowed[1] - straight.y)
        )
        reach = (self.frame[1] / self._last_zoom - STICK_LENGTH) / 2
        y = min(max(stick.y, min(-reach, start.y, end.y)), max(reach, start.y, end.y))
        return stick._replace(y=y, role="placed")

    def _ends(self, journey: Journey, glide: float) -> tuple[Stick, Stick]:
        source, target = journey
        ends = [
            *([self._carried(_shifted(source, self._from), 0, glide)] if source else []),
            *([self._carried(_shifted(target, self._to), 1, glide - 1)] if target else []),
        ]
        start = ends[0] if source else Stick(0, self._offstage, 0)
        return start, ends[-1] if target else start._replace(y=self._offstage)

    def _carried(self, stick: Stick, scene: int, share: float) -> Stick:
        """While a stick waits, or once it has landed, it glides with its nearest neighbour."""
        if not self._stays:
            return stick
        a, b = min(
            self._stays,
            key=lambda s: (s[scene].group != stick.group, dist(_place(s[scene]), _place(stick))),
        )
        return _shifted(stick, ((b.x - a.x) * share, (b.y - a.y) * share))


def _place(stick: Stick) -> Point:
    return stick.x, stick.y


def _shifted(stick: Stick, by: Point) -> Stick:
    return stick._replace(x=stick.x + by[0], y=stick.y + by[1])


def _eased(progress: float) -> float:
    progress = min(max(progress, 0), 1)
    return progress * progress * (3 - 2 * progress)


def _between(start: Stick, end: Stick, share: float) -> Stick:
    turn = (end.angle - start.angle + 180) % 360 - 180
    shift = (end.x - start.x) * share, (end.y - start.y) * share
    return _shifted(start, shift)._replace(angle=start.angle + turn * share)
