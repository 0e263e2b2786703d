"""Handing slow work to the workers, and refusing it when too much is waiting."""

import asyncio
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from fastapi import Request

from matchwork.frontends.server.guard import Refused
from matchwork.frontends.workers import Workers

P = ParamSpec("P")
T = TypeVar("T")

_MOST_WAITING = 64


def complete(
    request: Request, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
) -> asyncio.Future[T]:
    """For a change to the bank: it is made even if the client leaves."""
    workers: Workers = request.app.state.workers
    if len(workers.unfinished) >= _MOST_WAITING:
        raise Refused(503, "web.busy")
    return asyncio.wrap_future(workers.submit(work, *args, **kwargs))


async def run(request: Request, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a search: it is stopped if the client leaves. The request's body must have been read."""
    job = complete(request, work, *args, **kwargs)
    departure = asyncio.create_task(_departure(request))
    try:
        await asyncio.wait([job, departure], return_when=asyncio.FIRST_COMPLETED)
        if job.done():
            return job.result()
        departure.result()
        raise Refused(503, "workers.lost")  # nobody is there to read it
    finally:
        job.cancel()
        departure.cancel()


async def _departure(request: Request) -> Any:
    while (await request.receive())["type"] != "http.disconnect":
        pass
