"""Exact arithmetic on equations in normal form, and the limits that an answer must keep."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, pairwise

from matchwork.core.words import Phrase
from matchwork.families.equations.rules import Rules
from matchwork.families.row.notation import is_normal

Value = int | Fraction

_LETTER_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TENS = tuple(unit.translate(str.maketrans("IVX", "XLC")) for unit in _UNITS)
MAX_ROMAN = 399

_NUMERAL = re.compile(r"[0-9IVXLC]+")
_FACTOR = re.compile(r"([*/]?)([^*/]+)")
_NEGATIVE_ZERO = re.compile(r"-(?<![^=]-)0+(?![0-9])")
_DIVIDES_BY_ZERO = re.compile(r"/0+(?![0-9])")


def roman_numeral(number: int) -> str:
    return "C" * (number // 100) + _TENS[number // 10 % 10] + _UNITS[number % 10]


def is_roman(text: str) -> bool:
    return text.lstrip("-")[:1].isalpha()


def numerals(text: str) -> list[str]:
    return _NUMERAL.findall(text)


def numeral_value(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    values = [_LETTER_VALUES[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))


def side_value(side: str) -> Value:
    """Raises ZeroDivisionError if the side divides by zero."""
    plain = side[-1] in "0123456789" and "*" not in side and "/" not in side
    return sum(map(int if plain else _term_value, _terms(side)))


def goes_negative(equation: str) -> bool:
    """Whether a side begins with a minus, or falls below zero after a whole term."""
    return any(side[0] == "-" or _dips(side) for side in equation.split("=") if "-" in side)


def _dips(side: str) -> bool:
    with suppress(ZeroDivisionError):  # a puzzle may divide by zero, and has no value from there on
        return any(total < 0 for total in accumulate(map(_term_value, _terms(side))))
    return False


def _terms(side: str) -> list[str]:
    return side.replace("-", "+-").removeprefix("+").split("+")


def _term_value(term: str) -> Value:
    if term.isdigit():
        return int(term)
    numerator, denominator = -1 if term[0] == "-" else 1, 1
    for sign, numeral in _FACTOR.findall(term.removeprefix("-")):
        if sign == "/":
            denominator *= numeral_value(numeral)
        else:
            numerator *= numeral_value(numeral)
    whole, remainder = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if remainder else whole


def is_true(equation: str) -> bool:
    try:
        return len(set(map(side_value, equation.split("=")))) == 1
    except ZeroDivisionError:
        return False


def numeral_breach(numeral: str, rules: Rules) -> str | None:
    """The limit that a number in an answer breaks, if any."""
    if numeral.isdigit():
        if numeral[0] == "0" and len(numeral) > 1 and not rules.leading_zeros:
            return "leading_zero"
    else:
        value = numeral_value(numeral)
        if value > MAX_ROMAN or roman_numeral(value) != numeral:
            return "numeral"
    if rules.max_number is not None and numeral_value(numeral) > rules.max_number:
        return "max_number"
    return None


def negative_breach(equation: str, rules: Rules) -> str | None:
    """The limit that the minus signs of an answer break, if any."""
    if "-0" in equation and _NEGATIVE_ZERO.search(equation):
        return "negative_zero"
    return "negative" if not rules.negatives and goes_negative(equation) else None


def breaches(equation: str, rules: Rules, divides: bool = False) -> Iterator[Phrase]:
    """The limits that keep an equation from being an answer. `divides`: the puzzle has a /."""
    if equation.count("=") > 1 and not rules.tricks:
        yield Phrase("check.chain")
    if limit := negative_breach(equation, rules):
        yield Phrase(f"check.{limit}")
    not_roman = "*" if divides else "*/"
    for symbol in equation:
        if not rules.allows_sign(symbol) or (symbol in not_roman and is_roman(equation)):
            yield Phrase("check.sign", sign=symbol)
    for numeral in numerals(equation):
        if limit := numeral_breach(numeral, rules):
            yield Phrase(f"check.{limit}", number=numeral, most=rules.max_number)


def breach(equation: str, rules: Rules, divides: bool = False) -> Phrase | None:
    return next(breaches(equation, rules, divides), None)


def is_false_within(text: str, rules: Rules) -> bool:
    """Whether the text is an equation that keeps the limits, and whose sides have unlike values."""
    return bool(
        is_normal(text)
        and not _DIVIDES_BY_ZERO.search(text)
        and not breach(text, rules, "/" in text)
        and not is_true(text)
    )
