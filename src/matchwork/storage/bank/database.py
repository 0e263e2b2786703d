"""The bank's file: where it is, its schema, and how it is opened without risk."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from matchwork.core.errors import MatchworkError
from matchwork.storage.files import os_error

APPLICATION_ID = int.from_bytes(b"Mtch")
_BUSY_SECONDS = 60

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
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
        )""",
    ),
)
"""Entry i takes a bank from version i to i + 1. A released entry never changes."""

_CAUSES = {
    sqlite3.SQLITE_BUSY: "bank.busy",
    sqlite3.SQLITE_CANTOPEN: "bank.read_only",
    sqlite3.SQLITE_PERM: "bank.read_only",
    sqlite3.SQLITE_READONLY: "bank.read_only",
    sqlite3.SQLITE_FULL: "bank.disk",
    sqlite3.SQLITE_IOERR: "bank.disk",
}


class BankError(MatchworkError):
    """The bank cannot be opened or changed. Its file is as it was."""


def default_path() -> Path:
    from platformdirs import user_data_path

    home = os.environ.get("MATCHWORK_HOME")
    folder = Path(home).expanduser() if home else user_data_path("matchwork", appauthor=False)
    return folder / "bank.sqlite"


class Database:
    def __init__(self, path: Path, fill: Callable[[sqlite3.Connection], None]) -> None:
        """Open the file, bringing it up to date. `fill` stocks a new one."""
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = os_error("file.unwritable", path.parent, error)
            raise BankError(cause.code, **cause.facts) from error
        # SQLite takes any file of one byte for an empty database, because on a FAT drive under
        # macOS it starts a new file with an "S". Any other byte is somebody else's.
        if path.is_file() and path.stat().st_size == 1 and path.read_bytes()[:1] != b"S":
            raise BankError("bank.damaged", path=path)
        with self._translating_errors():
            self._connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        self._connection.row_factory = sqlite3.Row
        try:
            self._prepare(fill)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Committed on leaving, and undone on any error."""
        with self._translating_errors(), self._connection as connection:
            # A writer takes its lock first: two readers that both turn writer would deadlock.
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    def _prepare(self, fill: Callable[[sqlite3.Connection], None]) -> None:
        with self.transaction() as connection:
            version = self._version(connection)
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise BankError("bank.damaged", path=self.path)
        if version == len(MIGRATIONS):
            return
        with self.transaction(write=True) as connection:
            version = self._version(connection)  # another process may have been first
            for migration in MIGRATIONS[version:]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
            if version == 0:
                fill(connection)

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise BankError("bank.newer", path=self.path, version=version, known=len(MIGRATIONS))
        ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not (ours and version > 0) and self.path.stat().st_size > 1:
            raise BankError("bank.damaged", path=self.path)
        return version

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise BankError(_CAUSES.get(primary_code, "bank.damaged"), path=self.path) from error
