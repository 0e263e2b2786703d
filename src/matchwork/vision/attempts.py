"""The readings that one map of ink allows, each with its merit and its weak spots."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from matchwork.vision.cells import beyond, is_flat
from matchwork.vision.doubts import weak_spots
from matchwork.vision.equals import Equals
from matchwork.vision.ink import Ink
from matchwork.vision.row import find_row
from matchwork.vision.spelling import Spelling, equation_in, joined, spell
from matchwork.vision.strokes import UNIT, Stroke, trace

_SPLIT = 0.45
"""A stroke with less than this share of its neighbours' ink is likelier an empty slot."""
_CUTOFFS = (0.6, _SPLIT, 0.32)
_NEIGHBOURHOOD = 1.8
_MIN_GHOST_STEP = 1.22
_FAINT_COST = 6
_LONGEST_BAR = 2.6


@dataclass(frozen=True)
class Attempt:
    spelling: Spelling
    doubts: frozenset[int]
    merit: float
    """The length of the sticks that it explains, less the cost of all that does not fit."""
    size: float


def attempts(ink: Ink, size: float) -> Iterator[Attempt]:
    strokes = _with_equals(trace(ink.levels, ink.thickness), ink.equals)
    row = find_row(strokes, ink.equals)
    bar = UNIT / row.half_height
    inside, crossing = [], []
    for stroke in strokes:
        placed = row.place(stroke)
        too_long = is_flat(placed) and placed.length > _LONGEST_BAR * max(1, bar / 1.5)
        (inside if row.holds(stroke) and not too_long else crossing).append(placed)
    inside = _without_ghosts(_evened(inside), bar)
    for kept in dict.fromkeys(tuple(s for s in inside if s.strength > c) for c in _CUTOFFS):
        dropped = [stroke for stroke in inside if stroke not in kept]
        faintness = sum(
            _FAINT_COST * s.length * abs(s.strength - _SPLIT)
            for s in inside
            if (s.strength > _SPLIT) != (s in kept)
        )
        sticks = joined(list(kept), 1.2 * max(bar, 1))
        for roman in (False, True):
            if spelling := equation_in(spell(sticks, roman)):
                explained = sum(s.length for symbol in spelling.symbols for s in symbol.strokes)
                merit = explained - spelling.cost - faintness - _odd_height(bar, roman)
                doubts = weak_spots(spelling, dropped + crossing)
                yield Attempt(spelling, doubts, merit, size * row.half_height / UNIT)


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

    def standard(stroke: Stroke) -> float:
        near = (s for s in strokes if abs(s.centre.real - stroke.centre.real) < _NEIGHBOURHOOD)
        runner_up = sorted([0, *(s.strength for s in near)])[-2]
        return float(np.clip(runner_up, 0.62, 1.1))

    return [replace(stroke, strength=stroke.strength / standard(stroke)) for stroke in strokes]


def _without_ghosts(strokes: list[Stroke], bar: float) -> list[Stroke]:
    """Drops the fainter kind of stroke if with it the digits are 8s: those are empty slots."""
    visible = [stroke for stroke in strokes if stroke.strength > _CUTOFFS[-1]]
    symbols = spell(joined(visible, 1.2 * max(bar, 1)), roman=False).symbols
    digits = [s for s in symbols if s.glyph.symbol.isdigit() and len(s.strokes) > 1]
    eights = [symbol for symbol in digits if symbol.glyph.symbol == "8"]
    if len(eights) < max(2, 0.7 * len(digits)):
        return strokes
    strengths = sorted(
        stroke.strength
        for stroke in visible
        if stroke.length > 0.5 and any(e.left <= stroke.centre.real <= e.right for e in eights)
    )
    faint, clear = max(pairwise(strengths), key=lambda pair: pair[1] / pair[0])
    if clear < _MIN_GHOST_STEP * faint:
        return strokes
    return [stroke for stroke in strokes if stroke.strength > (faint + clear) / 2]
