"""Filters, as conditions in SQL."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from matchwork.core import registry
from matchwork.core.options import require_choice
from matchwork.core.result import DIFFICULTIES, parse_levels
from matchwork.core.task import MOST_MOVES_TRIED, Count, parse_task
from matchwork.families.row import notation
from matchwork.storage.bank.entry import Entry, unpack

_OWN_FILTERS = ("moves", "add", "remove", "level", "difficulty", "mine", "search", "family")


def filter_names() -> set[str]:
    return {*_OWN_FILTERS, *(option.name for option in registry.all_options())}


class Selection:
    """Only checked numbers and names of our own go into the conditions; the rest is in `values`.

    An option selects the puzzles that have it. But `negatives=False` selects those that can be set
    without negative numbers, and `negatives=True` all.
    """

    def __init__(
        self,
        moves: Count | None = None,
        add: Count | None = None,
        remove: Count | None = None,
        level: Count | None = None,
        difficulty: str | None = None,
        mine: bool = False,
        search: str | None = None,
        family: str | None = None,
        negatives: bool | None = None,
        **options: Any,
    ) -> None:
        task = parse_task(moves, add, remove, fewest_sticks=0)
        self._counts = task and range(task.n if task.least is None else task.least, task.n + 1)
        self._levels = parse_levels(level)
        self.no_negatives = negatives is False
        self.values: dict[str, object] = {}
        named = family is not None or options.get("goal") is not None
        self.expected = "TRUE" if named else "(mine OR option(rules, 'goal') = 'null')"
        """Programs that know only equations must not be handed other families' starters unasked."""

        self.unchanging = " AND ".join(self._scope(mine, search, family, options))
        """What no grade affects."""
        scope, by_count, by_grade = [self.unchanging], [], []
        if task and self._counts:
            by_count.append(f"n BETWEEN {self._counts[0]} AND {self._counts[-1]}")
            unknown = self._counts[0] <= MOST_MOVES_TRIED
            scope += [f"action = '{task.action}'", f"coalesce({by_count[0]}, {unknown})"]
        if level is not None:
            by_grade.append(f"level BETWEEN {self._levels[0]} AND {self._levels[-1]}")
        if difficulty is not None:
            require_choice("difficulty", difficulty, DIFFICULTIES)
            by_grade.append(f"difficulty = '{difficulty}'")

        self.fitting = " AND ".join(["TRUE", *by_count, *by_grade])
        """What a graded entry must meet, apart from negatives."""
        unknown_grade = "already_true IS NULL"
        if self.no_negatives:
            unknown_grade += f" OR solvable AND without_negatives IS NULL AND {self.fitting}"
        self.ungraded = " AND ".join([*scope, f"({unknown_grade})"])
        needs = "TRUE" if by_grade or self.no_negatives else "n IS NULL" if by_count else "FALSE"
        self.undecided = f"{self.ungraded} AND {needs}"
        """Those that only a search can put in or out."""
        positive = ["without_negatives"] if self.no_negatives else []
        self.matching = " AND ".join([*scope, self.fitting, *positive])
        self.playable = f"{self.matching} AND solvable AND NOT already_true"

    def _scope(
        self, mine: bool, search: str | None, family: str | None, options: dict[str, Any]
    ) -> list[str]:
        conditions = ["mine" if mine else "TRUE"]
        if search and (typed := search.strip().encode(errors="replace").decode()):
            self.values["search"] = notation.legible_part(typed) or typed
            conditions.append("instr(text, :search)")
        if family is not None:
            require_choice("family", family, (one.name for one in registry.families()))
            conditions.append(f"family(rules) = '{family}'")
        known = {option.name: option for option in registry.all_options()}
        for name, value in options.items():
            if name not in known:
                raise TypeError(f"unexpected keyword argument {name!r}")
            if value is not None:
                self.values[name] = json.dumps(known[name].checked(value))
                conditions.append(f"option(rules, '{name}') = :{name}")
        return conditions

    def most_sticks(self, entry: Entry) -> int | None:
        """The largest count with which the entry could match; None if there is none."""
        puzzle = entry.puzzle
        tried = range(puzzle.rules.fewest_sticks, MOST_MOVES_TRIED + 1)
        counts = [
            n
            for n in ([puzzle.n] if entry.settled else tried)
            if n in (self._counts or [n])
            and puzzle.family.least_level(replace(puzzle, n=n)) <= self._levels[-1]
        ]
        return max(counts, default=None)


@lru_cache(maxsize=256)
def _family(rules: str) -> str:
    return registry.family_of(type(unpack(rules))).name


@lru_cache(maxsize=256)
def _option(rules: str, name: str) -> str:
    return json.dumps(unpack(rules).to_json().get(name))


FUNCTIONS: dict[str, Callable[..., Any]] = {"family": _family, "option": _option}
"""For the conditions to call."""
