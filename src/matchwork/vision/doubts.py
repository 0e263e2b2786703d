"""Which symbols of a spelling cannot be trusted."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import median

import numpy as np

from matchwork.vision.spelling import Spelling, Symbol
from matchwork.vision.strokes import FOREIGN, Stroke

_MAX_MISFIT = 1.2
_FAINT_STICK = 0.5
_CLEAR_LEFTOVER = 0.4
_LONG_LEFTOVER = 0.5
_BEYOND_THE_ENDS = 2.2
_TIGHT_GAP = 0.35


def weak_spots(spelling: Spelling, unused: list[Stroke], bar: float) -> frozenset[int]:
    symbols = spelling.symbols
    return frozenset(
        [
            *_ill_formed(symbols),
            *_odd_ends(symbols),
            *_crowded(symbols),
            *_mixed_shapes(symbols),
            *_near_leftovers(symbols, [*spelling.strays, *unused], min(_LONG_LEFTOVER, 0.7 * bar)),
            *_dotted(symbols, unused),
        ]
    )


def differences(spelling: Spelling, rival: Spelling) -> frozenset[int]:
    """The symbols that a rival reads otherwise, or next to which it sees more."""
    own, other = ([symbol.glyph for symbol in each.symbols] for each in (spelling, rival))
    return frozenset(
        min(index, len(own) - 1)
        for change, start, end, _, _ in SequenceMatcher(None, own, other, False).get_opcodes()
        if change != "equal"
        for index in range(start, max(end, start + 1))
    )


def _ill_formed(symbols: tuple[Symbol, ...]) -> Iterator[int]:
    for index, symbol in enumerate(symbols):
        if symbol.misfit > _MAX_MISFIT or any(s.strength < _FAINT_STICK for s in symbol.strokes):
            yield index


def _odd_ends(symbols: tuple[Symbol, ...]) -> Iterator[int]:
    """A lone stroke that looks unlike the sticks may be the side of a frame."""
    for index, symbol in enumerate(symbols):
        at_end = index in (0, len(symbols) - 1)
        if symbol.glyph.symbol != "=" and all(
            stroke.oddness > (len(symbol.strokes) > 1 or not at_end) for stroke in symbol.strokes
        ):
            yield index


def _crowded(symbols: tuple[Symbol, ...]) -> Iterator[int]:
    """Neighbours much closer than the others may be one symbol."""
    gaps = [right.left - left.right for left, right in pairwise(symbols)]
    for index, gap in enumerate(gaps):
        if gap < _TIGHT_GAP * min(median(gaps), 0.6):
            yield from (index, index + 1)


def _mixed_shapes(symbols: tuple[Symbol, ...]) -> Iterator[int]:
    """A drawing has one shape for each digit, so of two shapes one is misread."""
    for index, (glyph, _, _) in enumerate(symbols):
        if any(s.glyph.symbol == glyph.symbol and s.glyph != glyph for s in symbols):
            yield index


def _dotted(symbols: tuple[Symbol, ...], unused: list[Stroke]) -> Iterator[int]:
    """A minus with something above and below it may be a plus, or a division sign with dots."""
    for index, (glyph, _, (bar, *_)) in enumerate(symbols):
        offsets = [s.centre - bar.centre for s in unused if s.strength > _FAINT_STICK]
        sides = {o.imag > 0 for o in offsets if abs(o.real) < bar.length / 4 and abs(o) < 0.7}
        if glyph.symbol == "-" and len(sides) == 2:
            yield index


def _near_leftovers(
    symbols: tuple[Symbol, ...], leftovers: list[Stroke], shortest: float
) -> Iterator[int]:
    """The symbol next to each stroke in the row that could be a stick, yet was not read."""
    for stroke in leftovers:
        points = np.linspace(stroke.start, stroke.end, 40)
        in_row = points[np.abs(points.imag) < 1.1]
        if stroke.strength < _CLEAR_LEFTOVER or stroke.length * len(in_row) / 40 < shortest:
            continue
        x = in_row.real.mean()
        apart = [max(symbol.left - x, x - symbol.right) for symbol in symbols]
        between = symbols[0].left < x < symbols[-1].right
        like_a_stick = (
            len(in_row) > 30
            and stroke.length > 1.3 * shortest
            and stroke.oddness < (FOREIGN if abs(stroke.lean) < 15 else 1)
        )
        if between or min(apart) < (_BEYOND_THE_ENDS if like_a_stick else 0.2):
            yield int(np.argmin(apart))
