"""Which symbols of a spelling cannot be trusted."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import median

import numpy as np

from matchwork.vision.spelling import Spelling, Symbol
from matchwork.vision.strokes import FOREIGN, Stroke

Symbols = tuple[Symbol, ...]

_MAX_MISFIT = 1.2
_FAINT_STICK = 0.5
_USUAL_GAP = 0.6
_TIGHT_GAP = 0.35
"""As a share of the row's usual gap."""

_ROW_REACH = 1.1
_CLEAR_LEFTOVER = 0.4
_LONG_LEFTOVER = 0.5
_LONG_LEFTOVER_OF_A_SIGN = 0.7
_STICK_LENGTH = 0.55
_MOSTLY = 0.75
_UPRIGHT = 15
_TOUCHING = 0.2
_NEXT_CELL = 2.2
_CROSSING = 0.25
_SIGN_REACH = 0.7

_CLEAR_STICK = 0.75
_LONGEST_STICK = 2.4
_FEWEST_IN_A_ROW = 6


def weak_spots(spelling: Spelling, unused: list[Stroke], sign_length: float) -> frozenset[int]:
    """The indexes of the doubtful symbols. `unused` is all that was not offered for spelling."""
    symbols = spelling.symbols
    leftovers = [s for s in (*spelling.strays, *unused) if s.strength > _CLEAR_LEFTOVER]
    shortest = min(_LONG_LEFTOVER, _LONG_LEFTOVER_OF_A_SIGN * sign_length)
    return frozenset().union(
        _ill_formed(symbols),
        _odd_looking(symbols),
        _crowded(symbols),
        _mixed_shapes(symbols),
        _littered_gaps(symbols, spelling.strays),
        _crossed(symbols, spelling.strays),
        _dotted(symbols, leftovers),
        _near_leftovers(symbols, leftovers, shortest),
        _continued(symbols, unused),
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


def _ill_formed(symbols: Symbols) -> Iterator[int]:
    for index, symbol in enumerate(symbols):
        if symbol.misfit > _MAX_MISFIT or any(s.strength < _FAINT_STICK for s in symbol.strokes):
            yield index


def _odd_looking(symbols: Symbols) -> Iterator[int]:
    """A 1 at an end may be the side of a frame, so a little oddness is too much there."""
    for index, symbol in enumerate(symbols):
        too_odd = 1 if index in (0, len(symbols) - 1) and symbol.is_plain else FOREIGN
        if symbol.glyph.symbol != "=" and all(s.oddness >= too_odd for s in symbol.strokes):
            yield index


def _crowded(symbols: Symbols) -> Iterator[int]:
    """Neighbours much closer than the others may be one symbol."""
    gaps = [right.left - left.right for left, right in pairwise(symbols)]
    for index, gap in enumerate(gaps):
        if gap < _TIGHT_GAP * min(median(gaps), _USUAL_GAP):
            yield from (index, index + 1)


def _mixed_shapes(symbols: Symbols) -> Iterator[int]:
    """A drawing has one shape for each digit, so of two shapes one may be misread."""
    for index, (glyph, _, _) in enumerate(symbols):
        if any(s.glyph.symbol == glyph.symbol and s.glyph != glyph for s in symbols):
            yield index


def _littered_gaps(symbols: Symbols, strays: tuple[Stroke, ...]) -> Iterator[int]:
    """Several crumbs between two symbols may be what is left of a sign."""
    for index, (left, right) in enumerate(pairwise(symbols)):
        litter = (s for s in strays if left.right < s.left and s.right < right.left)
        if sum(s.length for s in litter if s.reach < _SIGN_REACH) > _LONG_LEFTOVER:
            yield from (index, index + 1)


def _crossed(symbols: Symbols, strays: tuple[Stroke, ...]) -> Iterator[int]:
    """A single stick with a crumb across its middle may be a plus or a times sign."""
    for index, (_, _, (stick, *others)) in enumerate(symbols):
        if not others and any(abs(s.centre - stick.centre) < _CROSSING for s in strays):
            yield index


def _dotted(symbols: Symbols, leftovers: list[Stroke]) -> Iterator[int]:
    """A minus with something above and below it may be a plus, or a division sign with dots."""
    for index, (glyph, _, (bar, *_)) in enumerate(symbols):
        offsets = (stroke.centre - bar.centre for stroke in leftovers)
        near = (o for o in offsets if abs(o.real) < bar.length / 4 and abs(o.imag) < _SIGN_REACH)
        if glyph.symbol == "-" and len({offset.imag > 0 for offset in near}) == 2:
            yield index


def _near_leftovers(symbols: Symbols, leftovers: list[Stroke], shortest: float) -> Iterator[int]:
    """The symbol next to each stroke in the row that could be a stick, yet was not read."""
    for stroke in leftovers:
        in_row = np.abs(stroke.points.imag) < _ROW_REACH
        if stroke.length * in_row.mean() < shortest:
            continue
        x = stroke.points[in_row].real.mean()
        apart = [max(symbol.left - x, x - symbol.right) for symbol in symbols]
        reach = _NEXT_CELL if in_row.mean() > _MOSTLY and _could_be_a_stick(stroke) else _TOUCHING
        if symbols[0].left - reach < x < symbols[-1].right + reach:
            yield int(np.argmin(apart))


def _could_be_a_stick(stroke: Stroke) -> bool:
    too_odd = FOREIGN if abs(stroke.lean) < _UPRIGHT else 1
    return stroke.length > _STICK_LENGTH and stroke.oddness < too_odd


def _continued(symbols: Symbols, unused: list[Stroke]) -> Iterator[int]:
    """With a row of the same sticks just above or below, this may be only part of the equation."""
    sticks = [
        stroke
        for stroke in unused
        if stroke.strength > _CLEAR_STICK
        and not stroke.oddness
        and _STICK_LENGTH < stroke.length < _LONGEST_STICK
    ]
    above = [stick for stick in sticks if stick.bottom < -_ROW_REACH]
    below = [stick for stick in sticks if stick.top > _ROW_REACH]
    for index, row in ((0, above), (len(symbols) - 1, below)):
        if len(row) >= _FEWEST_IN_A_ROW and not all(stick.is_flat for stick in row):
            yield index
