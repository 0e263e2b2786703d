"""A worksheet's puzzles from the bank."""

from typing import Any

from matchwork.core.result import Result
from matchwork.publish.supply import Progress, UsedPuzzles
from matchwork.storage.bank import Bank


def from_bank(
    count: int, used: UsedPuzzles, progress: Progress = lambda done: None, **filters: Any
) -> list[Result]:
    """A bank may hold one equation under several tasks, so it is asked again for each repeat."""
    # The user's own puzzles are printed as they were kept.
    filters.setdefault("negatives", filters["mine"])
    results: list[Result] = []
    with Bank() as bank:
        while len(results) < count:
            drawn = bank.sample(count - len(results), avoid=used, progress=progress, **filters)
            if not drawn:
                break
            results += [result for result in drawn if used.add(result.puzzle)]
    return results
