"""The shapes of requests and answers, as the API's description publishes them."""

from inspect import Parameter, Signature
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request
from pydantic import BaseModel, Field, create_model

from matchwork.core import registry
from matchwork.core.links import Question, read_id
from matchwork.core.options import Kind
from matchwork.core.task import KEYWORDS
from matchwork.core.words import Words

_TYPES: dict[Kind, Any] = {
    "switch": bool,
    "whole": int | None,
    "choice": str | None,
    "several": list[str],
    "signs": str,
    "text": str | list[Any] | None,
}
_OPTIONS: dict[str, Any] = {
    one.name: (_TYPES[one.kind], one.default) for one in registry.all_options()
}
_COUNT = Query(pattern=r"^\s*[-+]?\d+(-\d+)?\s*$", description="Such as 2, or 1-2.")


class Schema(BaseModel):
    """A shape that is published under its class's name, less the ending `Schema`."""

    def __init_subclass__(cls) -> None:
        cls.__name__ = cls.__qualname__ = cls.__name__.removesuffix("Schema")
        super().__init_subclass__()


_Options: Any = create_model("Options", __base__=Schema, **_OPTIONS)


class ProblemSchema(Schema):
    error: str = Field(description="The cause, in the language of `lang`.")
    code: str


class TaskSchema(_Options):  # type: ignore[misc]
    puzzle: str | None = None
    figure: list[str] | str | None = Field(None, description="In place of `puzzle`.")
    action: Literal["move", "add", "remove"] = "move"
    n: int | None = Field(None, description="In the bank, null means the fewest moves that work.")
    question: str | None = Field(None, description="`count`, to count the shapes in `goal`.")


class GradedSchema(TaskSchema):
    already_true: bool | None
    difficulty: Literal["hard", "medium", "easy"] | None
    level: int | None


class PlaceSchema(Schema):
    """`cell` (with `pair` if it is two 1s taken as one), or `gap` and `index` for a new cell."""

    slot: str
    cell: int | None = None
    pair: bool = False
    gap: int | None = None
    index: int | None = None


class MoveSchema(Schema):
    source: PlaceSchema | None = Field(alias="from")
    to: PlaceSchema | None


class AnswerSchema(Schema):
    """An `equation` or `number` with `moves`; a figure's `lifted` and `placed`; or a `total`."""

    equation: str | None = None
    number: str | None = None
    moves: list[MoveSchema] | None = None
    lifted: list[str] | None = None
    placed: list[str] | None = None
    total: int | None = None
    sizes: dict[str, int] | None = Field(None, description="How many of each size were counted.")


class SolvedSchema(GradedSchema):
    n_min: int | None = Field(None, description="For a range of counts, which ends at `n`.")
    complete: bool
    count: int
    distinct: int | None = Field(None, description="For figures: mirror images count as one.")
    reasons: list[str]
    answers: list[AnswerSchema]


class KeptSchema(GradedSchema):
    id: int
    mine: bool
    solvable: bool | None
    summary: str


class ImportedSchema(Schema):
    added: int
    already_there: list[int] = Field(description="Line numbers.")
    skipped: list[str] = Field(description="Each line's number and cause.")
    message: str


class ReadingSchema(Schema):
    equation: str | None
    shapes: list[str]
    sure: bool
    doubts: list[int]
    number: str | None
    others: list["ReadingSchema"]


class SeenSchema(ReadingSchema):
    message: str


async def _words(lang: Literal["en", "zh"] = "en") -> Words:
    return Words(lang)


async def _asked(request: Request, **checked: object) -> Question:
    """FastAPI checks and describes the query by the signature below; links have one reader."""
    return read_id(request.scope["query_string"].decode(errors="replace"))


def _query_signature() -> Signature:
    def parameter(name: str, kind: Any, default: object = Parameter.empty) -> Parameter:
        return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)

    typed = Annotated[str, Query(description="The puzzle as people type it.")]
    parameters = [parameter("request", Request), parameter("puzzle", typed)]
    parameters += [
        parameter(name, Annotated[str | None, _COUNT], None) for name in KEYWORDS.values()
    ]
    parameters.append(parameter("fewest", bool, False))
    for one in registry.all_options():
        parameters.append(
            parameter(one.in_links, Annotated[_TYPES[one.kind], Query()], one.default)
        )
    return Signature(parameters)


_asked.__signature__ = _query_signature()  # type: ignore[attr-defined]

Say = Annotated[Words, Depends(_words)]
Asked = Annotated[Question, Depends(_asked)]
