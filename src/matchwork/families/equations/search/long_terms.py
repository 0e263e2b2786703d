"""Terms that contain a long number, which has too many spellings to list.

Nearly all of them only swap one digit for another. So just the outlines are listed: the spellings
in which a symbol comes, goes or changes its kind. `swaps` adds the swapped digits to each outline.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from string import digits

from matchwork.core.effort import Effort
from matchwork.families.equations.search.spelling import LIFT, STATE, Cost, Costs, Mode, within
from matchwork.families.equations.search.swaps import Outline, Swaps, is_swap
from matchwork.families.equations.search.terms import Terms, TermTable

LONG_NUMBER = re.compile("[0-9]{20,}")
"""Below this length, listing every spelling is quicker at two moves or more."""
_DIGITS = re.compile("[0-9]*")


class LongTerms:
    def __init__(self, terms: Terms, length: int, effort: Effort) -> None:
        self._terms, self._effort = terms, effort
        self._swaps = Swaps(terms, length, effort)
        self._may_reshape = cache(self._can_reshape_number)
        self._steps = cache(self._steps_without_swaps)

    def tables(
        self, state: int, cells: str, weight: int, useful: Costs
    ) -> Iterator[tuple[Cost, TermTable]]:
        """The terms that have a useful cost. Several tables may have the same."""
        budget = frozenset().union(*(within(*divmod(cost, LIFT)) for cost in useful))
        width = self._terms.width
        unswapped: dict[Cost, list[str]] = {}
        for outline in islice(self._outlines(cells, state, budget), width):
            if outline.cost in useful:
                unswapped.setdefault(outline.cost, []).append(outline.text)
            yield from islice(self._swaps.tables(outline, budget, useful, weight), width)
        for cost, texts in unswapped.items():
            yield cost, self._terms.filed(texts, weight, self._effort)

    def _outlines(self, cells: str, mode: Mode, budget: Costs) -> Iterator[Outline]:
        pending: list[tuple[int, Mode, str, tuple[int, ...]]] = [(0, mode, "", ())]
        while pending:
            at, mode, text, changed = pending.pop()
            if mode in budget:  # within a number
                if not self._may_reshape(mode, budget) and (kept := _DIGITS.match(cells, at)):
                    at, text = kept.end(), text + kept[0]
                if at == len(cells):
                    self._effort.spend(1, len(text))
                    yield Outline(text, changed, mode)
            self._effort.spend()
            for old in ("", *cells[at : at + 1]):
                for after, new in self._steps(old, mode, budget):
                    is_kept = new == old and after % STATE == mode % STATE
                    made = () if is_kept else range(len(text), len(text) + len(new))
                    pending.append((at + len(old), after, text + new, (*changed, *made)))

    def _steps_without_swaps(self, old: str, mode: Mode, budget: Costs) -> list[tuple[Mode, str]]:
        return [
            (after, new)
            for after, new in self._terms.speller.steps[old][mode]
            if after % STATE in budget
            and not (is_swap(old, new) and after in budget and after != mode % STATE)
        ]

    def _can_reshape_number(self, mode: Mode, budget: Costs) -> bool:
        steps = (step for old in ("", *digits) for step in self._steps(old, mode, budget))
        return any(after != mode for after, _ in steps)
