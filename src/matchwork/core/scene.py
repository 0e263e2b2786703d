"""Sticks with positions, directions and roles: all that any painter needs to know.

The unit is the distance between the two points that a stick joins, the side of a digit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, dist, radians, sin
from typing import Literal, NamedTuple

Role = Literal["resting", "lifted", "placed", "empty"]
Point = tuple[float, float]
Paint = Literal[
    "paper", "wood", "grain", "edge", "head", "shine", "ghost", "glow", "mark", "focus", "alarm",
    "box", "tint1", "tint2", "tint3", "tint4", "ink1", "ink2", "ink3", "ink4", "cherry", "eye",
]  # fmt: skip
Run = tuple[str, Role | None]
"""Characters of one role, in a drawing for a terminal; None for space."""

STICK_LENGTH = 0.86
MARGIN = 0.45
UP, LEFT = 0, -90
TINTS: tuple[Paint, ...] = ("tint1", "tint2", "tint3", "tint4")
INKS: tuple[Paint, ...] = ("ink1", "ink2", "ink3", "ink4")
"""For thin lines, which a tint would be too pale for."""
MARKS: dict[Role, str] = {"lifted": ".", "placed": "#"}
"""For a terminal: marks that need no colour."""


class Shape(NamedTuple):
    """A filled polygon, or with a `width` a line with round ends."""

    points: tuple[Point, ...]
    paint: Paint
    width: float = 0


class Stick(NamedTuple):
    x: float
    y: float
    angle: float
    """Where the head points, in degrees clockwise from straight up."""
    role: Role = "resting"
    slot: str = ""
    group: int = 0
    """Which part of the board the slot is in: in a row, the cell."""

    @property
    def lie(self) -> Literal["upright", "rising", "level", "falling"]:
        """Which way it runs. Rising is like /."""
        angle = round(self.angle) % 180
        if angle % 90:
            return "rising" if angle < 90 else "falling"
        return "level" if angle else "upright"

    def point(self, along: float, across: float = 0) -> Point:
        """A point `along` from the middle towards the head, and `across` to its right."""
        dx, dy = sin(radians(self.angle)), -cos(radians(self.angle))
        return self.x + along * dx - across * dy, self.y + along * dy + across * dx

    def distance(self, point: Point) -> float:
        head_x, head_y = self.point(1)
        along = (point[0] - self.x) * (head_x - self.x) + (point[1] - self.y) * (head_y - self.y)
        return dist(point, self.point(min(max(along, -STICK_LENGTH / 2), STICK_LENGTH / 2)))


Journey = tuple[Stick | None, Stick | None]
"""The lifted and the placed stick of one move."""


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    sticks: tuple[Stick, ...]
    """In the order of painting."""
    journeys: tuple[Journey, ...] = ()
    backdrop: tuple[Shape, ...] = ()
    """Painted under the sticks. In an answer's scene it gives the answer away."""
    turned: bool = False
    """Whether the board was turned half round, about the scene's middle, to lie like this."""
    scenery: int = 0
    """How many of the backdrop's first shapes belong to the puzzle, and give nothing away."""


class Transition(NamedTuple):
    """From a puzzle to an answer. Each scene is laid out on its own, with no trace of the other."""

    before: Scene
    """If it is `turned`, the puzzle lies like this only after the turn."""
    after: Scene
    stays: tuple[tuple[Stick, Stick], ...]
    """Each stick that is not moved, in both scenes."""
    journeys: tuple[Journey, ...]


def rectangle(left: float, top: float, width: float, height: float, paint: Paint) -> Shape:
    right, bottom = left + width, top + height
    return Shape(((left, top), (right, top), (right, bottom), (left, bottom)), paint)


def stacked(scenes: Sequence[Scene]) -> Scene:
    """One below the other."""
    sticks: list[Stick] = []
    journeys: list[Journey] = []
    backdrop: list[Shape] = []
    top = 0.0
    for scene in scenes:
        lowered = {stick: stick._replace(y=stick.y + top) for stick in scene.sticks}
        sticks += lowered.values()
        journeys += [(a and lowered[a], b and lowered[b]) for a, b in scene.journeys]
        for shape in scene.backdrop:
            backdrop.append(shape._replace(points=tuple((x, y + top) for x, y in shape.points)))
        top += scene.height
    width = max(scene.width for scene in scenes)
    return Scene(width, top, tuple(sticks), tuple(journeys), tuple(backdrop))
