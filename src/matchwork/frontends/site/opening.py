"""The service's first replies, asked for at build time, so that the page need not wait."""

from itertools import count

from matchwork import service
from matchwork.core import registry
from matchwork.core.generator import make
from matchwork.core.links import puzzle_id
from matchwork.core.words import Words
from matchwork.frontends.site.worker import HOST
from matchwork.game.dealing import PuzzleChoice
from matchwork.service import Json

_NARROWEST, _WIDEST = 8.8, 100.0
"""The room for a row, as the page measures it, on a small phone and at most."""


def opening(lang: str) -> Json:
    setup = _ask("setup", lang=lang)
    setup["words"]["page.unreachable"] = [Words(lang)("site.failed"), None]
    dealt = _first_puzzle()
    return {"setup": setup, "first": {"dealt": dealt, "reply": _shown(dealt, lang, _WIDEST)}}


def unwritten_goals() -> list[str | None]:
    """The goals whose puzzles would mean nothing to a player as text."""
    return [goal.name for goal in registry.goals() if goal.rules.text_field != "puzzle"]


def _first_puzzle() -> Json:
    """An easy puzzle with one layout at every width, so that an early tap hits the same stick."""
    made = (next(make(PuzzleChoice(level=1).order(), 1, f"first {seed}")) for seed in count())
    links = (puzzle_id(result.puzzle) for result in made)
    deals = (_ask("deal", choice={}, seen=[], day=None, link=link) for link in links)
    return next(one for one in deals if _shown(one, "en", _NARROWEST) == _shown(one, "en", _WIDEST))


def _shown(dealt: Json, lang: str, width: float) -> Json:
    reply = _ask(
        "play", lang=lang, session={}, seat={}, action={"name": "open"}, width=width, dealt=dealt
    )
    del reply["session"]
    return reply


def _ask(name: str, **arguments: object) -> Json:
    value: Json = service.call(name, arguments, HOST)["value"]
    return value
