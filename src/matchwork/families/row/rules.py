"""What may change in a row of symbols."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Self

from matchwork.core.errors import OptionError
from matchwork.core.options import FamilyRules, option
from matchwork.core.words import Phrase
from matchwork.families.row import glyphs
from matchwork.families.row.glyphs import BLANK, SHAPES, Cell, Glyph

RULE_SETS = ("digits", "classic", "standard", "tricks")
"""Each allows all that the one before it allows."""


@dataclass(frozen=True)
class RowRules(FamilyRules):
    section = "row"

    name: str = option("choice", "standard", RULE_SETS, name="rules")
    shapes: tuple[str, ...] = option("several", (), SHAPES, in_links="shape")
    leading_zeros: bool = option("switch", False)
    _: KW_ONLY
    negatives: bool = option("switch", True)
    turn: bool = option("switch", False)

    @property
    def advice_on_no_sticks(self) -> Phrase | None:
        return Phrase("input.zero_needs_turn")

    @property
    def fewest_sticks(self) -> int:
        return 0 if self.turn else 1

    def includes(self, rule_set: str) -> bool:
        return RULE_SETS.index(self.name) >= RULE_SETS.index(rule_set)

    @cached_property
    def free_layout(self) -> bool:
        """Whether symbols may appear and vanish."""
        return self.includes("standard")

    @property
    def tricks(self) -> bool:
        return self.name == "tricks"

    @property
    def pairs_ones(self) -> bool:
        """Whether two neighbouring 1s of the puzzle may count as one cell."""
        return self.tricks and self.cells["1"] == glyphs.USUAL["1"]

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """How each symbol of a puzzle is laid."""
        return glyphs.USUAL | {SHAPES[name].symbol: SHAPES[name].slots for name in self.shapes}

    @cached_property
    def digits(self) -> tuple[Glyph, ...]:
        """0 to 9, in the chosen shapes."""
        return tuple(Glyph(symbol, self.cells[symbol]) for symbol, _ in glyphs.DIGITS)

    @cached_property
    def starting_cells(self) -> dict[str, Cell]:
        """All that a change can start from: a symbol or its stand-in, a gap (""), a pair of 1s."""
        turned = {new: glyphs.turned(self.cells[old]) for old, new in self._when_turned.items()}
        return self.cells | turned | dict([BLANK, glyphs.ELEVEN] if self.pairs_ones else [BLANK])

    @staticmethod
    def can_turn(text: str) -> bool:
        return not any(letter in text for letter in "VLC")

    def require_turnable(self, text: str) -> None:
        if self.turn and not self.can_turn(text):
            letter = next(one for one in text if not self.can_turn(one))
            raise OptionError("input.cannot_turn", letter=letter)

    def starting_symbols(self, text: str) -> str:
        """The text as it lies before any stick is touched, in keys of `starting_cells`."""
        return text[::-1].translate(str.maketrans(self._when_turned)) if self.turn else text

    @cached_property
    def _when_turned(self) -> dict[str, str]:
        digit_of = {slots: digit for digit, slots in self.digits}
        return {
            digit: digit_of.get(glyphs.turned(self.cells[digit]), stand_in)
            for digit, stand_in in glyphs.UPSIDE_DOWN.items()
            if self.turn
        }

    @cached_property
    def with_leading_zeros(self) -> Self:
        return replace(self, leading_zeros=True)

    @cached_property
    def without_tricks(self) -> Self:
        return replace(self, name="standard") if self.tricks else self

    def allows_change(self, old: str, new: str) -> bool:
        """Whether one symbol may become another; "" stands for no symbol."""
        if self.free_layout or old == new:
            return True
        if not old or not new:
            return False
        if glyphs.is_sign(old) or glyphs.is_sign(new):
            return self.includes("classic") and {old, new} == {"+", "-"}
        return True

    def allows_sign(self, symbol: str) -> bool:
        """Whether an answer may hold this symbol of its alphabet."""
        return True
