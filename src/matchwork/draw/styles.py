"""Ways to draw a stick, each with its colours."""

from collections.abc import Iterator
from typing import NamedTuple

from matchwork.core.scene import INKS, STICK_LENGTH, Role, Scene, Shape
from matchwork.draw.shapes import DARK, LIGHT, Look, Palette, scene_shapes, stick_shapes

_END = STICK_LENGTH / 2


class Style(NamedTuple):
    palette: Palette
    stick: Look = stick_shapes
    ink: str = "#222222"
    soft_ink: str = "#555555"
    faint_ink: str = "#999999"

    @property
    def is_dark(self) -> bool:
        return self.palette["paper"] < self.ink

    def shapes(self, scene: Scene) -> Iterator[Shape]:
        return scene_shapes(scene, self.stick)


def _line(role: Role) -> tuple[Shape, ...]:
    """Thin, thick or dotted: a copier keeps those apart, as it does not keep greys."""
    ends = (0, 0.06 - _END), (0, _END - 0.06)
    if role == "resting":
        return (Shape(ends, "edge", 0.1),)
    if role == "placed":
        return (Shape(ends, "edge", 0.25),)
    return tuple(Shape(((0, y), (0, y + 0.04)), "ghost", 0.04) for y in _DOTS)


def _segment(role: Role) -> tuple[Shape, ...]:
    """As in a display, where a segment that is off shows faintly."""
    half, shoulder = 0.075, _END - 0.055
    right = (half, -shoulder), (half, shoulder)
    corners = (0, -_END - 0.02), *right, (0, _END + 0.02), *((-x, -y) for x, y in right)
    return (Shape(corners, "box" if role in ("lifted", "empty") else "head"),)


_DOTS = [step * 0.15 - 0.395 for step in range(6)]
_BLACK = "#000000"
_GREYS: Palette = {"tint1": "#e6e6e6", "tint2": "#d4d4d4", "tint3": "#f0f0f0", "tint4": "#dddddd"}
_GREYS |= dict.fromkeys(INKS, "#777777")
_BLACK_ON_WHITE: Palette = {**LIGHT, **_GREYS, "edge": _BLACK, "ghost": _BLACK, "mark": _BLACK}
_DISPLAY: Palette = {**DARK, "paper": "#101010", "head": "#ff4a30", "box": "#38302e"}

STYLES = {
    "matches": Style(LIGHT),
    "dark": Style(DARK, ink="#f5efe6", soft_ink="#c9bfb0"),
    "lines": Style(_BLACK_ON_WHITE, _line, _BLACK, _BLACK, _BLACK),
    "segments": Style(_DISPLAY, _segment, "#ffffff", "#b5b5b5"),
}
