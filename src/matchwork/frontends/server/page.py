"""The routes that only our own page calls. They change with it, and are no part of the API."""

from datetime import date
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from matchwork import game as play
from matchwork.core.words import section
from matchwork.draw.scene import STICK_LENGTH, Role, board_scene
from matchwork.draw.shapes import DARK, LIGHT, stick_shapes
from matchwork.families.equations.puzzle import MAX_STICKS, Action
from matchwork.families.equations.solver import solve
from matchwork.families.row.glyphs import SHAPES, USUAL
from matchwork.families.row.rules import RULE_SETS
from matchwork.families.row.view import REACH, TIE
from matchwork.frontends.server import screens
from matchwork.frontends.server.guard import is_owner
from matchwork.frontends.server.jobs import JobsOfApp
from matchwork.frontends.server.models import Asked, Say, Task
from matchwork.game.dealing import MOST_STICKS_DEALT

router = APIRouter(prefix="/page", include_in_schema=False)

Width = Annotated[float, Field(ge=4, le=100)]
"""The room for a row of the board, in sides of a digit."""
_SECTIONS_FOR_THE_PAGE = ("page", "play", "solve", "sheet")


class Game(BaseModel):
    task: Task
    steps: Annotated[list[play.Step], Field(max_length=400)] = []
    width: Width = 100

    def table(self) -> play.Table:
        return play.Table.set_up(self.task.parsed(), self.steps)


class Holding(Game):
    held: play.Spot | None = None
    opened: play.Spot | None = None
    step: play.Step | None = None


class HintWanted(Game):
    found: list[str] = []
    given: Annotated[int, Field(ge=0)] = 0


class AnswerWanted(Game):
    rank: Annotated[int, Field(ge=0)]


class Wish(BaseModel):
    action: Action = "move"
    n: Annotated[int, Field(ge=1, le=MOST_STICKS_DEALT)] = 1
    level: int | None = None
    recent: list[str] = []
    day: date | None = None


@router.get("/setup")
async def setup(request: Request, say: Say) -> dict[str, Any]:
    return {
        "words": {
            f"{name}.{key}": [forms[say.lang], forms.get("one") if say.lang == "en" else None]
            for name in _SECTIONS_FOR_THE_PAGE
            for key, forms in section(name).items()
        },
        "stickLength": STICK_LENGTH,
        "reach": REACH,
        "tie": TIE,
        "stickShapes": {role: stick_shapes(role) for role in get_args(Role)},
        "digitShapes": [
            {
                "name": name,
                "digit": symbol,
                "scenes": [screens.scene(board_scene((c,), False)) for c in (USUAL[symbol], slots)],
            }
            for name, (symbol, slots) in SHAPES.items()
        ],
        "ruleSets": RULE_SETS,
        "mostSticks": MAX_STICKS,
        "mostSymbols": play.MAX_SYMBOLS,
        "levels": {n: list(play.levels_for(n)) for n in range(1, MOST_STICKS_DEALT + 1)},
        "owner": is_owner(request),
    }


@router.get("/palette.css")
async def palette() -> Response:
    light, dark = ("".join(f"--{paint}:{c};" for paint, c in one.items()) for one in (LIGHT, DARK))
    return Response(f":root{{{light}}}:root[data-theme=dark]{{{dark}}}", media_type="text/css")


@router.get("/link")
async def link(asked: Asked, jobs: JobsOfApp, playing: bool = False) -> dict[str, Any]:
    """The task that a link spells out. To be solved, "fewest" stays open as a null `n`."""
    puzzle, fewest = asked
    if fewest and playing:
        return (await jobs.run(solve, puzzle, fewest=True)).puzzle.to_json()
    return puzzle.to_json() | ({"n": None} if fewest else {})


@router.get("/preview")
async def preview(
    puzzle: str,
    say: Say,
    width: Annotated[Width, Query()],
    shape: Annotated[list[str] | None, Query()] = None,
) -> JSONResponse:
    """Half-typed text is no fault, so it gets an answer like any other."""
    return JSONResponse(screens.preview(puzzle, shape or [], width, say))


@router.get("/verdict")
async def verdict(
    asked: Asked, jobs: JobsOfApp, say: Say, width: Annotated[Width, Query()]
) -> JSONResponse:
    return JSONResponse(await jobs.run(screens.verdict, *asked, width, say))


@router.post("/deal")
async def deal(wish: Wish, request: Request, jobs: JobsOfApp) -> dict[str, Any]:
    if wish.day:
        return (await jobs.run(play.daily, wish.day)).puzzle.to_json()
    wanted = wish.action, wish.n, wish.level, wish.recent
    return await jobs.run(screens.dealt, is_owner(request), *wanted)


@router.post("/brief")
async def brief(game: Game, jobs: JobsOfApp, say: Say) -> dict[str, Any]:
    return await jobs.run(screens.brief, game.table().puzzle, say)


@router.post("/table")
async def table(game: Holding, say: Say) -> JSONResponse:
    """Every move comes here. It needs no search, so it never waits for a worker."""
    if game.step:
        return JSONResponse(screens.step(game.table(), game.step, game.width, say))
    return JSONResponse(screens.table(game.table(), game.held, game.opened, game.width, say))


@router.post("/hint")
async def hint(game: HintWanted, jobs: JobsOfApp, say: Say) -> dict[str, Any]:
    return await jobs.run(screens.hint, game.table(), game.found, game.given, game.width, say)


@router.post("/answer")
async def answer(game: AnswerWanted, jobs: JobsOfApp, say: Say) -> dict[str, Any]:
    return await jobs.run(screens.nth_answer, game.table().puzzle, game.rank, game.width, say)
