"""From rows to the equations and numbers in them: a row may hold two, and one may take two rows."""

from collections.abc import Iterator, Sequence
from functools import cmp_to_key
from itertools import pairwise
from typing import NamedTuple

from matchwork.families.row.glyphs import is_sign
from matchwork.vision.rows import Row
from matchwork.vision.spelling import Spelling, is_number, likeliest, well_formed

_WIDEST_IN_NUMBER = 1.75
"""Between the centres of two digits, in digit heights."""
_WIDEST_BETWEEN_EQUALS = 1.25
"""Two equations side by side are commoner than a chain such as 9=9=9."""
_LEAST_SCORE = 0.7
_COST, _SLIGHT_COST = 0.9, 0.2
"""The most that a symbol may cost on average. Print and icons pass more easily for a number, a
very short equation or Roman letters, so those have to be clearer."""


class Passage(NamedTuple):
    """An equation or a number."""

    rows: tuple[Row, ...]
    spelling: Spelling

    @property
    def is_equation(self) -> bool:
        return not is_number(self.spelling.text)

    @property
    def height(self) -> float:
        return self.rows[0].height


def passages(rows: Sequence[Row]) -> list[Passage]:
    """In reading order."""
    pieces = sorted((piece for row in rows for piece in _split(row)), key=cmp_to_key(_order))
    found = []
    while pieces:
        lines = [pieces.pop(0)]
        while following := next((row for row in pieces if _continues(lines, row)), None):
            lines.append(following)
            pieces.remove(following)
        if passage := _passage(lines):
            found.append(passage)
        elif len(lines) > 1:
            found += filter(None, (_passage([line]) for line in lines))
    return found


def _order(one: Row, other: Row) -> int:
    """Downwards, and from the left where two rows are level."""
    place = other.place(one.middle)
    return 1 if (place.imag if abs(place.imag) > 0.5 else place.real) > 0 else -1


def _split(row: Row) -> Iterator[Row]:
    """At each gap between two numerals that is too wide for one number."""
    choices = likeliest(row.marks).choices
    symbols = [
        (at, choice.glyph.symbol) for at, choice in enumerate(choices) if choice.glyph.symbol
    ]
    start, text = 0, "".join(symbol for _, symbol in symbols)
    for index, ((before, one), (after, other)) in enumerate(pairwise(symbols), 1):
        gap = abs(row.marks[after].centre - row.marks[before].centre) / row.height
        sides = ("=" in text[:index], "=" in text[index:])
        widest = _WIDEST_BETWEEN_EQUALS if all(sides) else _WIDEST_IN_NUMBER
        if gap > widest and not is_sign(one) and not is_sign(other):
            yield Row(row.marks[start:after], row.direction)
            start = after
    yield Row(row.marks[start:], row.direction)


def _continues(lines: Sequence[Row], row: Row) -> bool:
    """Whether the row goes on with what the lines above it began."""
    if not row.is_under(lines[-1]):
        return False
    begun, more = "".join(likeliest(line.marks).text for line in lines), likeliest(row.marks).text
    if not begun or not more or row.score < _LEAST_SCORE:
        return False
    if more.startswith("="):
        return True
    return not ("=" in begun and "=" in more) and (is_sign(begun[-1]) or is_sign(more[0]))


def _passage(lines: Sequence[Row]) -> Passage | None:
    marks = [mark for line in lines for mark in line.marks]
    spelling = well_formed(marks)
    if not spelling:
        return None
    text, cost = spelling.text, spelling.cost / len(spelling.text)
    is_slight = is_number(text) or len(text) < 5 or not set(text) & set("023456789")
    most = _SLIGHT_COST if is_slight else _COST
    return Passage(tuple(lines), spelling) if cost < most else None
