"""The time and memory that one search may use."""

import gc
from collections.abc import Collection, Iterable, Iterator, Sized
from contextlib import contextmanager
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

    @property
    def seconds_left(self) -> float:
        return self.deadline - monotonic()

    def spend(self, entries: int = 0, length: int = 0, pending: int = 0) -> None:
        """Account for new entries with texts of about this length, and look at the clock.

        `pending` entries count against the bound now, but are soon dropped or accounted for.
        """
        self.stored += entries * (ENTRY_BYTES + length)
        if self.stored + pending * (ENTRY_BYTES + length) > MEMORY_BOUND:
            raise CutShort("memory")
        if monotonic() > self.deadline:
            raise CutShort("time")

    def paced(self, items: Collection[T], steps_each: int, growing: Sized = ()) -> Iterable[T]:
        """The items; for many, with looks at the clock and at the size of what they add to."""
        if len(items) * steps_each <= STEPS_BETWEEN_CHECKS:
            return items
        at_once = STEPS_BETWEEN_CHECKS // steps_each + 1
        return chain.from_iterable(self._pieces(iter(items), at_once, growing))

    def _pieces(self, items: Iterator[T], at_once: int, growing: Sized) -> Iterator[list[T]]:
        while piece := list(islice(items, at_once)):
            self.spend(pending=len(growing))
            yield piece


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """A large search would spend a third of its time on walking what it has stored, in vain."""
    if was_on := gc.isenabled():  # or else another thread may turn it on again at any moment
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
