"""The time and memory that one search may use."""

from collections.abc import Collection, Iterable
from itertools import chain, islice
from time import monotonic
from typing import Literal, TypeVar

T = TypeVar("T")

MEMORY_BOUND = 800_000_000
"""Bytes, as estimated from the entries that a search stores."""
ENTRY_BYTES = 100
STEPS_BETWEEN_CHECKS = 50_000

Limit = Literal["time", "memory"]


class CutShort(Exception):
    """The search reached its time limit or the memory bound. `limit` says which."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit


class Effort:
    __slots__ = ("deadline", "stored")

    def __init__(self, seconds: float) -> None:
        self.deadline = monotonic() + seconds
        self.stored = 0

    def spend(self, entries: int = 0, length: int = 0, pending: int = 0) -> None:
        """Account for new entries with texts of about this length, and look at the clock.

        `pending` entries count against the bound now, but are accounted for later.
        """
        self.stored += entries * (ENTRY_BYTES + length)
        if self.stored + pending * ENTRY_BYTES > MEMORY_BOUND:
            raise CutShort("memory")
        if monotonic() > self.deadline:
            raise CutShort("time")

    def paced(self, texts: Collection[str], length: int) -> Iterable[str]:
        """The texts, each accounted for as a new entry; for many, with looks at the clock."""
        self.stored += 2 * ENTRY_BYTES * len(texts)
        if len(texts) * length < STEPS_BETWEEN_CHECKS:
            return texts
        return chain.from_iterable(map(self._checked, pieces(texts, length)))

    def _checked(self, piece: T) -> T:
        self.spend()
        return piece


def pieces(items: Collection[T], steps_each: int) -> Iterable[Collection[T]]:
    """Split work so that no piece runs long between two looks at the clock."""
    if len(items) * steps_each <= STEPS_BETWEEN_CHECKS:
        return (items,)
    rest, size = iter(items), STEPS_BETWEEN_CHECKS // steps_each + 1
    return iter(lambda: list(islice(rest, size)), [])
