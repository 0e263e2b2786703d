"""True equations of the kind that a person would choose."""

from collections.abc import Callable
from typing import NamedTuple

from matchwork.core.chance import SeededRandom
from matchwork.families.equations import truth
from matchwork.families.equations.puzzle import EquationPuzzle

_TIMES_TABLE = 12


class _Numerals(NamedTuple):
    write: Callable[[int], str]
    signs: str
    """Each as often as it is to be picked; likewise the sizes, which bound the operands."""
    sizes: tuple[int, ...]
    largest_size: int
    can_write: Callable[[int], bool]
    negative_share: float


_ARABIC = _Numerals(str, "++++----***/", (9, 9, 9, 9, 20, 20, 50, 99), 999_999, lambda _: True, 0.2)
_ROMAN = _Numerals(
    truth.roman_numeral,
    "++++----",
    (10, 10, 15, 20, 40),
    truth.MAX_ROMAN,
    lambda number: 0 < number <= truth.MAX_ROMAN,
    0,
)


class TrueEquations:
    """For puzzles with the rules and the alphabet of `model`."""

    def __init__(self, model: EquationPuzzle, terms: int, chance: SeededRandom) -> None:
        self._rules, self._terms, self._chance = model.rules, terms, chance
        self._numerals = numerals = _ROMAN if model.roman else _ARABIC
        self._signs = [sign for sign in numerals.signs if sign in model.rules.ops]
        self._sizes = numerals.sizes
        if (most := model.rules.max_number) is not None:
            self._sizes = tuple(min(size, most) for size in (*self._sizes, numerals.largest_size))

    def draw(self, rearranged_share: float) -> str | None:
        """A true equation within the rules' limits, or None after an unlucky throw."""
        chance, rules, write = self._chance, self._rules, self._numerals.write
        # Some answers have another layout than their puzzle: one more term, or the sides swapped.
        rearranged = rules.free_layout and chance.happens(rearranged_share)
        longer = rearranged and chance.happens(0.6)
        numbers, signs = self._operands(self._terms + longer)
        negative = rules.negatives and chance.happens(self._numerals.negative_share)
        lead = "-" if negative and chance.happens(0.5) else ""
        try:
            value = truth.side_value(lead + _joined([str(number) for number in numbers], signs))
        except ZeroDivisionError:
            return None
        if not isinstance(value, int) or (value < 0 and not negative):
            return None
        if not all(map(self._numerals.can_write, (value, *numbers))):
            return None
        sides = [lead + _joined([write(number) for number in numbers], signs), write(value)]
        # Turning the board swaps the sides as well.
        swapped = (rearranged and not longer) != rules.turn
        equation = "=".join(reversed(sides) if swapped else sides)
        return None if truth.breach(equation, rules) else equation

    def _operands(self, count: int) -> tuple[list[int], list[str]]:
        chance, size = self._chance, self._chance.pick(self._sizes)
        signs = [chance.pick(self._signs) for _ in range(count - 1)] if self._signs else []
        numbers = [chance.between(0, size) for _ in range(len(signs) + 1)]
        for at, sign in enumerate(signs):
            if sign in "*/":
                factor = min(size, max(_TIMES_TABLE, size // 8))
                left, right = chance.between(0, factor), chance.between(0, min(size, 9))
                numbers[at : at + 2] = left * right if sign == "/" else left, right
        return numbers, signs


def _joined(numerals: list[str], signs: list[str]) -> str:
    return "".join(numeral + sign for numeral, sign in zip(numerals, [*signs, ""], strict=True))
