"""Handing slow work to the workers, and refusing it when too much is waiting."""

import asyncio
from collections.abc import Callable
from typing import Annotated, ParamSpec, TypeVar

from fastapi import Depends, Request

from matchwork.frontends.server.guard import Refused
from matchwork.frontends.workers import LostJob, Workers

P = ParamSpec("P")
T = TypeVar("T")

_WORKERS = 4  # more than the cores, so that quick searches need not queue behind slow ones
_MOST_WAITING = 64


class Jobs:
    """What all requests share."""

    def __init__(self) -> None:
        self.workers = Workers(_WORKERS)
        self.waiting = 0


class RequestJobs:
    """The workers, for one request. Its body must have been read before a job is run."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._jobs: Jobs = request.app.state.jobs

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a search: it is stopped if the client leaves."""
        job = asyncio.ensure_future(self.complete(work, *args, **kwargs))
        departure = asyncio.ensure_future(self._departure())
        try:
            await asyncio.wait([job, departure], return_when=asyncio.FIRST_COMPLETED)
            if job.done():
                return job.result()
            departure.result()
            raise Refused(503, "workers.lost")  # nobody is there to read it
        finally:
            job.cancel()
            departure.cancel()

    async def complete(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a change to the bank: it is made even if the client leaves."""
        if self._jobs.waiting >= _MOST_WAITING:
            raise Refused(503, "web.busy")
        self._jobs.waiting += 1
        future = self._jobs.workers.submit(work, *args, **kwargs)
        try:
            return await asyncio.wrap_future(future)
        except LostJob as error:
            raise Refused(503, error.code) from error
        finally:
            self._jobs.workers.stop(future)
            self._jobs.waiting -= 1

    async def _departure(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass


async def _jobs(request: Request) -> RequestJobs:
    return RequestJobs(request)


JobsOfApp = Annotated[RequestJobs, Depends(_jobs)]
