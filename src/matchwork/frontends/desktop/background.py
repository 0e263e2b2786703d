"""Slow work, kept off the thread that draws the window."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from matchwork.frontends.workers import Workers

T = TypeVar("T")

_POLL_MS = 20


class Background:
    def __init__(self, root: tk.Tk, do: Callable[[Callable[[], None]], None]) -> None:
        """What follows on finished work goes through `do`, and raises what the work raised."""
        self._root, self._do = root, do
        self._workers = Workers(1)
        # A thread, which Python waits for on exit: a change to the bank is never abandoned.
        self._chores = ThreadPoolExecutor(1)
        self._waiting: dict[Future[Any], Callable[[Any], None]] = {}
        self._search: Future[Any] | None = None
        self._timer = root.after(_POLL_MS, self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def searching(self) -> bool:
        return self._search in self._waiting

    def search(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """In another process. A search that is still running is given up."""
        self.stop_search()
        self._search = self._workers.submit(work)
        self._waiting[self._search] = then

    def stop_search(self) -> None:
        if self._search in self._waiting:
            del self._waiting[self._search]
            self._search.cancel()

    def chore(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Chores run, and report back, in the order given."""
        self._waiting[self._chores.submit(work)] = then

    def close(self) -> None:
        self._root.after_cancel(self._timer)
        self._workers.close()
        self._chores.shutdown(wait=False)

    def _poll(self) -> None:
        self._timer = self._root.after(_POLL_MS, self._poll)
        while future := next((one for one in self._waiting if one.done()), None):
            self._do(partial(self._finish, future))

    def _finish(self, future: Future[Any]) -> None:
        self._waiting.pop(future)(future.result())
