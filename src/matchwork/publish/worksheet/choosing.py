"""Which puzzles go on which sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from matchwork.core.errors import OptionError
from matchwork.core.order import Shortfall
from matchwork.core.result import LEVELS, Result
from matchwork.core.task import MOST_MOVES_TRIED, Task
from matchwork.core.used import UsedPuzzles
from matchwork.publish.supply import Progress, mixed, orders_for
from matchwork.publish.worksheet.request import Request


def level_of(result: Result) -> int:
    return result.level or LEVELS[-1]


def dealt(results: Iterable[Result], sheets: int = 1) -> list[list[Result]]:
    """The puzzles from easy to hard, split evenly into sheets."""
    ordered = sorted(results, key=lambda result: (level_of(result), result.puzzle.n))
    cuts = [-(-len(ordered) * sheet // sheets) for sheet in range(sheets + 1)]
    return [ordered[start:end] for start, end in pairwise(cuts) if start < end]


def new_sheets(request: Request, progress: Progress) -> list[list[Result]]:
    """New puzzles for each sheet. Raises Shortfall if there are too few."""
    options = {"negatives": False, "level": request.level, **request.options}
    orders, count, sheets = (
        orders_for(request.tasks, request.mix, options),
        request.count,
        request.sheets,
    )
    levels = orders[0].levels
    wanted = list(_climb(levels, sheets, count)) if levels else [None] * (sheets * count)
    results = mixed(orders, wanted, request.seed, UsedPuzzles(request.avoid), progress)
    if levels is None:
        return dealt(results, sheets)
    return [dealt(results[at : at + count])[0] for at in range(0, len(results), count)]


def banked_sheets(request: Request, mine: bool, **filters: Any) -> list[list[Result]]:
    """Puzzles from the bank for each sheet, or as many as it has."""
    from matchwork.storage.bank import Bank

    count, used = request.count * request.sheets, UsedPuzzles(request.avoid)
    # The user's own puzzles are printed as they were kept.
    filters = {"mine": mine, "negatives": mine, "level": request.level, **filters}
    with Bank() as bank:
        return dealt(bank.sample(count, request.seed, used, **filters), request.sheets)


def _climb(levels: range, sheets: int, count: int) -> Iterator[int]:
    """A level for each puzzle. Each sheet is a window that slides up the range of levels."""
    window = max(1, (sheets - 1) / max(1, len(levels) - 1))
    for sheet in range(sheets):
        for rank in range(count):
            share = (sheet + window * (rank + 0.5) / count) / (sheets - 1 + window)
            yield levels[int(share * len(levels))]


def example_for(results: Sequence[Result], used: UsedPuzzles) -> Result | None:
    """A new, easy puzzle of the kind that the sheet has most of. It gives no answer away."""
    kinds = Counter((result.puzzle.family, result.puzzle.action) for result in results)
    [(kind, _)] = kinds.most_common(1)
    model = next(r.puzzle for r in results if (r.puzzle.family, r.puzzle.action) == kind)
    if not model.family.has_part("making"):
        return None
    order = model.family.making().order_like(model)
    if model.n > MOST_MOVES_TRIED:
        order = replace(order, task=Task(model.action, 2))  # one move makes few figures
    easiest = model.family.making().tasks(order.rules).get(order.task or Task(), ())[:1]
    if easiest:
        order = replace(order, levels=range(easiest[0], LEVELS[-1] + 1))
    answers = {answer.text for result in results for answer in result.answers}

    def unless_spoiler(example: Result) -> Result | None:
        return None if any(answer.text in answers for answer in example.answers) else example

    with suppress(Shortfall, OptionError):  # some kinds, such as the glass, cannot be made
        return mixed([order], list(easiest) or [None], model.key, used, finish=unless_spoiler)[0]
    return None
