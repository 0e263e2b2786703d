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

from matchwork.core.errors import NotationError
from matchwork.core.parts import Gesture
from matchwork.core.scene import Point, Shape
from matchwork.core.table import Canvas, View
from matchwork.core.tracing import Tracing, TracingEditor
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


class Surface(ABC):
    """What a family's sticks are laid on, under one set of rules."""

    plane: Plane

    @abstractmethod
    def read(self, typed: str) -> Sticks:
        """Of any number. Raises NotationError."""

    @abstractmethod
    def sides_around(self, sticks: Sticks) -> Sides:
        """The least that hold them."""

    @abstractmethod
    def frame(self, sides: Sides) -> Frame: ...

    @abstractmethod
    def snapped(self, corners: list[Point], sticks: Sticks) -> list[Point]:
        """A stroke's corners, the first of them just where a stick can begin."""

    @abstractmethod
    def direction(self, pen: Point, towards: Point, sticks: Sticks) -> Point:
        """The step of one stick that is meant."""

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


class PlaneEditor(TracingEditor):
    @abstractmethod
    def surface(self, rules: Any) -> Surface: ...

    def canvas(self, typed: str, rules: Any, extent: object, say: Words) -> Canvas | None:
        tracing = self.tracing(typed, rules, extent, say, ())
        return tracing.canvas if tracing else None

    def tracing(
        self, typed: str, rules: Any, extent: object, say: Words, doubts: Sequence[str]
    ) -> Tracing | None:
        """The extent stays as it is while it holds the sticks, so nothing moves under a finger."""
        surface = self.surface(rules)
        sticks = surface.lying(typed)
        doubted = frozenset(site for name in doubts for site in surface.lying(name))
        if not (sides := _sides_for(sticks | doubted, extent, surface)):
            return None
        frame, free = surface.frame(sides), surface.free_places(sticks, sides)
        covered = {site: _covered(site, sticks, surface.plane) for site in doubted}
        missed = {site for site in doubted if not covered[site]}
        compass = Compass(0, 0, frame.width, frame.height)
        view = View(
            frame.width,
            frame.height,
            tuple(piece for _, piece in pieces(sticks, "resting", frame, compass, say)),
            tuple(piece for _, piece in pieces(free | missed, "empty", frame, compass, say)),
            backdrop=tuple(surface.backdrop(sticks, sides)),
            tally=surface.tally(sticks, say),
        )
        left, top, right, bottom = sides
        canvas = Canvas(view, sides, _checked([left - 1, top - 1, right + 1, bottom + 1]))
        marked = sorted(missed.union(*covered.values()))
        return Tracing(canvas, list(map(str, marked)), frame.point((0, 0)))

    def after(self, typed: str, rules: Any, extent: object, gesture: Gesture) -> Mapping[str, Any]:
        surface = self.surface(rules)
        sticks = surface.lying(typed)
        if not (sides := _checked(extent)) or not gesture:
            return {}
        if isinstance(gesture, str):
            sites = sticks | surface.lying(gesture)
            touched = [site for site in sites if str(site) == gesture]
        else:
            path = _on_plane(gesture[:_MOST_POINTS], surface.frame(sides))
            if changed := surface.dragged(path):
                return changed
            touched = list(_along(_corners(path), sticks, surface))
        if not touched:
            return {}
        covered = {site: _covered(site, sticks, surface.plane) for site in touched}
        if all(covered.values()):
            return {"puzzle": names(sticks.difference(*covered.values()))}
        for site in touched:
            sticks |= set() if _covered(site, sticks, surface.plane) else {site}
        return {"puzzle": names(sticks)}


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


def _sides_for(sticks: Sticks, extent: object, surface: Surface) -> Sides | None:
    kept = _checked(extent)
    if not sticks:
        return kept or [-1, -1, _LEAST_COLUMNS - 1, _LEAST_ROWS - 1]
    left, top, right, bottom = surface.sides_around(sticks)
    if kept:  # it grows only as far as it must
        grown = [*map(min, kept[:2], (left, top)), *map(max, kept[2:], (right, bottom))]
        if _checked(grown):
            return grown
    left, right = _widened(left, right, _LEAST_COLUMNS)
    top, bottom = _widened(top, bottom, _LEAST_ROWS)
    return _checked([left, top, right, bottom])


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


def _along(corners: list[Point], sticks: Sticks, surface: Surface) -> Iterator[Site]:
    pen, *ahead = surface.snapped(corners, sticks)
    for corner in ahead:
        dx, dy = surface.direction(pen, corner, sticks)
        for _ in range(round((corner[0] - pen[0]) * dx + (corner[1] - pen[1]) * dy)):
            head, pen = pen, (pen[0] + dx, pen[1] + dy)
            site = surface.site(head, pen)
            sticks |= {site}
            yield site


def _covered(site: Site, sticks: Sticks, plane: Plane) -> set[Site]:
    """The sticks that share half their length or more with this site."""
    centre, ends = middle(site, plane), plane.span(site)
    # Twice the site's length, about its middle.
    head, foot = ((2 * x - centre[0], 2 * y - centre[1]) for x, y in ends)
    return {
        stick
        for stick in sticks
        if all(_distance(end, head, foot) < _IN_LINE for end in plane.span(stick))
    }
