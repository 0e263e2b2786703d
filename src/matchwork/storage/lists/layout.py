"""A list's layout, decided once from its first block of lines, which is the whole of most files."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from matchwork.families.row import notation
from matchwork.storage.lists.columns import Columns, find_columns
from matchwork.storage.lists.marks import Marks, unnumbered
from matchwork.storage.lists.records import is_json

is_blank = re.compile(r"""[\s,;|"\x1a]*|[-:\s]*\|[-|:\s]*|```\w*|[-=*_~]{3,}""").fullmatch
"""Also a rule or a fence of Markdown, and an empty row of a spreadsheet."""
_NUMERAL = r"[\dIVXLCivxlcⅠ-ⅿІіХх]"
has_equation = re.compile(rf"{_NUMERAL}[^\w=]{{0,9}}(?:==?|[🟰═])[^\w=]{{0,9}}{_NUMERAL}").search

_is_drawn = re.compile(r"[\WoO_]+").fullmatch
_COMMENT = re.compile(r"(?:^|\s)#")
_ROMAN_LETTERS = "IVXLCivxlcІіХх"


def layout_of(lines: Sequence[str], name: str) -> tuple[Columns, Marks]:
    lines = [line for line in map(plain, lines) if not is_blank(line) and not is_json(line)]
    leading = list(takewhile(holds_no_puzzle, lines))
    rows = [without_comment(line)[0] for line in lines if not holds_no_puzzle(line)]
    suffix = name.lower().rpartition(".")[2]
    columns = find_columns(leading, rows, suffix == "csv")
    if mark := columns.delimiter:
        cells = ([cell.strip(' "') for cell in row.split(mark)] for row in rows)
        rows = [next((cell for cell in row if "=" in cell), row[0]) for row in cells]
    return columns, Marks(rows, markdown=suffix in ("md", "markdown"))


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


def join_drawings(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each drawing as one text that ends in a line break; other lines as they are.

    A drawing may have one blank line between its parts. More, or any words, end it.
    """
    first, drawing = 0, list[str]()
    for number, line in lines:
        drawn = bool(line.strip() and _is_drawn(line)) and line.lstrip()[:1] not in "#`{["
        if drawn or (drawing and not line.strip() and drawing[-1].strip()):
            first = first if drawing else number
            drawing.append(line)
            continue
        if drawing:
            yield first, _joined(drawing)
            drawing = []
        yield number, line
    if drawing:
        yield first, _joined(drawing)


def _joined(drawing: list[str]) -> str:
    return "\n".join(drawing).rstrip().lstrip("\ufeff") + "\n"
