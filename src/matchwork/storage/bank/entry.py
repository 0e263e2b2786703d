"""One puzzle of the bank, and its row."""

import json
import sqlite3
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from matchwork.core import compatibility, registry
from matchwork.core.options import FamilyRules
from matchwork.core.puzzle import Puzzle
from matchwork.core.solving import solve, solve_fewest
from matchwork.core.task import MOST_MOVES_TRIED, Action, Task

_SECONDS_TO_GRADE = 3.0
GRADE_COLUMNS = ("n", "already_true", "solvable", "difficulty", "level", "without_negatives")
_FLAGS = ("already_true", "solvable", "without_negatives")
RANK = "CASE WHEN mine THEN id ELSE -id END"
"""`Entry.rank` in SQL."""


@dataclass(frozen=True)
class Entry:
    """A puzzle in the bank. Until it is `graded`, the fields from `already_true` on are None."""

    id: int
    puzzle: Puzzle
    settled: bool
    """Whether `puzzle.n` is known. If not, grading sets it to the fewest moves that work."""
    mine: bool
    already_true: bool | None = None
    solvable: bool | None = None
    difficulty: str | None = None
    level: int | None = None
    without_negatives: bool | None = field(default=None, compare=False)
    """Whether it shows no negative number, and keeps its grade if answers may have none."""

    @property
    def graded(self) -> bool:
        return self.already_true is not None

    @property
    def rank(self) -> int:
        """Its place in a list, highest first: the user's own from the newest, then the starters."""
        return self.id if self.mine else -self.id

    def to_json(self) -> dict[str, Any]:
        return {
            **compatibility.old_fields(self.puzzle),
            "n": self.puzzle.n if self.settled else None,
            "mine": self.mine,
            "already_true": self.already_true,
            "solvable": self.solvable,
            "difficulty": self.difficulty,
            "level": self.level,
        }

    def with_grade(self, most: int = MOST_MOVES_TRIED) -> Self:
        """The entry, graded. One with no count stays ungraded if `most` moves were too few."""
        if self.settled:
            result = solve(self.puzzle, time_limit=_SECONDS_TO_GRADE)
        else:
            result = solve_fewest(self.puzzle, _SECONDS_TO_GRADE, most)
            if most < MOST_MOVES_TRIED and result.complete and not result.answers:
                return self
        return replace(
            self,
            puzzle=result.puzzle if result.answers else self.puzzle,
            settled=True,
            already_true=result.already_true,
            solvable=bool(result.answers) if result.answers or result.complete else None,
            difficulty=result.difficulty,
            level=result.level,
        )

    def tried_without_negatives(self) -> Self:
        if self.puzzle.shows_negatives:
            return replace(self, without_negatives=False)
        stricter = replace(self, puzzle=ruling_out_negatives(self.puzzle))
        same = stricter == self or stricter.with_grade() == stricter
        return replace(self, without_negatives=same)


def ruling_out_negatives(puzzle: Puzzle) -> Puzzle:
    return Puzzle.from_json(puzzle.to_json() | {"negatives": False})


def to_row(entry: Entry) -> dict[str, object]:
    puzzle = entry.puzzle
    return {
        **vars(entry),
        "text": puzzle.text,
        "action": puzzle.action,
        "n": puzzle.n if entry.settled else None,
        "rules": _pack(puzzle.rules),
    }


def from_row(row: sqlite3.Row) -> Entry:
    puzzle = stored_puzzle(row["text"], row["action"], row["n"], row["rules"])
    true, solvable, positive = (None if row[name] is None else bool(row[name]) for name in _FLAGS)
    grades = true, solvable, row["difficulty"], row["level"], positive
    return Entry(row["id"], puzzle, row["n"] is not None, bool(row["mine"]), *grades)


def stored_puzzle(text: str, action: Action, n: int | None, packed_rules: str) -> Puzzle:
    rules, task = unpack(packed_rules), Task(action, 1 if n is None else n)
    puzzle: Puzzle = registry.family_of(type(rules)).read(text, task, rules)
    return puzzle


@lru_cache(maxsize=256)
def _pack(rules: FamilyRules) -> str:
    """Defaults are left out, so that adding an option changes no stored rules."""
    return json.dumps({option.name: value for option, value in rules.changed()}, sort_keys=True)


@lru_cache(maxsize=256)
def unpack(packed: str) -> FamilyRules:
    return registry.make_rules(json.loads(packed))
