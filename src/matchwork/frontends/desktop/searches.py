"""The searches that the window runs in a worker process."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Advice, Result
from matchwork.core.solving import TIME_LIMIT, solve, solve_fewest
from matchwork.core.task import MOST_MOVES_TRIED
from matchwork.game.briefing import Briefing
from matchwork.game.dealing import DealRequest, deal
from matchwork.storage.bank import Bank, BankError


class BriefedResult(NamedTuple):
    result: Result
    briefing: Briefing


def solved(puzzle: Puzzle, fewest: bool = False) -> BriefedResult:
    result = solve_fewest(puzzle, TIME_LIMIT, MOST_MOVES_TRIED) if fewest else solve(puzzle)
    # The window can step through every answer, where a page keeps only the first few.
    return BriefedResult(result, Briefing.of(result, kept=result.distinct))


def dealt(request: DealRequest, rules: Mapping[str, Any]) -> BriefedResult:
    with suppress(BankError), Bank() as bank:  # a bank that cannot be opened stops no game
        return solved(deal(request, bank, **rules).puzzle)
    return solved(deal(request, None, **rules).puzzle)


def advised(result: Result) -> Advice:
    return result.puzzle.family.advise(result)
