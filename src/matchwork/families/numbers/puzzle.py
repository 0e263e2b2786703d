"""A number as a puzzle, its answer and its result."""

from decimal import Decimal
from typing import Self

from matchwork.core.errors import OptionError
from matchwork.core.result import Answer, Result
from matchwork.core.task import EMPTY, MAX_STICKS, Task, means_empty, require_adding
from matchwork.families.numbers.notation import parse_number
from matchwork.families.numbers.rules import NumberRules
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.notation import has_leading_zero
from matchwork.families.row.puzzle import RowAnswer, RowPuzzle


class NumberPuzzle(RowPuzzle):
    __slots__ = ()
    rules: NumberRules

    @property
    def alphabet(self) -> Alphabet:
        return self.rules.alphabet

    @property
    def costs(self) -> list[tuple[int, int]]:
        """What an answer may lift and place, the least first. A move can be wasted."""
        if self.action == "move":
            return [(n, n) for n in range(self.n + 1)]
        return [one.cost for one in self.each_count()]

    @property
    def key(self) -> str:
        return f"{super().key} {self.rules.goal}"

    def each_search(self) -> list[Self]:
        """The best for one count may not be the best for them all, so a range is one search."""
        return [self]


class NumberAnswer(RowAnswer):
    text_field = "number"

    puzzle: NumberPuzzle

    @property
    def number(self) -> str:
        return self.text

    def beats(self, other: Answer) -> bool:
        mine, theirs = Decimal(self.text), Decimal(other.text)  # int refuses very long texts
        return mine > theirs if self.puzzle.rules.goal == "largest" else mine < theirs


class NumberResult(Result):
    """It has the best number as its one answer, or none."""

    __slots__ = ()
    puzzle: NumberPuzzle
    answers: tuple[NumberAnswer, ...]

    @property
    def already_true(self) -> bool:
        """Whether the puzzle's own number is the best."""
        puzzle = self.puzzle
        return any(puzzle.text == puzzle.symbols == answer.text for answer in self.answers)


def read(typed: str, task: Task, rules: NumberRules) -> NumberPuzzle:
    if means_empty(typed):
        require_adding(task)
        return NumberPuzzle(EMPTY, task.action, task.n, rules, task.least)
    text = parse_number(typed)
    if task.n > MAX_STICKS:
        raise OptionError("number.too_many", most=MAX_STICKS)
    if has_leading_zero(text):
        rules = rules.with_leading_zeros
    return NumberPuzzle(text, task.action, task.n, rules, task.least)
