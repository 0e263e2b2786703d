"""The application: routes, guards, and errors as JSON."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from matchwork import __version__
from matchwork.core.errors import MatchworkError
from matchwork.frontends.server import api, page
from matchwork.frontends.server.guard import Guard, Refused, error_response
from matchwork.frontends.workers import LostJob, Workers
from matchwork.service.setup import palette_css
from matchwork.storage.bank import BankError

_WORKERS = 4  # more than the cores, so that quick searches need not queue behind slow ones
# A Windows registry can mislabel any of these, and a browser then refuses the file.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def create_app(lan: bool = False) -> FastAPI:
    # The interactive docs are off because they load scripts from the internet.
    app = FastAPI(
        title="Matchwork", version=__version__, docs_url=None, redoc_url=None, lifespan=_lifespan
    )
    app.add_middleware(Guard, lan=lan)
    for kind in MatchworkError, RequestValidationError, HTTPException:
        app.add_exception_handler(kind, _as_json)
    app.include_router(api.router)
    app.include_router(page.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/", StaticFiles(directory=Path(__file__).parents[1] / "page", html=True))
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with Workers(_WORKERS) as app.state.workers:
        app.state.workers.submit(palette_css)  # starts a worker, so that the first puzzle is quick
        yield


async def _as_json(request: Request, problem: Exception) -> Response:
    if isinstance(problem, MatchworkError):
        status = 503 if isinstance(problem, BankError | LostJob) else 400
        return error_response(request, problem, status)
    if isinstance(problem, Refused):
        return error_response(request, problem.error, problem.status_code)
    if isinstance(problem, RequestValidationError):
        first = problem.errors()[0]
        error = MatchworkError("web.invalid", field=first["loc"][-1], detail=first["msg"])
        return error_response(request, error, 422)
    status = problem.status_code if isinstance(problem, HTTPException) else 500
    return error_response(request, MatchworkError("web.no_route", status=status), status)
