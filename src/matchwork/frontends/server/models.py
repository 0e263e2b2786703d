"""The shapes of requests and answers, as the API's description publishes them."""

from typing import Annotated, Any, Literal
from urllib.parse import unquote

from fastapi import Depends, Query, Request
from pydantic import BaseModel, Field

from matchwork.core.errors import OptionError
from matchwork.core.words import Words
from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.row.glyphs import OPERATORS


class Problem(BaseModel):
    error: str = Field(description="The cause, in the language of `lang`.")
    code: str


class Task(BaseModel):
    puzzle: str
    action: Literal["move", "add", "remove"] = "move"
    n: int | None = Field(None, description="In the bank, null means the fewest moves that work.")
    rules: str = "standard"
    shapes: list[str] = []
    leading_zeros: bool = False
    ops: str = OPERATORS
    max_number: int | None = None

    def parsed(self) -> Puzzle:
        return Puzzle.from_json(self.model_dump())


class Graded(Task):
    already_true: bool | None
    difficulty: Literal["hard", "medium", "easy"] | None
    level: int | None


class Place(BaseModel):
    """`cell` (with `pair` if it is two 1s taken as one), or `gap` and `index` for a new cell."""

    slot: str
    cell: int | None = None
    pair: bool = False
    gap: int | None = None
    index: int | None = None


class Move(BaseModel):
    source: Place | None = Field(alias="from")
    to: Place | None


class Answer(BaseModel):
    equation: str
    moves: list[Move]


class Solved(Graded):
    complete: bool
    count: int
    reasons: list[str]
    answers: list[Answer]


class Kept(Graded):
    id: int
    mine: bool
    solvable: bool | None
    summary: str


class Imported(BaseModel):
    added: int
    already_there: list[int] = Field(description="Line numbers.")
    skipped: list[str] = Field(description="Each line's number and cause.")
    message: str


class Seen(BaseModel):
    equation: str | None
    shapes: list[str]
    sure: bool
    doubts: list[int]
    message: str


async def _words(lang: Literal["en", "zh"] = "en") -> Words:
    return Words(lang)


async def _asked(
    request: Request,
    puzzle: Annotated[str, Query(description="An equation as people type it.")],
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
    fewest: bool = False,
    rules: str = "standard",
    shape: Annotated[list[str] | None, Query()] = None,
    leading_zeros: bool = False,
    ops: str = OPERATORS,
    max_number: int | None = None,
) -> tuple[Puzzle, bool]:
    if fewest and (moves, add, remove) != (None, None, None):
        raise OptionError("input.one_task")
    options: dict[str, Any] = {"rules": rules, "shapes": shape or (), "max_number": max_number}
    typed = _with_typed_plus(request, "puzzle", puzzle)
    # Among signs a space is never meant, and is what an unescaped + arrives as.
    signs = _with_typed_plus(request, "ops", ops, always=True)
    return Puzzle.parse(
        typed, moves, add=add, remove=remove, leading_zeros=leading_zeros, ops=signs, **options
    ), fewest


def _with_typed_plus(request: Request, name: str, decoded: str, always: bool = False) -> str:
    """In a query + means space; but where the = is unescaped too, a person typed it as plus."""
    fields = request.scope["query_string"].decode("latin-1").split("&")
    raw = next((f.partition("=")[2] for f in reversed(fields) if f.startswith(f"{name}=")), "")
    typed_by_hand = raw and (always or "=" in raw) and "%2b" not in raw.lower()
    return unquote(raw) if typed_by_hand else decoded


Say = Annotated[Words, Depends(_words)]
Asked = Annotated[tuple[Puzzle, bool], Depends(_asked)]
"""The puzzle in a query, and whether the fewest moves are wanted."""
