"""Making puzzles to order."""

from collections.abc import Iterator

from matchwork.core.chance import SeededRandom
from matchwork.core.order import Order, Seed, Shortfall
from matchwork.core.words import Phrase
from matchwork.families.equations.generator.supply import Supply
from matchwork.families.equations.generator.variety import Pool
from matchwork.families.equations.puzzle import EquationResult

_SPARE_CANDIDATES = 0.2
_HEAD_START = 6


def make(order: Order, count: int | None, seed: Seed) -> Iterator[EquationResult]:
    supply, pool, given = Supply(order, SeededRandom(seed), in_order=count is None), Pool(), 0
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
    if given == count or (count is None and given and not supply.gave_up):
        return
    cause = Phrase(f"generate.tight_{supply.tightest_demand()}")
    raise Shortfall(
        "generate.shortfall" if count else "generate.ended", n=given, count=count, cause=cause
    )
