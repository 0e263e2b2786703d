"""Matchstick puzzles: every answer, or certainty that there is none.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from matchwork.core.compatibility import supply_old_attributes as _supply_old_attributes
from matchwork.core.errors import FileError, MatchworkError, NotationError, OptionError
from matchwork.core.moves import Move, Place
from matchwork.core.order import Shortfall
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer, Check, Result
from matchwork.core.solving import check, grade, hints, solve
from matchwork.families.equations import family as _loaded_for_the_first_solve  # noqa: F401
from matchwork.families.equations.rules import Rules

_supply_old_attributes()

__version__ = "0.1.0"

__all__ = [
    "Answer",
    "Bank",
    "BankError",
    "Check",
    "FileError",
    "MatchworkError",
    "Move",
    "NotationError",
    "OptionError",
    "Place",
    "Puzzle",
    "Result",
    "Rules",
    "Shortfall",
    "advise",
    "census",
    "check",
    "count",
    "course",
    "generate",
    "grade",
    "hints",
    "read_lesson",
    "read_picture",
    "save_clip",
    "save_dataset",
    "save_picture",
    "save_worksheet",
    "score",
    "solve",
]

# These load on first use, so that `import matchwork` stays instant.
_LAZY = {
    "Bank": "storage.bank",
    "BankError": "storage.bank",
    "advise": "core.advice",
    "census": "families.equations.census",
    "count": "families.figures.counting.puzzle",
    "course": "storage.lessons",
    "generate": "core.generator",
    "read_lesson": "storage.lessons:find",
    "read_picture": "vision",
    "save_clip": "publish.clip",
    "save_dataset": "publish.dataset.making",
    "save_picture": "publish.picture",
    "save_worksheet": "publish.worksheet",
    "score": "publish.dataset.scoring",
}


def _notebook_svg(subject: Puzzle | Answer | Result) -> str:
    from matchwork.publish.picture import notebook_svg

    return notebook_svg(subject)


for _drawn in Puzzle, Answer, Result:
    _drawn._repr_svg_ = _notebook_svg  # type: ignore[union-attr]

if TYPE_CHECKING:
    from matchwork.core.advice import advise
    from matchwork.core.generator import generate
    from matchwork.families.equations.census import census
    from matchwork.families.figures.counting.puzzle import count
    from matchwork.publish.clip import save_clip
    from matchwork.publish.dataset.making import save_dataset
    from matchwork.publish.dataset.scoring import score
    from matchwork.publish.picture import save_picture
    from matchwork.publish.worksheet import save_worksheet
    from matchwork.storage.bank import Bank, BankError
    from matchwork.storage.lessons import course
    from matchwork.storage.lessons import find as read_lesson
    from matchwork.vision import read_picture
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, _, own_name = _LAZY[name].partition(":")
        return getattr(import_module(f"{__name__}.{module}"), own_name or name)
