"""What the page needs before it can show anything: words, colours and the look of a match."""

from typing import get_args

from matchwork.core import registry
from matchwork.core.scene import STICK_LENGTH, Role
from matchwork.core.words import section
from matchwork.draw.shapes import DARK, LIGHT, stick_shapes
from matchwork.game.game import MOST_STARS
from matchwork.game.screen import REACH, STICK_HANDICAP, TIE
from matchwork.service import Caller, Json

_SECTIONS_FOR_THE_PAGE = ("page", "play", "players", "site", "picture", "teach")


def setup(caller: Caller) -> Json:
    lang = caller.say.lang
    return {
        "words": {
            f"{name}.{key}": [forms[lang], forms.get("one") if lang == "en" else None]
            for name in _SECTIONS_FOR_THE_PAGE
            for key, forms in section(name).items()
        }
        | {f"goal.{goal.name}": [goal.label.text(lang), None] for goal in registry.goals()},
        "stickLength": STICK_LENGTH,
        "mostStars": MOST_STARS,
        "reach": REACH,
        "tie": TIE,
        "stickHandicap": STICK_HANDICAP,
        "stickShapes": {role: stick_shapes(role) for role in get_args(Role)},
        **caller.host._asdict(),
    }


def palette_css() -> str:
    light, dark = ("".join(f"--{paint}:{c};" for paint, c in one.items()) for one in (LIGHT, DARK))
    return f":root{{{light}}}:root[data-theme=dark]{{{dark}}}"
