"""The puzzles that a user keeps."""

from collections.abc import Container, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice, takewhile
from math import inf
from pathlib import Path
from time import monotonic
from typing import IO, Any, NamedTuple, Self

from matchwork.core import registry
from matchwork.core.errors import FileError, MatchworkError
from matchwork.core.order import Seed
from matchwork.core.puzzle import Puzzle, Typed, as_puzzle, as_text
from matchwork.core.result import Result
from matchwork.core.solving import PuzzleLike, puzzle_of, solve
from matchwork.core.task import KEYWORDS, split_task
from matchwork.core.used import UsedPuzzles
from matchwork.storage import files, lists
from matchwork.storage.bank import rows, sampling
from matchwork.storage.bank.database import Database, default_path
from matchwork.storage.bank.entry import RANK, Entry, from_row
from matchwork.storage.bank.importing import ImportReport, import_lines
from matchwork.storage.bank.selection import FUNCTIONS, Selection
from matchwork.storage.files import FilePath

_SECONDS_TO_GRADE_A_LISTING = 2.0
_SECONDS_TO_DEAL = 0.3
_GRADED_AT_ONCE = 5000
_REMOVALS_KEPT = 1000
_LARGEST_ID = 2**63 - 1
_MARK_SERVED = "UPDATE puzzle SET served = (SELECT max(served) + 1 FROM puzzle) WHERE id = ?"


class Added(NamedTuple):
    entry: Entry
    new: bool


class Page(NamedTuple):
    entries: list[Entry]
    total: int
    """How many are known to match, on all pages."""
    ungraded: int
    """How many `grade_some` has yet to do under these filters."""


def has_task(puzzle: Typed | Puzzle, **options: Any) -> bool:
    """Whether a count is given, by an option or in words such as "Move 2 matches: 5+7=9"."""
    if isinstance(puzzle, Puzzle) or any(options.get(one) is not None for one in KEYWORDS.values()):
        return True
    return split_task(as_text(puzzle))[1] is not None


