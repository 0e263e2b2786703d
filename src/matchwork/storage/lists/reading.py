"""Reading a list line by line, under its layout.

Nothing that looks like an equation is dropped or changed without a note.
"""

import csv
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import IO, Any

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, NotationError
from matchwork.core.words import Phrase
from matchwork.families.row import notation
from matchwork.storage.lists import records
from matchwork.storage.lists.cells import CellReader
from matchwork.storage.lists.decoding import blocks
from matchwork.storage.lists.drawings import join_drawings
from matchwork.storage.lists.layout import (
    ListLayout,
    has_equation,
    holds_no_puzzle,
    is_blank,
    is_comment,
    is_words,
    plain,
)
from matchwork.storage.lists.line import Line, note
from matchwork.storage.lists.tags import Tag, tags_in


def read_lines(
    stream: IO[bytes],
    name: str = "",
    defaults: Mapping[str, Any] | None = None,
    *,
    as_they_arrive: bool = False,
    **options: Any,
) -> Iterator[Line]:
    """The puzzles in a file, under the `options` of `Puzzle.parse` that the user gave.

    The `defaults` are options that a line's own come before.
    With `as_they_arrive`, each line of a pipe is given without waiting for the next.
    """
    source = _TextLines(stream, name, as_they_arrive)
    for line in _Reader(source, name, defaults or {}, options).lines():
        misread = source.guessed and isinstance(line.error, NotationError)
        if misread and not str(line.error and line.error.facts.get("character")).isascii():
            line = line._replace(error=NotationError("file.undecoded"))
        yield line


class _TextLines:
    """A stream's lines. `start` has the first of them, up to a block with a puzzle in it."""

    def __init__(self, stream: IO[bytes], name: str, as_they_arrive: bool) -> None:
        self._blocks = blocks(stream, name, as_they_arrive)
        self.guessed = False
        self.start: list[str] = []
        while (lines := self._next_block()) is not None:
            self.start += lines
            if not all(map(_gets_no_reply, lines)):
                break

    def _next_block(self) -> list[str] | None:
        block = next(self._blocks, None)
        self.guessed = self.guessed or bool(block and block.guessed)
        return block.lines if block else None

    def __iter__(self) -> Iterator[str]:
        yield from self.start
        for lines in iter(self._next_block, None):
            yield from lines


def _gets_no_reply(line: str) -> bool:
    """Whether a program that sends this line down a pipe will not wait for a reply."""
    text = plain(line)
    return holds_no_puzzle(text) and not text[:1].isdigit() and not records.is_json(text)


def _may_be_drawn(start: list[str], goal: str | None) -> bool:
    """Whether the list may hold drawings. That is so even with no goal, so as to ask for one."""
    goals = (
        [goal]
        if goal or any("=" in line for line in start)
        else registry.offer("\n".join(start))[1]
    )
    return any(registry.goal(one).rules.spans_lines for one in goals)


