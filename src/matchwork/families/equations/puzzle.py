"""An equation as a puzzle, its answers and its result."""

from dataclasses import dataclass, field

from matchwork.core.result import Result
from matchwork.core.task import Task
from matchwork.families.equations import truth
from matchwork.families.equations.rules import Rules
from matchwork.families.row import notation
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.puzzle import RowAnswer, RowPuzzle


class EquationPuzzle(RowPuzzle):
    __slots__ = ()
    rules: Rules

    @property
    def roman(self) -> bool:
        return truth.is_roman(self.text)

    @property
    def alphabet(self) -> Alphabet:
        return self.rules.alphabet(self.roman, "/" in self.text)

    @property
    def signs(self) -> str:
        """The operators that an answer may contain."""
        known = dict(self.alphabet.glyphs)
        return "".join(sign for sign in self.rules.ops if sign in known)

    @property
    def idle_options(self) -> tuple[str, ...]:
        return ("shapes", "leading_zeros") if self.roman else ()

    @property
    def already_true(self) -> bool:
        return truth.is_true(self.text)

    @property
    def shows_negatives(self) -> bool:
        return truth.goes_negative(self.text)


@dataclass(frozen=True)
class EquationAnswer(RowAnswer):
    text_field = "equation"

    puzzle: EquationPuzzle = field(repr=False)

    @property
    def equation(self) -> str:
        return self.text


class EquationResult(Result):
    __slots__ = ()
    puzzle: EquationPuzzle
    answers: tuple[EquationAnswer, ...]


def read(typed: str, task: Task, rules: Rules) -> EquationPuzzle:
    text = notation.parse(typed)
    if rules.turn:
        rules.require_turnable(text)
    if notation.has_leading_zero(text):
        rules = rules.with_leading_zeros
    return EquationPuzzle(text, task.action, task.n, rules, task.least)
