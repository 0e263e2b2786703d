"""One puzzle being played. The page and the window share it, and hold no rule of their own."""

from matchwork.play.dealing import daily, deal, levels_for, typed_puzzle
from matchwork.play.hinting import Pointer, hint, pointed_at
from matchwork.play.outcome import Outcome, judge
from matchwork.play.table import MAX_SYMBOLS, Refusal, Spot, Step, Table
from matchwork.play.view import Piece, View, view

__all__ = [
    "MAX_SYMBOLS",
    "Outcome",
    "Piece",
    "Pointer",
    "Refusal",
    "Spot",
    "Step",
    "Table",
    "View",
    "daily",
    "deal",
    "hint",
    "judge",
    "levels_for",
    "pointed_at",
    "typed_puzzle",
    "view",
]
