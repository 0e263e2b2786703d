"""Reading a list line by line, under its layout.

Nothing that looks like an equation is dropped or changed without a note.
"""

import csv
from collections.abc import Iterator, Mapping
from itertools import chain, islice, takewhile, tee
from typing import IO, Any

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, NotationError
from matchwork.core.words import Phrase
from matchwork.families.row import notation
from matchwork.storage.lists import records
from matchwork.storage.lists.cells import CellReader
from matchwork.storage.lists.columns import Columns
from matchwork.storage.lists.comments import tags_in
from matchwork.storage.lists.decoding import blocks
from matchwork.storage.lists.layout import (
    has_equation,
    holds_no_puzzle,
    is_blank,
    is_comment,
    is_words,
    join_drawings,
    layout_of,
    plain,
)
from matchwork.storage.lists.line import Line, Tag, note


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
    guessed, start = False, list[str]()

    def decoded() -> Iterator[list[str]]:
        nonlocal guessed
        for lines, is_guess in blocks(stream, name, as_they_arrive):
            guessed |= is_guess
            yield lines

    for lines in (rest := decoded()):  # the layout is decided by the first block with a puzzle
        start += lines
        if not all(map(_gets_no_reply, lines)):
            break
    columns, marks = layout_of(start, name)
    numbered: Iterator[tuple[int, str]] = enumerate(chain(start, chain.from_iterable(rest)), 1)
    if _may_be_drawn(start, options.get("goal")) and columns.puzzle is None:
        numbered = join_drawings(numbered)
    for line in _Reader(numbered, columns, CellReader(marks, defaults or {}, options)).lines():
        misread = guessed and isinstance(line.error, NotationError)
        if misread and not str(line.error and line.error.facts.get("character")).isascii():
            line = line._replace(error=NotationError("file.undecoded"))
        yield line


def _gets_no_reply(line: str) -> bool:
    """Whether a program that sends this line down a pipe will not wait for a reply."""
    text = plain(line)
    return holds_no_puzzle(text) and not text[:1].isdigit() and not records.is_json(text)


def _may_be_drawn(start: list[str], goal: str | None) -> bool:
    """Whether the list may hold drawings. That is so even with no goal, so as to ask for one."""
    is_known = goal or any("=" in line for line in start)
    goals = [goal] if is_known else registry.offer("\n".join(start))[1]
    return any(registry.goal(one).rules.spans_lines for one in goals)


class _Reader:
    def __init__(
        self, lines: Iterator[tuple[int, str]], columns: Columns, cells: CellReader
    ) -> None:
        self._rest, self._columns, self._cells = lines, columns, cells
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
        return self._table_row(number, text, self._cells_of_row(text, self._columns.delimiter))

    def _is_title(self, text: str) -> bool:
        """Whether words are a heading. In lower case amid the puzzles, they are a mistake."""
        return not self._begun or self._after_blank or text.endswith(":") or not text[0].islower()

    def _holds_other_puzzle(self, text: str) -> bool:
        """Whether a line that looks like a title has a puzzle without an equals sign."""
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
        try:
            if isinstance(item, MatchworkError):
                raise item
            if isinstance(item, dict):
                return records.read(number, text, item)
            return self._cells.puzzle(number, text, str(item))
        except MatchworkError as error:
            return Line(number, text, error=error)

    def _cells_of_row(self, text: str, delimiter: str) -> list[str]:
        """The cells of a table's row. It reads further lines while a quoted cell goes on."""
        fed, taken = tee(f"{line}\n" for line in chain([text], (plain(x) for _, x in self._rest)))
        table = csv.reader(fed, delimiter=delimiter, skipinitialspace=True)
        try:
            cells = [cell.strip() for cell in next(table)]
        except csv.Error as error:
            raise NotationError("file.quote") from error
        if table.line_num > 1 and "".join(islice(taken, table.line_num)).count('"') % 2:
            raise NotationError("file.quote")
        return cells

    def _table_row(self, number: int, text: str, cells: list[str]) -> list[Line]:
        if record := self._columns.record(cells):
            return [records.read(number, text, record)]
        column = self._columns.puzzle
        if column is None or column >= len(cells) or len(cells) == 1:
            return self._cells.read(number, text, cells)
        found = self._cells.read(number, text, [cells[column]], self._columns.stated(cells))
        unread = self._other_equation(number, cells, again=not found)
        if not found:
            return [Line(number, text, note=unread)] if unread else []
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


def _skipped(key: str, number: int, text: str) -> list[Line]:
    return [Line(number, text, note=note(key, number, text))]
