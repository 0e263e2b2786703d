"""Choosing the puzzle to play."""

from collections.abc import Collection
from datetime import date
from typing import Any

from matchwork.families.equations import truth
from matchwork.families.equations.generator import generate
from matchwork.families.equations.grading import LEVELS
from matchwork.families.equations.puzzle import KEYWORDS, TWO_DIGIT_GAME, Action, Puzzle
from matchwork.families.equations.solver import Result, solve
from matchwork.families.row import notation
from matchwork.families.row.glyphs import OPERATORS
from matchwork.families.row.table import MAX_SYMBOLS
from matchwork.storage.bank import Bank

MOST_STICKS_DEALT = 3
_WEEK = ((1, 1), (1, 2), (1, 3), (2, 3), (1, 4), (2, 4), (2, 5))
"""The daily puzzle's moves and level, from Monday on."""


def levels_for(n: int) -> range:
    """The levels that puzzles of the two-digit game readily have with this many sticks."""
    return {1: LEVELS[:-1], 2: LEVELS[1:]}.get(n, LEVELS[3:])


def deal(
    bank: Bank | None, action: Action, n: int, level: int | None, recent: Collection[str] = ()
) -> Result:
    """From the bank while it has something fresh, else from the generator."""
    task: dict[str, Any] = {KEYWORDS[action]: n}
    entry = bank.random(level=level, **task) if bank else None
    if entry and entry.puzzle.text not in recent and len(entry.puzzle.text) <= MAX_SYMBOLS:
        return solve(entry.puzzle)
    return generate(1, level=level, **task, **TWO_DIGIT_GAME)[0]


def typed_puzzle(typed: str) -> Puzzle:
    """Under the two-digit game, widened as far as the equation itself goes beyond it."""
    text = notation.parse(typed)
    largest = max(map(truth.numeral_value, truth.numerals(text)))
    ops = TWO_DIGIT_GAME["ops"] + "".join(sign for sign in OPERATORS if sign in text)
    most = max(TWO_DIGIT_GAME["max_number"] or 0, 10 ** len(str(largest)) - 1)
    return Puzzle.parse(text, ops=ops, max_number=most)


def daily(day: date) -> Result:
    moves, level = _WEEK[day.weekday()]
    return generate(1, moves, level=level, seed=day.isoformat(), **TWO_DIGIT_GAME)[0]
