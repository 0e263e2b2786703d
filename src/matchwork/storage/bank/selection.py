"""The entries that a set of filters lets through."""

import json
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from functools import lru_cache
from time import monotonic
from typing import Any
from unicodedata import normalize

from matchwork.core import registry
from matchwork.core.options import require_choice
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import DIFFICULTIES, parse_levels
from matchwork.core.task import MOST_MOVES_TRIED, Action, Count, parse_task
from matchwork.core.words import LANGUAGES, Words
from matchwork.families.row import notation
from matchwork.storage.bank.database import Database
from matchwork.storage.bank.entry import (
    GRADE_COLUMNS,
    Entry,
    from_row,
    stored_puzzle,
    to_row,
    unpack,
)

_OWN_FILTERS = ("moves", "add", "remove", "level", "difficulty", "mine", "search", "family")
_SECONDS_BETWEEN_SAVES = 0.5
# OR REPLACE: once its count is known, an entry may turn out to be the twin of another.
_SAVE_GRADE = f"""UPDATE OR REPLACE puzzle
    SET ({", ".join(GRADE_COLUMNS)}) = (:{", :".join(GRADE_COLUMNS)}) WHERE id = :id"""
_AS_A_ROW = f"SELECT {', '.join(f':{name} AS {name}' for name in GRADE_COLUMNS)}"
# Making a title for each of 100,000 imports would take seconds. So one puzzle under each set of
# rules tells whether their titles say more than their texts.
_FOUND = """(instr(text, :symbols) OR
    rules IN (SELECT rules FROM puzzle GROUP BY rules HAVING _has_words(text, action, n, rules))
    AND instr(_titles(text, action, n, rules), :words))"""


def filter_names() -> set[str]:
    return {*_OWN_FILTERS, *(option.name for option in registry.all_options())}


class Selection:
    """Filters as conditions in SQL, and the entries that meet them.

    Only checked numbers and names of our own go into them; what users typed is in `_values`.
    An option selects the puzzles that have it. But `negatives=False` selects those that can be set
    without negative numbers, and `negatives=True` all.
    """

    def __init__(
        self,
        database: Database,
        /,
        moves: Count | None = None,
        add: Count | None = None,
        remove: Count | None = None,
        level: Count | None = None,
        difficulty: str | None = None,
        mine: bool = False,
        search: str | None = None,
        family: str | None = None,
        negatives: bool | None = None,
        progress: Callable[[int], None] = lambda graded: None,
        **options: Any,
    ) -> None:
        self._database, self._progress = database, progress
        task = parse_task(moves, add, remove, fewest_sticks=0)
        self._counts = task and range(task.n if task.least is None else task.least, task.n + 1)
        self._levels = parse_levels(level)
        self.no_negatives = negatives is False
        self._values: dict[str, object] = {}
        in_words = search and search.strip() and not notation.legible_part(search)
        named = in_words or family is not None or options.get("goal") is not None
        self.hiding_other_starters = (
            "TRUE" if named else "(mine OR _option(rules, 'goal') = 'null')"
        )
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

        self._fitting = " AND ".join(["TRUE", *by_count, *by_grade])
        """What a graded entry must meet, apart from negatives."""
        unknown_grade = "already_true IS NULL"
        if self.no_negatives:
            unknown_grade += f" OR solvable AND without_negatives IS NULL AND {self._fitting}"
        self.ungraded = " AND ".join([*scope, f"({unknown_grade})"])
        needs = "TRUE" if by_grade or self.no_negatives else "n IS NULL" if by_count else "FALSE"
        self.undecided = f"{self.ungraded} AND {needs}"
        """The entries that must be graded to tell whether they match."""
        positive = ["without_negatives"] if self.no_negatives else []
        self.matching = " AND ".join([*scope, self._fitting, *positive])
        self.playable = f"{self.matching} AND solvable AND NOT already_true"

    def _scope(
        self, mine: bool, search: str | None, family: str | None, options: dict[str, Any]
    ) -> list[str]:
        conditions = ["mine" if mine else "TRUE"]
        if search and (typed := search.strip().encode(errors="replace").decode()):
            self._values["symbols"] = notation.legible_part(typed) or typed
            self._values["words"] = _folded(typed)
            conditions.append(_FOUND)
        if family is not None:
            require_choice("family", family, (one.name for one in registry.families()))
            conditions.append(f"_family(rules) = '{family}'")
        known = {option.name: option for option in registry.all_options()}
        for name, value in options.items():
            if name not in known:
                raise TypeError(f"unexpected keyword argument {name!r}")
            if value is not None:
                self._values[name] = json.dumps(known[name].checked(value))
                conditions.append(f"_option(rules, '{name}') = :{name}")
        return conditions

    def rows(self, columns: str, condition: str) -> list[Any]:
        return self._database.read(f"SELECT {columns} FROM puzzle WHERE {condition}", self._values)

    def entries(self, condition: str) -> list[Entry]:
        return list(map(from_row, self.rows("*", condition)))

    def count(self, condition: str) -> int:
        return int(self.rows("count(*)", condition)[0][0])

    def fits(self, entry: Entry) -> bool:
        """Whether its count and grade are as asked for, though they may not be saved yet."""
        query = f"SELECT 1 FROM ({_AS_A_ROW}) WHERE {self._fitting}"
        return bool(self._database.read(query, to_row(entry)))

    def graded(self, entries: Iterable[Entry], fully: bool = False) -> Generator[Entry, None, None]:
        """Grades them as far as the filters need, saving as it goes, and holding no lock."""
        unsaved, saved_at, done = list[Entry](), monotonic(), 0

        def save() -> None:
            if unsaved:
                self._database.maintain(
                    lambda on: on.executemany(_SAVE_GRADE, map(to_row, unsaved))
                )
                unsaved.clear()

        try:
            for before in entries:
                entry = self._with_grade(before, fully)
                unsaved += [] if entry is before else [entry]
                self._progress(done := done + (not before.graded))
                yield entry
                if monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    save()
                    saved_at = monotonic()
        finally:
            save()

    def _with_grade(self, entry: Entry, fully: bool) -> Entry:
        if not entry.graded:
            most = MOST_MOVES_TRIED if fully else self._most_sticks(entry)
            entry = entry if most is None else entry.with_grade(most)
        untried = self.no_negatives and entry.solvable and entry.without_negatives is None
        return entry.tried_without_negatives() if untried and self.fits(entry) else entry

    def _most_sticks(self, entry: Entry) -> int | None:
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
    return 1 if family.may_waste_sticks else family.least_level(puzzle.task)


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


def _has_words(text: str, action: Action, n: int | None, rules: str) -> bool:
    return any(c.isalpha() and c not in text.casefold() for c in _titles(text, action, n, rules))


FUNCTIONS: list[Callable[..., Any]] = [_family, _option, _titles, _has_words]
"""The functions that the conditions call."""
