"""The puzzles that a user keeps."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import IO, Any, NamedTuple, Self, Unpack

from matchwork.core import registry
from matchwork.core.chance import SeededRandom
from matchwork.core.errors import FileError
from matchwork.core.puzzle import Puzzle, as_puzzle
from matchwork.core.result import Result
from matchwork.core.solving import solve
from matchwork.families.row import notation
from matchwork.storage import files
from matchwork.storage.bank.database import Database, default_path
from matchwork.storage.bank.entry import Entry, from_row, to_row
from matchwork.storage.bank.selection import Filters, Selection
from matchwork.storage.files import FilePath, Line

_SECONDS_OF_COURTESY_GRADING = 2.0
_SECONDS_BETWEEN_SAVES = 0.5


class Added(NamedTuple):
    entry: Entry
    new: bool


@dataclass(frozen=True)
class ImportReport:
    added: int
    already_there: tuple[Line, ...]
    skipped: tuple[Line, ...]
    """Titles, and lines with an `error`."""


class Bank:
    """Opens the user's bank, or the one at `path`. Every change is committed at once."""

    def __init__(self, path: FilePath | None = None) -> None:
        self.path = default_path() if path is None else Path(path)
        self._database = Database(self.path, _stock)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def add(
        self,
        puzzle: str | Puzzle,
        moves: int | None = None,
        *,
        fewest: bool = False,
        **options: Any,
    ) -> Added:
        """Keep any well-formed equation. With no count, it gets the fewest moves that work."""
        counts = moves, options.get("add"), options.get("remove")
        settled = isinstance(puzzle, Puzzle) or any(count is not None for count in counts)
        entry = Entry(
            0, as_puzzle(puzzle, moves, options), settled and not fewest, mine=True
        ).with_grade()
        with self._database.transaction(write=True) as connection:
            stored, new = _store(connection, entry, same_text_will_do=False)
            return Added(replace(entry, id=stored), new)

    def remove(self, puzzle: str | int) -> int:
        """Remove an equation under every task, or one entry by its id. Returns how many went."""
        if isinstance(puzzle, int):
            where, value = "CAST(id AS TEXT)", str(puzzle)  # an id past 64 bits cannot be bound
        else:
            where, value = "text", notation.parse(puzzle)
        with self._database.transaction(write=True) as connection:
            return connection.execute(f"DELETE FROM puzzle WHERE {where} = ?", [value]).rowcount

    def entries(
        self, *, progress: Callable[[int], None] = lambda graded: None, **filters: Unpack[Filters]
    ) -> list[Entry]:
        """All that match, in the order of adding. Filters that need grades wait for them."""
        selection = Selection(**filters)
        if selection.needs_grades:
            for done, _ in enumerate(self._graded(self._select(selection.undecided)), start=1):
                progress(done)
        return self._graded_if_quick(self._select(selection.matching, "ORDER BY id"))

    def page(self, offset: int, limit: int, **filters: Unpack[Filters]) -> list[Entry]:
        """The newest first. It never waits long, so filters may miss entries not yet graded."""
        selection = Selection(**filters)
        if selection.needs_grades:
            self._graded_if_quick(self._select(selection.undecided, "ORDER BY id DESC LIMIT 5000"))
        window = f"ORDER BY id DESC LIMIT {limit:d} OFFSET {offset:d}"
        return self._graded_if_quick(self._select(selection.matching, window))

    def random(self, **filters: Unpack[Filters]) -> Entry | None:
        """A false, solvable puzzle. None comes again before the others that match have come."""
        selection = Selection(**filters)
        while drawn := self._select(selection.promising, "ORDER BY served, random() LIMIT 100"):
            for entry in drawn:
                if found := self._if_playable(entry, selection):
                    self._note(_MARK_SERVED, [found])
                    return found
        return None

    def sample(
        self, count: int, seed: int | str | None = None, **filters: Unpack[Filters]
    ) -> list[Result]:
        """Up to `count` different false, solvable puzzles, solved. A seed repeats the choice."""
        selection, chosen = Selection(**filters), list[Result]()
        for entry in SeededRandom(seed).shuffled(self._select(selection.promising, "ORDER BY id")):
            if len(chosen) < count and (found := self._if_playable(entry, selection)):
                chosen.append(solve(found.puzzle))
        return [result for result in chosen if result.complete]

    def _if_playable(self, entry: Entry, selection: Selection) -> Entry | None:
        list(self._graded([entry]))
        return next(iter(self._select(f"id = {entry.id} AND {selection.playable}")), None)

    def import_file(self, path: FilePath) -> ImportReport:
        """Add every puzzle in a file, or, should anything go wrong, none."""
        with files.opened(path) as stream:
            return self.import_stream(stream, str(path))

    def import_stream(self, stream: IO[bytes], name: str) -> ImportReport:
        lines = list(files.read_lines(stream, name))
        readable = [(line, _entry(line)) for line in lines if line.equation]
        with self._database.transaction(write=True) as connection:
            known = [
                line
                for line, entry in readable
                if not _store(connection, entry, same_text_will_do=line.puzzle is None)[1]
            ]
        skipped = tuple(line for line in lines if not line.equation)
        return ImportReport(len(readable) - len(known), tuple(known), skipped)

    def export_file(self, path: FilePath, mine: bool = False) -> int:
        """Write JSON Lines to a `.jsonl` file, else one equation a line. Returns the lines."""
        if Path(path).resolve() == self.path.resolve():
            raise FileError("bank.onto_itself", path=path)
        text = self.export_text(Path(path).suffix.lower() in (".jsonl", ".json", ".ndjson"), mine)
        with files.replacing(path) as stream:
            stream.write(text.encode())
        return text.count("\n")

    def export_text(self, as_json: bool, mine: bool = False) -> str:
        entries = self._select(Selection(mine=mine).matching, "ORDER BY id")
        if as_json:
            lines = [json.dumps(entry.to_json()) for entry in entries]
        else:
            lines = list(dict.fromkeys(entry.puzzle.text for entry in entries))
        return "".join(f"{line}\n" for line in lines)

    def _select(self, condition: str, order: str = "") -> list[Entry]:
        with self._database.transaction() as connection:
            rows = connection.execute(f"SELECT * FROM puzzle WHERE {condition} {order}")
            return [from_row(row) for row in rows]

    def _graded_if_quick(self, entries: list[Entry]) -> list[Entry]:
        deadline = monotonic() + _SECONDS_OF_COURTESY_GRADING
        waiting = (entry for entry in entries if not entry.graded and monotonic() < deadline)
        graded = {entry.id: entry for entry in self._graded(waiting)}
        return [graded.get(entry.id, entry) for entry in entries]

    def _graded(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Grade them, saving as it goes, and never holding a lock while it searches."""
        unsaved: list[Entry] = []
        saved_at = monotonic()
        for entry in entries:
            if not entry.graded:
                entry = entry.with_grade()
                unsaved.append(entry)
            yield entry
            if monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                self._note(_SAVE_GRADE, unsaved)
                unsaved, saved_at = [], monotonic()
        self._note(_SAVE_GRADE, unsaved)

    def _note(self, statement: str, entries: list[Entry]) -> None:
        if entries:
            with self._database.transaction(write=True) as connection:
                connection.executemany(statement, map(to_row, entries))


_MARK_SERVED = "UPDATE puzzle SET served = (SELECT max(served) + 1 FROM puzzle) WHERE id = :id"
# OR REPLACE: once its count is known, an entry may turn out to be the twin of another.
_SAVE_GRADE = (
    "UPDATE OR REPLACE puzzle SET n = :n, already_true = :already_true, solvable = :solvable,"
    " difficulty = :difficulty, level = :level WHERE id = :id"
)


def _store(
    connection: sqlite3.Connection, entry: Entry, same_text_will_do: bool
) -> tuple[int, bool]:
    """The entry's id, and whether it is new."""
    rows = connection.execute("SELECT * FROM puzzle WHERE text = ?", [entry.puzzle.text])
    for other in map(from_row, rows.fetchall()):
        if not same_text_will_do and other.settled != entry.settled:
            # Only the fewest moves that work can tell whether the two are one puzzle.
            other, entry = (one if one.settled else one.with_grade() for one in (other, entry))
        if same_text_will_do or other.puzzle == entry.puzzle:
            if entry.mine and not other.mine:
                connection.execute("UPDATE puzzle SET mine = 1 WHERE id = ?", [other.id])
            return other.id, False
    inserted = connection.execute(
        "INSERT INTO puzzle (text, action, n, rules, mine, already_true, solvable, difficulty,"
        " level) VALUES (:text, :action, :n, :rules, :mine, :already_true, :solvable,"
        " :difficulty, :level)",
        to_row(entry),
    )
    return inserted.lastrowid or 0, True


def _entry(line: Line) -> Entry:
    puzzle = line.puzzle or Puzzle.parse(line.equation or "")
    return Entry(0, puzzle, line.has_count, mine=line.fields.get("mine") is not False)


def starter_entries() -> list[Entry]:
    """The puzzles that a new bank starts with."""
    return [
        Entry(0, Puzzle.from_json(row), True, False, False, True, row["difficulty"], row["level"])
        for family in registry.families()
        for row in family.starters()
    ]


def _stock(connection: sqlite3.Connection) -> None:
    for entry in starter_entries():
        _store(connection, entry, same_text_will_do=False)
