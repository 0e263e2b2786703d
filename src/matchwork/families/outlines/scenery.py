"""What is painted beside the sticks: the cherry, an eye, and the outline to be made."""

from collections.abc import Iterator

from matchwork.core.scene import Paint, Shape, rectangle
from matchwork.families.outlines.classics import recognised
from matchwork.families.outlines.geometry import PLANE, Outline, xy
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.sticks import bounds

CHERRY_ROOM = 0.45
INSET = 1.7
"""The side of the small picture of a second outline, in the frame's top right corner."""
_INSET_MARGIN = 0.15


def cherry(at: complex, frame: Frame) -> Iterator[Shape]:
    stalk = (at + step for step in (-0.1j, 0.03 - 0.24j, 0.13 - 0.35j))
    yield Shape(tuple(frame.point(xy(point)) for point in stalk), "mark", 0.03)
    yield _disc(at, 0.32, "cherry", frame)
    yield _disc(at - 0.055 - 0.055j, 0.07, "shine", frame)


def eyes(sticks: Outline, frame: Frame) -> Iterator[Shape]:
    """Only a whole animal has them."""
    if found := recognised(sticks):
        classic, motion = found
        yield from (_disc(motion.of(eye), 0.13, "eye", frame) for eye in classic.eyes)


def inset(model: Outline, frame: Frame) -> Iterator[Shape]:
    left, top, right, bottom = bounds(model, PLANE)
    side, centre = INSET - 2 * _INSET_MARGIN, complex(left + right, top + bottom) / 2
    scale = (side - 2 * _INSET_MARGIN) / max(right - left, bottom - top, 2)
    yield rectangle(frame.width - INSET + _INSET_MARGIN, _INSET_MARGIN, side, side, "box")
    for a, b in (stick.ends for stick in sorted(model)):
        ends = (a + (b - a) * along - centre for along in (0.1, 0.9))
        points = (complex(frame.width - INSET / 2, INSET / 2) + scale * end for end in ends)
        yield Shape(tuple(map(xy, points)), "eye", 0.09 * scale)


def _disc(at: complex, width: float, paint: Paint, frame: Frame) -> Shape:
    return Shape((frame.point(xy(at - 0.001)), frame.point(xy(at + 0.001))), paint, width)
