"""One puzzle of the bank, and its row."""

import json
import sqlite3
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from matchwork.core.puzzle import Puzzle
from matchwork.core.solving import (
    grade,
    solve,
    solve_fewest,
)
from matchwork.core.task import MOST_MOVES_TRIED
from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.equations.rules import Rules

_SECONDS_TO_GRADE = 3.0


@dataclass(frozen=True)
class Entry:
    """Until it is `graded`, the fields from `already_true` on are None."""

    id: int
    puzzle: Puzzle
    settled: bool
    """False while `puzzle.n` stands in for the fewest moves that work."""
    mine: bool
    already_true: bool | None = None
    solvable: bool | None = None
    difficulty: str | None = None
    level: int | None = None

    @property
    def graded(self) -> bool:
        return self.already_true is not None

    def to_json(self) -> dict[str, Any]:
        return {
            **self.puzzle.to_json(),
            "n": self.puzzle.n if self.settled else None,
            "mine": self.mine,
            "already_true": self.already_true,
            "solvable": self.solvable,
            "difficulty": self.difficulty,
            "level": self.level,
        }

    def with_grade(self) -> Self:
        if self.settled:
            result = solve(self.puzzle, time_limit=_SECONDS_TO_GRADE)
        else:
            result = solve_fewest(self.puzzle, _SECONDS_TO_GRADE, MOST_MOVES_TRIED)
        graded = grade(result)
        return replace(
            self,
            puzzle=result.puzzle if result.answers else self.puzzle,
            settled=True,
            already_true=result.already_true,
            solvable=bool(result.answers) if result.answers or result.complete else None,
            difficulty=result.difficulty,
            level=graded.level if graded else None,
        )


def to_row(entry: Entry) -> dict[str, object]:
    puzzle = entry.puzzle
    return entry.to_json() | {"id": entry.id, "text": puzzle.text, "rules": _pack(puzzle.rules)}


def from_row(row: sqlite3.Row) -> Entry:
    puzzle = EquationPuzzle(row["text"], row["action"], row["n"] or 1, _unpack(row["rules"]))
    true, solvable = (None if row[name] is None else bool(row[name]) for name in _FLAGS)
    settled, mine = row["n"] is not None, bool(row["mine"])
    return Entry(row["id"], puzzle, settled, mine, true, solvable, row["difficulty"], row["level"])


_FLAGS = ("already_true", "solvable")


@lru_cache(maxsize=64)
def _pack(rules: Rules) -> str:
    return json.dumps([rules.name, rules.shapes, rules.leading_zeros, rules.ops, rules.max_number])


@lru_cache(maxsize=64)
def _unpack(packed: str) -> Rules:
    return Rules(*json.loads(packed))
