"""Adding entries without doubling any, and the starters that a bank is stocked with."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from inspect import getfile
from pathlib import Path
from typing import Any

from matchwork.core import registry
from matchwork.core.family import AnyFamily
from matchwork.core.options import FamilyRules, once_per_class
from matchwork.core.puzzle import Puzzle
from matchwork.storage.bank.database import Database
from matchwork.storage.bank.entry import GRADE_COLUMNS, Entry, from_row, to_row

_COLUMNS = ("text", "action", "rules", "mine", *GRADE_COLUMNS)
_INSERT = f"INSERT INTO puzzle ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"


def with_text(connection: sqlite3.Connection, text: str) -> list[Entry]:
    return [
        from_row(row) for row in connection.execute("SELECT * FROM puzzle WHERE text = ?", [text])
    ]


def twin(entry: Entry, others: Iterable[Entry]) -> Entry | None:
    """The one of `others` that is the same puzzle as the entry."""
    for other in others:
        alike = replace(other.puzzle, n=entry.puzzle.n) == entry.puzzle
        if alike and other.settled != entry.settled:
            # Only the fewest moves that work can tell whether the two are one puzzle.
            other, entry = (one if one.settled else one.with_grade() for one in (other, entry))
        if other.puzzle == entry.puzzle:
            return other
    return None


def starter_meant(entry: Entry, others: Iterable[Entry], any_task: bool) -> Entry | None:
    """The starter among `others` that someone who typed this entry means.

    Starters have rules that nobody types, such as a largest number. So it is enough that the
    starter has all the options that the entry sets.
    """
    puzzle = entry.puzzle
    for other in sorted(others, key=lambda one: one.puzzle.action != puzzle.action):
        same_task = any_task or other.puzzle.task == puzzle.task
        has_options = set(puzzle.rules.changed()) <= set(other.puzzle.rules.changed())
        same_aim = (
            replace(puzzle, action=other.puzzle.action, n=other.puzzle.n).key == other.puzzle.key
        )
        if same_task and same_aim and has_options and _is_starter(other):
            return other
    return None


def _is_starter(entry: Entry) -> bool:
    """A starter that the user has added is `mine` as well."""
    return not entry.mine or entry.puzzle in _starter_puzzles(type(entry.puzzle.rules))


@once_per_class
def _starter_puzzles(rules: type[FamilyRules]) -> frozenset[Puzzle]:
    return frozenset(map(Puzzle.from_json, starters(registry.family_of(rules))))


def store(connection: sqlite3.Connection, entry: Entry, known: Entry | None) -> int:
    """Adds the entry, unless it is `known` already. Returns its id."""
    if known is None:
        return connection.execute(_INSERT, to_row(entry)).lastrowid or 0
    if entry.mine and not known.mine:
        connection.execute("UPDATE puzzle SET mine = 1 WHERE id = ?", [known.id])
    return known.id


def starter_entry(fields: dict[str, object]) -> Entry:
    grades = {name: fields[name] for name in ("difficulty", "level")}
    return Entry(0, Puzzle.from_json(fields), True, False, False, True, **grades)  # type: ignore[arg-type]


def stock(database: Database) -> None:
    """Adds the starter puzzles that the bank has never had. One that was removed stays away."""
    offered = {family.name: starters(family) for family in registry.families()}

    def add_the_rest(connection: sqlite3.Connection) -> None:
        given = dict(connection.execute("SELECT * FROM stocked").fetchall())
        for family, rows in offered.items():
            for entry in map(starter_entry, rows[given.get(family, 0) :]):
                store(connection, entry, twin(entry, with_text(connection, entry.puzzle.text)))
            most = max(len(rows), given.get(family, 0))
            connection.execute("REPLACE INTO stocked VALUES (?, ?)", [family, most])

    given = dict(map(tuple, database.read("SELECT * FROM stocked")))
    if any(len(rows) > given.get(family, 0) for family, rows in offered.items()):
        database.maintain(add_the_rest)


def starters(family: AnyFamily) -> list[dict[str, Any]]:
    """The puzzles that a bank starts with, graded: `starter.jsonl` in the family's folder, if any.

    New ones go at the end: a bank remembers how many it has been given.
    """
    path = Path(getfile(type(family))).with_name("starter.jsonl")
    return list(map(json.loads, path.read_bytes().splitlines())) if path.exists() else []
