"""The one table of sticks. Every change between symbols follows from it.

 aaa      a b c d e f g   the seven segments; g is also the minus sign
f   b     v               the upright through the middle (of +)
 ggg      h               the second bar of =
e   c     r, l            the rising (/) and the falling (\\) diagonal
 ddd      k               the slanted stick of a three-stick 4
          w               the right arm of a Roman V
"""

from typing import NamedTuple

Slot = str
Cell = frozenset[Slot]
"""The slots of one cell that hold a stick."""

SEGMENTS = "abcdefg"
SLOTS = SEGMENTS + "vhrlkw"
EMPTY: Cell = frozenset()


class Glyph(NamedTuple):
    """Sticks that read as a symbol."""

    symbol: str
    slots: Cell


def _glyphs(table: str) -> tuple[Glyph, ...]:
    entries = (entry.split(":") for entry in table.split())
    return tuple(Glyph(symbol, frozenset(slots)) for symbol, slots in entries)


DIGITS = _glyphs("0:abcdef 1:bc 2:abdeg 3:abcdg 4:bcfg 5:acdfg 6:acdefg 7:abc 8:abcdefg 9:abcdfg")
SIGNS = _glyphs("+:gv -:g *:rl /:r =:gh")
LETTERS = _glyphs("I:v V:lw X:rl L:vd C:vda")
SHAPES = {
    "hooked-7": Glyph("7", frozenset("abcf")),
    "open-6": Glyph("6", frozenset("cdefg")),
    "open-9": Glyph("9", frozenset("abcfg")),
    "short-1": Glyph("1", frozenset("v")),
}
_, ELEVEN, _ = TRICKS = _glyphs("1:ef 11:bcef 4:gvk")
LEFT_OF_PAIR = {"b": "f", "c": "e"}
"""Where the sticks of the first 1 are, when two 1s count as one cell."""
BLANK = Glyph("", EMPTY)
"""What is left of a symbol that vanishes, and what a new one starts from."""

USUAL: dict[str, Cell] = {glyph.symbol: glyph.slots for glyph in DIGITS + SIGNS + LETTERS}
OPERATORS = "+-*/"
UPSIDE_DOWN = dict(zip("34679", "③④⑥⑦⑨", strict=True))
"""Stand-ins for the digits that may be no digit once the board is turned."""
_OPPOSITE = dict(zip("abcdef", "defabc", strict=True))
_SIGN_SYMBOLS = frozenset(sign.symbol for sign in SIGNS)


def is_sign(symbol: str) -> bool:
    return symbol in _SIGN_SYMBOLS


def in_order(slots: Cell) -> list[Slot]:
    """The slots in a fixed order, as sets have none."""
    return [slot for slot in SLOTS if slot in slots]


def turned(cell: Cell) -> Cell:
    """Turned half round. A 1 keeps its slots, as nobody could tell on which side it lies."""
    return cell if cell == USUAL["1"] else frozenset(_OPPOSITE.get(slot, slot) for slot in cell)


def cost(old: Cell, new: Cell) -> tuple[int, int]:
    """How many sticks are lifted, and how many placed, to turn one cell into another."""
    return len(old - new), len(new - old)
