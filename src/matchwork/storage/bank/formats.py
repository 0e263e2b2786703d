"""The formats that a bank's file has had. Each is made from the one before, and never changes."""

import json
import sqlite3
from collections.abc import Callable


def _format_1(connection: sqlite3.Connection) -> None:
    connection.execute(
        """CREATE TABLE puzzle (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            text TEXT NOT NULL,
            action TEXT NOT NULL,
            n INTEGER,          -- NULL until the fewest moves that work are known
            rules TEXT NOT NULL,    -- JSON
            mine INTEGER NOT NULL,
            already_true INTEGER,   -- NULL until graded
            solvable INTEGER,   -- NULL also if the search was cut short
            difficulty TEXT,
            level INTEGER,
            served INTEGER NOT NULL DEFAULT 0,  -- rises with each random draw
            UNIQUE (text, rules, action, n)
        )"""
    )


def _format_2(connection: sqlite3.Connection) -> None:
    """Rules go by name, with defaults left out, so that a new option needs no new format."""
    defaults = {
        "rules": "standard",
        "shapes": [],
        "leading_zeros": False,
        "ops": "+-*/",
        "max_number": None,
    }

    def by_name(listed: str) -> str:
        rules = zip(defaults, json.loads(listed), strict=True)
        return json.dumps(
            {name: one for name, one in rules if one != defaults[name]}, sort_keys=True
        )

    connection.create_function("by_name", 1, by_name)
    for statement in (
        "UPDATE puzzle SET rules = by_name(rules)",
        # Whether its grade holds with negative numbers ruled out; NULL until that is asked.
        "ALTER TABLE puzzle ADD COLUMN without_negatives INTEGER",
        "CREATE TABLE removed AS SELECT * FROM puzzle WHERE FALSE",
        # How many of each family's starter puzzles the bank has been given.
        "CREATE TABLE stocked (family TEXT PRIMARY KEY, count INTEGER NOT NULL)",
        # A bank that really was of format 1 began with 300, whatever became of them.
        "INSERT INTO stocked SELECT 'equations', 300 FROM sqlite_sequence WHERE name = 'puzzle'",
    ):
        connection.execute(statement)


def _format_3(connection: sqlite3.Connection) -> None:
    """Roman equations have new levels. Those without a grade get one when it is next needed."""
    for table in "puzzle", "removed":
        connection.execute(
            f"""UPDATE {table}
            SET (already_true, solvable, difficulty, level, without_negatives)
                = (NULL, NULL, NULL, NULL, NULL)
            WHERE level IS NOT NULL AND text GLOB '*=*' AND text GLOB '*[IVXLC]*'"""
        )


MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (_format_1, _format_2, _format_3)
"""Entry i takes a bank from format i to i + 1."""
