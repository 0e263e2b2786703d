"""Groups the strokes of a straightened row into cells, and reads those by the glyph table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from matchwork.core.errors import NotationError
from matchwork.families.equations.rules import Rules
from matchwork.families.row import glyphs, notation
from matchwork.families.row.glyphs import Cell, Glyph
from matchwork.vision.cells import MAX_BARS, MAX_POSTS, Usual, fits
from matchwork.vision.joining import joined
from matchwork.vision.strokes import Stroke

_CRUMB = 0.36
_CRUMB_OF_A_SIGN = 0.6
_MAX_CELL_WIDTH = 2.2
_MAX_MISFIT = 5
_MOSTLY = 0.8

# Costs are in the unit of a misfit.
_SYMBOL_COST = 0.15
_WRONG_STICK_COST = 2.5
_STRAY_COST = 2.6
"""For each stick's length of stroke that is left out, up to two."""
_ODD_COST = 0.75
_MIXED_SHAPE_COST = 1.5
_GAP = Usual(0.1, math.inf, 0.05)

_MAX_GAP = 3.6
_MAX_TRIM = 3
"""How many symbols at either end of a row may be icons rather than part of the equation."""
_MARGIN = 0.3


class Symbol(NamedTuple):
    glyph: Glyph
    misfit: float
    strokes: tuple[Stroke, ...]

    @property
    def is_plain(self) -> bool:
        """Whether the side or the corner of a frame could pass for it."""
        return len(self.strokes) <= 2 and self.glyph.symbol in "17-IL"

    @property
    def left(self) -> float:
        return min(stroke.left for stroke in self.strokes)

    @property
    def right(self) -> float:
        return max(stroke.right for stroke in self.strokes)


@dataclass(frozen=True)
class Spelling:
    """Symbols from left to right, and the strokes that belong to none."""

    symbols: tuple[Symbol, ...] = ()
    strays: tuple[Stroke, ...] = ()
    cost: float = 0

    @property
    def text(self) -> str:
        return "".join(symbol.glyph.symbol for symbol in self.symbols)

    @property
    def length(self) -> float:
        """Of all the sticks that it explains."""
        return sum(stroke.length for symbol in self.symbols for stroke in symbol.strokes)

    @property
    def is_all_eights(self) -> bool:
        """Whether it is what digits look like when their empty slots are taken for sticks."""
        digits = [symbol for symbol in self.text if symbol.isdigit() and symbol != "1"]
        return digits.count("8") >= max(2, _MOSTLY * len(digits))

    def extended(self, symbols: Sequence[Symbol], strays: Sequence[Stroke]) -> "Spelling":
        neighbours = pairwise((*self.symbols[-1:], *symbols))
        cost = sum(symbol.misfit + _SYMBOL_COST for symbol in symbols)
        cost += sum(min(_MAX_MISFIT, _GAP(right.left - left.right)) for left, right in neighbours)
        cost += sum(_STRAY_COST * min(stroke.length, 2) for stroke in strays)
        return Spelling((*self.symbols, *symbols), (*self.strays, *strays), self.cost + cost)


def spell(pieces: list[Stroke], sign_length: float, roman: bool) -> Spelling:
    """The symbols that explain the pieces at the least cost."""
    whole, crumb = joined(pieces, sign_length), min(_CRUMB, _CRUMB_OF_A_SIGN * sign_length)
    strokes = tuple(stroke for stroke in whole if stroke.length > crumb)
    # best[n] explains the first n strokes.
    best = [Spelling(strays=tuple(stroke for stroke in whole if stroke.length <= crumb))]
    for end, stroke in enumerate(strokes, 1):
        options = [best[-1].extended([], [stroke])] + [
            best[end - len(group)].extended([symbol], strays)
            for group in _last_groups(strokes[:end])
            for symbol, strays in _symbols(group, roman)
        ]
        best.append(min(options, key=lambda option: option.cost))
    return best[-1]


def _last_groups(strokes: tuple[Stroke, ...]) -> Iterator[tuple[Stroke, ...]]:
    """The last stroke, the last two, and so on, while they could be one cell and a stray."""
    bars = 0
    for count, first in enumerate(reversed(strokes), 1):
        bars += first.is_flat
        is_too_wide = strokes[-1].centre.real - first.centre.real > _MAX_CELL_WIDTH
        if is_too_wide or bars > MAX_BARS + 1 or count - bars > MAX_POSTS + 1:
            return
        yield strokes[-count:]


def _symbols(group: tuple[Stroke, ...], roman: bool) -> Iterator[tuple[Symbol, list[Stroke]]]:
    """The symbols that a group can be, with at most one stray stroke in its midst."""
    thinned = ((group[:at] + group[at + 1 :], [group[at]]) for at in range(1, len(group) - 1))
    for own, strays in ((group, []), *thinned):
        for slots, misfit in fits(own, roman):
            glyph = _nearest_glyph(slots, roman)
            misfit += _WRONG_STICK_COST * len(slots ^ glyph.slots)
            if misfit < _MAX_MISFIT:
                yield Symbol(glyph, misfit, own), strays


@cache
def _nearest_glyph(slots: Cell, roman: bool) -> Glyph:
    """Of two that are as near, the fuller: a stick is missed more often than imagined."""
    alphabet = Rules().alphabet(roman).glyphs + (() if roman else tuple(glyphs.SHAPES.values()))
    return min(alphabet, key=lambda glyph: (len(slots ^ glyph.slots), -len(glyph.slots)))


def equation_in(spelling: Spelling) -> Spelling | None:
    """The best run of symbols around the equals sign at x = 0 that is an equation."""
    symbols = spelling.symbols
    sign = next((at for at, s in enumerate(symbols) if s.left < 0 < s.right), None)
    if sign is None or symbols[sign].glyph.symbol != "=":
        return None
    breaks = [at for at, (a, b) in enumerate(pairwise(symbols), 1) if b.left - a.right > _MAX_GAP]
    first = max((at for at in breaks if at <= sign), default=0)
    last = min((at for at in breaks if at > sign), default=len(symbols))
    runs = (
        _cut_out(spelling, start, end)
        for start in range(first, sign)[: _MAX_TRIM + 1]
        for end in range(last, sign + 1, -1)[: _MAX_TRIM + 1]
    )
    equations = (run for run in runs if _is_normal(run.text))
    return max(equations, key=lambda run: run.length - run.cost, default=None)


def _cut_out(spelling: Spelling, start: int, end: int) -> Spelling:
    """Some of the symbols. What lies well beyond them costs nothing: pictures have other things."""
    kept, others = spelling.symbols[start:end], spelling.symbols[:start] + spelling.symbols[end:]
    strays = (*spelling.strays, *(stroke for symbol in others for stroke in symbol.strokes))
    left, right = kept[0].left - _MARGIN, kept[-1].right + _MARGIN
    among = [s for s in strays if s.right > left and s.left < right and s.length > _CRUMB]
    run = Spelling().extended(kept, among)
    plain = (stroke for symbol in kept if symbol.is_plain for stroke in symbol.strokes)
    oddness = sum(stroke.oddness * stroke.length for stroke in plain)
    mixed_shapes = len({symbol.glyph for symbol in kept}) - len(set(run.text))
    return Spelling(kept, strays, run.cost + _ODD_COST * oddness + _MIXED_SHAPE_COST * mixed_shapes)


def _is_normal(text: str) -> bool:
    try:
        return notation.parse(text) == text
    except NotationError:
        return False
