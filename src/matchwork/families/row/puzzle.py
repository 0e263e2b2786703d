"""A puzzle that is a row of symbols, and its answers."""

from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer
from matchwork.core.task import EMPTY
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import Board, lay, stick_count
from matchwork.families.row.rules import RowRules

MOST_SYMBOLS_SHOWN = 60
"""In play, in a page and in a terminal."""


class RowPuzzle(Puzzle):
    __slots__ = ()
    rules: RowRules

    @property
    def alphabet(self) -> Alphabet:
        raise NotImplementedError

    @property
    def as_set(self) -> str:
        """The symbols of the puzzle, of which `empty` has none."""
        return "" if self.text == EMPTY else self.text

    @property
    def symbols(self) -> str:
        """What the cells hold before any stick is touched: with `turn`, after the turn."""
        return self.rules.starting_symbols(self.as_set)

    @property
    def board(self) -> Board:
        """The sticks of `symbols`. The places of moves are on this board."""
        return lay(self.symbols, self.rules)

    @property
    def key(self) -> str:
        return super().key + (" turned" if self.rules.turn else "")

    def surplus(self, text: str) -> int:
        """The sticks that a text has, beyond those that the task leaves on the board."""
        lifted, placed = self.cost
        left = stick_count(self.as_set, self.rules) - lifted + placed
        return stick_count(text, self.rules) - left


class RowAnswer(Answer):
    puzzle: RowPuzzle
