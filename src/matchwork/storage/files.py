"""Lists of puzzles as people save them, and files written whole or not at all."""

import codecs
import csv
import io
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from matchwork.core.errors import FileError, MatchworkError, NotationError
from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Phrase, Words
from matchwork.families.row import notation

FilePath = str | os.PathLike[str]

_LONGEST_LINE = 10_000_000  # a line of `solve --json` holds every answer
_TITLE_SHOWN = 80
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"SQLite f")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNDECODED = re.compile("[\udc80-\udcff]")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_BLANK = re.compile(r"""[\s,;|"\x1a]*|[-|:\s]*\|[-|:\s]*|```\w*""")
_NUMBERING = re.compile(
    r"\s*(?:[(\[【]\d+[)\]】]|第\s*\d+\s*题[:.、]?|(?:Q|No\.?\s*)?\d+\s*(?:[)、]|\.(?!\d))|[①-⒛•]|\*\s)"
)
_NUMBER_AND_COLON = re.compile(r"(\d+):(\s*)(.*)")
_BULLET_OR_MINUS = re.compile(r"- \S+")
_PUZZLE_HEADINGS = {"puzzle", "puzzles", "equation", "equations", "题目", "等式", "算式"}


class Line(NamedTuple):
    """A line that is neither blank nor a comment. With no `equation` or `error`, it is a title."""

    number: int
    text: str
    equation: str | None = None
    puzzle: Puzzle | None = None
    """Given where the line states a task and rules too, as a line of JSON does."""
    error: MatchworkError | None = None
    fields: Mapping[str, object] = {}
    """All that a line of JSON holds."""

    @property
    def has_count(self) -> bool:
        """Whether the line says how many sticks its puzzle takes."""
        return self.fields.get("n") is not None or self.fields.get("action", "move") != "move"

    def remark(self, say: Words) -> str:
        """Why the line gave no puzzle."""
        if self.error:
            return say("file.bad_line", line=self.number, message=self.error.message(say.lang))
        return say("file.title", line=self.number, text=self.text[:_TITLE_SHOWN])


@contextmanager
def opened(path: FilePath) -> Iterator[IO[bytes]]:
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise os_error("file.unreadable", path, error) from error
    with stream:
        yield stream


def read_lines(stream: IO[bytes], name: str = "") -> Iterator[Line]:
    """The puzzles in a file, each as soon as its line has arrived."""
    layout = _Layout(commas=name.lower().endswith(".csv"))
    for number, text in enumerate(_decoded(stream, name), start=1):
        if line := layout.read(number, text):
            yield line


class _Layout:
    """Reads lines in order, and remembers what the earlier ones said about the columns."""

    def __init__(self, commas: bool) -> None:
        self._commas = commas
        self._heading_mark = ""
        self._colons = False
        self._column: int | None = None
        self._puzzles = 0

    def read(self, number: int, text: str) -> Line | None:
        text = text.strip("\ufeff \n")
        try:
            if text.startswith("{"):
                fields = _json(text)
                puzzle = Puzzle.from_json(fields)
                self._puzzles += 1
                return Line(number, text, puzzle.text, puzzle, fields=fields)
            if not text.isascii():
                text = "".join(map(notation.plain, text))
            if _BLANK.fullmatch(text) or text.lstrip().startswith(("#", "//")):
                return None
            if not self._puzzles and self._is_title(text):
                return Line(number, text)
            field = self._puzzle_field(text)
            if not field:
                return None
            self._puzzles += 1
            return Line(number, text, notation.parse(self._without_numbering(field)))
        except MatchworkError as error:
            return Line(number, text, error=error)

    def _is_title(self, text: str) -> bool:
        spreadsheet_hint = text.strip('"').lower().startswith("sep=")
        words = any(c.isalpha() and c not in "IVXLCivxlc" and c != "х" for c in text)
        if not spreadsheet_hint and ("=" in text or not words):
            return False
        if mark := re.search(r"[\t;]|,(?!\s)", text):
            self._heading_mark = mark[0]
        headings = [field.strip().lower() for field in self._fields(text)]
        named = [at for at, heading in enumerate(headings) if heading in _PUZZLE_HEADINGS]
        if named and len(headings) > 1:
            self._column = named[0]
        return True

    def _puzzle_field(self, text: str) -> str:
        fields = self._fields(text)
        field = next((field for field in fields if "=" in field), None)
        if self._column is not None and self._column < len(fields) > 1:
            field = fields[self._column]
        field = _COMMENT.sub("", text if field is None else field).strip()
        # How a spreadsheet keeps text from being a formula.
        return field[1:] if field.startswith('="') else field

    def _without_numbering(self, field: str) -> str:
        if _BULLET_OR_MINUS.fullmatch(field):
            raise NotationError("file.bullet", field, 0)
        # "2: 6+4=4" could be a division. It is a list's number if it is the next in the list, if
        # an earlier line had one, or if a space and then a whole sum follow.
        if counted := _NUMBER_AND_COLON.match(field):
            number, space, rest = counted.groups()
            whole_sum = space and re.match(r"[^=]+[^=\w\s][^=]*=|[^=]*\d\s*[xX]", rest)
            self._colons |= number == str(self._puzzles) or bool(whole_sum)
            if self._colons and not space:
                raise NotationError("file.colon", field, len(number))
            return str(rest) if self._colons else field
        numbering = _NUMBERING.match(field)
        return field[numbering.end() :].lstrip() if numbering else field

    def _fields(self, text: str) -> list[str]:
        # Without other evidence, a comma between two digits may be part of a number.
        commas = self._commas or not re.search(r"\d,\d", text) or '"' in text
        unquoted = re.sub(r'"[^"]*"', "", text)
        marks = self._heading_mark + "\t;|" + "," * commas
        if delimiter := next((mark for mark in marks if mark in unquoted), None):
            with suppress(csv.Error):
                return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        return [text]


def _json(text: str) -> dict[str, object]:
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise NotationError("file.json") from error


def _decoded(stream: IO[bytes], name: str) -> Iterator[str]:
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(1)[:1000], name)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    lines = io.TextIOWrapper(buffered, encoding, errors)
    while line := lines.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise FileError("file.not_text", path=name)
        yield _legacy(line.encode(encoding, errors)) if _UNDECODED.search(line) else line


def _encoding(start: bytes, name: str) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[::2].count(0), start[1::2].count(0)
    if start.startswith(_NOT_TEXT) or 0 < max(even, odd) <= 8 * min(even, odd):
        raise FileError("file.not_text", path=name)
    if max(even, odd) > len(start) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _legacy(line: bytes) -> str:
    """A line as Chinese or Western Windows saves it."""
    try:
        return line.decode("gbk")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def extension(path: FilePath, known: tuple[str, ...]) -> str:
    """The format that a file's name asks for."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in known:
        raise FileError("file.extension", path=path, known=" ".join(f".{name}" for name in known))
    return suffix


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place only once all of it is on disk."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device has no content
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise os_error("file.unwritable", path, error) from error


def os_error(code: str, path: FilePath, error: OSError) -> FileError:
    causes = {
        FileNotFoundError: "file.missing",
        NotADirectoryError: "file.missing",
        IsADirectoryError: "file.folder",
        PermissionError: "file.forbidden",
    }
    cause = causes.get(type(error))
    return FileError(code, path=path, cause=Phrase(cause) if cause else error.strerror)