class _Reader:
    def __init__(
        self, source: _TextLines, name: str, defaults: Mapping[str, Any], options: Mapping[str, Any]
    ) -> None:
        self._columns, marks = ListLayout.of([plain(line) for line in source.start], name)
        self._cells = CellReader(marks, defaults, options)
        self._rest: Iterator[tuple[int, str]] = enumerate(source, start=1)
        if _may_be_drawn(source.start, options.get("goal")) and self._columns.puzzle is None:
            self._rest = join_drawings(self._rest)
        self._row: list[str] = []
        self._taken = 0
        self._table = csv.reader(
            iter(self._feed, None), delimiter=self._columns.delimiter or ",", skipinitialspace=True
        )
        self._begun = self._after_blank = self._past_heading = False
        self._columns_told: set[int] = set()

    def lines(self) -> Iterator[Line]:
        tags: dict[Tag, str] = {}
        for number, raw in self._rest:
            if named := tags_in(raw):
                tags |= named
                continue
            text, blank = plain(raw), False
            try:
                if "\n" in raw:
                    found = [self._cells.drawing(number, raw)]
                else:
                    blank = bool(is_blank(text))
                    found = [] if blank else self._read(number, text)
            except MatchworkError as error:
                found = [Line(number, text, error=error)]
            self._after_blank = blank
            self._begun = self._begun or any(line.puzzle or line.error for line in found)
            if tags and found and found[0].puzzle:
                found[0], tags = found[0]._replace(tags=tags), {}
            yield from found

    def _read(self, number: int, text: str) -> list[Line]:
        if self._columns.delimiter is None and notation.is_normal(text):  # for speed alone
            return [self._cells.unmarked(number, text)]
        if records.is_json(text):
            return self._json(number, text)
        if text == self._columns.heading_line:
            self._past_heading = True
            return []
        if is_comment(text):
            return _skipped("file.comment", number, text) if has_equation(text) else []
        if is_words(text) and self._is_title(text) and not self._holds_other_puzzle(text):
            return _skipped("file.title", number, text)
        if self._columns.delimiter is None:
            return self._cells.read(number, text, [text])
        return self._table_row(number, text)

    def _is_title(self, text: str) -> bool:
        """Among the puzzles, other words are more likely a mistake than a section's name."""
        return not self._begun or self._after_blank or text.endswith(":") or not text[0].islower()

    def _holds_other_puzzle(self, text: str) -> bool:
        """One without an equals sign, which words beside it or in it make look like a title."""
        delimiter, column = self._columns.delimiter, self._columns.puzzle
        if delimiter and column is not None and text.count(delimiter) >= max(column, 1):
            cell = text.split(delimiter)[column].strip('" ')
            numeric = any(c.isdigit() for c in cell) and not cell[0].isalpha()
            return self._past_heading and (numeric or self._cells.holds_puzzle(cell))
        return self._cells.holds_puzzle(text)

    def _json(self, number: int, text: str) -> list[Line]:
        document = text
        if not self._begun and records.opens_document(text):
            rest = takewhile(lambda line: line != "```", (line for _, line in self._rest))
            document = "\n".join([text, *rest])
        return [
            self._item(at, text if document == text else str(item), item)
            for at, item in records.items(document, number)
        ]

    def _item(self, number: int, text: str, item: object) -> Line:
        if isinstance(item, MatchworkError):
            return Line(number, text, error=item)
        try:
            if isinstance(item, dict):
                return records.read(number, text, item)
            return self._cells.puzzle(number, text, str(item))
        except MatchworkError as error:
            return Line(number, text, error=error)

    def _table_row(self, number: int, text: str) -> list[Line]:
        self._row, self._taken = [text], 0
        try:
            cells = [cell.strip() for cell in next(self._table)]
        except csv.Error as error:
            raise NotationError("file.quote") from error
        if len(self._row) > 1 and "".join(self._row).count('"') % 2:
            raise NotationError("file.quote")
        if record := self._columns.record(cells):
            return [records.read(number, text, record)]
        column = self._columns.puzzle
        if column is None or column >= len(cells) or len(cells) == 1:
            return self._cells.read(number, text, cells)
        found = self._cells.read(number, text, [cells[column]], self._columns.stated(cells))
        unread = self._other_equation(number, cells, again=not found)
        if unread and not found:
            return [Line(number, text, note=unread)]
        if not found:
            return []
        if not found[0].has_count:
            unread = unread or records.unread_count(number, self._columns.counts(cells))
        return [found[0]._replace(note=found[0].note or unread), *found[1:]]

    def _other_equation(self, number: int, cells: list[str], again: bool) -> Phrase | None:
        """A note on the first equation in each other column."""
        for at, cell in enumerate(cells):
            new = again or at not in self._columns_told
            if at != self._columns.puzzle and new and has_equation(cell):
                self._columns_told.add(at)
                return note("file.other_column", number, cell)
        return None

    def _feed(self) -> str | None:
        """Gives the table its row's first line, and more while a quoted cell goes on."""
        if self._taken == len(self._row):
            if (following := next(self._rest, None)) is None:
                return None
            self._row.append(plain(following[1]))
        self._taken += 1
        return self._row[self._taken - 1] + "\n"


def _skipped(key: str, number: int, text: str) -> list[Line]:
    return [Line(number, text, note=note(key, number, text))]
