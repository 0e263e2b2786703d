"""What may change, and what an answer may contain."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from matchwork import glyphs
from matchwork.errors import OptionError
from matchwork.glyphs import BLANK, OPERATORS, SHAPES, Cell, Glyph

RULE_SETS = ("digits", "classic", "standard", "tricks")
"""Each allows all that the one before it allows."""


@dataclass(frozen=True)
class Rules:
    name: str = "standard"
    shapes: tuple[str, ...] = ()
    leading_zeros: bool = False
    ops: str = OPERATORS
    max_number: int | None = None

    def __post_init__(self) -> None:
        require_choice("rules", self.name, RULE_SETS)
        for shape in self.shapes:
            require_choice("shape", shape, SHAPES)
        for sign in self.ops:
            require_choice("ops", sign, OPERATORS)
        if self.max_number is not None:
            require_whole("max-number", self.max_number, 0)
        # One spelling each, so that equal rules compare equal.
        object.__setattr__(self, "shapes", tuple(sorted(set(self.shapes))))
        object.__setattr__(self, "ops", "".join(sign for sign in OPERATORS if sign in self.ops))
        object.__setattr__(self, "leading_zeros", bool(self.leading_zeros))

    def includes(self, rule_set: str) -> bool:
        return RULE_SETS.index(self.name) >= RULE_SETS.index(rule_set)

    @property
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
    def with_leading_zeros(self) -> "Rules":
        return replace(self, leading_zeros=True)

    def alphabet(self, roman: bool) -> tuple[Glyph, ...]:
        """The glyphs that a board can be read with, the plainest first. Limits are not applied."""
        if roman:
            return glyphs.LETTERS + tuple(sign for sign in glyphs.SIGNS if sign.symbol in "+-=")
        chosen = tuple(Glyph(symbol, self.cells[symbol]) for symbol, _ in glyphs.DIGITS)
        extra = (*glyphs.DIGITS, *SHAPES.values(), *glyphs.TRICKS) if self.tricks else ()
        return tuple(dict.fromkeys(chosen + glyphs.SIGNS + extra))

    def allows_change(self, old: str, new: str) -> bool:
        """Whether one symbol may become another; "" stands for no symbol."""
        if self.free_layout or old == new:
            return True
        if not old or not new:
            return False
        if glyphs.is_sign(old) or glyphs.is_sign(new):
            return self.includes("classic") and {old, new} == {"+", "-"}
        return True

    def successors(self, symbol: str, roman: bool) -> list[Glyph]:
        """The glyphs that a symbol of the puzzle ("" for a gap) may end up as."""
        candidates = self.alphabet(roman) + ((BLANK,) if symbol else ())
        return [glyph for glyph in candidates if self.allows_change(symbol, glyph.symbol)]

    def allows_sign(self, symbol: str) -> bool:
        return symbol in self.ops or symbol not in OPERATORS


def require_choice(option: str, value: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise OptionError("input.choice", option=option, value=value, choices=" ".join(known))


def require_whole(option: str, value: object, least: int, most: int | None = None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        code = "input.at_least" if most is None else "input.range"
        raise OptionError(code, option=option, value=value, least=least, most=most)
