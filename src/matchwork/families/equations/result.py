"""What a search returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from operator import ne
from typing import Any, Literal

from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.row.board import Move, stick_count
from matchwork.families.row.route import route

Difficulty = Literal["hard", "medium", "easy"]
DIFFICULTIES: tuple[Difficulty, ...] = ("hard", "medium", "easy")
"""For one answer, for two, and for more."""


@dataclass(frozen=True)
class Answer:
    equation: str
    puzzle: Puzzle = field(repr=False)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """One shortest way to get there, worked out when first asked for."""
        moves = route(self.puzzle, self.equation, *self.puzzle.cost)
        if moves is None:
            raise ValueError(f"{self.equation} is no answer to {self.puzzle}")
        return moves

    def to_json(self) -> dict[str, Any]:
        return {"equation": self.equation, "moves": [move.to_json() for move in self.moves]}

    def __str__(self) -> str:
        return self.equation

    def _repr_svg_(self) -> str:
        from matchwork.publish.picture import notebook_svg

        return notebook_svg(self)


@dataclass(frozen=True, slots=True)
class Result:
    """If `complete` is false, the search was cut short and there may be more answers."""

    puzzle: Puzzle
    answers: tuple[Answer, ...]
    complete: bool

    @property
    def already_true(self) -> bool:
        return self.puzzle.already_true

    @property
    def difficulty(self) -> Difficulty | None:
        if len(self.answers) >= len(DIFFICULTIES):
            return DIFFICULTIES[-1]
        return DIFFICULTIES[len(self.answers) - 1] if self.answers and self.complete else None

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        return {
            **self.puzzle.to_json(),
            "already_true": self.already_true,
            "complete": self.complete,
            "count": len(self.answers),
            "difficulty": self.difficulty,
            "answers": [answer.to_json() for answer in self.answers[:limit]],
        }

    def _repr_svg_(self) -> str:
        from matchwork.publish.picture import notebook_svg

        return notebook_svg(self)


def plainness(puzzle: Puzzle) -> Callable[[str], tuple[bool, int, int, str]]:
    """A sort key: answers with no trick first, then those that look most like the puzzle."""
    text, rules = puzzle.text, puzzle.rules
    lifted, placed = puzzle.cost

    def key(equation: str) -> tuple[bool, int, int, str]:
        trick = rules.tricks and (
            equation.count("=") > 1
            or stick_count(equation, rules) != stick_count(text, rules) - lifted + placed
        )
        return trick, abs(len(equation) - len(text)), sum(map(ne, equation, text)), equation

    return key
