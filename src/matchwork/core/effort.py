"""The time and memory that one search may use."""

from collections.abc import Collection, Iterable, Iterator, Sized
from itertools import islice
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

    @property
    def seconds_left(self) -> float:
        return self.deadline - monotonic()

    def spend(self, entries: int = 0, length: int = 0, pending: int = 0) -> None:
        """Account for new entries with texts of about this length, and look at the clock.

        `pending` entries count against the bound now, but are accounted for later.
        """
        self.stored += entries * (ENTRY_BYTES + length)
        if self.stored + pending * ENTRY_BYTES > MEMORY_BOUND:
            raise CutShort("memory")
        if monotonic() > self.deadline:
            raise CutShort("time")

    def paced(self, items: Collection[T], steps_each: int, growing: Sized = ()) -> Iterable[T]:
        """The items; for many, with looks at the clock and at the size of what they add to."""
        if len(items) * steps_each <= STEPS_BETWEEN_CHECKS:
            return items
        return self._checked(items, STEPS_BETWEEN_CHECKS // steps_each + 1, growing)

    def _checked(self, items: Iterable[T], at_once: int, growing: Sized) -> Iterator[T]:
        rest = iter(items)
        while piece := list(islice(rest, at_once)):
            self.spend(pending=len(growing))
            yield from piece
