"""A puzzle that is a row of symbols, and its answers."""

from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import Board, lay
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
    def board(self) -> Board:
        return lay(self.text, self.rules)


class RowAnswer(Answer):
    puzzle: RowPuzzle
