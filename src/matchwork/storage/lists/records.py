"""Puzzles in JSON: an object a line, or one document with a list of them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, NotationError, OptionError
from matchwork.core.options import parse_whole
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import KEYWORDS, MAX_STICKS, parse_task
from matchwork.core.words import Phrase
from matchwork.storage.lists.line import Line, note

PUZZLE_NAMES = ("puzzle", "question", "problem", "equation", "figure", "number")
"""What people call the field or the column that holds the puzzle, the surest first."""

is_json = re.compile(r'\{|\[\s*(?:[{"\]]|\d+\s*,|$)').match
opens_document = re.compile(r"[\[{]|\[.*[\[{,]|\{.*\[").fullmatch
"""Whether a first line is JSON that goes on in the next."""

_FIRST_EXCERPT = 1024
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
# Tools for tables write a column of whole numbers as 1.0 once it has a gap.
_DECODER = json.JSONDecoder(parse_float=lambda n: int(float(n)) if n.endswith(".0") else float(n))


def items(text: str, number: int) -> Iterator[tuple[int, object]]:
    """The puzzles in a text that begins on this line. At a fault, the last one is the error."""
    if text.startswith("[") and text.rstrip().endswith("]"):
        text = text.rstrip()[1:-1]
    for line, value in values(text, _BETWEEN_ITEMS, number):
        wrapped = value.get("puzzles") if isinstance(value, dict) else None
        yield from ((line, one) for one in (wrapped if isinstance(wrapped, list) else [value]))
        if isinstance(value, NotationError):
            return


def values(text: str, between: re.Pattern[str], line: int = 1) -> Iterator[tuple[int, object]]:
    """The values in a text, each with the line that it begins on.

    A fault gives an error in a value's place, and the rest of its line is passed over.
    """
    start = end = 0
    while (gap := between.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = _value_at(text, start)
        except (ValueError, OverflowError, RecursionError):
            value, end = NotationError("file.json"), text.find("\n", start) + 1 or len(text)
        yield line, value


def _value_at(text: str, start: int) -> tuple[object, int]:
    """The value that starts here, and where it ends.

    It decodes a growing excerpt, because each error of `json` counts all the lines before it.
    """
    size = _FIRST_EXCERPT
    while True:
        excerpt = text[start : start + size]
        try:
            value, length = _DECODER.raw_decode(excerpt)
        except json.JSONDecodeError as error:
            # No token spans lines, so only an error on the last line can be due to the cut.
            if len(excerpt) < size or "\n" in excerpt[error.pos :]:
                raise
        else:
            return value, start + length
        size *= 4


def read(number: int, text: str, record: Mapping[str, Any]) -> Line:
    fields = _in_our_names(record)
    has_count = fields.get("n") is not None or fields.get("action", "move") != "move"
    small = {name: value for name, value in fields.items() if not isinstance(value, list)}
    counts = (fields.get(name) for name in KEYWORDS.values() if fields.get("n") is None)
    remark = unread_count(number, counts)
    try:
        puzzle = Puzzle.from_json(fields)
    except MatchworkError as error:  # `count` can still use a figure that has no task
        return Line(number, text, error=error, fields=fields)
    return Line(number, text, puzzle, None, remark, has_count, "all", small)


def unread_count(number: int, values: Iterable[object]) -> Phrase | None:
    """A note on words that stand where a count was looked for in vain."""
    words = (value for value in values if isinstance(value, str) and value.strip())
    return next((note("file.no_count", number, value) for value in words), None)


def _in_our_names(record: Mapping[str, Any]) -> dict[str, Any]:
    """People also write the names that they know from the command line, such as `moves`."""
    fields = {name.lower().replace("-", "_"): value for name, value in record.items()}
    for name in _whole_fields():
        if isinstance(fields.get(name), str):  # some tools put every number in quotes
            fields[name] = parse_whole(fields[name])
    names = [name for name in PUZZLE_NAMES if name != "question" or not registry.question(fields)]
    text = next((fields[name] for name in names if name in fields), None)
    fields["puzzle"] = str(text) if type(text) is int else text
    if "=" in str(text) and str(fields.get("goal")) not in [one.name for one in registry.goals()]:
        fields.pop("goal", None)  # the writer's own field, such as "make it true"
    if isinstance(shape := fields.get("shape"), str | list):
        fields.setdefault("shapes", [shape] if isinstance(shape, str) else shape)
    for name in [name for name, value in fields.items() if name[:3] == "no_" and value is True]:
        fields.setdefault(name[3:], False)
    for goal, _, counted_by in registry.goals():
        if goal and isinstance(fields.get(goal), int) and fields[goal] is not False:
            counted = {counted_by: fields[goal]} if counted_by else {}
            fields = {"goal": goal, **counted, **fields}
    return fields | _task(fields)


@cache
def _whole_fields() -> list[str]:
    return ["n", "n_min", *(one.name for one in registry.all_options() if one.kind == "whole")]


def _task(fields: Mapping[str, Any]) -> dict[str, Any]:
    counts = {name: fields[name] for name in KEYWORDS.values() if _is_count(fields.get(name))}
    # The limits of the puzzle's own family are checked when it is read.
    most = max(goal.rules.most_added or MAX_STICKS for goal in registry.goals())
    task = parse_task(**counts, fewest_sticks=0, most_added=most) if counts else None
    if task is None:
        return {}
    action = fields.get("action", task.action)
    if fields.get("n") not in (None, task.n) or task.action not in (action, "move"):
        raise OptionError("input.one_task")
    return {"action": action, "n": task.n, "n_min": task.least}


def _is_count(value: object) -> bool:
    """Whether `moves` is a number. Other programs use it for the moves of an answer."""
    return isinstance(value, int | float) or (
        isinstance(value, str) and value.lstrip(" -")[:1].isdigit()
    )
