"""Lists in each format."""

import csv
import io
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from matchwork.core import describe, registry
from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Words
from matchwork.storage.files import FilePath, extension
from matchwork.storage.lists.comments import annotated, spelled_rules

FORMATS = ("txt", "csv", "json", "jsonl")

_Rows = Sequence[tuple[Puzzle, Mapping[str, Any]]]
"""Puzzles, each with its entry of the bank as JSON, in which `n` may be null."""

_BY_EXTENSION = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl"}
_DOCUMENTS = (".doc", ".docx", ".numbers", ".ods", ".odt", ".pdf", ".xls", ".xlsx")
"""Plain text under such a name would look like a damaged file."""
_KEPT = ("n", "mine", "level", "difficulty")


class Written(NamedTuple):
    text: str
    puzzles: int
    lossy: bool = False
    """Whether some puzzles would read back with another count or other rules."""
    left_out: int = 0
    """How many puzzles matched the filters but are not in the text."""


def format_of(path: FilePath) -> str:
    """The format that a file's extension names. Any other name but a document's gets plain text."""
    suffix = Path(path).suffix.lower()
    return extension(path, FORMATS) if suffix in _DOCUMENTS else _BY_EXTENSION.get(suffix, "txt")


def written(rows: _Rows, kind: str) -> Written:
    if kind == "txt":
        return _text(rows)
    if kind == "csv":
        return Written(_table(rows), len(rows))
    lines = [json.dumps(record) for _, record in rows]
    text = "[\n" + ",\n".join(lines) + "\n]\n" if kind == "json" else _joined(lines)
    return Written(text, len(rows))


def _text(rows: _Rows) -> Written:
    """One puzzle a line. Other programs read these, so a comment is added only if needed."""
    texts = Counter(puzzle.text for puzzle, _ in rows)
    lines, lossy = [], False
    for puzzle, record in rows:
        special = record.get("goal") or puzzle.action != "move" or texts[puzzle.text] > 1
        other_rules = not special and puzzle.rules != Puzzle.parse(puzzle.text).rules
        if special or (other_rules and record["mine"]):
            task = "" if record["n"] is None else describe.summary(puzzle, None, Words())
            lines.append(annotated(puzzle, task))
        else:
            lines.append(puzzle.text)
            lossy = lossy or other_rules or record["n"] is not None
    return Written(_joined(lines), len(lines), lossy)


def _table(rows: _Rows) -> str:
    options = [option.in_links for option in registry.all_options()]
    table = csv.DictWriter(text := io.StringIO(), ["puzzle", "action", *_KEPT, *options])
    table.writeheader()
    for puzzle, record in rows:
        row = {"puzzle": puzzle.text, "action": puzzle.action}
        row |= {name: str(record[name]).lower() for name in _KEPT if record[name] is not None}
        for name, value in spelled_rules(puzzle):
            row[name] = f"{row[name]} {value}" if name in row else value or "'"
        table.writerow({name: _as_text(name, cell) for name, cell in row.items()})
    return text.getvalue()


def _as_text(name: str, cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking -3+5=2 for a formula, or 007 for seven."""
    changed = cell.startswith(("-", "+", "=", "@")) or (name == "puzzle" and cell.isdigit())
    return f"'{cell}" if changed else cell


def _joined(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
