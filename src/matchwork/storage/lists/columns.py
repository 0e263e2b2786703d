"""Whether a list is a table, and what its columns hold."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from matchwork.core import registry
from matchwork.core.task import KEYWORDS
from matchwork.storage.lists.comments import Stated, options_spelled
from matchwork.storage.lists.records import PUZZLE_NAMES

_DELIMITERS = "\t;|,"
_ROWS_SAMPLED = 50
_PUZZLE_HEADINGS = ("题目", "问题", "谜题", "原式", *PUZZLE_NAMES, "等式", "算式", "图形", "数字")
_COUNT_HEADINGS = {name: name for name in KEYWORDS.values()}
_COUNT_HEADINGS |= dict.fromkeys(("move", "根数", "移动根数"), "moves")
_QUOTED = re.compile(r'"[^"]*"?')
_COUNT = re.compile(r"([0-9]{1,9})(?:[.,]0+)?")
_HINT = re.compile(r'(?i)"?sep=(.)')


class Columns(NamedTuple):
    delimiter: str | None = None
    """None if the list is no table."""
    heading_line: str | None = None
    headings: Sequence[str] = ()
    puzzle: int | None = None
    """The column of the puzzles, if a heading names it."""

    def record(self, cells: Sequence[str]) -> dict[str, Any] | None:
        """A row as JSON, if the table is one that Matchwork exported."""
        row = dict(zip(self.headings, cells, strict=False))
        if not {"puzzle", "action", "n"} <= row.keys():
            return None
        # Tools for tables write a column of whole numbers as 2.0 once it has a gap.
        whole = {name: cell.lstrip("'").removesuffix(".0") for name, cell in row.items() if cell}
        filled = {name: cell.split() or [""] for name, cell in whole.items()}
        options = options_spelled((name, one) for name, some in filled.items() for one in some)
        return {
            **{name: list(one) if type(one) is tuple else one for name, one in options.items()},
            "puzzle": row["puzzle"].lstrip("'"),
            "action": row["action"].lower(),
            "n": _count(row["n"]) if _COUNT.fullmatch(row["n"]) else row["n"] or None,
            "mine": row.get("mine", "").lower() != "false",
        }

    def counts(self, cells: Sequence[str]) -> list[str]:
        """The cells of a row that should say how many sticks its puzzle takes."""
        row = zip(self.headings, cells, strict=False)
        return [cell for heading, cell in row if heading in _COUNT_HEADINGS]

    def stated(self, cells: Sequence[str]) -> Stated:
        """The count and the goal in a row of anyone else's table."""
        row = dict(zip(self.headings, cells, strict=False))
        counts = ((keyword, row.get(heading, "")) for heading, keyword in _COUNT_HEADINGS.items())
        task = {keyword: n for keyword, cell in counts if (n := _count(cell))}
        goal = row.get("goal", "").lower()
        is_known = any(goal == one.name for one in registry.goals())
        return Stated(task, {"goal": goal} if is_known else {})


def find_columns(leading: Sequence[str], rows: Sequence[str], is_csv: bool) -> Columns:
    """`leading` are the lines before the first puzzle; `rows` are those with puzzles."""
    hints = [hint[1] for hint in map(_HINT.match, leading) if hint]
    delimiter = hints[0] if hints else _delimiter(leading, rows, is_csv)
    for line in reversed(leading):
        for mark in hints[:1] or dict.fromkeys((delimiter or "") + _DELIMITERS):
            headings = [_heading(cell) for cell in _cells(line, mark)]
            if len(headings) > 1 and (column := _puzzle_column(headings, rows, mark)) is not None:
                return Columns(mark, line, headings, column)
    return Columns(delimiter)


def _delimiter(leading: Sequence[str], rows: Sequence[str], is_csv: bool) -> str | None:
    unquoted = [_QUOTED.sub('"', row) if '"' in row else row for row in rows]
    # Without other evidence, a comma between two digits may be part of a number.
    evidence = is_csv or any(re.search(r",(?!\s)", line) for line in leading[-1:])
    for mark in _DELIMITERS:
        marked = [row for row in unquoted if mark in row]
        in_numbers = mark == "," and not evidence and all(map(_may_be_one_number, marked))
        if 2 * len(marked) > len(rows) and not in_numbers:
            return mark
    return "," if is_csv else None


def _may_be_one_number(row: str) -> bool:
    return '"' not in row and not re.search(r"(?<!\d),|,(?!-?\d)", row)


def _puzzle_column(headings: list[str], rows: Sequence[str], mark: str) -> int | None:
    sample = [_cells(row, mark) for row in islice(rows, _ROWS_SAMPLED)]
    with_equations = {at for cells in sample for at, cell in enumerate(cells) if "=" in cell}
    if sample and all(len(cells) == 1 for cells in sample):
        return None
    named = (headings.index(name) for name in _PUZZLE_HEADINGS if name in headings)
    # A column headed "Question" may only number the rows.
    return next((at for at in named if at in with_equations or not with_equations), None)


def _heading(cell: str) -> str:
    name = cell.strip(" *").lower()
    return name.removesuffix("s") if name.removesuffix("s") in PUZZLE_NAMES else name


def _cells(line: str, mark: str) -> list[str]:
    with suppress(csv.Error, ValueError):
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    return [line]


def _count(cell: str) -> int | None:
    found = _COUNT.fullmatch(cell)
    return int(found[1]) if found else None
