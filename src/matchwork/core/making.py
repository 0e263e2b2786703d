"""The optional part of a family that proposes new puzzles, for `generator` to choose among."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from types import MappingProxyType
from typing import Any, Generic

from matchwork.core.chance import SeededRandom
from matchwork.core.order import Order
from matchwork.core.result import LEVELS, Grade, P, Result
from matchwork.core.task import Task


class TooLarge(Exception):
    """A candidate is too large to solve. Others of its kind would be too."""


class Unfit(Exception):
    """A candidate misses a demand of the order, which its argument names."""


@dataclass
class Work:
    """One stream of candidates. Work is counted, not timed, so a seed means the same anywhere."""

    order: Order
    chance: SeededRandom
    patience: int
    lists_all: bool
    """Whether every puzzle of a finite order is wanted, the best first."""
    levels: range = LEVELS
    """Those that are being looked for just now."""
    wasted: int = 0
    """The work since the last puzzle. The family adds to it, in units of its own."""
    misses: int = 0
    """The throws since the last new candidate."""

    @property
    def is_choosy(self) -> bool:
        """Whether dull puzzles are still turned down. After a long wait they are accepted."""
        return self.wasted < self.patience / 4


class Making(ABC, Generic[P]):
    play_defaults: Mapping[str, Any] = MappingProxyType({})
    """The options of the puzzles that Play deals."""
    patience: int
    """How much `Work.wasted` ends a search. It should come to a few seconds."""
    spare = 0
    """How many candidates to hold in hand, to choose among by their `traits`."""

    @abstractmethod
    def candidates(self, work: Work) -> Iterator[P | None]:
        """Puzzles that may fit the order, without end. None is a throw that came to nothing."""

    @abstractmethod
    def tasks(self, rules: Any) -> Mapping[Task, Sequence[int]]:
        """The tasks that Play offers, each with the levels that its puzzles readily have."""

    def ways(self, order: Order) -> list[Order]:
        """Narrower orders, the plainest first. Raises OptionError if the order makes no sense."""
        return [order]

    def solved(self, puzzle: P, work: Work) -> Result:
        """The complete result. Raises Unfit unless the puzzle needs just its count of sticks."""
        for n in range(puzzle.rules.fewest_sticks, puzzle.n + 1):
            if (result := self.search(replace(puzzle, n=n), work)).answers:
                break
        if result.puzzle.n < puzzle.n or not result.answers or result.already_true:
            raise Unfit("sticks")
        return result

    def search(self, puzzle: P, work: Work) -> Result:
        work.wasted += 1
        return puzzle.family.solve(puzzle, inf)

    def is_dull(self, result: Result) -> bool:
        """Whether a puzzle, even one from the bank, is too plain to deal in Play."""
        return False

    def traits(self, graded: Grade) -> Mapping[Hashable, int]:
        """What makes puzzles feel alike, and how much."""
        return {}

    def order_like(self, puzzle: P) -> Order:
        """An order for more puzzles of the same kind."""
        return Order(puzzle.rules, puzzle.task, puzzle.rules.wishes())
