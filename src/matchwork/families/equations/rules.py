"""What the answer to an equation may contain."""

from dataclasses import dataclass
from functools import cached_property

from matchwork.core.options import Wishes, option, require_whole
from matchwork.families.row import notation
from matchwork.families.row.alphabet import Alphabet, RomanAlphabet
from matchwork.families.row.glyphs import DIGITS, LETTERS, OPERATORS, SHAPES, SIGNS, TRICKS
from matchwork.families.row.rules import RowRules

_MOST_TERMS = 8


@dataclass(frozen=True)
class EquationWishes(Wishes):
    section = "equations"

    terms: int | None = option("whole", None)
    roman: bool = option("switch", False)
    from_equation: str | None = option("text", None, in_links="from")

    def __post_init__(self) -> None:
        if self.terms is not None:
            require_whole("terms", self.terms, 1, _MOST_TERMS)

    @property
    def is_finite(self) -> bool:
        return self.from_equation is not None


@dataclass(frozen=True)
class Rules(RowRules):
    section = "equations"
    wishes = EquationWishes

    ops: str = option("signs", OPERATORS, OPERATORS)
    max_number: int | None = option("whole", None)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ops", notation.parse_signs("".join(self.ops)))
        super().__post_init__()

    def allows_sign(self, symbol: str) -> bool:
        return not symbol or symbol in self.ops or symbol not in OPERATORS

    def alphabet(self, roman: bool, divides: bool = False) -> Alphabet:
        """A Roman puzzle has the sign / only if it `divides` already."""
        return (self._roman_with_slash if divides else self._roman) if roman else self.arabic

    @cached_property
    def arabic(self) -> Alphabet:
        unusual = (*DIGITS, *SHAPES.values(), *TRICKS) if self.tricks else ()
        return Alphabet(self, self.digits + SIGNS + unusual)

    @cached_property
    def _roman(self) -> Alphabet:
        return RomanAlphabet(self, (*LETTERS, *(s for s in SIGNS if s.symbol in "+-=")))

    @cached_property
    def _roman_with_slash(self) -> Alphabet:
        return RomanAlphabet(self, (*LETTERS, *(s for s in SIGNS if s.symbol in "+-/=")))