class Bank:
    """The user's bank, or the one at `path`. Every change is committed at once.

    The filters are the arguments of `Selection`.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self.path = default_path() if path is None else Path(path)
        self._database = Database(self.path, FUNCTIONS)
        try:
            rows.stock(self._database)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Changing

    def add(
        self, puzzle: PuzzleLike, moves: int | None = None, *, fewest: bool = False, **options: Any
    ) -> Added:
        """Keep any well-formed puzzle. With no count, it gets the fewest moves that work."""
        given: Any = getattr(puzzle, "puzzle", puzzle)
        settled = has_task(given, moves=moves, **options) and not fewest
        puzzle = as_puzzle(given, moves, options)
        any_task = not settled and puzzle.action == "move"
        puzzle.require_one_count()
        entry = Entry(0, puzzle, settled, mine=True).with_grade()
        with self._database.change() as connection:
            others = rows.with_text(connection, puzzle.text)
            known = rows.twin(entry, others)
            if not known and (known := rows.starter_meant(entry, others, any_task)):
                entry = replace(known, mine=True)
            return Added(replace(entry, id=rows.store(connection, entry, known)), known is None)

    def remove(self, puzzle: PuzzleLike) -> int:
        """Remove a text under every task, one puzzle, or an entry by id. Returns how many went."""
        if isinstance(puzzle, int):
            return self._remove("id", [puzzle] if abs(puzzle) <= _LARGEST_ID else [])
        if isinstance(puzzle, Iterable):
            return self._remove("text", _readings(puzzle))
        puzzle = puzzle_of(puzzle)
        with self._database.change() as connection:
            others = rows.with_text(connection, puzzle.text)
        # A puzzle that was drawn without negatives has finer rules than its entry.
        alike = [one.id for one in others if one.puzzle.key == puzzle.key]
        return self._remove("id", [one.id for one in others if one.puzzle == puzzle] or alike[:1])

    def _remove(self, column: str, values: list[int] | list[str]) -> int:
        chosen = f"FROM puzzle WHERE {column} IN ({', '.join('?' * len(values))})"
        with self._database.change() as connection:
            connection.execute(f"INSERT INTO removed SELECT * {chosen}", values)
            connection.execute(
                "DELETE FROM removed WHERE rowid <= (SELECT max(rowid) FROM removed) - ?",
                [_REMOVALS_KEPT],
            )
            return connection.execute(f"DELETE {chosen}", values).rowcount

    def restore(self, entry_id: int) -> Entry | None:
        """Undo a removal. If the puzzle has been added again since, that entry stays instead."""
        chosen = f"FROM removed WHERE id = {entry_id:d}"
        with self._database.change() as connection:
            if not (row := connection.execute(f"SELECT * {chosen}").fetchone()):
                return None
            entry = from_row(row)
            known = rows.twin(entry, rows.with_text(connection, entry.puzzle.text))
            if known is None:
                connection.execute(f"INSERT INTO puzzle SELECT * {chosen}")
            connection.execute(f"DELETE {chosen}")
            return known or entry

    # Listing

    def entries(self, **filters: Any) -> list[Entry]:
        """All that match, in the order of adding. Filters that need grades wait for them."""
        selection = Selection(self._database, **filters)
        return _graded_if_quick(selection, _matching(selection))

    def page(self, offset: int, limit: int, **filters: Any) -> list[Entry]:
        """A page of entries, the newest first. Filters may miss entries not yet graded."""
        selection = Selection(self._database, **filters)
        _graded_if_quick(selection, _newest(selection, selection.undecided))
        return _graded_if_quick(selection, _newest(selection, selection.matching, limit, offset))

    def browse(self, before: int | None = None, limit: int = 50, **filters: Any) -> Page:
        """A page of entries by falling `Entry.rank`, from below `before`. It grades none."""
        selection = Selection(self._database, **filters)
        lower = "TRUE" if before is None else f"{RANK} < {before:d}"
        window = f"{selection.matching} AND {lower} ORDER BY {RANK} DESC LIMIT {limit:d}"
        counts = map(selection.count, (selection.matching, selection.ungraded))
        return Page(selection.entries(window), *counts)

    def grade_some(self, seconds: float, **filters: Any) -> int:
        """Grade the newest that may match, at least one. Returns how many are left."""
        selection = Selection(self._database, **filters)
        _graded_if_quick(selection, _newest(selection, selection.ungraded), seconds)
        return selection.count(selection.ungraded)

    # Choosing at random, among the puzzles that are false and solvable

    def random(self, **filters: Any) -> Entry | None:
        """A random entry. All that match are returned before any is repeated."""
        selection = Selection(self._database, **filters)
        drawn = sampling.shuffled(selection, 1, None)
        drawn.sort(key=lambda one: (one.served, one.try_last))
        with closing(sampling.playable(selection, drawn)) as entries:
            entry = next(entries, None)
        if entry:
            self._database.maintain(lambda on: on.execute(_MARK_SERVED, [entry.id]))
        return entry

    def sample(
        self,
        count: int,
        seed: Seed = None,
        avoid: Container[str] = (),
        seconds: float = inf,
        **filters: Any,
    ) -> list[Result]:
        """Up to `count` puzzles, solved, with no repeat. A seed gives the same choice again.

        None has a key in `avoid`. After `seconds`, only those that are graded already will do.
        """
        selection, used = Selection(self._database, **filters), UsedPuzzles()
        drawn = sampling.shuffled(selection, count, seed)
        in_turn = sorted(drawn, key=lambda one: one.try_last)
        with closing(sampling.playable(selection, in_turn, seconds)) as entries:
            new = (one for one in entries if one.puzzle.key not in avoid and used.add(one.puzzle))
            results = ((one.id, solve(one)) for one in new)
            solved = dict(islice((pair for pair in results if pair[1].complete), count))
        return [solved[one.id] for one in drawn if one.id in solved]

    def fresh(self, avoid: Container[str], **filters: Any) -> Result | None:
        """A puzzle whose key is not among these, if one is known or can be found at once."""
        return next(iter(self.sample(1, None, avoid, _SECONDS_TO_DEAL, **filters)), None)

    # Lists

    def import_file(self, path: FilePath, **options: Any) -> ImportReport:
        """Add every puzzle in a file, or, should anything go wrong, none."""
        with files.opened(path) as stream:
            return self.import_stream(stream, str(path), **options)

    def import_stream(self, stream: IO[bytes], name: str, **options: Any) -> ImportReport:
        given = any(value is not None for value in options.values())
        return import_lines(self._database, lists.read_lines(stream, name, **options), given)

    def export(self, kind: str, *, everything: bool = False, **filters: Any) -> lists.Written:
        """The entries that match, as a list in one of `lists.FORMATS`.

        Programs read plain text as one equation a line. So it leaves out the other starters,
        unless `everything` or a filter asks for them, or nothing else matches.
        """
        selection = Selection(self._database, **filters)
        shown = "TRUE" if everything or kind != "txt" else selection.hiding_other_starters
        entries = _matching(selection, shown) or _matching(selection)
        written = lists.written([(one.puzzle, one.to_json()) for one in entries], kind)
        return written._replace(left_out=selection.count(selection.matching) - len(entries))

    def export_file(self, path: FilePath, mine: bool = False, **filters: Any) -> int:
        """Write the format that the name's extension says. Returns how many puzzles it holds."""
        return self.export_to(path, mine=mine, **filters).puzzles

    def export_to(self, path: FilePath, **filters: Any) -> lists.Written:
        if Path(path).resolve() == self.path.resolve():
            raise FileError("bank.onto_itself", path=path)
        written = self.export(lists.format_of(path), **filters)
        files.save({path: written.text.encode()})
        return written


def _newest(
    selection: Selection, condition: str, limit: int = _GRADED_AT_ONCE, offset: int = 0
) -> list[Entry]:
    return selection.entries(f"{condition} ORDER BY id DESC LIMIT {limit:d} OFFSET {offset:d}")


def _matching(selection: Selection, also: str = "TRUE") -> list[Entry]:
    list(selection.graded(selection.entries(selection.undecided)))
    return selection.entries(f"{selection.matching} AND {also} ORDER BY id")


def _graded_if_quick(
    selection: Selection, entries: list[Entry], seconds: float = _SECONDS_TO_GRADE_A_LISTING
) -> list[Entry]:
    """The entries, with the first graded, and as many more as there is time for."""
    deadline = monotonic() + seconds
    in_time = takewhile(lambda one: one is entries[0] or monotonic() < deadline, entries)
    graded = list(selection.graded(in_time, fully=True))
    return graded + entries[len(graded) :]


def _readings(typed: Typed) -> list[str]:
    """The text in normal form, as each family reads it. Raises NotationError if none can."""
    texts = []
    for goal, _, counted_by in registry.goals():
        any_number = {counted_by: 1} if counted_by else {}
        with suppress(MatchworkError):
            texts.append(Puzzle.parse(typed, goal=goal, **any_number).text)
    return texts or [Puzzle.parse(typed).text]
