"""What kind of puzzles the generator is asked for."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any, Self

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.options import FamilyRules, Wishes, options_of, require_choice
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
    """The demands on new puzzles. A field that is None is left to the generator."""

    rules: FamilyRules
    task: Task | None
    wishes: Wishes
    """Of the type that the rules name."""
    levels: range | None = None
    difficulty: str | None = None
    unique: bool = False
    one_kind: bool = False
    """Whether the answers must all be of one kind, as mirror images are."""
    avoid: Container[str] = ()
    """Keys of puzzles that must not come, and keys of boards that had better not."""

    @classmethod
    def parse(
        cls,
        moves: Count | None = None,
        *,
        level: Count | None = None,
        difficulty: str | None = None,
        unique: bool = False,
        one_kind: bool = False,
        **options: Any,
    ) -> Self:
        wished = {one: options.pop(one.name, one.default) for one in registry.all_wishes()}
        task, rules = parse_options(moves, **options)
        own = {one.name: one.attribute for one in options_of(rules.wishes)}
        for one, value in wished.items():
            if one.name not in own and value != one.default:
                raise OptionError("generate.not_for_goal", option=one.flag)
        if task and task.least is not None:
            raise OptionError("input.one_count")
        if difficulty is not None:
            require_choice("difficulty", difficulty, DIFFICULTIES)
        if unique and difficulty not in (None, "hard"):
            raise OptionError("generate.unique_is_hard")
        wishes = rules.wishes(**{own[one.name]: v for one, v in wished.items() if one.name in own})
        levels = None if level is None else parse_levels(level)
        return cls(rules, task, wishes, levels, "hard" if unique else difficulty, unique, one_kind)
