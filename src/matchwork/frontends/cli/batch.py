"""Work on a stream of items, on several cores once that pays, with results in input order."""

import os
import stat
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import islice
from time import monotonic
from typing import IO, TypeVar

from matchwork.core.errors import MatchworkError
from matchwork.storage import files

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_SECONDS_ALONE = 0.3  # about what it takes to start workers
_SECONDS_A_CHUNK = 0.05
_CHUNKS_AHEAD = 3


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def file_or_stdin(path: str) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdin.buffer) if path == "-" else files.opened(path)


def is_pipe(source: IO[bytes]) -> bool:
    """`seekable` would not tell: on Windows a pipe claims to be."""
    with suppress(OSError):
        return not stat.S_ISREG(os.fstat(source.fileno()).st_mode)
    return False


def in_order(
    work: Callable[[Item], Outcome],
    items: Iterator[Item],
    jobs: int,
    lost: Callable[[Item, MatchworkError], Outcome],
) -> Iterator[Outcome]:
    """`lost` gives the outcome of an item whose worker was killed."""
    started = monotonic()
    for done, item in enumerate(items, start=1):
        yield work(item)
        if jobs > 1 and (spent := monotonic() - started) > _SECONDS_ALONE:
            chunk_size = int(done * _SECONDS_A_CHUNK / spent) + 1
            break
    else:
        return
    from matchwork.frontends.workers import LostJob, Workers

    with Workers(jobs) as workers:
        chunks = iter(lambda: list(islice(items, chunk_size)), [])
        submitted = ((chunk, workers.submit(_each, work, chunk)) for chunk in chunks)
        pending = deque(islice(submitted, jobs * _CHUNKS_AHEAD))
        while pending:
            chunk, future = pending.popleft()
            try:
                yield from future.result()
            except LostJob as error:
                yield from [lost(item, error) for item in chunk]
            pending.extend(islice(submitted, 1))


def _each(work: Callable[[Item], Outcome], chunk: list[Item]) -> list[Outcome]:
    return [work(item) for item in chunk]
