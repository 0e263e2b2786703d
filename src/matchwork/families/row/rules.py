"""What may change, and what an answer may contain."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from matchwork.core.errors import OptionError
from matchwork.families.row import glyphs
from matchwork.families.row.glyphs import BLANK, OPERATORS, SHAPES, Cell, Glyph

RULE_SETS = ("digits", "classic", "standard", "tricks")
"""Each allows all that the one before it allows."""

_ROMAN_ALPHABET = glyphs.LETTERS + tuple(sign for sign in glyphs.SIGNS if sign.symbol in "+-=")


class Change(NamedTuple):
    """What becomes of a cell. `old` is "" for a new cell, and `new` for one that vanishes."""

    old: str
    new: str
    before: Cell
    after: Cell
    lifted: int
    placed: int

    @property
    def alters(self) -> bool:
        return self.old != self.new or self.before != self.after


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
    def starting_cells(self) -> dict[str, Cell]:
        """All that a change can start from: a symbol, a gap ("") and perhaps a pair of 1s."""
        return self.cells | dict([BLANK, glyphs.ELEVEN] if self.pairs_ones else [BLANK])

    @cached_property
    def with_leading_zeros(self) -> "Rules":
        return replace(self, leading_zeros=True)

    @cached_property
    def without_tricks(self) -> "Rules":
        return replace(self, name="standard") if self.tricks else self

    def alphabet(self, roman: bool) -> tuple[Glyph, ...]:
        """The glyphs that a board can be read with, the plainest first. Limits are not applied."""
        return _ROMAN_ALPHABET if roman else self._arabic_alphabet

    @cached_property
    def _arabic_alphabet(self) -> tuple[Glyph, ...]:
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

    def changes(self, old: str, roman: bool) -> list[Change]:
        """All that one of the `starting_cells` may end up as in an answer, itself included."""
        if (known := self._changes.get((old, roman))) is not None:
            return known
        before = self.starting_cells[old]
        changes = self._changes[old, roman] = [
            Change(old, new, before, after, *glyphs.cost(before, after))
            for new, after in self.alphabet(roman) + ((BLANK,) if old else ())
            if self.allows_change(old, new) and self.allows_sign(new)
        ]
        return changes

    @cached_property
    def _changes(self) -> dict[tuple[str, bool], list[Change]]:
        return {}

    def allows_sign(self, symbol: str) -> bool:
        return not symbol or symbol in self.ops or symbol not in OPERATORS


def require_choice(option: str, value: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise OptionError("input.choice", option=option, value=value, choices=" ".join(known))


def require_whole(option: str, value: object, least: int, most: int | None = None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        code = "input.at_least" if most is None else "input.range"
        raise OptionError(code, option=option, value=repr(value), least=least, most=most)
