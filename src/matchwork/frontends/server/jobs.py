"""Handing slow work to the workers, and refusing it when too much is waiting."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Annotated, ParamSpec, TypeVar

from fastapi import Depends, Request

from matchwork.frontends.server.guard import Refused
from matchwork.frontends.workers import Workers

P = ParamSpec("P")
T = TypeVar("T")

_WORKERS = 4  # more than the cores, so that quick searches need not queue behind slow ones
_MOST_WAITING = 64


class Jobs:
    def __init__(self) -> None:
        self.workers = Workers(_WORKERS)
        self._waiting = 0

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= _MOST_WAITING:
            raise Refused(503, "web.busy")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self.workers.submit(work, *args, **kwargs))
        except BrokenExecutor as error:
            raise Refused(503, "web.busy") from error
        finally:
            self._waiting -= 1


async def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


JobsOfApp = Annotated[Jobs, Depends(_jobs)]
