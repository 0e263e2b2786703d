"""Making puzzles to order."""

from collections.abc import Iterator
from itertools import islice
from time import monotonic

from matchwork.core.chance import SeededRandom
from matchwork.core.order import Order, Seed, Shortfall
from matchwork.core.words import Phrase
from matchwork.families.equations.generator.demands import Demands, TooLarge
from matchwork.families.equations.generator.equations import Equations
from matchwork.families.equations.generator.variety import Candidate, Pool, is_dull
from matchwork.families.equations.generator.walking import Walker
from matchwork.families.equations.puzzle import EquationResult

_PATIENCE_SECONDS = 4.0
_PATIENCE_THROWS = 4_000
_DULL_SHARE = 0.12
_MOST_ORIGIN_SYMBOLS = 2_000_000
_SPARE_CANDIDATES = 0.2
_HEAD_START = 6


def make(asked: Order, count: int | None, seed: Seed) -> Iterator[EquationResult]:
    order = Demands(asked)
    supply, pool, given = _Supply(order, SeededRandom(seed), count is None), Pool(), 0
    for candidate in supply:
        pool.add(candidate)
        # Make somewhat more than are given out, so that there is a choice.
        if count is None or len(pool) > _HEAD_START + given * _SPARE_CANDIDATES:
            yield pool.take()
            given += 1
            if given == count:
                return
    while pool and given != count:
        yield pool.take()
        given += 1
    if given == count or (count is None and given and not supply.cause):
        return
    cause = Phrase(f"generate.tight_{supply.cause or order.tightest_demand()}")
    raise Shortfall(
        "generate.shortfall" if count else "generate.ended", n=given, count=count, cause=cause
    )


class _Supply:
    """Candidates that meet the order, until there are no more or they stop coming."""

    def __init__(self, order: Demands, chance: SeededRandom, in_order: bool) -> None:
        self._order, self._chance, self._in_order = order, chance, in_order
        self._walker = Walker(order.model.rules, order.roman, *order.model.cost)
        self.cause: str | None = None
        """Set if it stopped for lack of time rather than of puzzles."""

    def __iter__(self) -> Iterator[Candidate]:
        order = self._order
        texts = self._origins(order.equation) if order.equation else self._throws()
        last_success = monotonic()
        for text in texts:
            try:
                candidate = order.judge(text)
            except TooLarge:
                self.cause = "search"
                return
            if candidate:
                yield candidate
                last_success = monotonic()
            elif monotonic() - last_success > _PATIENCE_SECONDS:
                self.cause = order.tightest_demand()
                return

    def _origins(self, equation: str) -> list[str]:
        origins = self._walker.all_origins(equation)
        texts = set(islice(origins, _MOST_ORIGIN_SYMBOLS // len(equation)))
        if next(origins, None) is not None:
            self.cause = "search"
        presentable = filter(self._order.is_presentable, texts)
        ordered = sorted(presentable, key=lambda t: (is_dull(t, equation), len(t), t))
        return ordered if self._in_order else self._chance.shuffled(ordered)

    def _throws(self) -> Iterator[str]:
        order, chance, seen = self._order, self._chance, set()
        equations = Equations(order.model.rules, order.roman, order.terms or 2, chance)
        stale = 0
        while stale < _PATIENCE_THROWS:
            stale += 1
            equation = equations.draw()
            text = equation and self._walker.some_origin(equation, chance)
            if not equation or not text or text in seen or not order.is_presentable(text):
                continue
            # Dull ones get more welcome as fresh ones get rare.
            if not is_dull(text, equation) or chance.happens(_DULL_SHARE + stale / 1000):
                seen.add(text)
                stale = 0
                yield text
