"""Terms that contain a long number, which has too many spellings to list.

Nearly all of them only swap one digit for another. So just the outlines are listed: the spellings
in which a symbol comes, goes or changes its kind. `swaps` adds the swapped digits to each outline.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from operator import itemgetter
from string import digits
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.families.equations.search.spelling import (
    EQUATING,
    JOINING,
    NUMBER,
    Budget,
    Mode,
    Stretch,
    most_left,
)
from matchwork.families.equations.search.swaps import Outline, Swaps, is_swap
from matchwork.families.equations.search.terms import Tables, Terms
from matchwork.families.row.glyphs import ELEVEN

LONG_NUMBER = re.compile("[0-9]{20,}")
"""Below this length, listing every spelling is quicker at two moves or more."""
_END_OF_DIGITS = re.compile("[^0-9]")


class LongStretch(NamedTuple):
    """Cells of the puzzle that are to be one term, begun in `mode`."""

    start: int
    end: int
    mode: Mode
    spare: Budget


class LongTerms:
    def __init__(self, text: str, terms: Terms, effort: Effort) -> None:
        self._text, self._terms, self._effort = text, terms, effort
        self._speller = terms.speller
        self._swaps = Swaps(terms, len(text), effort)
        self._may_cut = cache(self._can_begin_term)
        self._may_reshape = cache(self._can_reshape_number)
        self._modes_after = cache(self._read)
        self._outline_steps = cache(self._steps_without_swaps)

    def stretches(
        self, start: int, mode: Mode, position: int, modes: frozenset[Mode]
    ) -> Iterator[LongStretch]:
        """Those that begin at `start` and go on past `position`, where they are in `modes`."""
        text = self._text
        while modes and position < len(text):
            modes, spare = self._modes_after(modes, text[position])
            position += 1
            if spare is None:
                continue
            if not self._may_cut(spare):
                if all(state == NUMBER for state, _, _ in modes):
                    position = _past_digits(text, position)
                if position < len(text) and text[position] in digits:
                    continue
            self._effort.spend(2)
            yield LongStretch(start, position, mode, spare)

    def tables(self, stretch: LongStretch, reserve: Budget, weight: int) -> Tables:
        """As `Terms.tables`, but several tables may touch the same number of sticks."""
        state, lifts, places = stretch.mode
        budget = lifts - reserve[0], places - reserve[1]
        cells = self._text[stretch.start : stretch.end]
        spellings: dict[Mode, list[str]] = {}
        tables: Tables = []
        for outline in islice(self._outlines(cells, (state, *budget)), self._terms.width):
            spellings.setdefault((NUMBER, *outline.left), []).append(outline.text)
            tables += islice(self._swaps.tables(outline, budget, weight), self._terms.width)
        unswapped = Stretch(budget, {m: tuple(t) for m, t in spellings.items()}, None, "")
        unswapped.length = len(cells)
        tables += self._terms.tables(unswapped, (0, 0), weight, self._effort)
        return sorted(tables, key=itemgetter(0))

    def _outlines(self, cells: str, mode: Mode) -> Iterator[Outline]:
        pending: list[tuple[int, Mode, str, tuple[int, ...]]] = [(0, mode, "", ())]
        while pending:
            at, mode, text, changed = pending.pop()
            if mode[0] == NUMBER and not self._may_reshape(mode):
                end = _past_digits(cells, at)
                at, text = end, text + cells[at:end]
            if mode[0] == NUMBER and at == len(cells):
                self._effort.spend(1, len(text))
                yield Outline(text, changed, mode[1:])
            self._effort.spend()
            for old in dict.fromkeys(("", cells[at : at + 1], cells[at : at + 2])):
                for after, new in self._outline_steps(old, mode):
                    kept = new == old and after[1:] == mode[1:]
                    made = () if kept else range(len(text), len(text) + len(new))
                    pending.append((at + len(old), after, text + new, (*changed, *made)))

    def _steps_without_swaps(self, old: str, mode: Mode) -> list[tuple[Mode, str]]:
        """The steps that swap no digit, without the one that keeps two 1s at once."""
        return [
            (after, new)
            for after, new in self._speller.steps(old, mode)
            if (len(old) == 1 if after[1:] == mode[1:] else not is_swap(old, new))
        ]

    def _can_reshape_number(self, mode: Mode) -> bool:
        steps = (
            step for old in ("", ELEVEN.symbol, *digits) for step in self._outline_steps(old, mode)
        )
        return any(after != mode for after, _ in steps)

    def _can_begin_term(self, spare: Budget) -> bool:
        """Whether the sticks suffice for a sign in the middle of a number."""
        modes = (JOINING, *spare), (EQUATING, *spare)
        return any(self._speller.steps(old, mode) for old in ("", *digits) for mode in modes)

    def _read(self, modes: frozenset[Mode], symbol: str) -> tuple[frozenset[Mode], Budget | None]:
        """The modes after one more cell and any new symbols, and what a whole term leaves."""
        reached: set[Mode] = set()
        while modes := frozenset(
            after for m in modes for after, _ in self._speller.steps(symbol, m)
        ):
            reached |= modes
            symbol = ""
        return frozenset(reached), most_left(reached)


def _past_digits(text: str, position: int) -> int:
    other = _END_OF_DIGITS.search(text, position)
    return other.start() if other else len(text)
