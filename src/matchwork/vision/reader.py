"""Reads the row of each likely equals sign, and chooses among the results."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from matchwork.families.row.glyphs import SHAPES
from matchwork.vision.attempts import Attempt, attempts
from matchwork.vision.doubts import differences
from matchwork.vision.equals import Equals, find_equals
from matchwork.vision.ink import inks
from matchwork.vision.pixels import Array
from matchwork.vision.reading import Reading

_MAX_SIGNS = 5
_MAX_TANGLED_SIGNS = 2
_COMPARABLE = 0.7
"""A second equation matters if its size and its sign's promise are this share of the first's."""
_CLOSE_MERIT = 1.3

_MIN_MERIT = 3
_MIN_QUALITY = 0.4
"""Quality is merit as a share of the length explained: 1 when nothing is amiss."""
_PRINT_HEIGHT = 1.7
"""Printed characters are less than this many bars of their equals sign high; digits are more."""
_MIN_QUALITY_AT_PRINT_HEIGHT = 0.76
_MAX_DOUBTS_AT_PRINT_HEIGHT = 1 / 3


class _Find(NamedTuple):
    attempt: Attempt
    equals: Equals

    @property
    def size(self) -> float:
        return self.attempt.height * self.equals.length


def read(picture: Image.Image) -> Reading:
    rgb = np.asarray(picture)
    finds = _finds(rgb, tangled=False) or _finds(rgb, tangled=True)
    if not finds:
        return Reading()
    chosen = _chosen(finds)
    seen = {symbol.glyph for symbol in chosen.spelling.symbols}
    shapes = tuple(sorted(name for name, glyph in SHAPES.items() if glyph in seen))
    return Reading(chosen.spelling.text, shapes, not chosen.doubts, tuple(sorted(chosen.doubts)))


def _finds(rgb: Array, tangled: bool) -> list[_Find]:
    finds: list[_Find] = []
    least_length = least_promise = 0.0
    candidates = find_equals(rgb, tangled)[: _MAX_TANGLED_SIGNS if tangled else _MAX_SIGNS]
    for equals, promise in candidates:
        if equals.length < least_length or promise < least_promise:
            continue
        if attempt := _read_row(rgb, equals):
            finds.append(_Find(attempt, equals))
            if attempt.is_convincing:
                least_length, least_promise = _COMPARABLE * equals.length, _COMPARABLE * promise
    return finds


def _chosen(finds: list[_Find]) -> Attempt:
    """The most prominent equation. Of two alike, such as a puzzle and its answer, the upper."""
    best = max(finds, key=lambda find: find.attempt.merit * find.size)
    peers = [
        find
        for find in finds
        if find is best or (find.size > _COMPARABLE * best.size and find.attempt.is_convincing)
    ]
    upper = min(peers, key=lambda find: find.equals.centre.imag)
    is_another_row = best.equals.centre.imag - upper.equals.centre.imag > best.size
    return _contested((upper if is_another_row else best).attempt, [p.attempt for p in peers])


def _read_row(rgb: Array, equals: Equals) -> Attempt | None:
    found = [attempt for ink in inks(rgb, equals) for attempt in attempts(ink)]
    best = max(found, key=lambda attempt: attempt.merit, default=None)
    if best is None:
        return None
    rivals = [rival for rival in found if rival.merit > best.merit - _CLOSE_MERIT]
    best = _contested(_seen_through_slots(best, found), rivals)
    return best if _is_credible(best) else None


def _seen_through_slots(best: Attempt, found: list[Attempt]) -> Attempt:
    """Bold empty slots of another colour make 8s in one ink; the other shows what is in them."""
    if not best.spelling.is_all_eights:
        return best
    length = len(best.spelling.symbols)
    clean = (a for a in found if not a.doubts and len(a.spelling.symbols) == length)
    return next((attempt for attempt in clean if not attempt.spelling.is_all_eights), best)


def _contested(best: Attempt, rivals: list[Attempt]) -> Attempt:
    disputed = (differences(best.spelling, rival.spelling) for rival in rivals)
    return replace(best, doubts=best.doubts.union(*disputed))


def _is_credible(attempt: Attempt) -> bool:
    """Whether it is an equation in sticks at all. Print such as "x = y + 1" comes close."""
    text, quality = attempt.spelling.text, attempt.merit / attempt.spelling.length
    if attempt.height > _PRINT_HEIGHT:
        return attempt.merit > _MIN_MERIT and quality > _MIN_QUALITY
    has_sum = any(sign in text[1:] for sign in "+-*/")
    if not has_sum and (attempt.doubts or set(text) <= set("I1=")):
        return False
    few_doubts = len(attempt.doubts) <= _MAX_DOUBTS_AT_PRINT_HEIGHT * len(text)
    return few_doubts and quality > _MIN_QUALITY_AT_PRINT_HEIGHT
