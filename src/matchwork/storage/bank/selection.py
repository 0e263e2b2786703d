"""Filters on the bank, as SQL conditions."""

from typing import TypedDict

from matchwork.core.options import require_choice
from matchwork.core.result import DIFFICULTIES, parse_levels
from matchwork.core.task import parse_task


class Filters(TypedDict, total=False):
    moves: int | None
    add: int | None
    remove: int | None
    level: int | str | range | None
    difficulty: str | None
    mine: bool


class Selection:
    """Only checked values, numbers and names of our own, go into the conditions."""

    def __init__(
        self,
        moves: int | None = None,
        add: int | None = None,
        remove: int | None = None,
        level: int | str | range | None = None,
        difficulty: str | None = None,
        mine: bool = False,
    ) -> None:
        graded = []
        if task := parse_task(moves, add, remove):
            action, n, _ = task
            graded.append(f"action = '{action}' AND n = {n}")
        if level is not None:
            levels = parse_levels(level)
            graded.append(f"level BETWEEN {levels[0]} AND {levels[-1]}")
        if difficulty is not None:
            require_choice("difficulty", difficulty, DIFFICULTIES)
            graded.append(f"difficulty = '{difficulty}'")
        owner = "mine" if mine else "TRUE"
        self.needs_grades = bool(graded)
        self.matching = " AND ".join([owner, *graded])
        self.undecided = f"{owner} AND already_true IS NULL"
        """Not graded yet, so they may or may not match."""
        self.playable = f"{self.matching} AND solvable AND NOT already_true"
        self.promising = f"({self.playable}) OR ({self.undecided})"
