"""From a row of marks to text, by the glyph table. Whether an equation is true plays no part.

A cost is the negative logarithm of a chance, so the costs of independent choices add up.
"""

import math
import re
from collections.abc import Iterable, Sequence
from heapq import nsmallest
from statistics import fmean
from typing import NamedTuple

from matchwork.families.row import glyphs
from matchwork.families.row.glyphs import Glyph
from matchwork.families.row.notation import is_normal
from matchwork.vision.marks import UPRIGHTS, SymbolMark
from matchwork.vision.rows import LIKELY

DOTTED_DIVISION = Glyph("/", frozenset("gr"))
"""How the network tells of a ÷, whose dots have no slots."""
_ARABIC = (*glyphs.DIGITS, *glyphs.SHAPES.values(), *glyphs.SIGNS, DOTTED_DIVISION)
_TALL_I = Glyph("I", glyphs.USUAL["1"])
_ROMAN = (
    *glyphs.LETTERS,
    _TALL_I,
    *(sign for sign in glyphs.SIGNS if sign.symbol in "+-="),
)
_SHAPE_NAMES = {glyph: name for name, glyph in glyphs.SHAPES.items()}

_DOUBT = -math.log(0.87)
"""A choice is in doubt if its mark and its least certain slot together cost more. The other slots
are left out, as their slight errors go together and would put every 8 in doubt."""
_NO_GLYPH = 3.0
"""The most that a cell is charged for being like no glyph."""
_MOST_MENDING = 3.0
"""How much dearer than the likeliest text a well-formed one may be."""
_BEAM = 40

is_number = re.compile("[0-9]+").fullmatch


class GlyphGuess(NamedTuple):
    cost: float
    glyph: Glyph
    """Blank when the mark is taken for no symbol."""
    in_doubt: bool


class Spelling(NamedTuple):
    cost: float
    choices: tuple[GlyphGuess, ...]
    """One for each mark."""

    def against(self, rival: str) -> "Spelling":
        """With doubt cast on each symbol in which an equally likely text differs."""
        symbols, choices = iter(rival), []
        for choice in self.choices:
            differs = choice.glyph.symbol and choice.glyph.symbol != next(symbols, "")
            choices.append(choice._replace(in_doubt=True) if differs else choice)
        return self._replace(choices=tuple(choices))

    @property
    def text(self) -> str:
        return "".join(choice.glyph.symbol for choice in self.choices)

    @property
    def shapes(self) -> tuple[str, ...]:
        names = (_SHAPE_NAMES.get(choice.glyph) for choice in self.choices)
        return tuple(sorted({name for name in names if name}))

    @property
    def doubts(self) -> tuple[int, ...]:
        """A mark that was left out, though it may be a symbol, casts doubt on its neighbour."""
        doubts, index = set(), -1
        for choice in self.choices:
            index += len(choice.glyph.symbol)
            if choice.in_doubt:
                doubts.add(max(index, 0))
        return tuple(sorted(doubts))


def likeliest(marks: Sequence[SymbolMark]) -> Spelling:
    """Well-formed or not."""
    return min(_spellings(marks, 1), key=_rank)


def well_formed(marks: Sequence[SymbolMark]) -> Spelling | None:
    """The likeliest equation or number, unless the marks clearly spell something else."""
    spellings = sorted(_spellings(marks, _BEAM), key=_rank)
    near = (one for one in spellings if one.cost < spellings[0].cost + _MOST_MENDING)
    return next((one for one in near if is_normal(one.text) or is_number(one.text)), None)


def _rank(spelling: Spelling) -> float:
    """Of equally likely readings of bare uprights, tall ones are digits and short ones Roman."""
    unusual = (_TALL_I, glyphs.SHAPES["short-1"])
    return spelling.cost + 0.01 * sum(choice.glyph in unusual for choice in spelling.choices)


def _spellings(marks: Sequence[SymbolMark], most: int) -> Iterable[Spelling]:
    marks = _with_like_uprights(marks)
    for alphabet in (_ARABIC, _ROMAN):
        beam = [Spelling(0, ())]
        for mark in marks:
            choices = _choices(mark, alphabet)
            longer = (
                Spelling(so_far.cost + choice.cost, (*so_far.choices, choice))
                for so_far in beam
                for choice in choices
            )
            beam = nsmallest(most, longer, key=lambda spelling: spelling.cost)
        yield from beam


def _with_like_uprights(marks: Sequence[SymbolMark]) -> list[SymbolMark]:
    """A picture's ones are all tall or all short, so they settle that together."""
    uprights = [mark for mark in marks if mark.is_upright and mark.score > LIKELY]

    def odds(mark: SymbolMark) -> Iterable[float]:
        for at, slot in enumerate(glyphs.SLOTS):
            yield fmean(one.odds[at] for one in uprights) if slot in UPRIGHTS else mark.odds[at]

    return [mark._replace(odds=tuple(odds(mark))) if mark in uprights else mark for mark in marks]


def _choices(mark: SymbolMark, alphabet: Sequence[Glyph]) -> list[GlyphGuess]:
    score = min(mark.score, 0.999)
    present, absent = -math.log(score), -math.log(1 - score)
    by_slot = {glyph: _misfits(mark, glyph) for glyph in alphabet}
    misfits = {glyph: sum(costs) for glyph, costs in by_slot.items()}
    if alphabet is _ROMAN:  # an I is an I, however tall
        chance = sum(math.exp(-cost) for glyph, cost in misfits.items() if glyph.symbol == "I")
        either = min((glyph for glyph in misfits if glyph.symbol == "I"), key=misfits.__getitem__)
        misfits[either] = -math.log(chance)
    excess = max(0, min(misfits.values()) - _NO_GLYPH)
    choices = [
        GlyphGuess(
            present + cost - excess, glyph, present + min(cost, max(by_slot[glyph])) > _DOUBT
        )
        for glyph, cost in misfits.items()
    ]
    choices.append(GlyphGuess(absent, glyphs.BLANK, absent > _DOUBT))
    return nsmallest(3, choices, key=lambda choice: choice.cost)


def _misfits(mark: SymbolMark, glyph: Glyph) -> list[float]:
    """The cost of each slot being as the glyph has it."""
    against = (
        -odds if s in glyph.slots else odds for s, odds in zip(glyphs.SLOTS, mark.odds, strict=True)
    )
    return [math.log1p(math.exp(min(odds, 30))) for odds in against]
