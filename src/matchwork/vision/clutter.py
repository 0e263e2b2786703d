"""Tells sticks from the frames, edges and icons that stand in line with them.

An upright line beside an equation is a perfect 1, so its shape says nothing; its look does.
"""

from dataclasses import replace

import cv2
import numpy as np

from matchwork.vision.ink import Ink
from matchwork.vision.pixels import Array, sample
from matchwork.vision.row import Row
from matchwork.vision.strokes import FOREIGN, Stroke

_MODELS = 9
"""How many strokes around the equals sign show what a stick looks like."""
_OTHER_COLOUR = 0.5
_OTHER_WIDTHS = (1.45, 2.0)
_OVERHANG = 1.2
_ATTACHED_INK = 0.35
_FRAME_HEIGHT = 2.5
_SPRAWL = 3.0
"""Ink that is joined over more half heights than this is more than a symbol."""
_ACROSS_STEP = 0.5


def with_oddness(strokes: list[Stroke], ink: Ink, row: Row) -> list[Stroke]:
    """Each stroke with the count of ways in which it is unlike the sticks near the equals sign."""
    colours = np.array([_colour(stroke, ink) for stroke in strokes])
    widths = np.array([_width(stroke, ink) for stroke in strokes])
    remoteness = [abs(s.centre - ink.equals.centre) / min(s.strength, 1) ** 2 for s in strokes]
    models = np.argsort(remoteness)[: min(_MODELS, max(2, len(strokes) // 2))]
    sizes = np.linalg.norm(colours, axis=1) + 1
    apart = np.linalg.norm(colours[:, None] - colours[models], axis=2)
    other_colour = (apart / np.maximum(sizes[:, None], sizes[models])).min(axis=1) > _OTHER_COLOUR
    width_ratios = np.exp(np.abs(np.log(widths / np.median(widths[models]))))
    oddness = np.digitize(width_ratios, _OTHER_WIDTHS) + other_colour + _attached(strokes, ink, row)
    return [
        replace(stroke, oddness=int(odd) + _overhangs(row.place(stroke)) + _at_edge(stroke, ink))
        for stroke, odd in zip(strokes, oddness, strict=True)
    ]


def without_flanks(strokes: list[Stroke]) -> list[Stroke]:
    """Placed strokes without the foreign ones that lie outside all the others."""
    sticks = [stroke for stroke in strokes if stroke.oddness < FOREIGN and stroke.strength > 0.45]
    left = min((stick.left for stick in sticks), default=0) - 0.2
    right = max((stick.right for stick in sticks), default=0) + 0.2
    return [s for s in strokes if s.oddness < FOREIGN or left < s.centre.real < right]


def _colour(stroke: Stroke, ink: Ink) -> Array:
    colour: Array = np.median(sample(ink.colours, stroke.points[None])[0], axis=0)
    return colour


def _width(stroke: Stroke, ink: Ink) -> float:
    """How wide the stroke's ink is at half its height."""
    reach = 1.5 * ink.thickness + 3
    across = 1j * stroke.way * np.arange(-reach, reach, _ACROSS_STEP)
    section = np.median(sample(ink.levels, stroke.points[:, None] + across), axis=0)
    return max(1, np.count_nonzero(section > stroke.strength / 2)) * _ACROSS_STEP


def _attached(strokes: list[Stroke], ink: Ink, row: Row) -> Array:
    """Whether each stroke is joined to ink that sprawls far beyond a cell, as a frame does."""
    mask = (ink.levels > _ATTACHED_INK).view(np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask)
    width, height = boxes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].T / row.half_height
    sprawls = (np.maximum(width, height) > _SPRAWL) * (
        1 + (height > _FRAME_HEIGHT) * (width > _SPRAWL)
    )
    sprawls[0] = 0
    centres = np.array([[stroke.centre for stroke in strokes]])
    attached: Array = sample(sprawls[labels].astype(np.float32), centres)[0].round()
    # Sticks that touch one another sprawl too.
    return attached * (np.count_nonzero(attached) < 0.4 * len(strokes))


def _overhangs(placed: Stroke) -> bool:
    return max(-placed.top, placed.bottom) > _OVERHANG


def _at_edge(stroke: Stroke, ink: Ink) -> bool:
    return min(stroke.left, ink.levels.shape[1] - 1 - stroke.right) < 0.3 * ink.thickness + 0.5
