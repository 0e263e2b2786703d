"""Reads the row of each likely equals sign, and chooses among the results."""

from dataclasses import replace

import numpy as np
from PIL import Image

from matchwork.glyphs import SHAPES
from matchwork.vision.attempts import CONVINCING_MERIT, Attempt, attempts
from matchwork.vision.doubts import differences
from matchwork.vision.equals import Equals, find_equals
from matchwork.vision.ink import inks
from matchwork.vision.pixels import Array
from matchwork.vision.reading import Reading

_MAX_SIGNS = 5
_CLOSE_MERIT = 1.3
_MIN_MERIT = 3
_LIKE_SIZE = 0.7


def read(picture: Image.Image) -> Reading:
    rows = _rows(np.asarray(picture))
    if not rows:
        return Reading()
    best = max(rows, key=lambda row: row.merit * row.size)
    # With two equations, such as a puzzle and its answer, either may be the one that is meant.
    rivals = [row for row in rows if row.size > _LIKE_SIZE * best.size and not row.doubts]
    spelling, doubts = best.spelling, _contested(best, rivals).doubts
    seen = {symbol.glyph for symbol in spelling.symbols}
    shapes = tuple(sorted(name for name, glyph in SHAPES.items() if glyph in seen))
    return Reading(spelling.text, shapes, not doubts, tuple(sorted(doubts)))


def _rows(rgb: Array) -> list[Attempt]:
    rows: list[Attempt] = []
    least_length = least_promise = 0.0
    for equals, promise in find_equals(rgb)[:_MAX_SIGNS]:
        if equals.length < least_length or promise < least_promise:
            continue
        if row := _read_row(rgb, equals):
            rows.append(row)
            if row.merit > CONVINCING_MERIT:  # now only a second such equation matters
                least_length, least_promise = _LIKE_SIZE * equals.length, _LIKE_SIZE * promise
    return rows


def _read_row(rgb: Array, equals: Equals) -> Attempt | None:
    found = [attempt for ink in inks(rgb, equals) for attempt in attempts(ink, equals.length)]
    best = max(found, key=lambda attempt: attempt.merit, default=None)
    if best is None or best.merit < _MIN_MERIT:
        return None
    return _contested(best, [rival for rival in found if rival.merit > best.merit - _CLOSE_MERIT])


def _contested(best: Attempt, rivals: list[Attempt]) -> Attempt:
    disputed = (differences(best.spelling, rival.spelling) for rival in rivals)
    return replace(best, doubts=best.doubts.union(*disputed))
