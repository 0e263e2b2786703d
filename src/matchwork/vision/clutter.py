"""Tells sticks from the frames, edges and icons that stand in line with them.

An upright line beside an equation is a perfect 1, so its shape says nothing; its look does.
"""

from dataclasses import replace

import cv2
import numpy as np

from matchwork.vision.ink import Ink
from matchwork.vision.pixels import Array, sample
from matchwork.vision.row import Row, is_in_row
from matchwork.vision.strokes import FOREIGN, Stroke

_MODELS = 9
"""How many strokes around the equals sign show what a stick looks like."""
_OTHER_COLOUR = 0.5
_OTHER_WIDTHS = (1.45, 2.0)
"""A stroke is odd once for each of these ratios to a stick's width that it exceeds."""
_ACROSS_STEP = 0.5
_OVERHANG = 1.2

_JOINING_INK = 0.35
_SPRAWL = 3.0
"""Ink that is joined over more half heights than this is more than a symbol."""
_FRAME_REACH = 0.8
_MAX_SPRAWLING_SHARE = 0.4
"""When more of a row's strokes sprawl than this, they are sticks that touch."""

_CLEAR = 0.45
_FLANK_MARGIN = 0.2


def placed_with_oddness(strokes: list[Stroke], ink: Ink, row: Row) -> list[Stroke]:
    """The strokes in the straightened row, each with the count of ways that it is no stick."""
    placed = [row.place(stroke) for stroke in strokes]
    members = [at for at, stroke in enumerate(placed) if is_in_row(stroke)]
    by_trust = sorted(
        members, key=lambda at: abs(placed[at].centre) / min(placed[at].strength, 1) ** 2
    )
    models = by_trust[: min(_MODELS, max(2, len(members) // 2))]
    sprawl = _sprawl(strokes, ink, row)
    oddness = (
        _odd_width(strokes, ink, models)
        + _odd_colour(strokes, ink, models)
        + sprawl * (np.count_nonzero(sprawl[members]) < _MAX_SPRAWLING_SHARE * len(members))
        + [_is_at_edge(stroke, ink) for stroke in strokes]
        + [is_in_row(stroke) and stroke.reach > _OVERHANG for stroke in placed]
    )
    return [replace(s, oddness=int(odd)) for s, odd in zip(placed, oddness, strict=True)]


def without_flanks(placed: list[Stroke]) -> list[Stroke]:
    """Without the foreign strokes that lie to the left or the right of all sticks."""
    sticks = [stroke for stroke in placed if stroke.oddness < FOREIGN and stroke.strength > _CLEAR]
    left = min((stick.left for stick in sticks), default=0) - _FLANK_MARGIN
    right = max((stick.right for stick in sticks), default=0) + _FLANK_MARGIN
    return [s for s in placed if s.oddness < FOREIGN or left < s.centre.real < right]


def _odd_colour(strokes: list[Stroke], ink: Ink, models: list[int]) -> Array:
    colours = np.median(sample(ink.colours, np.array([s.points for s in strokes])), axis=1)
    sizes = np.linalg.norm(colours, axis=1) + 1
    apart = np.linalg.norm(colours[:, None] - colours[models], axis=2)
    odd: Array = (apart / np.maximum(sizes[:, None], sizes[models])).min(axis=1) > _OTHER_COLOUR
    return odd


def _odd_width(strokes: list[Stroke], ink: Ink, models: list[int]) -> Array:
    widths = np.array([_width(stroke, ink) for stroke in strokes])
    ratios = widths / np.median(widths[models])
    odd: Array = np.digitize(np.maximum(ratios, 1 / ratios), _OTHER_WIDTHS)
    return odd


def _width(stroke: Stroke, ink: Ink) -> float:
    """How wide the stroke's ink is at half its height."""
    reach = 1.5 * ink.thickness + 3
    across = 1j * stroke.way * np.arange(-reach, reach, _ACROSS_STEP)
    section = np.median(sample(ink.levels, stroke.points[:, None] + across), axis=0)
    return max(1, int(np.count_nonzero(section > stroke.strength / 2))) * _ACROSS_STEP


def _sprawl(strokes: list[Stroke], ink: Ink, row: Row) -> Array:
    """1 for a stroke that is joined to ink far beyond a cell, and 2 if that frames the sign."""
    mask = (ink.levels > _JOINING_INK).view(np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask)
    left, top, width, height, _ = boxes.T
    x, y, half = ink.equals.centre.real, ink.equals.centre.imag, _FRAME_REACH * row.half_height
    is_frame = (left < x) & (x < left + width) & (top < y - half) & (y + half < top + height)
    sprawl = (np.maximum(width, height) > _SPRAWL * row.half_height) * (1 + is_frame)
    sprawl[0] = 0  # the ground
    at_centres: Array = sample(
        sprawl.astype(np.uint8)[labels], np.array([[s.centre for s in strokes]])
    )[0]
    return at_centres


def _is_at_edge(stroke: Stroke, ink: Ink) -> bool:
    return min(stroke.left, ink.levels.shape[1] - 1 - stroke.right) < 0.3 * ink.thickness + 0.5
