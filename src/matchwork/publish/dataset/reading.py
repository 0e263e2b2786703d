"""A data set's metadata, and a file of replies."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from matchwork.core import describe
from matchwork.core.errors import FileError, MatchworkError
from matchwork.core.puzzle import Puzzle
from matchwork.publish.dataset import METADATA
from matchwork.storage import files
from matchwork.storage.files import FilePath
from matchwork.storage.lists.decoding import blocks
from matchwork.storage.lists.records import values

GROUPINGS = ("level", "task", "family", "style")
_BETWEEN_RECORDS = re.compile(r"(?:[\s,\[\]\ufeff\x1a]|(?:```|#|//).*)*+")


class ExamQuestion(NamedTuple):
    puzzle: Puzzle
    with_labels: bool
    groups: dict[str, str]
    """Its value for each of the GROUPINGS."""

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> "ExamQuestion":
        puzzle = Puzzle.from_json(record)
        task = f"{puzzle.action} {describe.sticks(puzzle)}"
        facts = record.get("level"), task, puzzle.family.name, record.get("style")
        groups = dict(zip(GROUPINGS, map(str, facts), strict=True))
        return cls(puzzle, bool(record.get("labelled")), groups)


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
    faulty = 0
    for line, value in values(text, _BETWEEN_RECORDS):
        if isinstance(value, dict):
            yield line, {name.strip().lower(): field for name, field in value.items()}
        elif line != faulty:
            yield (faulty := line), {}
