"""Choosing the puzzle to play. This is the part of the game that searches."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from matchwork.core import registry
from matchwork.core.generator import make
from matchwork.core.links import read_id
from matchwork.core.options import require_choice
from matchwork.core.order import Order, Shortfall
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Result
from matchwork.core.solving import solve
from matchwork.core.table import Refusal
from matchwork.core.task import Action, Task
from matchwork.game.briefing import ANSWERS_KEPT, Briefing
from matchwork.game.score import ShortKeySet

if TYPE_CHECKING:
    from matchwork.storage.bank import Bank

_SECONDS_TO_SOLVE = 10.0
_WEEK = ((1, 1), (1, 2), (1, 3), (2, 3), (2, 4), (2, 4), (2, 5))
"""The daily puzzle's moves and level, from Monday on."""
ARITHMETIC: dict[str, dict[str, Any]] = {
    "10": {"ops": "+-", "max_number": 10},
    "20": {"ops": "+-", "max_number": 20},
    "100": {"ops": "+-", "max_number": 100},
    "times": {"ops": "+-*/", "max_number": 100},
    "roman": {"ops": "+-", "max_number": 20, "roman": True},
}
"""The one setting for what sums a player can do, and the options that it stands for."""


@dataclass(frozen=True)
class PuzzleChoice:
    """The kind of puzzle that the player has asked for."""

    action: Action = "move"
    n: int = 1
    level: int | None = None
    """None leaves it to the player's pace."""
    goal: str | None = None
    negatives: bool = False
    arithmetic: str | None = None
    """A key of `ARITHMETIC`."""

    @property
    def kind(self) -> str:
        """What a player's pace is kept by."""
        return f"{registry.goal(self.goal).word} {self.action} {self.n}"

    def has_option(self, name: str) -> bool:
        return any(option.name == name for option in registry.goal(self.goal).options)

    @property
    def sums(self) -> dict[str, Any]:
        """The options of the arithmetic, if the goal has any."""
        return ARITHMETIC[self.arithmetic] if self.arithmetic and self.has_option("ops") else {}

    @property
    def tasks(self) -> dict[Task, Sequence[int]]:
        """The tasks that can be dealt with this goal, each with its levels."""
        return dict(registry.goal(self.goal).tasks)

    @property
    def levels(self) -> Sequence[int]:
        return self.tasks[Task(self.action, self.n)]

    def nearest(self) -> "PuzzleChoice":
        """The closest choice for which puzzles can be dealt."""
        task = min(self.tasks, key=lambda t: (t.action != self.action, abs(t.n - self.n)))
        level = self.level if self.level in self.tasks[task] else None
        require_choice("arithmetic", self.arithmetic or "times", ARITHMETIC)
        return replace(self, action=task.action, n=task.n, level=level)

    def order(self, **rules: Any) -> Order:
        defaults = registry.goal(self.goal).family.making().play_defaults
        options = {**defaults, **self.sums, **rules, "goal": self.goal, "negatives": self.negatives}
        return Order.parse(level=self.level, **options | Task(self.action, self.n).keywords)


@dataclass(frozen=True)
class DealRequest:
    """The puzzle with the ID `link`, or that of the `day`, or else a fresh one of the `choice`."""

    choice: PuzzleChoice = field(default_factory=PuzzleChoice)
    seen: Sequence[str] = ()
    day: str | None = None
    link: str | None = None
    answers_kept: int = ANSWERS_KEPT


class Dealt(NamedTuple):
    puzzle: Puzzle
    briefing: Briefing


def deal(request: DealRequest, bank: "Bank | None" = None, **rules: Any) -> Dealt:
    """The requested puzzle, solved. For a fresh one, `rules` override Play's default options."""
    if request.link is not None:
        puzzle, fewest = read_id(request.link)
        puzzle.require_one_count()
        puzzle.family.table(puzzle)  # refuses one that is too large, before any search
        result = solve(puzzle, fewest=fewest, time_limit=_SECONDS_TO_SOLVE)
    elif request.day is not None:
        result = daily(date.fromisoformat(request.day))
    else:
        result = _fresh(request.choice, ShortKeySet(request.seen), bank, rules)
    return Dealt(result.puzzle, Briefing.of(result, request.answers_kept))


def daily(day: date) -> Result:
    """The puzzle of that day, which is the same for everyone."""
    moves, level = _WEEK[day.weekday()]
    return next(make(PuzzleChoice("move", moves, level).order(), 1, day.isoformat()))


def _fresh(
    choice: PuzzleChoice, seen: ShortKeySet, bank: "Bank | None", rules: dict[str, Any]
) -> Result:
    """An unseen puzzle from the bank, or else the generator. A repeat if neither has one."""
    # The bank cannot tell which of its puzzles keep within a child's sums.
    takes_any = not choice.sums or choice.arithmetic == "times"
    if bank and takes_any and (kept := _from_bank(bank, choice, seen, rules)):
        with suppress(Refusal):
            kept.puzzle.family.table(kept.puzzle)
            if not kept.puzzle.family.making().is_dull(kept):
                return kept
    with suppress(Shortfall):
        return next(make(replace(choice.order(**rules), avoid=seen), 1))
    with suppress(Shortfall):  # small numbers do not have every level
        return next(make(choice.order(**rules), 1))
    return next(make(replace(choice, level=None).order(**rules), 1))


def _from_bank(
    bank: "Bank", choice: PuzzleChoice, seen: ShortKeySet, rules: dict[str, Any]
) -> Result | None:
    family = registry.goal(choice.goal).family.name
    task: dict[str, Any] = Task(choice.action, choice.n).keywords
    return bank.fresh(
        seen,
        family=family,
        goal=choice.goal,
        level=choice.level,
        negatives=choice.negatives,
        **task | rules,
    )
