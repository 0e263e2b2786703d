"""Where loose sticks lie in a scene."""

from collections.abc import Iterable
from math import atan2, degrees
from typing import NamedTuple, Self

from matchwork.core.scene import MARGIN, Point, Role, Scene, Shape, Stick
from matchwork.families.plane.sticks import Change, Plane, Site, Sticks, bounds

_PAINTING_ORDER: tuple[Role, ...] = ("lifted", "resting", "placed")


class Frame(NamedTuple):
    """The part of the plane that a scene shows."""

    plane: Plane
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, sites: Iterable[Site], plane: Plane, margin: float = MARGIN) -> Self:
        left, top, right, bottom = bounds(sites, plane)
        width, height = right - left + 2 * margin, bottom - top + 2 * margin
        return cls(plane, left - margin, top - margin, width, height)

    def point(self, point: Point) -> Point:
        return point[0] - self.left, point[1] - self.top

    def stick(self, site: Site, role: Role = "resting") -> Stick:
        (x0, y0), (x1, y1) = map(self.point, self.plane.span(site))
        angle = round(degrees(atan2(x0 - x1, y1 - y0)))
        return Stick((x0 + x1) / 2, (y0 + y1) / 2, angle, role, str(site))

    def scene(self, start: Sticks, change: Change, backdrop: Iterable[Shape]) -> Scene:
        sticks = {site: self.stick(site, role) for site, role in change.roles(start).items()}
        ordered = sorted(sticks.values(), key=lambda stick: _PAINTING_ORDER.index(stick.role))
        journeys = tuple((sticks.get(a), sticks.get(b)) for a, b in change.pairs(self.plane))
        return Scene(self.width, self.height, tuple(ordered), journeys, tuple(backdrop))
