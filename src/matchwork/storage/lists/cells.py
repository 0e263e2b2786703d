"""The puzzles in one line of text, or in one row's cells."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from matchwork.core.errors import MatchworkError
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import KEYWORDS, split_task
from matchwork.storage.lists.comments import Stated, stated_in
from matchwork.storage.lists.layout import has_equation, without_comment
from matchwork.storage.lists.line import Line, note
from matchwork.storage.lists.marks import Marks, unnumbered

_NOTHING = Stated({}, {})
_BOLD = re.compile(r"^\*\*(.*)\*\*$")
_SEPARATOR = re.compile(
    r"[\t\n;|→⇒]|[-=]{1,3}>|,(?!\d)|(?<!\d),|(?<=\w)\s+(?i:answer|solution|答案)\s*:"
)
# These part two equations only if each part then has its own equals sign.
_GAPS = re.compile(r"\s{2,}"), re.compile(r"(?<=\w)[\s,、]+(?=[\w(]|-\w)")


class CellReader:
    def __init__(
        self, marks: Marks, defaults: Mapping[str, Any], options: Mapping[str, Any]
    ) -> None:
        self._marks, self._defaults = marks, defaults
        self._options = {name: value for name, value in options.items() if value is not None}
        self._has_count = any(name in self._options for name in KEYWORDS.values())
        self._told_of_comments = False

    def read(
        self, number: int, text: str, cells: Sequence[str], stated: Stated = _NOTHING
    ) -> list[Line]:
        """`text` is the whole line, and `stated` what its other columns say."""
        pieces, comment = list[str](), ""
        for at, cell in enumerate(cells):
            before, comment = without_comment(cell)
            if not stated.task and has_equation(text):
                before, task = split_task(before)
                stated = stated._replace(task=task.keywords if task else {})
            pieces += self._pieces(before)
            if comment:
                comment = ", ".join([comment, *cells[at + 1 :]])
                break
        if comment and any(said := stated_in(comment)):
            stated, comment = said, ""
        found = self._lines(number, text, self._likely(pieces, stated), stated)
        if found and has_equation(comment) and not self._told_of_comments:
            self._told_of_comments = True
            found[0] = found[0]._replace(note=note("file.in_comment", number, comment))
        return found

    def unmarked(self, number: int, text: str) -> Line:
        self._marks.position += 1
        return self.puzzle(number, text, text)

    def drawing(self, number: int, text: str) -> Line:
        # After as many blank lines as the file has, so that a fault is placed rightly.
        line = self.puzzle(number, text, "\n" * (number - 1) + text)
        has_gap = any(not row.strip() for row in text.splitlines())
        return line._replace(note=note("file.one_drawing", number, "") if has_gap else None)

    def puzzle(self, number: int, text: str, typed: str, stated: Stated = _NOTHING) -> Line:
        """The user's options come before what the line states."""
        task = {} if self._has_count else stated.task
        options = {**self._defaults, **task, **stated.rules, **self._options}
        puzzle = Puzzle.parse(typed, **options)
        has_count = self._has_count or bool(stated.task or puzzle.rules.question)
        line = Line(number, text, puzzle, has_count=has_count)
        return line._replace(states="rules" if stated.rules else "task") if any(stated) else line

    def holds_puzzle(self, text: str) -> bool:
        """Whether a line with words and no equals sign has a puzzle in it."""
        before, comment = without_comment(text)
        stated = stated_in(comment) if comment else _NOTHING
        pieces = [before, *_SEPARATOR.split(before)]
        return "goal" in stated.rules or any(self._reads(piece, stated) for piece in pieces)

    def _reads(self, piece: str, stated: Stated) -> bool:
        with suppress(MatchworkError):
            return bool(self.puzzle(0, "", unnumbered(piece), stated))
        return False

    def _pieces(self, cell: str) -> list[str]:
        if cell.startswith('="'):  # how a spreadsheet keeps text from being a formula
            cell = cell[1:]
        pieces = [piece.strip() for piece in _SEPARATOR.split(cell)]
        if len(pieces) > 1 and "=" not in cell and self._reads(cell, _NOTHING):
            return [cell]
        return [part for piece in pieces if piece for part in _parted(piece)]

    def _likely(self, pieces: list[str], stated: Stated) -> list[str]:
        """The pieces that are meant as puzzles; failing that, one to report as unreadable."""
        if len(pieces) < 2:
            return pieces
        if equations := [piece for piece in pieces if has_equation(piece)]:
            return equations
        readable = [piece for piece in pieces if self._reads(piece, stated)]
        if len(readable) > 1 and pieces[0] == str(self._marks.position + 1):
            del readable[0]  # it numbers the row
        return readable or [max(pieces, key=lambda piece: ("=" in piece, len(piece)))]

    def _lines(self, number: int, text: str, pieces: list[str], stated: Stated) -> list[Line]:
        found = []
        for piece in pieces:
            try:
                typed, remark = self._marks.without(number, piece)
                line = self.puzzle(number, text, _BOLD.sub(r"\1", typed), stated)
                found.append(line._replace(note=remark) if remark else line)
            except MatchworkError as error:
                found.append(Line(number, text, error=error))
        return _without_answers(found) if len(found) > 1 else found


def _parted(piece: str) -> list[str]:
    if piece.count("=") > 1:
        for gap in _GAPS:
            parts = gap.split(piece)
            if len(parts) > 1 and all(map(has_equation, parts)):
                return parts
    return [piece]


def _without_answers(found: list[Line]) -> list[Line]:
    """Beside a puzzle, a true equation is taken for its answer."""
    true = [line for line in found if line.puzzle and line.puzzle.already_true]
    rest = [line for line in found if not (line.puzzle and line.puzzle.already_true)]
    if not true or not rest:
        return found
    answers = ", ".join(str(line.puzzle) for line in true)
    remark = note("file.answer", rest[0].number, answers)
    return [rest[0]._replace(note=remark), *rest[1:]]
