"""Drawing puzzles at random from a bank, most of which may not be graded yet."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from math import inf
from time import monotonic
from typing import NamedTuple

from matchwork.core.chance import SeededRandom
from matchwork.core.order import Seed
from matchwork.storage.bank import rows
from matchwork.storage.bank.database import Database
from matchwork.storage.bank.entry import Entry, ruling_out_negatives
from matchwork.storage.bank.selection import Selection

Progress = Callable[[int], None]
"""Is told how many puzzles have been graded."""

_TRIES_FOR_EACH = 10


class Candidate(NamedTuple):
    id: int
    served: int
    ungraded: bool
    put_off: bool


def candidates(
    database: Database, selection: Selection, wanted: int, seed: Seed
) -> list[Candidate]:
    """Those that match or may, shuffled.

    Ungraded ones get a fair chance at the start. The rest of them are put off, so that a few
    matches are not sought among a hundred thousand while others are known.
    """
    promising = f"({selection.playable}) OR ({selection.ungraded})"
    # A seed must shuffle the same entries, however many have been graded since.
    among = promising if seed is None else selection.unchanging
    found = database.read(
        f"SELECT id, served, already_true IS NULL, {promising} FROM puzzle"
        f" WHERE ({among}) AND {selection.expected} ORDER BY id",
        selection.values,
    )
    tries = _TRIES_FOR_EACH * (wanted + 1)
    return [
        Candidate(number, served, bool(ungraded), bool(ungraded) and place >= tries)
        for place, (number, served, ungraded, may) in enumerate(SeededRandom(seed).shuffled(found))
        if may
    ]


def playable(
    database: Database,
    selection: Selection,
    drawn: list[Candidate],
    progress: Progress,
    seconds: float = inf,
) -> Generator[Entry, None, None]:
    """Those that match, and are false and solvable. Grading ends after the `seconds`."""
    deadline = monotonic() + seconds

    def fetched() -> Iterator[Entry]:
        done = 0
        for one in drawn:
            if one.ungraded and monotonic() > deadline:
                continue
            yield from rows.select(database, selection, f"id = {one.id}")
            if one.ungraded:
                progress(done := done + 1)

    with closing(rows.graded(database, selection, fetched())) as entries:
        for entry in entries:
            if entry.solvable and not entry.already_true and rows.fits(database, selection, entry):
                if not selection.no_negatives:
                    yield entry
                elif entry.without_negatives:
                    yield replace(entry, puzzle=ruling_out_negatives(entry.puzzle))
