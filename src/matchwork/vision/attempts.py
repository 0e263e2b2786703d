"""The readings that one map of ink allows, each with its merit and its weak spots."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from matchwork.vision.cells import beyond, is_flat
from matchwork.vision.clutter import with_oddness, without_flanks
from matchwork.vision.doubts import weak_spots
from matchwork.vision.equals import Equals
from matchwork.vision.ink import Ink
from matchwork.vision.row import Row, find_rows
from matchwork.vision.spelling import Spelling, equation_in, joined, spell
from matchwork.vision.strokes import FOREIGN, UNIT, Stroke, blots, trace

CONVINCING_MERIT = 9

_SPLIT = 0.45
"""A stroke with less than this share of its neighbours' ink is likelier an empty slot."""
_CUTOFFS = (0.6, _SPLIT, 0.32)
_NEIGHBOURHOOD = 1.8
_MIN_GHOST_STEP = 1.22
_FAINT_COST = 5
_FEWEST_STROKES = 4
_LONGEST_BAR = 2.6


@dataclass(frozen=True)
class Attempt:
    spelling: Spelling
    doubts: frozenset[int]
    merit: float
    """The length of the sticks that it explains, less the cost of all that does not fit."""
    size: float


def attempts(ink: Ink, size: float) -> Iterator[Attempt]:
    strokes = _with_equals(trace(ink.levels, ink.thickness, ink.equals.tilt), ink.equals)
    spots = blots(ink.levels, strokes, ink.thickness)
    for row in find_rows(strokes, ink.equals):
        found = list(_in_row(row, strokes, spots, ink, size))
        yield from found
        if any(attempt.merit > CONVINCING_MERIT for attempt in found):
            return


def _in_row(
    row: Row, strokes: list[Stroke], spots: list[Stroke], ink: Ink, size: float
) -> Iterator[Attempt]:
    bar = UNIT / row.half_height
    held = [stroke for stroke in strokes if row.holds(stroke)]
    if len(held) < _FEWEST_STROKES:
        return
    unheld = [stroke for stroke in strokes if not row.holds(stroke)]
    crossing = [row.place(s) for s in unheld + spots]
    placed = [row.place(stroke) for stroke in with_oddness(held, ink, row)]
    inside = [s for s in placed if not is_flat(s) or s.length < _LONGEST_BAR * max(1, bar / 1.5)]
    crossing += [stroke for stroke in placed if stroke not in inside]
    inside = without_flanks(_evened(inside))
    if _is_tangle(inside):
        return
    inside = _without_ghosts(inside, bar)
    for kept in dict.fromkeys(tuple(s for s in inside if s.strength > c) for c in _CUTOFFS):
        dropped = [stroke for stroke in inside if stroke not in kept]
        faintness = sum(s.length * max(0, 1 - _FAINT_COST * (s.strength - _SPLIT)) for s in kept)
        sticks = joined(list(kept), bar)
        for roman in (False, True):
            if spelling := equation_in(spell(sticks, roman)):
                merit = spelling.worth - faintness - _odd_height(bar, roman)
                doubts = weak_spots(spelling, dropped + crossing, bar)
                yield Attempt(spelling, doubts, merit, size * row.half_height / UNIT)


def _is_tangle(strokes: list[Stroke]) -> bool:
    """Whether most strokes lie where no stick can, as in print or a pattern."""
    clear = [s for s in strokes if s.strength > _CUTOFFS[0] and s.oddness < FOREIGN]
    return len(clear) < _FEWEST_STROKES or len(clear) > 110


def _odd_height(bar: float, roman: bool) -> float:
    """Digits are two sticks high and letters mostly one, which tells 11 from II."""
    height = 2 / bar
    return min(2.5, beyond(height, 0, 1.3, 0.15) if roman else beyond(height, 1.6, 9, 0.15))


def _with_equals(strokes: list[Stroke], equals: Equals) -> list[Stroke]:
    """The bars of the sign as they were found, in place of what was traced there."""
    halves = [(bar.centre, cmath.rect(bar.length / 2, bar.tilt)) for bar in equals]
    bars = [Stroke(centre - half, centre + half) for centre, half in halves]
    height = abs(equals.upper.centre - equals.lower.centre) / 2 + equals.upper.thickness

    def within(stroke: Stroke) -> bool:
        offset = (stroke.centre - equals.centre) * cmath.rect(1, -equals.tilt)
        return abs(offset.real) < 0.55 * UNIT and abs(offset.imag) < height

    return bars + [stroke for stroke in strokes if not within(stroke)]


def _evened(strokes: list[Stroke]) -> list[Stroke]:
    """With each strength as a share of the clear strokes nearby, which undoes uneven light."""

    # Signs set no standard, as they may be of another colour. A long post is two sticks.
    tall = [s for s in strokes if max(-s.top, s.bottom) > 0.7 and s.oddness < FOREIGN]
    tall += [stroke for stroke in tall if stroke.length > 1.5]
    floor = 0.62 * min(1, sorted([0.3, 0.3, 0.3, *(s.strength for s in tall)])[-3])

    def standard(stroke: Stroke) -> float:
        near = (s for s in tall if abs(s.centre.real - stroke.centre.real) < _NEIGHBOURHOOD)
        runner_up = sorted([0, 0, *(s.strength for s in near)])[-2]
        return min(max(runner_up, floor), 1.1)

    return [replace(stroke, strength=stroke.strength / standard(stroke)) for stroke in strokes]


def _without_ghosts(strokes: list[Stroke], bar: float) -> list[Stroke]:
    """Drops the fainter kind of stroke if with it the digits are 8s: those are empty slots."""
    visible = strokes
    symbols = spell(joined(visible, bar), roman=False).symbols
    digits = [s for s in symbols if s.glyph.symbol.isdigit() and len(s.strokes) > 1]
    eights = [symbol for symbol in digits if symbol.glyph.symbol == "8"]
    if len(eights) < max(2, 0.8 * len(digits)):
        return strokes
    strengths = sorted(
        stroke.strength
        for stroke in visible
        if stroke.length > 0.5 and any(e.left <= stroke.centre.real <= e.right for e in eights)
    )
    faint, clear = max(pairwise(strengths), key=lambda pair: pair[1] - pair[0])
    if clear < _MIN_GHOST_STEP * faint:
        return strokes
    return [stroke for stroke in strokes if stroke.strength > (faint + clear) / 2]
