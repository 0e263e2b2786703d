"""The service's first replies, asked for at build time, so that the page need not wait."""

from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Words
from matchwork.frontends.site.sketches import sketches, whole_board
from matchwork.frontends.site.worker import ask, first_game
from matchwork.service import Json, in_each_language

_LESSON = {"mode": "lesson"}
_ANY_LINK = {"link": "puzzle=1%2B1%3D3"}


def opening() -> Json:
    dealt, _ = first_game(_LESSON, "en")
    return {
        "setup": in_each_language(_setup),
        "dealt": dealt,
        "firstBoard": whole_board(Puzzle.from_json(dealt["task"])),
        "lessonReply": in_each_language(lambda say: _reply(_LESSON, say)),
        "linkReply": in_each_language(lambda say: _reply(_ANY_LINK, say)),
        "sketches": sketches(),
    }


def _setup(say: Words) -> Json:
    setup = ask("setup", lang=say.lang)
    setup["words"]["page.unreachable"] = [say("site.failed"), None]
    return setup


def _reply(seat: Json, say: Words) -> Json:
    _, reply = first_game(seat, say.lang)
    del reply["session"]
    return reply
