"""The bank's file: where it is, and how it is opened without risk."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from matchwork.core.errors import MatchworkError
from matchwork.storage.bank.formats import MIGRATIONS
from matchwork.storage.files import os_error

Values = Sequence[object] | Mapping[str, object]

APPLICATION_ID = int.from_bytes(b"Mtch")
_BUSY_SECONDS = 60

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
    if home := os.environ.get("MATCHWORK_HOME"):
        return Path(home).expanduser() / "bank.sqlite"
    from platformdirs import user_data_path  # the site has no such library

    return user_data_path("matchwork", appauthor=False) / "bank.sqlite"


class Database:
    def __init__(self, path: Path, functions: Sequence[Callable[..., Any]]) -> None:
        """Open the file, bringing it up to date. Queries may call the `functions` by name."""
        self.path, self._functions = path, functions
        self._refusal: str | None = None
        """Set once the file has refused a change. The connection is then to a copy in memory."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = os_error("file.unwritable", path.parent, error)
            raise BankError(cause.code, **cause.facts) from error
        # SQLite takes any file of one byte for an empty database, because on a FAT drive under
        # macOS it starts a new file with an "S". Any other byte is somebody else's.
        if path.is_file() and path.stat().st_size == 1 and path.read_bytes()[:1] != b"S":
            raise BankError("bank.damaged", path=path)
        self._connection = self._connect(path)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def read(self, query: str, values: Values = ()) -> list[sqlite3.Row]:
        with self._translating_errors():
            return self._connection.execute(query, values).fetchall()

    def change(self) -> AbstractContextManager[sqlite3.Connection]:
        """For what the user asked for: committed on leaving, and undone on any error."""
        if self._refusal:
            raise BankError(self._refusal, path=self.path)
        return self._transaction()

    def maintain(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """For the bank's own notes, such as grades. A read-only bank gets them in memory."""
        try:
            with self._transaction() as connection:
                work(connection)
        except BankError as error:
            if self._refusal or error.code not in ("bank.read_only", "bank.disk"):
                raise
            with self._translating_errors():
                self._connection.backup(copy := self._connect(":memory:"))
            self.close()
            self._connection, self._refusal = copy, error.code
            self.maintain(work)

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        with self._translating_errors():
            connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        for function in self._functions:
            connection.create_function(function.__name__, -1, function, deterministic=True)
        return connection

    @contextmanager
    def _transaction(self, lock: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        with self._translating_errors(), self._connection as connection:
            # A writer takes its lock first: two readers that both turn writer would deadlock.
            connection.execute(f"BEGIN {lock}")
            yield connection

    def _prepare(self) -> None:
        with self._transaction("DEFERRED") as connection:
            version = self._version(connection)
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise BankError("bank.damaged", path=self.path)
        if version < len(MIGRATIONS):
            self.maintain(self._migrate)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        for migration in MIGRATIONS[self._version(connection) :]:  # another process may be first
            migration(connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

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
