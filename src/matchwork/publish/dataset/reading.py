"""A data set's metadata, and a file of replies."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from matchwork.core.errors import FileError, MatchworkError
from matchwork.publish.dataset import METADATA
from matchwork.publish.dataset.scoring import ExamQuestion
from matchwork.storage import files
from matchwork.storage.files import FilePath
from matchwork.storage.lists.decoding import blocks

_BETWEEN_RECORDS = re.compile(r"(?:[\s,\[\]\ufeff\x1a]|(?:```|#|//).*)*+")
_DECODER = json.JSONDecoder()
_FIRST_EXCERPT = 1024


class Replies(NamedTuple):
    texts: dict[str, str]
    """The first for each id."""
    repeated: list[str]
    errors: list[tuple[int, MatchworkError]]


def read_questions(folder: FilePath) -> dict[str, ExamQuestion]:
    path, questions = Path(folder) if Path(folder).is_file() else Path(folder, METADATA), {}
    for line, record in _records(path):
        try:
            questions[str(record["id"])] = ExamQuestion.from_json(record)
        except (KeyError, MatchworkError) as error:
            raise FileError("score.bad_metadata", path=path, line=line) from error
    if not questions:
        raise FileError("score.bad_metadata", path=path, line=1)
    return questions


def read_replies(source: FilePath | Mapping[str, str | None]) -> Replies:
    """From a file, or by id."""
    replies = Replies({}, [], [])
    records: Iterable[tuple[int, Mapping[str, object]]]
    if isinstance(source, Mapping):
        records = enumerate(({"id": name, "reply": text} for name, text in source.items()), 1)
    else:
        records = _records(source)
    for line, record in records:
        name, reply = record.get("id"), record.get("reply", ...)
        if not isinstance(name, str | int) or not isinstance(reply, str | int | None):
            replies.errors.append((line, FileError("score.bad_reply")))
        elif (name := str(name).strip()) in replies.texts:
            replies.repeated.append(name)
        else:
            replies.texts[name] = "" if reply is None else str(reply)
    if not replies.texts and not isinstance(source, Mapping):
        raise FileError("score.no_replies", path=source)
    return replies._replace(repeated=list(dict.fromkeys(replies.repeated)))


def _records(path: FilePath) -> Iterator[tuple[int, dict[str, object]]]:
    """JSON objects, one a line or laid out in a list. A line that holds none gives an empty one."""
    with files.opened(path) as stream:
        text = "".join(f"{x}\n" for block in blocks(stream, str(path), False) for x in block.lines)
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        value, end = _value_at(text, start)
        if not isinstance(value, dict):
            value, end = {}, text.index("\n", start)
        yield line, {name.strip().lower(): field for name, field in value.items()}


def _value_at(text: str, start: int) -> tuple[object, int]:
    """The JSON value that starts here, or None, and where it ends.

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
                return None, start
        except (ValueError, RecursionError):
            return None, start
        else:
            return value, start + length
        size *= 4
