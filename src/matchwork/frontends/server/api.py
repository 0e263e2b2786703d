"""The public API."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from matchwork.core.puzzle import Puzzle
from matchwork.families.row.glyphs import OPERATORS
from matchwork.frontends.server import jobs
from matchwork.frontends.server.guard import Refused
from matchwork.frontends.server.models import (
    Asked,
    ImportedSchema,
    KeptSchema,
    ProblemSchema,
    Say,
    SeenSchema,
    SolvedSchema,
    TaskSchema,
)
from matchwork.publish import worksheet
from matchwork.service import public
from matchwork.storage.bank import Bank, Entry, has_task
from matchwork.storage.bank import describe as describe_bank
from matchwork.vision import describe, read_picture

router = APIRouter(prefix="/api", responses={"4XX": {"model": ProblemSchema}})

_MOST_ANSWERS_SENT = 10_000
_MOST_ON_A_SHEET = 100
_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}
_FILE_BODY = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


@router.get("/solve", responses={200: {"model": SolvedSchema}})
async def solve(
    asked: Asked,
    request: Request,
    _: Say,
    limit: Annotated[int, Query(ge=0, le=_MOST_ANSWERS_SENT)] = _MOST_ANSWERS_SENT,
) -> Response:
    """Every answer, as `matchwork solve --json` prints it. `count` is the whole number."""
    content = await jobs.run(request, public.solved_json, *asked, limit)
    return Response(content, media_type="application/json")


@router.get("/picture", response_class=Response)
async def picture(
    asked: Asked,
    request: Request,
    say: Say,
    answer: Annotated[int | None, Query(description="Counts from 1.")] = None,
    kind: Annotated[Literal["svg", "png", "pdf"], Query(alias="format")] = "png",
) -> Response:
    """A picture of the puzzle, or of one answer with its moves."""
    content = await jobs.run(request, public.picture, *asked, answer, kind, say)
    return _download(content, f"puzzle.{kind}", _MEDIA_TYPES[kind])


@router.get("/worksheet", response_class=Response)
async def sheet(
    request: Request,
    say: Say,
    count: Annotated[int, Query(ge=1, le=_MOST_ON_A_SHEET)] = worksheet.DEFAULT_COUNT,
    moves: Annotated[int | None, Query(ge=1, le=3)] = None,
    level: Annotated[str | None, Query(description="Such as 2, or 1-3.")] = None,
    ops: str = OPERATORS,
    max_number: int | None = None,
    title: str | None = None,
    negatives: bool = False,
    paper: Literal["a4", "letter"] = "a4",
    seed: str | None = None,
) -> Response:
    """A PDF of new puzzles, with an answer key."""
    wanted = worksheet.Request(
        count,
        level=level,
        tasks={"moves": moves} if moves else {},
        options={"ops": ops, "max_number": max_number, "negatives": negatives},
        seed=seed,
        design=worksheet.Design(title, paper, say.lang),
    )
    content = await jobs.run(request, public.sheet, wanted)
    return _download(content, "worksheet.pdf", _MEDIA_TYPES["pdf"])


@router.post("/read", response_model=SeenSchema, openapi_extra=_FILE_BODY)
async def read(request: Request, say: Say) -> dict[str, Any]:
    """The equation in the picture that is the request's body."""
    seen = await jobs.run(request, read_picture, await request.body())
    return {**seen.to_json(), "message": say.sentences(describe.reading(seen, say))}


@router.get("/bank", responses={200: {"model": list[KeptSchema]}})
async def entries(
    request: Request,
    say: Say,
    moves: int | None = None,
    level: str | None = None,
    mine: bool = False,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> list[dict[str, Any]]:
    """The bank's puzzles, the newest first. Filters pass over those not graded yet."""
    page = partial(Bank.page, moves=moves, level=level, mine=mine)
    found = await jobs.run(request, public.in_bank, page, offset, limit)
    return [_kept(entry, describe_bank.entry(entry, say)) for entry in found]


@router.post("/bank", responses={200: {"model": KeptSchema}})
async def add(task: TaskSchema, request: Request, say: Say) -> dict[str, Any]:
    """Keep a puzzle. The `summary` says what kind it is."""
    puzzle = Puzzle.from_json(task.model_dump(exclude_unset=True))
    counted = task.n is not None or task.action != "move" or has_task(task.puzzle or "")
    entry, new = await jobs.complete(request, public.in_bank, Bank.add, puzzle, fewest=not counted)
    return _kept(entry, describe_bank.added(entry, new, counted, say))


@router.delete("/bank/{entry_id}", status_code=204)
async def remove(entry_id: int, request: Request, _: Say) -> None:
    if not await jobs.complete(request, public.in_bank, Bank.remove, entry_id):
        raise Refused(404, "bank.not_there")


@router.post("/bank/import", response_model=ImportedSchema, openapi_extra=_FILE_BODY)
async def import_file(request: Request, say: Say, name: str = "database.txt") -> dict[str, Any]:
    """Add the puzzles in the file that is the request's body."""
    return await jobs.complete(request, public.import_file, await request.body(), name, say)


@router.get("/bank/export", response_class=Response)
async def export(
    request: Request,
    kind: Annotated[Literal["txt", "csv", "json", "jsonl"], Query(alias="format")] = "txt",
) -> Response:
    exported = await jobs.run(request, public.in_bank, Bank.export, kind)
    return _download(exported.text.encode(), f"database.{kind}", "text/plain")


def _kept(entry: Entry, summary: str) -> dict[str, Any]:
    return {"id": entry.id, **entry.to_json(), "summary": summary}


def _download(content: bytes, name: str, media_type: str) -> Response:
    disposition = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=disposition)
