"""Choosing the puzzle to play. This is the part of the game that searches."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from matchwork.core import registry
from matchwork.core.generator import make
from matchwork.core.links import read_id
from matchwork.core.options import require_choice
from matchwork.core.order import Order, Shortfall
from matchwork.core.result import Result
from matchwork.core.solving import solve
from matchwork.core.table import Refusal
from matchwork.core.task import Action, Task
from matchwork.game.briefing import ANSWERS_KEPT
from matchwork.game.score import ShortKeySet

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

    @property
    def task(self) -> Task:
        return Task(self.action, self.n)

    @property
    def in_bank(self) -> dict[str, Any]:
        """The bank's filters for puzzles of this goal."""
        family = registry.goal(self.goal).family.name
        return {"family": family, "goal": self.goal, "negatives": self.negatives}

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
        return self.tasks[self.task]

    def nearest(self) -> "PuzzleChoice":
        """The closest choice for which puzzles can be dealt."""
        task = min(self.tasks, key=lambda t: (t.action != self.action, abs(t.n - self.n)))
        level = self.level if self.level in self.tasks[task] else None
        require_choice("arithmetic", self.arithmetic or "times", ARITHMETIC)
        return replace(self, action=task.action, n=task.n, level=level)

    def order(self, **rules: Any) -> Order:
        defaults = registry.goal(self.goal).family.making().play_defaults
        options = {**defaults, **self.sums, **rules, "goal": self.goal, "negatives": self.negatives}
        return Order.parse(level=self.level, **options | self.task.keywords)


@dataclass(frozen=True)
class DealRequest:
    """The puzzle with the ID `link`, or that of the `day`, or else a fresh one of the `choice`."""

    choice: PuzzleChoice = field(default_factory=PuzzleChoice)
    seen: Sequence[str] = ()
    day: str | None = None
    link: str | None = None
    answers_kept: int = ANSWERS_KEPT


def deal(request: DealRequest, uses_bank: bool = False, **rules: Any) -> Result:
    """The requested puzzle, solved. For a fresh one, `rules` override Play's default options."""
    if request.link is not None:
        puzzle, fewest = read_id(request.link)
        puzzle.require_one_count()
        puzzle.family.table(puzzle)  # refuses one that is too large, before any search
        return solve(puzzle, fewest=fewest)
    if request.day is not None:
        return daily(date.fromisoformat(request.day))
    choice, seen = request.choice, ShortKeySet(request.seen)
    # The bank cannot tell which of its puzzles keep within a child's sums.
    takes_any = not choice.sums or choice.arithmetic == "times"
    if uses_bank and takes_any and (kept := _from_bank(choice, seen, rules)):
        return kept
    with suppress(Shortfall):
        return next(make(replace(choice.order(**rules), avoid=seen), 1))
    with suppress(Shortfall):  # all have been seen, so one comes again
        return next(make(choice.order(**rules), 1))
    # Small numbers do not have every level.
    return next(make(replace(choice, level=None).order(**rules), 1))


def daily(day: date) -> Result:
    """The puzzle of that day, which is the same for everyone."""
    moves, level = _WEEK[day.weekday()]
    return next(make(PuzzleChoice("move", moves, level).order(), 1, day.isoformat()))


def _from_bank(choice: PuzzleChoice, seen: ShortKeySet, rules: dict[str, Any]) -> Result | None:
    """An unseen puzzle that is worth playing. A bank that cannot be opened stops no game."""
    from matchwork.storage.bank import Bank, BankError

    filters = choice.in_bank | choice.task.keywords | rules
    with suppress(BankError, Refusal), Bank() as bank:
        if kept := bank.fresh(seen, level=choice.level, **filters):
            kept.puzzle.family.table(kept.puzzle)
            return None if kept.puzzle.family.making().is_dull(kept) else kept
    return None
