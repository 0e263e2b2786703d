"""Lists in each format."""

import csv
import io
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from matchwork.core import describe, registry
from matchwork.core.options import FamilyRules
from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Words
from matchwork.storage.files import FilePath, extension
from matchwork.storage.lists.comments import annotated, spelled_rules

FORMATS = ("txt", "csv", "json", "jsonl")

Record = Mapping[str, Any]

_BY_EXTENSION = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl"}
_DOCUMENTS = (".doc", ".docx", ".numbers", ".ods", ".odt", ".pdf", ".xls", ".xlsx")
"""Plain text under such a name would look like a damaged file."""
_GRADES = ("mine", "level", "difficulty")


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


def written(puzzles: Sequence[Puzzle], records: Sequence[Record], kind: str) -> Written:
    """`records` are the puzzles as JSON, perhaps with a null `n` and more fields."""
    if kind == "txt":
        return _text(puzzles, records)
    if kind == "csv":
        return Written(_table(puzzles, records), len(records))
    lines = [json.dumps(record) for record in records]
    text = "[\n" + ",\n".join(lines) + "\n]\n" if kind == "json" else _joined(lines)
    return Written(text, len(records))


def _text(puzzles: Sequence[Puzzle], records: Sequence[Record]) -> Written:
    """One puzzle a line. Other programs read these, so a comment is added only if needed."""
    texts = Counter(puzzle.text for puzzle in puzzles)
    lines, lossy = [], False
    for record, puzzle in zip(records, puzzles, strict=True):
        other_rules = puzzle.rules != _usual_rules(record)
        special = record.get("goal") or puzzle.action != "move" or texts[puzzle.text] > 1
        if special or (other_rules and record.get("mine", True)):
            task = "" if record["n"] is None else describe.summary(puzzle, None, Words())
            lines.append(annotated(puzzle, task))
        else:
            lines.append(puzzle.text)
            lossy = lossy or other_rules or record["n"] is not None
    return Written(_joined(lines), len(lines), lossy)


def _usual_rules(record: Record) -> FamilyRules | None:
    """The rules that the text alone would be read under; None if it needs a goal."""
    return None if record.get("goal") else Puzzle.parse(record["puzzle"]).rules


def _table(puzzles: Sequence[Puzzle], records: Sequence[Record]) -> str:
    options = [option.in_links for option in registry.all_options()]
    table = csv.DictWriter(text := io.StringIO(), ["puzzle", "action", "n", *_GRADES, *options])
    table.writeheader()
    for record, puzzle in zip(records, puzzles, strict=True):
        row = {"puzzle": puzzle.text, "action": puzzle.action}
        row |= {name: str(record[name]).lower() for name in ("n", *_GRADES) if _has(record, name)}
        for name, value in spelled_rules(puzzle):
            row[name] = f"{row[name]} {value}" if name in row else value or "'"
        table.writerow({name: _as_text(name, cell) for name, cell in row.items()})
    return text.getvalue()


def _has(record: Record, name: str) -> bool:
    return record.get(name) is not None


def _as_text(name: str, cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking -3+5=2 for a formula, or 007 for seven."""
    changed = cell.startswith(("-", "+", "=", "@")) or (name == "puzzle" and cell.isdigit())
    return f"'{cell}" if changed else cell


def _joined(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
