"""A list's layout, decided once from its first block of lines, which is the whole of most files."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from matchwork.families.row import notation
from matchwork.storage.lists.columns import Columns, find_columns
from matchwork.storage.lists.marks import Marks, unnumbered
from matchwork.storage.lists.records import is_json

is_blank = re.compile(r"""[\s,;|"\x1a]*|[-:\s]*\|[-|:\s]*|```\w*|[-=*_~]{3,}""").fullmatch
"""Also a rule or a fence of Markdown, and an empty row of a spreadsheet."""
_NUMERAL = r"[\dIVXLCivxlcⅠ-ⅿІіХх]"
has_equation = re.compile(rf"{_NUMERAL}[^\w=]{{0,9}}(?:==?|[🟰═])[^\w=]{{0,9}}{_NUMERAL}").search

_COMMENT = re.compile(r"(?:^|\s)#")
_ROMAN_LETTERS = "IVXLCivxlcІіХх"


class ListLayout(NamedTuple):
    columns: Columns
    marks: Marks

    @classmethod
    def of(cls, lines: Sequence[str], name: str) -> "ListLayout":
        """The lines are `plain` already."""
        lines = [line for line in lines if not is_blank(line) and not is_json(line)]
        leading = list(takewhile(holds_no_puzzle, lines))
        rest = (line for line in lines[len(leading) :] if not holds_no_puzzle(line))
        rows = [without_comment(line)[0] for line in rest]
        suffix = name.lower().rpartition(".")[2]
        columns = find_columns(leading, rows, suffix == "csv")
        if mark := columns.delimiter:
            cells = ([cell.strip(' "') for cell in row.split(mark)] for row in rows)
            rows = [next((cell for cell in row if "=" in cell), row[0]) for row in cells]
        return cls(columns, Marks(rows, markdown=suffix in ("md", "markdown")))


def plain(line: str) -> str:
    """With ordinary characters for full-width ones, and none that cannot be seen."""
    if not line.isascii():
        line = "".join(notation.plain(c) for c in line if not notation.is_invisible(c))
    return line.strip(" ")


def without_comment(text: str) -> tuple[str, str]:
    """What stands before a comment, and the comment."""
    found = "#" in text and _COMMENT.search(text, len(text) - len(unnumbered(text)))
    return (text[: found.start()].strip(), text[found.end() :].strip()) if found else (text, "")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//")) and not (
        unnumbered(line) != line and has_equation(line)
    )


def is_words(line: str) -> bool:
    """Whether it could be a title or a heading."""
    if "=" in line.strip("= ") and not line.lstrip('"').lower().startswith("sep="):
        return False
    return any(c.isalpha() and c not in _ROMAN_LETTERS for c in line)


def holds_no_puzzle(line: str) -> bool:
    return bool(is_blank(line)) or is_comment(line) or is_words(line)
