"""What runs in Pyodide, called by `browser/worker.js`. JSON text goes in and comes out."""

import gc
import json
import sys
from math import inf

from matchwork import service
from matchwork.core import registry
from matchwork.service import Json

HOST = service.Host(reads_pictures=True)


def ask(name: str, **arguments: object) -> Json:
    value: Json = service.call(name, arguments, HOST)["value"]
    return value


def first_screen(seat: Json, lang: str, dealt: Json | None) -> Json:
    """The reply to a new player who opens this seat."""
    opening = {"session": {}, "action": {"name": "open"}, "width": inf}
    return ask("play", lang=lang, seat=seat, dealt=dealt, **opening)


def first_deal(seat: Json) -> Json:
    return ask("deal", **first_screen(seat, "en", None)["wanted"])


def warm_up() -> None:
    """Load what Play needs, so that the snapshot taken next has it. The rest loads when used."""
    registry.families()
    seat = {"mode": "lesson"}
    first_screen(seat, "en", first_deal(seat))
    gc.freeze()


def call(name: str, arguments: str) -> str:
    """The service's reply, or else which library it `needs` that has not been loaded."""
    try:
        return json.dumps(service.call(name, json.loads(arguments), HOST))
    except ModuleNotFoundError as error:
        if not _is_library(error):
            raise
        sys.path_importer_cache.clear()  # its files arrive before the next call
        return json.dumps({"needs": error.name})


def _is_library(error: ModuleNotFoundError) -> bool:
    return str(error.name).partition(".")[0] not in (*sys.stdlib_module_names, "matchwork")
