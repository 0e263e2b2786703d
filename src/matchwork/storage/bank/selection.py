"""Filters, as conditions in SQL."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from matchwork.core import registry
from matchwork.core.options import require_choice
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import DIFFICULTIES, parse_levels
from matchwork.core.task import MOST_MOVES_TRIED, Action, Count, parse_task
from matchwork.core.words import LANGUAGES, Words
from matchwork.families.row import notation
from matchwork.storage.bank.entry import Entry, stored_puzzle, unpack

_OWN_FILTERS = ("moves", "add", "remove", "level", "difficulty", "mine", "search", "family")
# Any other title is the text itself. Making one for each of 100,000 imports would take seconds.
_TITLE_HAS_WORDS = """(instr(rules, '"goal"') OR instr(rules, '"turn"'))"""


def filter_names() -> set[str]:
    return {*_OWN_FILTERS, *(option.name for option in registry.all_options())}


class Selection:
    """The conditions in SQL for a set of filters.

    Only checked numbers and names of our own go into them; what users typed is in `values`.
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
        in_words = search and search.strip() and not notation.legible_part(search)
        named = in_words or family is not None or options.get("goal") is not None
        self.hiding_other_starters = "TRUE" if named else "(mine OR option(rules, 'goal') = 'null')"
        """Leaves out starters that are no equations, unless asked for by family, goal or title.

        Programs that know only equations rely on it, in random draws and plain-text exports.
        """

        self.regardless_of_grade = " AND ".join(self._scope(mine, search, family, options))
        """The filters that need no grade."""
        scope, by_count, by_grade = [self.regardless_of_grade], [], []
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
        """The entries that must be graded to tell whether they match."""
        positive = ["without_negatives"] if self.no_negatives else []
        self.matching = " AND ".join([*scope, self.fitting, *positive])
        self.playable = f"{self.matching} AND solvable AND NOT already_true"

    def _scope(
        self, mine: bool, search: str | None, family: str | None, options: dict[str, Any]
    ) -> list[str]:
        conditions = ["mine" if mine else "TRUE"]
        if search and (typed := search.strip().encode(errors="replace").decode()):
            self.values["symbols"] = notation.legible_part(typed) or typed
            self.values["words"] = _folded(typed)
            conditions.append(
                f"(instr(text, :symbols) OR {_TITLE_HAS_WORDS}"
                " AND instr(titles(text, action, n, rules), :words))"
            )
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
            if n in (self._counts or [n]) and _least_level(replace(puzzle, n=n)) <= self._levels[-1]
        ]
        return max(counts, default=None)


def _least_level(puzzle: Puzzle) -> int:
    family = puzzle.family
    return family.grading().least_level(puzzle.task) if family.has_part("grading") else 1


@lru_cache(maxsize=256)
def _family(rules: str) -> str:
    return registry.family_of(type(unpack(rules))).name


@lru_cache(maxsize=256)
def _option(rules: str, name: str) -> str:
    return json.dumps(unpack(rules).to_json().get(name))


def _folded(text: str) -> str:
    """The text without spaces, capitals or full-width forms, which a search overlooks."""
    return "".join(normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=4096)
def _titles(text: str, action: Action, n: int | None, rules: str) -> str:
    """The title that lists show, in each language."""
    puzzle = stored_puzzle(text, action, n, rules)
    return "\n".join(_folded(puzzle.family.title(puzzle, Words(lang))) for lang in LANGUAGES)


FUNCTIONS: dict[str, Callable[..., Any]] = {"family": _family, "option": _option, "titles": _titles}
"""The functions that the conditions call."""
