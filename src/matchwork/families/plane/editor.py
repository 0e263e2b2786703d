"""Laying out loose sticks by hand: a tap lays or lifts one, and a stroke lays several.

1. A stroke is cut at its corners into straight legs.
2. The pen starts at the point that the family snaps the stroke's start to. For each leg it takes
   the nearest direction that the family allows, and lays as many whole sticks as come nearest.
3. A stroke that only runs along sticks that lie there already takes them away.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import dist
from typing import Any

from matchwork.core.editor import Canvas, Editor, Gesture
from matchwork.core.errors import NotationError
from matchwork.core.scene import Point, Shape
from matchwork.core.table import View
from matchwork.core.wording import Compass
from matchwork.core.words import Words
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.sticks import Plane, Site, Sticks, middle, names
from matchwork.families.plane.table import pieces

Sides = list[int]
"""A canvas's extent: its left, top, right and bottom edge, in the family's own steps."""

_LEAST_COLUMNS, _LEAST_ROWS, _MOST_LINES = 6, 4, 14
_WOBBLE = 0.25
"""How far a finger may stray from a straight line without making a corner."""
_IN_LINE = 0.06
_MOST_POINTS = 600


class PlaneEditor(Editor, ABC):
    reads_pictures = traces = True

    @property
    @abstractmethod
    def plane(self) -> Plane: ...

    @abstractmethod
    def read(self, typed: str) -> Sticks:
        """The sticks of a text, however many or few. Raises NotationError."""

    @abstractmethod
    def sides_around(self, sticks: Sticks) -> Sides:
        """The smallest extent that holds the sticks."""

    @abstractmethod
    def frame(self, sides: Sides) -> Frame: ...

    @abstractmethod
    def snapped(self, corners: list[Point], sticks: Sticks) -> list[Point]:
        """A stroke's corners, the first of them just where a stick can begin."""

    @abstractmethod
    def direction(self, pen: Point, towards: Point, sticks: Sticks) -> Point:
        """The allowed step of one stick that is nearest to the stroke's direction."""

    @abstractmethod
    def site(self, head: Point, foot: Point) -> Site: ...

    @abstractmethod
    def backdrop(self, sticks: Sticks, sides: Sides) -> Iterable[Shape]: ...

    def lying(self, typed: str) -> Sticks:
        with suppress(NotationError):
            return self.read(typed)
        return frozenset()

    def dragged(self, path: list[Point]) -> Mapping[str, Any]:
        """If a stroke drags something else than sticks: the option that it changes."""
        return {}

    def free_places(self, sticks: Sticks, sides: Sides) -> Sticks:
        """Where a tap lays a stick."""
        return frozenset()

    def tally(self, sticks: Sticks, say: Words) -> str:
        return say("page.n_sticks", n=len(sticks)) if sticks else ""

    def canvas(
        self, typed: str, extent: object, doubts: Sequence[str], say: Words
    ) -> Canvas | None:
        """The extent stays as it is while it holds the sticks, so nothing moves under a finger."""
        sticks = self.lying(typed)
        doubted = frozenset(site for name in doubts for site in self.lying(name))
        if not (sides := self._sides_for(sticks | doubted, extent)):
            return None
        frame, free = self.frame(sides), self.free_places(sticks, sides)
        covered = {site: self._covered(site, sticks) for site in doubted}
        missed = {site for site in doubted if not covered[site]}
        compass = Compass(0, 0, frame.width, frame.height)
        view = View(
            frame.width,
            frame.height,
            tuple(piece for _, piece in pieces(sticks, "resting", frame, compass, say)),
            tuple(piece for _, piece in pieces(free | missed, "empty", frame, compass, say)),
            backdrop=tuple(self.backdrop(sticks, sides)),
            tally=self.tally(sticks, say),
        )
        left, top, right, bottom = sides
        larger = _checked([left - 1, top - 1, right + 1, bottom + 1])
        marked = sorted(missed.union(*covered.values()))
        return Canvas(view, sides, larger, list(map(str, marked)), frame.point((0, 0)))

    def after(self, typed: str, extent: object, gesture: Gesture) -> Mapping[str, Any]:
        sticks = self.lying(typed)
        if not (sides := _checked(extent)) or not gesture:
            return {}
        if isinstance(gesture, str):
            sites = sticks | self.lying(gesture)
            touched = [site for site in sites if str(site) == gesture]
        else:
            path = _on_plane(gesture[:_MOST_POINTS], self.frame(sides))
            if changed := self.dragged(path):
                return changed
            touched = list(self._along(_corners(path), sticks))
        if not touched:
            return {}
        covered = {site: self._covered(site, sticks) for site in touched}
        if all(covered.values()):
            return {"puzzle": names(sticks.difference(*covered.values()))}
        for site in touched:
            sticks |= set() if self._covered(site, sticks) else {site}
        return {"puzzle": names(sticks)}

    def _sides_for(self, sticks: Sticks, extent: object) -> Sides | None:
        kept = _checked(extent)
        if not sticks:
            return kept or [-1, -1, _LEAST_COLUMNS - 1, _LEAST_ROWS - 1]
        left, top, right, bottom = self.sides_around(sticks)
        if kept:  # it grows only as far as it must
            grown = [*map(min, kept[:2], (left, top)), *map(max, kept[2:], (right, bottom))]
            if _checked(grown):
                return grown
        left, right = _widened(left, right, _LEAST_COLUMNS)
        top, bottom = _widened(top, bottom, _LEAST_ROWS)
        return _checked([left, top, right, bottom])

    def _along(self, corners: list[Point], sticks: Sticks) -> Iterator[Site]:
        pen, *ahead = self.snapped(corners, sticks)
        for corner in ahead:
            dx, dy = self.direction(pen, corner, sticks)
            for _ in range(round((corner[0] - pen[0]) * dx + (corner[1] - pen[1]) * dy)):
                head, pen = pen, (pen[0] + dx, pen[1] + dy)
                site = self.site(head, pen)
                sticks |= {site}
                yield site

    def _covered(self, site: Site, sticks: Sticks) -> set[Site]:
        """The sticks that share half their length or more with this site."""
        centre, ends = middle(site, self.plane), self.plane.span(site)
        # Twice the site's length, about its middle.
        head, foot = ((2 * x - centre[0], 2 * y - centre[1]) for x, y in ends)
        return {
            stick
            for stick in sticks
            if all(_distance(end, head, foot) < _IN_LINE for end in self.plane.span(stick))
        }


