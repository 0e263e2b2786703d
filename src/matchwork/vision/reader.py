"""Reads the row of each likely equals sign, and chooses among the results."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from matchwork.glyphs import SHAPES
from matchwork.vision.equals import Equals, find_equals
from matchwork.vision.ink import Ink, inks
from matchwork.vision.pixels import Array
from matchwork.vision.reading import Reading
from matchwork.vision.row import find_row
from matchwork.vision.spelling import Spelling, joined, spell
from matchwork.vision.strokes import UNIT, trace

_MAX_SIGNS = 5


class Attempt(NamedTuple):
    spelling: Spelling
    doubts: set[int]
    merit: float


def read(picture: Image.Image) -> Reading:
    rgb = np.asarray(picture)
    attempts = []
    for equals in find_equals(rgb)[:_MAX_SIGNS]:
        attempts += _attempts(rgb, equals)
        if any(not a.doubts for a in attempts):
            break
    if not attempts:
        return Reading()
    spelling, doubts, _ = max(attempts, key=lambda a: a.merit)
    seen = {symbol.glyph for symbol in spelling.symbols}
    shapes = tuple(sorted(name for name, glyph in SHAPES.items() if glyph in seen))
    return Reading(spelling.text, shapes, not doubts, tuple(sorted(doubts)))


def _attempts(rgb: Array, equals: Equals) -> Iterator[Attempt]:
    for ink in inks(rgb, equals):
        yield from _in_ink(ink)


def _in_ink(ink: Ink) -> Iterator[Attempt]:
    strokes = [s for s in trace(ink.levels, ink.thickness) if s.strength > 0.48]
    if len(strokes) < 4:
        return
    row = find_row(strokes, ink.equals)
    bar = UNIT / row.half_height
    placed = joined([row.place(s) for s in strokes if row.holds(s)], 1.2 * max(bar, 1))
    for roman in (False, True):
        if spelling := spell(placed, roman):
            doubts = {at for at, s in enumerate(spelling.symbols) if s.misfit > 1}
            merit = sum(k.length for s in spelling.symbols for k in s.strokes) - spelling.cost
            yield Attempt(spelling, doubts, merit + (bar - 1.4) * (1 if roman else -1))
