"""The one pool of processes, for the command line, the server and the window.

The standard library's pools cannot stop a running job, and a killed worker either breaks all
their jobs or hangs them. Here each worker has a pipe and a thread of its own, so that ending it
costs only the job that it had.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, ParamSpec, Self, TypeVar

from matchwork.core.errors import MatchworkError

P = ParamSpec("P")
T = TypeVar("T")

_Outcome = tuple[Any, Exception | None]
"""What a job returned, or what it raised."""


class LostJob(MatchworkError):
    """The job's process ended before the job did."""


class Workers:
    """They start when needed, and end with `close` or with this process, however that ends."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self.unfinished: set[Future[Any]] = set()
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()

    def submit(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """The future fails with LostJob if its worker is killed, or the pool is closed.

        It counts as pending until the job is done, so its `cancel` ends a running job too.
        """
        future = Future[T]()
        with self._lock:
            if not self._count:
                future.set_exception(LostJob("workers.lost"))
                return future
            self.unfinished.add(future)
            future.add_done_callback(self.unfinished.discard)
            if len(self._workers) < min(self._count, len(self.unfinished)):
                self._workers.append(worker := _Worker())
                threading.Thread(target=self._feed, args=[worker], daemon=True).start()
            self._queue.put((future, partial(work, *args, **kwargs)))
        return future

    def close(self) -> None:
        with self._lock:
            self._count = 0
            while self._workers:
                self._workers.pop().close()
                self._queue.put(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _feed(self, worker: "_Worker") -> None:
        while job := self._queue.get():
            worker.run(*job)


class _Worker:
    """One process at a time: when it has ended, the next job starts another."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._closed = False
        self._lock = threading.Lock()

    def run(self, future: Future[Any], job: Callable[[], Any]) -> None:
        if future.cancelled():
            future.set_running_or_notify_cancel()
            return
        value, error = self._outcome(future, job)
        if not future.set_running_or_notify_cancel():
            self._end()  # the process is killed or about to be, so the next job must not get it
        elif error:
            future.set_exception(error)
        else:
            future.set_result(value)

    def close(self) -> None:
        self._closed = True
        self._end()

    def _outcome(self, future: Future[Any], job: Callable[[], Any]) -> _Outcome:
        try:
            process = self._started()
            future.add_done_callback(lambda _: process.kill() if future.cancelled() else None)
            self._pipe.send(job)
            outcome: _Outcome = self._pipe.recv()
        except (EOFError, OSError):
            self._end()
            return None, LostJob("workers.lost")
        except Exception as error:  # the job or its result cannot be pickled
            return None, error
        return outcome

    def _started(self) -> BaseProcess:
        with self._lock:
            if self._closed:
                raise EOFError
            if not (self._process and self._process.is_alive()):
                context = multiprocessing.get_context("spawn")  # forking is unsafe beside threads
                self._pipe, theirs = context.Pipe()
                with theirs:
                    process = context.Process(target=_work, args=[theirs], daemon=True)
                    process.start()
                self._process = process
            return self._process

    def _end(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()
                self._process = None


def _work(pipe: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                pipe.send((job(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback does not survive pickling
                pipe.send((None, error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