def dot(point: Point) -> Shape:
    """A faint mark where a stroke can begin."""
    return Shape((point, (point[0], point[1] + 0.01)), "ghost", 0.08)


def _on_plane(points: Iterable[Point], frame: Frame) -> list[Point]:
    """Points of the canvas. One that is beyond its edge is taken for the nearest on it."""
    return [
        (frame.left + min(max(x, 0), frame.width), frame.top + min(max(y, 0), frame.height))
        for x, y in points
    ]


def _checked(extent: object) -> Sides | None:
    """The extent, if it is one and is small enough to tap."""
    match extent:
        case [int(left), int(top), int(right), int(bottom)] if (
            1 < right - left <= _MOST_LINES and 1 < bottom - top <= _MOST_LINES
        ):
            return [left, top, right, bottom]
    return None


def _widened(low: int, high: int, least: int) -> tuple[int, int]:
    spare = max(least - (high - low), 0)
    return low - spare // 2, high + spare - spare // 2


def _corners(path: Sequence[Point]) -> list[Point]:
    """The ends of the path, and the points between at which it turns."""
    first, last = path[0], path[-1]
    furthest = max(range(len(path)), key=lambda at: _distance(path[at], first, last))
    if _distance(path[furthest], first, last) <= _WOBBLE:
        return [first, last]
    return _corners(path[: furthest + 1]) + _corners(path[furthest:])[1:]


def _distance(point: Point, a: Point, b: Point) -> float:
    """From the point to the stretch between the other two."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(max(share, 0), 1)
    return dist(point, (a[0] + share * dx, a[1] + share * dy))
