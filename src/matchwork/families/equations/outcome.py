"""What the sticks on the table amount to."""

from typing import Literal, NamedTuple

from matchwork.core.words import Phrase
from matchwork.families.equations import truth
from matchwork.families.equations.checking import objection
from matchwork.families.equations.solver import check
from matchwork.families.row import notation
from matchwork.families.row.board import read_cells
from matchwork.families.row.table import Table


class Outcome(NamedTuple):
    state: Literal["playing", "wrong", "shortcut", "won"]
    message: Phrase | None = None
    equation: str | None = None
    """The true equation of a win or a shortcut."""
    unreadable: tuple[int, ...] = ()
    """The squares that are no symbol."""


def judge(table: Table) -> Outcome:
    puzzle, finished = table.puzzle, table.moves_left == 0
    if table.moves_left == puzzle.n:
        return Outcome("playing")
    symbols = read_cells(
        (square.column.after for square in table.squares), puzzle.rules, puzzle.roman
    )
    if unreadable := tuple(index for index, symbol in enumerate(symbols) if symbol is None):
        if not finished:
            return Outcome("playing")
        key = "play.no_letter" if puzzle.roman else "play.no_digit"
        return Outcome("wrong", Phrase(key, n=len(unreadable)), unreadable=unreadable)
    text = "".join(filter(None, symbols))
    shown = notation.pretty(text)
    if not notation.is_normal(text):
        malformed = Phrase("play.malformed", equation=shown)
        return Outcome("wrong", malformed) if finished else Outcome("playing")
    if fault := objection(puzzle, text):
        return Outcome("wrong" if finished or truth.is_true(text) else "playing", fault)
    if finished and check(puzzle, text):
        return Outcome("won", Phrase("play.won", equation=shown), text)
    return Outcome("shortcut", Phrase("play.shortcut", equation=shown), text)
