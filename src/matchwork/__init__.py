"""Matchstick equations: every answer, or certainty that there is none.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from matchwork.board import Move, Place
from matchwork.errors import FileError, MatchworkError, NotationError, OptionError
from matchwork.puzzle import Puzzle
from matchwork.rules import Rules
from matchwork.solver import Answer, Check, Result, check, solve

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
    "census",
    "check",
    "generate",
    "grade",
    "hints",
    "read_picture",
    "save_picture",
    "save_worksheet",
    "solve",
]

# These load on first use, so that `import matchwork` stays instant.
_LAZY = {
    "Bank": "bank",
    "BankError": "bank",
    "Shortfall": "generator",
    "census": "counting",
    "generate": "generator",
    "grade": "grading",
    "hints": "describe",
    "read_picture": "vision",
    "save_picture": "draw.picture",
    "save_worksheet": "worksheet",
}

if TYPE_CHECKING:
    from matchwork.bank import Bank, BankError
    from matchwork.counting import census
    from matchwork.describe import hints
    from matchwork.draw.picture import save_picture
    from matchwork.generator import Shortfall, generate
    from matchwork.grading import grade
    from matchwork.vision import read_picture
    from matchwork.worksheet import save_worksheet
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
