"""What a match and an arrow look like, as polygons and lines that any painter can draw."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from math import cos, dist, hypot, pi, sin

from matchwork.core.scene import STICK_LENGTH, Paint, Point, Role, Scene, Shape, Stick

Palette = dict[Paint, str]
Look = Callable[[Role], tuple[Shape, ...]]
"""The shapes of a stick at the origin, pointing up."""

LIGHT: Palette = {
    "paper": "#ffffff",
    "wood": "#f2cf92",
    "grain": "#dcae66",
    "edge": "#7d5426",
    "head": "#d2352b",
    "shine": "#f59083",
    "ghost": "#948a7e",
    "glow": "#a9e5bd",
    "mark": "#14683a",
    "focus": "#bcd8fa",
    "alarm": "#fbd5c9",
    "box": "#f1e4cc",
    "tint1": "#cfe4fb",
    "tint2": "#fbe7a8",
    "tint3": "#e4d6f7",
    "tint4": "#c9efe4",
    "ink1": "#2f6fd0",
    "ink2": "#b0389c",
    "ink3": "#d9730d",
    "ink4": "#0d8c96",
    "cherry": "#b3122e",
    "eye": "#33261a",
}
DARK: Palette = LIGHT | {
    "paper": "#221d19",
    "edge": "#3a2812",
    "ghost": "#9c9182",
    "glow": "#236b42",
    "mark": "#7fe0a5",
    "focus": "#2c4a70",
    "alarm": "#5a2a20",
    "box": "#3a3027",
    "tint1": "#2a4563",
    "tint2": "#5a4a1a",
    "tint3": "#473766",
    "tint4": "#1f5348",
    "ink1": "#7db1fa",
    "ink2": "#e68ad6",
    "ink3": "#f5a958",
    "ink4": "#5fd0d9",
    "cherry": "#e8455c",
    "eye": "#f5efe6",
}

_END = STICK_LENGTH / 2
_HALF_WIDTH = 0.052
_HEAD_LENGTH, _HEAD_WIDTH = 0.115, 0.08


@cache
def stick_shapes(role: Role) -> tuple[Shape, ...]:
    """A match at the origin with its head straight up. The roles differ in more than colour."""
    outline = _outline()
    if role in ("lifted", "empty"):
        return tuple(Shape(dash, "ghost", 0.018) for dash in _dashes(outline))
    w, head_y = _HALF_WIDTH, _HEAD_LENGTH - _END
    match = (
        Shape(outline, "wood"),
        Shape(((w / 3, head_y), (w, head_y), (w, _END), (w / 3, _END)), "grain"),
        Shape(_oval(0, head_y, _HEAD_WIDTH, _HEAD_LENGTH), "head"),
        Shape(_oval(-0.026, head_y - 0.03, 0.018, 0.036, 8), "shine"),
    )
    if role == "resting":
        return (*match, Shape(outline, "edge", 0.014))
    return (halo(Stick(0, 0, 0, role), "glow"), *match, Shape(outline, "mark", 0.036))


def halo(stick: Stick, paint: Paint) -> Shape:
    return Shape((stick.point(_END - 0.07), stick.point(0.07 - _END)), paint, 0.3)


def placed_shapes(stick: Stick, look: Look = stick_shapes) -> Iterator[Shape]:
    for points, paint, width in look(stick.role):
        yield Shape(tuple(stick.point(-y, x) for x, y in points), paint, width)


def scene_shapes(scene: Scene, look: Look = stick_shapes) -> Iterator[Shape]:
    yield from scene.backdrop
    for stick in scene.sticks:
        yield from placed_shapes(stick, look)
    yield from arrow_shapes(scene)


def arrow_shapes(scene: Scene) -> Iterator[Shape]:
    for source, target in scene.journeys:
        if source and target:
            curve = _arrow_curve(source, target, scene)
            (x, y), (from_x, from_y) = curve[-1], curve[-3]
            length = hypot(x - from_x, y - from_y)
            dx, dy = (x - from_x) / length * 0.17, (y - from_y) / length * 0.17
            tip = (x, y), (x - dx + dy / 2, y - dy - dx / 2), (x - dx - dy / 2, y - dy + dx / 2)
            shaft = tuple(point for point in curve if dist(point, (x, y)) > 0.11)
            yield Shape(shaft, "mark", 0.03)
            yield Shape(tip, "mark")


def flight(start: Point, end: Point, progress: float, height: float) -> Point:
    """A point on an arc from start to end, bowed towards the nearer of the top and bottom."""
    (x0, y0), (x1, y1) = start, end
    length = dist(start, end) or 1
    across_x, across_y = (y1 - y0) / length, (x0 - x1) / length
    if (across_y > 0) != (y0 + y1 > height + 0.01):
        across_x, across_y = -across_x, -across_y
    bow = min(0.28 * length, 1.25) * 4 * progress * (1 - progress)
    x, y = x0 + (x1 - x0) * progress + across_x * bow, y0 + (y1 - y0) * progress + across_y * bow
    return x, y


def _arrow_curve(source: Stick, target: Stick, scene: Scene) -> list[Point]:
    start, end, clearance = source[:2], target[:2], 0.13
    if dist(start, end) < 0.5:  # the stick only turns, so show where its head goes
        start, end, clearance = source.point(_END + 0.14), target.point(_END + 0.14), 0
    curve = [flight(start, end, step / 60, scene.height) for step in range(61)]
    curve = [point for point in curve if dist(point, end) >= clearance]
    # Flatten the arc where it would leave the picture.
    peak = max(abs(y - _chord(start, end, x)) for x, y in curve) or 1
    excess = max(0, *(max(0.1 - y, y - scene.height + 0.1) for _, y in curve))
    squash = max(0, 1 - 1.3 * excess / peak)
    curve = [(x, _chord(start, end, x) * (1 - squash) + y * squash) for x, y in curve]
    return [(min(max(x, 0.1), scene.width - 0.1), y) for x, y in curve]


def _chord(start: Point, end: Point, x: float) -> float:
    (x0, y0), (x1, y1) = start, end
    return y0 + (y1 - y0) * min(max((x - x0) / (x1 - x0), 0), 1) if x1 != x0 else y0


def _oval(
    x: float, y: float, half_width: float, half_height: float, corners: int = 20
) -> tuple[Point, ...]:
    """From the bottom, round by the left."""
    turns = (2 * pi * corner / corners for corner in range(corners))
    return tuple((x - half_width * sin(turn), y + half_height * cos(turn)) for turn in turns)


def _outline() -> tuple[Point, ...]:
    w, head_y = _HALF_WIDTH, _HEAD_LENGTH - _END
    head = _oval(0, head_y, _HEAD_WIDTH, _HEAD_LENGTH)
    showing = [(x, y) for x, y in head if abs(x) > w or y < head_y]
    neck = showing[0][1] + 0.02
    return ((-w, _END), (-w, neck), *showing, (w, neck), (w, _END), (-w, _END))


def _dashes(
    line: tuple[Point, ...], dash: float = 0.07, gap: float = 0.05
) -> Iterator[tuple[Point, ...]]:
    step = 0.01
    dots = [
        (a[0] + (b[0] - a[0]) * at / count, a[1] + (b[1] - a[1]) * at / count)
        for a, b in pairwise(line)
        for count in [max(1, round(dist(a, b) / step))]
        for at in range(count)
    ]
    on, period = round(dash / step), round((dash + gap) / step)
    for start in range(0, len(dots) - on, period):
        yield dots[start], dots[start + on // 2], dots[start + on - 1]
