"""Asking a family for new puzzles."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any, Self

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.options import FamilyRules, require_choice, require_whole
from matchwork.core.puzzle import parse_options
from matchwork.core.result import DIFFICULTIES, Result, parse_levels
from matchwork.core.task import Count, Task

DEFAULT_COUNT = 10
MAX_COUNT = 100_000

Seed = int | str | None


class Shortfall(MatchworkError):
    """Fewer puzzles were found than asked for. `found` has them."""

    found: list[Result]


@dataclass(frozen=True)
class Order:
    """What is None is left to the generator."""

    rules: FamilyRules
    task: Task | None = None
    levels: range | None = None
    difficulty: str | None = None
    unique: bool = False
    one_kind: bool = False
    terms: int | None = None
    roman: bool = False
    from_equation: str | None = None
    avoid: Container[str] = ()
    """The keys of puzzles that must not come."""

    @classmethod
    def parse(
        cls,
        moves: Count | None = None,
        *,
        level: Count | None = None,
        difficulty: str | None = None,
        unique: bool = False,
        one_kind: bool = False,
        terms: int | None = None,
        roman: bool = False,
        from_equation: str | None = None,
        **options: Any,
    ) -> Self:
        task, rules = parse_options(moves, **options)
        if task and task.least is not None:
            raise OptionError("input.one_count")
        if difficulty is not None:
            require_choice("difficulty", difficulty, DIFFICULTIES)
        if unique and difficulty not in (None, "hard"):
            raise OptionError("generate.unique_is_hard")
        levels = None if level is None else parse_levels(level)
        difficulty = "hard" if unique else difficulty
        return cls(rules, task, levels, difficulty, unique, one_kind, terms, roman, from_equation)

    def make(self, count: int | None, seed: Seed) -> Iterator[Result]:
        """Yields puzzles as they are made; then raises Shortfall if they were too few."""
        if count is not None:
            require_whole("count", count, 1, MAX_COUNT)
        elif self.from_equation is None:
            count = DEFAULT_COUNT
        return registry.family_of(type(self.rules)).generate(self, count, seed)


def generate(
    count: int | None = None, moves: int | None = None, *, seed: Seed = None, **options: Any
) -> list[Result]:
    """New puzzles, each solved. The options are those of `Puzzle.parse`, and `level`,
    `difficulty`, `unique`, `one_kind`, `terms`, `roman` and `from_equation`.

    `count` is 10 by default, or with `from_equation` all that there are.
    """
    found: list[Result] = []
    try:
        found.extend(Order.parse(moves, **options).make(count, seed))
    except Shortfall as shortfall:
        shortfall.found = found
        raise
    return found
