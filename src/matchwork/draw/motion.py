"""An answer as a film: the board turns if it must, and then the sticks travel in turn.

Until they do, all that is seen follows from the puzzle alone. If the answer needs more room, the
other sticks glide aside and the camera draws back. Positions count from the frame's middle.
"""

from collections.abc import Iterator
from itertools import chain, pairwise
from math import cos, dist, radians, sin
from statistics import median
from typing import NamedTuple

from matchwork.core.scene import STICK_LENGTH, Journey, Point, Scene, Shape, Stick, Transition
from matchwork.draw.shapes import flight

_TURN_SECONDS, _MOVE_SECONDS, _MOST_SECONDS = 1.4, 1.0, 8.0
_LOOP_FRAME_SECONDS, _LOOP_BEFORE, _LOOP_AFTER = 0.05, 1.2, 1.8
_ELBOW_ROOM = 0.8, 0.4
_PADDING = 0.15
_UNNOTICED = 0.2
"""An answer may lie this far off centre, if that lets most sticks keep still."""


class Moment(NamedTuple):
    sticks: tuple[Stick, ...]
    """Always in the same order. One that is on its way has the role "placed"."""
    backdrop: tuple[Shape, ...] = ()
    origin: Point = (0, 0)
    """From which the backdrop's points count."""
    spin: float = 0
    """Of the whole board, in degrees clockwise."""
    zoom: float = 1

    @classmethod
    def at_rest(cls, scene: Scene) -> "Moment":
        """A puzzle in the middle of the frame, as it lies before any turn."""
        x, y = Extent.of(scene).middle
        sticks = tuple(_shifted(stick, (-x, -y)) for stick in scene.sticks)
        return cls(sticks, scene.backdrop, (-x, -y), -180 * scene.turned)

    def scene(self, frame: Point) -> Scene:
        """With the spin applied, in a frame that is larger by as much as the zoom is smaller."""
        width, height = frame[0] / self.zoom, frame[1] / self.zoom
        pivot = Stick(width / 2, height / 2, self.spin)
        sticks = tuple(
            Stick(*pivot.point(-stick.y, stick.x), stick.angle + self.spin, stick.role)
            for stick in self.sticks
        )
        left, top = self.origin
        backdrop = tuple(
            shape._replace(points=tuple(pivot.point(-top - y, left + x) for x, y in shape.points))
            for shape in self.backdrop
        )
        return Scene(width, height, sticks, backdrop=backdrop)


class Extent(NamedTuple):
    """The box around all that a scene shows, without the scene's margins."""

    middle: Point
    size: Point

    @classmethod
    def of(cls, scene: Scene) -> "Extent":
        points = [stick.point(end) for stick in scene.sticks for end in (-0.5, 0.5)]
        points += [point for shape in scene.backdrop for point in shape.points]
        xs, ys = zip(*points or [(0, 0), (scene.width, scene.height)], strict=True)
        size = max(xs) - min(xs) + 2 * _PADDING, max(ys) - min(ys) + 2 * _PADDING
        return cls(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), size)


def frame_for(before: Scene) -> Point:
    """The least frame in which most answers need no zoom."""
    return before.width + _ELBOW_ROOM[0], before.height + _ELBOW_ROOM[1]


class Film:
    def __init__(self, change: Transition, frame: Point, offstage: float | None = None) -> None:
        """Added sticks come from `offstage` below the middle, and removed ones go there."""
        self._before, self._after = Extent.of(change.before), Extent.of(change.after)
        self._change, self.frame = change, frame
        self._last_zoom = self._zoom_for(*self._after.size)
        self._offstage = (offstage or frame[1] / 2) / self._last_zoom + STICK_LENGTH
        self._from = -self._before.middle[0], -self._before.middle[1]
        self._to = self._last_origin(0), self._last_origin(1)
        self._stays = [(_shifted(a, self._from), _shifted(b, self._to)) for a, b in change.stays]
        self._turning = _TURN_SECONDS * change.before.turned
        # Even if no stick travels, the board may have to make room for a new backdrop.
        steps = len(change.journeys) or change.after.backdrop != change.before.backdrop
        self._moving = min(_MOST_SECONDS, _MOVE_SECONDS * steps)
        self.seconds = self._turning + self._moving

    def at(self, seconds: float) -> Moment:
        moving = seconds - self._turning
        done = moving / self._moving if self._moving else float(moving >= 0)
        journeys = self._change.journeys
        share = _eased(2 * done if journeys else done)
        zoom = 1 + (self._last_zoom - 1) * share
        glide = share * self._last_zoom / zoom  # so that on the screen the sticks go straight
        travellers = (
            self._traveller(journey, done * len(journeys) - rank, glide)
            for rank, journey in enumerate(journeys)
        )
        sticks = tuple(chain((_between(a, b, glide) for a, b in self._stays), travellers))
        if done >= 1:
            return Moment(sticks, self._change.after.backdrop, self._to, zoom=self._last_zoom)
        # What lies under the puzzle, such as the cherry in a glass, glides with the sticks.
        origin = _place(self._carried(Stick(*self._from, 0), 0, glide))
        moment = Moment(sticks, self._change.before.backdrop, origin)
        if moving < 0 and self._turning:
            spin = 180 * (_eased(seconds / self._turning) - 1)
            along, across = abs(cos(radians(spin))), abs(sin(radians(spin)))
            width, height = self._before.size
            zoom = self._zoom_for(width * along + height * across, width * across + height * along)
            return moment._replace(spin=spin, zoom=zoom)
        # A stick that waits its turn may have glided to the edge.
        on_stage = sticks if all(map(all, journeys)) else sticks[: len(self._stays)]
        ends = [abs(stick.point(end)[1]) for stick in on_stage for end in (-0.5, 0.5)]
        return moment._replace(zoom=min(zoom, self.frame[1] / 2 / max([_PADDING, *ends])))

    def flights(self) -> Iterator[tuple[float, float]]:
        """When each stick sets off, and when it lands, in seconds."""
        count = len(self._change.journeys)
        return pairwise(self._turning + self._moving * at / (count or 1) for at in range(count + 1))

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

    def _last_origin(self, axis: int) -> float:
        """Where the answer's scene begins, so that the answer is centred."""
        centred = -self._after.middle[axis]
        shifts = [_place(a)[axis] - _place(b)[axis] for a, b in self._change.stays]
        steady = self._from[axis] + median(shifts) if shifts else centred
        spare = (self.frame[axis] / self._last_zoom - self._after.size[axis]) / 2
        return steady if abs(steady - centred) <= min(spare, _UNNOTICED) else centred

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
