"""Whether the sticks lie on a grid, and which of them are in doubt."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from matchwork.vision.crops import Look
from matchwork.vision.figures import naming
from matchwork.vision.figures.bunches import Bunch
from matchwork.vision.figures.finding import bunches
from matchwork.vision.figures.grids import SQUARES, TRIANGLES, Overlay
from matchwork.vision.figures.outlines import has_usual_angle, straightened
from matchwork.vision.figures.sighting import TOUCHING, Sighting, clusters, pieces
from matchwork.vision.reading import FigureReading

_CLEAR = 0.88
"""The score below which a stick is in doubt."""
_CONTESTING = 0.25
"""The score from which a sighting that overlaps a stick puts that stick in doubt."""
_FEWEST_SURE = 5
"""Fewer sticks may be a frame or an icon."""
_WORST_MISS, _MEAN_MISS, _DOUBTFUL_MISS = 0.36, 0.19, 0.26
"""How far sticks may lie from their places, in steps of the grid."""
_WORST_SLANT, _MEAN_SLANT = 19, 6
"""By how many degrees they may be turned. The mean keeps a bent grid off sticks 45° apart."""
_WORST_DISTORTION, _DOUBTFUL_DISTORTION = 0.22, 0.11


async def read(width: int, height: int, look: Look) -> FigureReading:
    """The figure in a picture of that size. Only `look` touches its pixels."""
    found = await bunches(complex(width, height), look)
    return reading_of(found[0], width, has_rivals=len(found) > 1) if found else FigureReading()


def reading_of(bunch: Bunch, width: int, has_rivals: bool = False) -> FigureReading:
    seen = bunch.sticks
    missed = [one for one in bunch.unlikely if not any(stick.lies_along(one) for stick in seen)]
    overlay, is_settled = _grid(seen)
    if overlay:
        named, outline = naming.on_grid(overlay, seen, missed)
        strays = [miss > _DOUBTFUL_MISS * overlay.step for miss in overlay.misses]
    else:
        straight = straightened(seen)
        is_settled &= all(map(has_usual_angle, straight))
        named = outline = naming.as_outline(straight, seen, missed)
        strays = [miss > _DOUBTFUL_MISS for miss in named.misses]
    doubted = [at for at, stick in enumerate(seen) if strays[at] or _is_unclear(stick, bunch)]
    is_whole = _is_one_piece(seen) and len(seen) >= _FEWEST_SURE
    order = sorted(range(len(seen)), key=lambda at: named.reading_order[at])

    def reading(names: naming.Names) -> FigureReading:
        doubts = tuple(dict.fromkeys([*(names.sticks[at] for at in doubted), *names.missed]))
        return FigureReading(
            figure=tuple(dict.fromkeys(names.sticks[at] for at in order)),
            sure=is_settled and is_whole and not doubts and not has_rivals,
            doubts=doubts,
            outline=tuple(dict.fromkeys(outline.sticks[at] for at in order)),
            origin=(round(names.origin.real / width, 4), round(names.origin.imag / width, 4)),
            length=round(abs(names.unit) / width, 4),
            rotation=round(math.degrees(cmath.phase(names.unit)), 1) + 0.0,
        )

    if not overlay:
        return reading(outline)
    return replace(reading(named), grid=overlay.ruling.name, _as_outline=reading(outline))


def _grid(sticks: Sequence[Sighting]) -> tuple[Overlay | None, bool]:
    """The grid that the sticks lie on, if any, and whether that is beyond doubt."""
    ends = dict(enumerate(end for one in sticks for end in one.ends))
    gap = TOUCHING * Bunch(sticks).length
    joints = clusters(ends, gap, lambda a, b: abs(ends[a] - ends[b]) < gap)
    loops = max(0, len(sticks) - len(joints) + 1)
    if loops < 2 and any(len(joint) == 1 for joint in joints) and all(map(_is_slanted, sticks)):
        return None, True  # such as a fish: on a turned grid it would lose its left and right
    # A house is a squeezed grid of triangles. Only many closed cells show that a squeeze is real.
    most_distortion = min(_WORST_DISTORTION, _DOUBTFUL_DISTORTION + 0.03 * max(0, loops - 2))
    overlays = [Overlay(sticks, ruling, 1) for ruling in (SQUARES, TRIANGLES)]
    overlays.append(Overlay(sticks, SQUARES, 0.5))
    if fitting := [one for one in overlays if _fits(one) and one.distortion < most_distortion]:
        best = min(fitting, key=lambda one: one.mean_miss + one.distortion + 0.05 / one.step)
        if best.step < 1 and not _is_closed(sticks):
            return None, True  # such as a glass, which is no puzzle of squares
        return best, best.distortion < _DOUBTFUL_DISTORTION
    # Sticks that keep to a grid's directions may be that grid, laid loosely or seen from aside.
    near = (one for one in overlays if one.distortion < most_distortion + 0.015 * loops)
    return None, all(max(one.slants) > _WORST_SLANT + 3 for one in near)


def _fits(overlay: Overlay) -> bool:
    return (
        max(overlay.misses) < _WORST_MISS * overlay.step
        and overlay.mean_miss < _MEAN_MISS * overlay.step
        and max(overlay.slants) < _WORST_SLANT
        and fmean(overlay.slants) < _MEAN_SLANT
        and len(set(overlay.edges)) == len(overlay.edges)
    )


def _is_closed(sticks: Sequence[Sighting]) -> bool:
    """Whether they are in one piece, and every end meets another stick."""
    return _is_one_piece(sticks) and all(
        any(other is not one and other.distance_to(end) < TOUCHING for other in sticks)
        for one in sticks
        for end in one.ends
    )


def _is_one_piece(sticks: Sequence[Sighting]) -> bool:
    return len(pieces(sticks)) == 1


def _is_slanted(stick: Sighting) -> bool:
    return abs(math.sin(2 * cmath.phase(stick.span))) > 0.6


def _is_unclear(stick: Sighting, bunch: Bunch) -> bool:
    rivals = (one for one in bunch.unlikely if one.score > _CONTESTING)
    return stick.score < _CLEAR or any(map(stick.lies_along, rivals))
