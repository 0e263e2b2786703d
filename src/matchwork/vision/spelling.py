"""Groups the strokes of a straightened row into cells, and reads those by the glyph table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from matchwork import glyphs, notation
from matchwork.errors import NotationError
from matchwork.glyphs import Cell, Glyph
from matchwork.rules import Rules
from matchwork.vision.cells import beyond, fits, is_flat
from matchwork.vision.strokes import Stroke

_SHORTEST = 0.36
_MAX_GROUP = 6
_MAX_CELL_WIDTH = 3.2
_MAX_MISFIT = 5
_WRONG_STICK = 2.5
"""The misfit of a cell that has a stick more or less than its glyph."""
_STRAY_COST = 2.6
"""What it costs to leave out a stroke as long as a stick."""
_SYMBOL_COST = 0.15
_MIN_GAP = 0.1
_MAX_GAP = 3.6
_MAX_TRIM = 3
_MARGIN = 0.3
_ODD_COST = 0.75
_MIXED_SHAPE_COST = 1.5
_IN_LINE = 0.16
_MAX_BREAK = 0.5
_MAX_KINK = 20


class Symbol(NamedTuple):
    glyph: Glyph
    misfit: float
    strokes: tuple[Stroke, ...]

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
    def worth(self) -> float:
        """The length of the sticks that it explains, less the cost of all that does not fit."""
        return sum(s.length for symbol in self.symbols for s in symbol.strokes) - self.cost

    def extended(self, symbols: Sequence[Symbol], strays: Sequence[Stroke]) -> "Spelling":
        cost = sum(symbol.misfit + _SYMBOL_COST for symbol in symbols)
        cost += sum(_crowding(*pair) for pair in pairwise((*self.symbols[-1:], *symbols)))
        cost += sum(_STRAY_COST * min(stroke.length, 2) for stroke in strays)
        return Spelling((*self.symbols, *symbols), (*self.strays, *strays), self.cost + cost)


def _crowding(left: Symbol, right: Symbol) -> float:
    """The cost of two symbols that touch or overlap, as the parts of one would."""
    return min(_MAX_MISFIT, beyond(right.left - left.right, _MIN_GAP, math.inf, _MIN_GAP))


def joined(strokes: list[Stroke], bar: float) -> list[Stroke]:
    """Whole bars and posts from their pieces, left to right, without the crumbs."""
    whole: list[Stroke] = []
    for piece in sorted(strokes, key=lambda stroke: -stroke.length):
        for index, stroke in enumerate(whole):
            if both := _join(stroke, piece, 1.2 * max(bar, 1)):
                whole[index] = both
                break
        else:
            whole.append(piece)
    if len(whole) < len(strokes):
        return joined(whole, bar)
    return sorted(
        (s for s in whole if s.length > min(_SHORTEST, 0.6 * bar)), key=lambda s: s.centre.real
    )


def _join(long: Stroke, short: Stroke, longest_bar: float) -> Stroke | None:
    if abs(long.centre - short.centre) > (long.length + short.length) / 2 + _MAX_BREAK:
        return None
    if abs((long.angle - short.angle + 90) % 180 - 90) > _MAX_KINK:
        return None
    ends = (long.start, long.end, short.start, short.end)
    start, end = max(combinations(ends, 2), key=lambda pair: abs(pair[0] - pair[1]))
    strength = (long.strength * long.length + short.strength * short.length) / (
        long.length + short.length
    )
    both = Stroke(start, end, strength, min(long.oddness, short.oddness))
    aside = [((point - start) / (end - start)).imag * both.length for point in ends]
    overlap = long.length + short.length - both.length
    if max(map(abs, aside)) > _IN_LINE or overlap < -_MAX_BREAK:
        return None
    step = min(abs(((end - long.start) / long.way).imag) for end in ends[2:])
    side_by_side = step > _IN_LINE or (overlap > short.length / 2 and step > 0.7 * _IN_LINE)
    too_long = is_flat(both) and overlap < 0 and both.length > longest_bar
    return None if side_by_side or too_long else both


def spell(strokes: list[Stroke], roman: bool) -> Spelling:
    """The symbols that explain the strokes best."""
    best = [Spelling()]  # for each count of strokes from the left
    for end in range(1, len(strokes) + 1):
        options = [best[-1].extended([], [strokes[end - 1]])]
        for start in range(max(0, end - _MAX_GROUP), end):
            for symbol, strays in _symbols(tuple(strokes[start:end]), roman):
                options.append(best[start].extended([symbol], strays))
        best.append(min(options, key=lambda option: option.cost))
    return best[-1]


def _symbols(group: tuple[Stroke, ...], roman: bool) -> Iterator[tuple[Symbol, list[Stroke]]]:
    """The symbols that a group can be, with at most one stray stroke in its midst."""
    if group[-1].centre.real - group[0].centre.real > _MAX_CELL_WIDTH:
        return
    for strays in ([], *([stroke] for stroke in group[1:-1])):
        own = tuple(stroke for stroke in group if not strays or stroke is not strays[0])
        for slots, misfit in fits(own, roman):
            glyph, wrong_sticks = _nearest_glyph(slots, roman)
            misfit += _WRONG_STICK * wrong_sticks
            if misfit < _MAX_MISFIT:
                yield Symbol(glyph, misfit, own), strays


@cache
def _nearest_glyph(slots: Cell, roman: bool) -> tuple[Glyph, int]:
    """The glyph that is closest, and by how many sticks. A missed stick is likelier than a false."""
    alphabet = Rules().alphabet(roman) + (() if roman else tuple(glyphs.SHAPES.values()))
    glyph = min(alphabet, key=lambda glyph: (len(slots ^ glyph.slots), -len(glyph.slots)))
    return glyph, len(slots ^ glyph.slots)


def equation_in(spelling: Spelling) -> Spelling | None:
    """The run of symbols around the equals sign at x = 0, if it is an equation."""
    symbols = spelling.symbols
    anchors = [at for at, s in enumerate(symbols) if s.glyph.symbol == "=" and s.left < 0 < s.right]
    if not anchors:
        return None
    first = last = anchors[0]
    while first > 0 and symbols[first].left - symbols[first - 1].right < _MAX_GAP:
        first -= 1
    while last + 1 < len(symbols) and symbols[last + 1].left - symbols[last].right < _MAX_GAP:
        last += 1
    runs = (
        _cut_out(spelling, start, end)
        for start in range(first, min(first + _MAX_TRIM + 1, anchors[0]))
        for end in range(max(last - _MAX_TRIM, anchors[0] + 1) + 1, last + 2)
    )
    return max((run for run in runs if _is_normal(run.text)), key=lambda r: r.worth, default=None)


def _cut_out(spelling: Spelling, start: int, end: int) -> Spelling:
    """Some of the symbols. What lies well beyond them is the picture's business, and is free."""
    kept, others = spelling.symbols[start:end], spelling.symbols[:start] + spelling.symbols[end:]
    strays = (*spelling.strays, *(stroke for symbol in others for stroke in symbol.strokes))
    left, right = kept[0].left - _MARGIN, kept[-1].right + _MARGIN
    run = Spelling().extended(kept, [s for s in strays if s.right > left and s.left < right])
    suspicion = sum(
        _ODD_COST * stroke.oddness * stroke.length
        for symbol in kept
        for stroke in symbol.strokes
        if len(symbol.strokes) == 1
    )
    mixed = len({symbol.glyph for symbol in kept}) - len(set(run.text))
    return Spelling(kept, strays, run.cost + suspicion + _MIXED_SHAPE_COST * mixed)


def _is_normal(text: str) -> bool:
    try:
        return notation.parse(text) == text
    except NotationError:
        return False
