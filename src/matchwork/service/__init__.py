"""All that the page can ask, as plain functions from JSON to JSON.

It does not know whether HTTP or a web worker carries a call. Each call is the function of that
name in one of this folder's modules; it takes a `Caller`, and its arguments by keyword.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal, NamedTuple

from matchwork.core.errors import MatchworkError
from matchwork.core.words import LANGUAGES, Words

Json = dict[str, Any]


class Call(NamedTuple):
    module: str
    searches: bool = False
    """It may take seconds, so it runs apart from the others, where it can be ended."""
    bank: Literal["unused", "read", "changed"] = "unused"
    """Reading may save grades. Only the owner may change it, and that is never ended midway."""
    upload: bool = False
    """An argument holds a file, in base64."""


CALLS = {
    "setup": Call("setup"),
    "play": Call("play"),
    "deal": Call("play", searches=True, bank="read"),
    "players": Call("players", upload=True),
    "ask": Call("ask"),
    "read": Call("pictures", searches=True, upload=True),
    "solve": Call("solve", searches=True),
    "show": Call("solve"),
    "picture": Call("solve"),
    # Even to open the bank may mean waiting for another program that is writing to it.
    "entries": Call("bank", searches=True, bank="read"),
    "grade": Call("bank", searches=True, bank="read"),
    "export_list": Call("bank", searches=True, bank="read"),
    "add": Call("bank", searches=True, bank="changed"),
    "remove": Call("bank", searches=True, bank="changed"),
    "restore": Call("bank", searches=True, bank="changed"),
    "import_list": Call("bank", searches=True, bank="changed", upload=True),
    "sheet_form": Call("sheet_form"),
    "sheets": Call("sheets", searches=True, bank="read"),
    "avoid": Call("sheets", searches=True, upload=True),
    "lesson": Call("lessons", searches=True),
    "open_lesson": Call("lessons", searches=True, upload=True),
    "qr_code": Call("lessons", searches=True),
}


class Host(NamedTuple):
    """What the carrier knows of where the page runs."""

    owner: bool = True
    """False for a guest on the network."""
    reads_pictures: bool = False
    pdf: bool = False
    served: bool = False
    """Whether the page's address leads to this machine only."""
    published: str | None = None
    """The address of the user's static site, for links that are shared."""


class Caller(NamedTuple):
    say: Words
    host: Host


def call(name: str, arguments: Json, host: Host) -> Json:
    """The reply has the call's `value`, or a `problem` that a person can put right."""
    lang = arguments.get("lang")
    say = Words(lang if lang in LANGUAGES else "en")
    try:
        if CALLS[name].bank == "changed" and not host.owner:
            raise MatchworkError("web.guest")
        work = getattr(import_module(f"{__name__}.{CALLS[name].module}"), name)
        given = {key: value for key, value in arguments.items() if key != "lang"}
        return {"value": work(Caller(say, host), **given)}
    except MatchworkError as error:
        return {"problem": problem(error, say)}


def problem(error: MatchworkError, say: Words) -> Json:
    texts = in_each_language(lambda other: error.message(other.lang))
    return error.to_json(say.lang) | {"texts": texts}


def in_each_language(words: Callable[[Words], object]) -> Json:
    """For what the page keeps on the screen through a change of language."""
    return {lang: words(Words(lang)) for lang in LANGUAGES}
