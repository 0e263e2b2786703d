"""Choosing puzzles at random from a bank, most of which may not be graded yet."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from math import inf
from time import monotonic
from typing import NamedTuple

from matchwork.core.chance import SeededRandom
from matchwork.core.order import Seed
from matchwork.storage.bank.entry import Entry, ruling_out_negatives
from matchwork.storage.bank.selection import Selection

_TRIES_FOR_EACH = 10


class ShuffledRow(NamedTuple):
    id: int
    served: int
    """Higher for the one that `Bank.random` returned more recently."""
    ungraded: bool
    try_last: bool


def shuffled(selection: Selection, wanted: int, seed: Seed) -> list[ShuffledRow]:
    """The rows that match, or may once they are graded, in random order.

    Ungraded rows past the first few are marked `try_last`: grading a hundred thousand to find a
    rare match would be slow while other matches are known.
    """
    promising = f"({selection.playable}) OR ({selection.ungraded})"
    # A seed must shuffle the same entries, however many have been graded since.
    among = promising if seed is None else selection.regardless_of_grade
    found = selection.rows(
        f"id, served, already_true IS NULL, {promising}",
        f"({among}) AND {selection.hiding_other_starters} ORDER BY id",
    )
    tries = _TRIES_FOR_EACH * (wanted + 1)
    return [
        ShuffledRow(number, served, bool(ungraded), bool(ungraded) and place >= tries)
        for place, (number, served, ungraded, may) in enumerate(SeededRandom(seed).shuffled(found))
        if may
    ]


def playable(
    selection: Selection, drawn: list[ShuffledRow], seconds: float = inf
) -> Generator[Entry, None, None]:
    """The drawn entries that match, and are false and solvable. Grading ends after `seconds`."""
    deadline = monotonic() + seconds
    in_time = (one for one in drawn if not one.ungraded or monotonic() < deadline)
    fetched = (entry for one in in_time for entry in selection.entries(f"id = {one.id}"))
    with closing(selection.graded(fetched)) as entries:
        for entry in entries:
            if entry.solvable and not entry.already_true and selection.fits(entry):
                if not selection.no_negatives:
                    yield entry
                elif entry.without_negatives:
                    yield replace(entry, puzzle=ruling_out_negatives(entry.puzzle))
