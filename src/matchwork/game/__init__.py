"""One puzzle being played. The page and the window share it, and hold no rule of their own."""

from matchwork.families.equations.outcome import Outcome, judge
from matchwork.families.row.hinting import Pointer, hint, pointed_at
from matchwork.families.row.table import MAX_SYMBOLS, Refusal, Spot, Step, Table
from matchwork.families.row.view import Piece, View, view
from matchwork.game.dealing import daily, deal, levels_for, typed_puzzle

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
