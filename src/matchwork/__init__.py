"""Matchstick equations: every answer, or certainty that there is none.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

from matchwork.board import Move, Place
from matchwork.errors import FileError, MatchworkError, NotationError, OptionError
from matchwork.puzzle import Puzzle
from matchwork.rules import Rules
from matchwork.solver import Answer, Check, Result, check, solve

__version__ = "0.1.0"

__all__ = [
    "Answer",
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
    "check",
    "solve",
]
