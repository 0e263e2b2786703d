"""Exact arithmetic on equations in normal form, and the limits that an answer must keep."""

import re
from fractions import Fraction
from itertools import pairwise

from matchwork.core.words import Phrase
from matchwork.families.equations.rules import Rules

Value = int | Fraction

_LETTER_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TENS = tuple(unit.translate(str.maketrans("IVX", "XLC")) for unit in _UNITS)
MAX_ROMAN = 399

_NUMERAL = re.compile(r"[0-9IVXLC]+")
_FACTOR = re.compile(r"([*/]?)([^*/]+)")
_NEGATIVE_ZERO = re.compile(r"(?:^|=)-0+(?![0-9])")
_LEADING_ZERO = re.compile(r"(?<![0-9])0[0-9]")


def roman_numeral(number: int) -> str:
    return "C" * (number // 100) + _TENS[number // 10 % 10] + _UNITS[number % 10]


def is_roman(text: str) -> bool:
    return text.lstrip("-")[:1].isalpha()


def numerals(text: str) -> list[str]:
    return _NUMERAL.findall(text)


def has_leading_zero(text: str) -> bool:
    return "0" in text and _LEADING_ZERO.search(text) is not None


def has_negative_zero(text: str) -> bool:
    return "-0" in text and _NEGATIVE_ZERO.search(text) is not None


def numeral_value(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    values = [_LETTER_VALUES[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))


def side_value(side: str) -> Value:
    """Raises ZeroDivisionError if the side divides by zero."""
    terms = side.replace("-", "+-").removeprefix("+").split("+")
    plain = not ("*" in side or "/" in side or is_roman(side))
    return sum(map(int if plain else _term_value, terms))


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


def breach(equation: str, rules: Rules) -> Phrase | None:
    """The first limit that keeps a true equation from being an answer, if any."""
    if equation.count("=") > 1 and not rules.tricks:
        return Phrase("check.chain")
    if has_negative_zero(equation):
        return Phrase("check.negative_zero")
    for symbol in equation:
        if not rules.allows_sign(symbol) or (symbol in "*/" and is_roman(equation)):
            return Phrase("check.sign", sign=symbol)
    for numeral in numerals(equation):
        if limit := numeral_breach(numeral, rules):
            return Phrase(f"check.{limit}", number=numeral, most=rules.max_number)
    return None
