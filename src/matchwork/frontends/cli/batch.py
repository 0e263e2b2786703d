"""Work on a stream of items, on several cores once that pays, with results in input order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_SECONDS_ALONE = 0.3  # about what it takes to start workers
_SECONDS_A_CHUNK = 0.05
_CHUNKS_AHEAD = 3


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[Item], Outcome], items: Iterator[Item], jobs: int
) -> Iterator[Outcome]:
    started = monotonic()
    for done, item in enumerate(items, start=1):
        yield work(item)
        if jobs > 1 and (spent := monotonic() - started) > _SECONDS_ALONE:
            yield from _in_workers(work, items, jobs, int(done * _SECONDS_A_CHUNK / spent) + 1)


def _in_workers(
    work: Callable[[Item], Outcome], items: Iterator[Item], jobs: int, chunk_size: int
) -> Iterator[Outcome]:
    import multiprocessing

    # Workers ignore Ctrl-C: leaving the `with` ends them.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        chunks = iter(lambda: list(islice(items, chunk_size)), [])
        submitted = (pool.map_async(work, chunk, len(chunk)) for chunk in chunks)
        pending = deque(islice(submitted, jobs * _CHUNKS_AHEAD))
        while pending:
            yield from pending.popleft().get()
            pending.extend(islice(submitted, 1))
