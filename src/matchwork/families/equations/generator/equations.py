"""True equations of the kind that a person would choose."""

from matchwork.core.chance import SeededRandom
from matchwork.families.equations import truth
from matchwork.families.equations.rules import Rules

_SIGN_MIX = "++++----***/"
_SIZES = (9, 9, 9, 9, 20, 20, 50, 99)
_ROMAN_SIZES = (10, 10, 15, 20, 40)
_LARGEST_SIZE = 999_999
_TIMES_TABLE = 12
_NEGATIVE_SHARE = 0.2
_REARRANGED_SHARE = 0.15


class Equations:
    def __init__(self, rules: Rules, roman: bool, terms: int, chance: SeededRandom) -> None:
        self._rules, self._roman, self._terms, self._chance = rules, roman, terms, chance
        self._signs = [s for s in _SIGN_MIX if s in rules.ops and not (roman and s in "*/")]
        sizes: tuple[int, ...] = _ROMAN_SIZES if roman else _SIZES
        if (most := rules.max_number) is not None:
            sizes = (*sizes, min(most, truth.MAX_ROMAN if roman else _LARGEST_SIZE))
            sizes = tuple(min(size, most) for size in sizes)
        self._sizes = sizes

    def draw(self) -> str | None:
        """A true equation within the rules' limits, or None after an unlucky throw."""
        chance = self._chance
        # Some answers have another layout than their puzzle: one more term, or the sides swapped.
        rearranged = self._rules.free_layout and chance.happens(_REARRANGED_SHARE)
        longer = rearranged and chance.happens(0.6)
        numbers, signs = self._operands(self._terms + longer)
        negative = not self._roman and chance.happens(_NEGATIVE_SHARE)
        lead = "-" if negative and chance.happens(0.5) else ""
        try:
            value = truth.side_value(lead + _joined([str(number) for number in numbers], signs))
        except ZeroDivisionError:
            return None
        if not isinstance(value, int) or (value < 0 and not negative):
            return None
        if self._roman and not all(0 < number <= truth.MAX_ROMAN for number in (value, *numbers)):
            return None
        write = truth.roman_numeral if self._roman else str
        sides = [lead + _joined([write(number) for number in numbers], signs), write(value)]
        equation = "=".join(reversed(sides) if rearranged and not longer else sides)
        return None if truth.breach(equation, self._rules) else equation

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
