"""A shortcut for the commonest puzzles: `a±b=c` with short numbers, where no symbol can come or go.

There the cut into terms is known, so three small tables and one join do what the graph would.
No side of such an answer is ever negative, so the rule `negatives` changes nothing.
"""

import re
from functools import lru_cache

from matchwork.families.equations import truth
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.search.spelling import LIFT, Memo
from matchwork.families.row.alphabet import Alphabet

_SHAPE = re.compile(r"([0-9]{1,2})([-+][0-9]{1,2})(=[0-9]{1,2})")


class SmallSums:
    def __init__(self, alphabet: Alphabet, budget: tuple[int, int]) -> None:
        """The alphabet stands for its rules, as it is the quicker key for a cache."""
        rules = alphabet.rules
        assert isinstance(rules, Rules)
        lifts, places = budget
        self._rules, self._lifts, self._places = rules, lifts, places
        self._goal = lifts * LIFT + places
        self._spellings = Memo(self._spell)
        self._tables = Memo(self._table)
        self._values = Memo(self._value)

    def answers(self, text: str) -> list[str] | None:
        """Every answer, or None for a puzzle of another shape."""
        shape = _SHAPE.fullmatch(text)
        if not shape:
            return None
        tables = self._tables
        a, b, c = shape.groups()
        firsts, seconds, results = tables[a], tables[b], tables[c]
        return [
            firsts[first] + seconds[result - first] + results[result]
            for first in firsts
            for result in results
            if result - first in seconds
        ]

    def _table(self, term: str) -> dict[int, str]:
        """The spellings of a term, by a key that holds its value, lifts and places.

        A result's key is the sum that the two other keys must have.
        """
        table = {}
        for text, lifted, placed in self._spellings[term]:
            number = self._values[text.lstrip("+-=")]
            if number is not None:
                value = -number if text[0] in "-=" else number
                key = (value * LIFT + lifted) * LIFT + placed
                table[self._goal - key if text[0] == "=" else key] = text
        return table

    def _value(self, numeral: str) -> int | None:
        return None if truth.numeral_breach(numeral, self._rules) else int(numeral)

    def _spell(self, symbols: str) -> list[tuple[str, int, int]]:
        if len(symbols) == 1:
            heads = [("", 0, 0)]
            changes = self._rules.alphabet(False).changes(symbols)
            lasts = [(change.new, change.lifted, change.placed) for change in changes]
        else:
            heads, lasts = self._spellings[symbols[:-1]], self._spellings[symbols[-1]]
        return [
            (head + last, lifted + more_lifted, placed + more_placed)
            for head, lifted, placed in heads
            for last, more_lifted, more_placed in lasts
            if lifted + more_lifted <= self._lifts and placed + more_placed <= self._places
        ]


small_sums = lru_cache(maxsize=64)(SmallSums)
