"""Processes for searches, so that a slow one holds up neither a server nor a window."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """They start when needed, and end with `close` or with this process, however that ends."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._context = multiprocessing.get_context("spawn")  # forking is unsafe beside threads
        self._open()

    def submit(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        try:
            return self._pool.submit(work, *args, **kwargs)
        except BrokenExecutor:  # a worker was killed, perhaps for its memory
            self.close()
            self._open()
            return self._pool.submit(work, *args, **kwargs)

    def close(self) -> None:
        """At once: work that is running or waiting fails with BrokenExecutor."""
        self._pool.shutdown(wait=False)
        self._lifeline.close()

    def _open(self) -> None:
        theirs, self._lifeline = self._context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._count, self._context, _prepare, (theirs.poll,))


def _prepare(wait_for_end: Callable[[None], bool]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)

    def watch() -> None:
        try:
            wait_for_end(None)  # returns when the other end of the pipe is closed
        finally:
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
