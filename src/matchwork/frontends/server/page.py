"""Carries the page's calls to the service. These routes are no part of the public API."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from matchwork import service
from matchwork.frontends.server import jobs
from matchwork.frontends.server.guard import Refused, is_owner
from matchwork.frontends.server.published import published_site
from matchwork.service.setup import palette_css

router = APIRouter(prefix="/page", include_in_schema=False)


@router.get("/palette.css")
async def palette() -> Response:
    return Response(palette_css(), media_type="text/css")


@router.post("/{name}")
async def carry(name: str, arguments: service.Json, request: Request) -> Response:
    if (kind := service.CALLS.get(name)) is None:
        raise Refused(404, "web.no_route", status=404)
    host = service.Host(
        is_owner(request), reads_pictures=True, pdf=True, served=True, published=published_site()
    )
    if not kind.searches:
        return JSONResponse(service.call(name, arguments, host))
    run = jobs.complete if kind.bank == "changed" else jobs.run
    return JSONResponse(await run(request, service.call, name, arguments, host))
