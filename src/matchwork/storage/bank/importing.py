"""Adding a list's puzzles to the bank."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from matchwork.core.errors import MatchworkError
from matchwork.storage.bank import rows
from matchwork.storage.bank.database import Database
from matchwork.storage.bank.entry import Entry
from matchwork.storage.lists import Line


@dataclass(frozen=True)
class ImportReport:
    added: int
    already_there: tuple[Line, ...]
    skipped: tuple[Line, ...]
    """Titles, and lines with an `error`."""
    noted: tuple[Line, ...] = ()
    """Lines that gave a puzzle, and have a `note` on how they were read."""


def import_lines(database: Database, read: Iterable[Line], with_options: bool) -> ImportReport:
    lines = [_with_one_count(one._replace(states="all") if with_options else one) for one in read]
    with database.change() as connection:
        [newest] = connection.execute("SELECT coalesce(max(id), 0) FROM puzzle").fetchone()
        known = [line for line in lines if line.puzzle and not _add(connection, line, newest)]
    skipped = tuple(line for line in lines if not line.puzzle)
    noted = tuple(line for line in lines if line.puzzle and line.note)
    return ImportReport(len(lines) - len(skipped) - len(known), tuple(known), skipped, noted)


def _with_one_count(line: Line) -> Line:
    try:
        if line.puzzle:
            line.puzzle.require_one_count()
    except MatchworkError as error:
        return Line(line.number, line.text, error=error)
    return line


def _add(connection: sqlite3.Connection, line: Line, newest: int) -> bool:
    """Whether it is new. `newest` is the last id from before the import."""
    assert line.puzzle
    entry = Entry(0, line.puzzle, line.has_count, line.fields.get("mine") is not False)
    others = rows.with_text(connection, line.puzzle.text)
    # Plain lists leave out rules and counts, and must not double what they were made from.
    earlier = [
        one for one in others if one.id <= newest and one.puzzle.action == entry.puzzle.action
    ]
    alike = {"text": others, "task": earlier}.get(line.states)
    known = alike[0] if alike else rows.twin(entry, others)
    if known is None and not line.fields:  # a record, unlike a typed line, gives all of its rules
        known = rows.starter_meant(entry, others, any_task=not line.has_count)
    rows.store(connection, entry, known)
    return known is None
