"""The service's first replies, asked for at build time, so that the page need not wait."""

from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Words
from matchwork.frontends.site.sketches import sketches, whole_board
from matchwork.frontends.site.worker import ask, first_deal, first_screen
from matchwork.service import Json, in_each_language
from matchwork.storage.lessons import course

_LESSON = {"mode": "lesson"}
_ANY_LINK = {"link": "puzzle=1%2B1%3D3"}


def opening() -> Json:
    return {
        "setup": in_each_language(_setup),
        "firstLesson": _lesson(_LESSON),
        "linkReplies": _replies(_ANY_LINK, first_deal(_ANY_LINK)),
        "sketches": sketches(),
    }


def lesson_openings() -> Json:
    return {lesson.id: _lesson(_LESSON | {"lesson": lesson.id}) for lesson in course()}


def _lesson(seat: Json) -> Json:
    """A lesson that opens on its worked example needs no board, as that is only watched."""
    dealt = first_deal(seat)
    replies = _replies(seat, dealt)
    is_example = replies["en"]["lesson"]["is_example"]
    board = None if is_example else whole_board(Puzzle.from_json(dealt["task"]))
    return {"dealt": dealt, "board": board, "replies": replies}


def _setup(say: Words) -> Json:
    setup = ask("setup", lang=say.lang)
    setup["words"]["page.unreachable"] = [say("site.failed"), None]
    return setup


def _replies(seat: Json, dealt: Json) -> Json:
    return in_each_language(lambda say: first_screen(seat, say.lang, dealt) | {"session": None})
