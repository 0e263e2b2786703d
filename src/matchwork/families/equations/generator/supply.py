"""Candidates that meet an order, until there are no more or they stop coming.

No clock is read: the supply gives up after counted work, so a seed gives the same puzzles on any
machine.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from matchwork.core.chance import SeededRandom
from matchwork.core.order import Order
from matchwork.core.task import Task
from matchwork.families.equations.generator.demands import Demands, TooLarge
from matchwork.families.equations.generator.equations import TrueEquations
from matchwork.families.equations.generator.variety import Candidate, is_dull
from matchwork.families.equations.generator.walking import Walker

_TASKS_TRIED = tuple(Task("move", n) for n in (1, 2, 3))
_TERMS_TRIED = (2, 3)
_TRIES_FOR_A_LEVEL = 100
"""After so many puzzles in a row of other levels, the next task or number of terms is tried."""
_MOST_FRUITLESS_WORK = 50_000
"""In the units of `Demands.work`: a few seconds."""
_MOST_FRUITLESS_THROWS = 4_000
_MOST_ORIGIN_SYMBOLS = 2_000_000
_DULL_SHARE = 0.12
_NEW_SYMBOL_SHARE = 0.25
"""Gaps and signs offer more changes than digits do, so most walks must leave them out."""
_REARRANGED_SHARE, _REARRANGED_SHARE_IF_NEEDED = 0.15, 0.7


class Supply:
    def __init__(self, order: Order, chance: SeededRandom, in_order: bool) -> None:
        self._levels = order.levels
        self._sources = [_Source(one, chance, in_order) for one in _ways_to_meet(order)]

    def __iter__(self) -> Iterator[Candidate]:
        if self._levels and len(self._sources) > 1:
            yield from self._level_by_level(self._levels)
        for source in self._sources:
            yield from source.while_fruitful(_MOST_FRUITLESS_WORK // len(self._sources))

    @property
    def gave_up(self) -> bool:
        """Whether more work might have found more."""
        return any(source.too_large or source.gave_up for source in self._sources)

    def tightest_demand(self) -> str:
        """The demand that let the smallest share through, or "space" if all were mild."""
        if any(source.too_large for source in self._sources):
            return "search"
        rejections = sum((source.demands.rejections for source in self._sources), Counter[str]())
        passed, shares = rejections["none"], {"space": 0.1}
        for demand in ("level", "unique", "difficulty", "sticks"):  # the last to be tested first
            if failed := rejections[demand]:
                shares[demand] = passed / (passed + failed)
                passed += failed
        return min(shares, key=shares.__getitem__)

    def _level_by_level(self, levels: range) -> Iterator[Candidate]:
        """One of each level in turn, from the plainest source that readily has that level."""
        waiting: dict[int, list[Candidate]] = {level: [] for level in levels}
        sources = {level: list(self._sources) for level in levels}
        while any(waiting.values()) or any(sources.values()):
            for level in levels:
                while sources[level] and not waiting[level]:
                    for candidate in islice(sources[level][0].tries, _TRIES_FOR_A_LEVEL):
                        if candidate:
                            waiting[candidate.grade.level].append(candidate)
                        if waiting[level]:
                            break
                    else:
                        del sources[level][0]
                if waiting[level]:
                    yield waiting[level].pop(0)


def _ways_to_meet(order: Order) -> list[Order]:
    """The order with a task and a number of terms; for a level, several, the plainest first."""
    if order.from_equation is not None:
        return [order]
    ways = [
        replace(order, task=task, terms=terms)
        for task in ([order.task] if order.task else _TASKS_TRIED)
        for terms in (_TERMS_TRIED if order.terms is None else [order.terms])
    ]
    return ways if order.levels else ways[:1]


class _Source:
    """Tries at puzzles with one task and one number of terms."""

    def __init__(self, order: Order, chance: SeededRandom, in_order: bool) -> None:
        self.demands, self._chance, self._in_order = Demands(order), chance, in_order
        self.too_large = self.gave_up = False
        self.tries = self._tries()
        """A candidate, or None for a puzzle that missed a demand."""

    def while_fruitful(self, most_fruitless_work: int) -> Iterator[Candidate]:
        last_success = self.demands.work
        for candidate in self.tries:
            if candidate:
                yield candidate
                last_success = self.demands.work
            elif self.demands.work - last_success > most_fruitless_work:
                self.gave_up = True
                return

    def _tries(self) -> Iterator[Candidate | None]:
        equation, walker = self.demands.equation, Walker(self.demands.model)
        try:
            texts = self._origins(walker, equation) if equation else self._throws(walker)
            yield from map(self.demands.judge, texts)
        except TooLarge:
            self.too_large = True

    def _origins(self, walker: Walker, equation: str) -> list[str]:
        origins = walker.all_origins(equation)
        texts = set(islice(origins, _MOST_ORIGIN_SYMBOLS // len(equation)))
        self.too_large = next(origins, None) is not None
        presentable = filter(self.demands.is_presentable, texts)
        ordered = sorted(presentable, key=lambda t: (is_dull(t, equation), len(t), t))
        return ordered if self._in_order else self._chance.shuffled(ordered)

    def _throws(self, walker: Walker) -> Iterator[str]:
        demands, chance, seen = self.demands, self._chance, set()
        equations = TrueEquations(demands.model, demands.terms or 2, chance)
        needed = demands.needs_new_layout
        rearranged = _REARRANGED_SHARE_IF_NEEDED if needed else _REARRANGED_SHARE
        # A Roman numeral changes mostly by gaining or losing letters.
        new_symbols = 1 if needed or demands.model.roman else _NEW_SYMBOL_SHARE
        fruitless = 0
        while fruitless < _MOST_FRUITLESS_THROWS:
            fruitless += 1
            demands.work += 1
            equation = equations.draw(rearranged)
            text = equation and walker.some_origin(equation, chance, chance.happens(new_symbols))
            if not equation or not text or text in seen or not demands.is_presentable(text):
                continue
            # The rarer new puzzles become, the more of the dull ones are let through.
            if not is_dull(text, equation) or chance.happens(_DULL_SHARE + fruitless / 1000):
                seen.add(text)
                fruitless = 0
                yield text
