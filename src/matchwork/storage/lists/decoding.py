"""Bytes to lines of text."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from matchwork.core.errors import FileError

_BLOCK = 10_000_000  # also the longest line: one of `solve --json` holds every answer
_SAMPLE = 1000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp1252")
_MAY_BE_CHINESE = re.compile(rb"[\xa1-\xfe]{2}|\xa8C")  # a common character, or an en dash
_LINE_END = re.compile(r"\r\n?|\n")


class DecodedLines(NamedTuple):
    lines: list[str]
    guessed: bool
    """Whether it was in no Unicode encoding, so that its other characters may be misread."""


def blocks(stream: IO[bytes], name: str, as_they_arrive: bool) -> Iterator[DecodedLines]:
    """Whole lines, many at a time."""
    read = stream.read1 if as_they_arrive and isinstance(stream, io.BufferedIOBase) else stream.read
    held = b""
    while more := read(_BLOCK):
        data = held + more
        if b"\0" in data[:_SAMPLE]:  # UTF-16 and UTF-32 cannot be cut at a byte
            encoding = _encoding(data, name)
            yield DecodedLines(_lines((data + stream.read()).decode(encoding, "replace")), False)
            return
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        held = data[end:]
        if len(held) >= _BLOCK:
            raise FileError("file.not_text", path=name)
        if held and not as_they_arrive and len(more) < _BLOCK:
            end, held = len(data), b""  # the last line of a file needs no line end
        if end:
            yield _decoded(data[:end], name)
    if held:
        yield _decoded(held, name)


def _decoded(data: bytes, name: str) -> DecodedLines:
    if not data.startswith(b"%PDF"):
        with suppress(UnicodeDecodeError):
            return DecodedLines(_lines(data.decode()), False)
    encoding = _encoding(data, name)
    return DecodedLines([_legacy(line, encoding) for line in data.splitlines()], True)


def _encoding(data: bytes, name: str) -> str:
    import chardet

    # chardet cannot tell UTF-16 without its mark, which Matchwork has always read.
    even, odd = (data[start:_SAMPLE:2].count(0) for start in (0, 1))
    if max(even, odd) > max(8 * min(even, odd), len(data[:_SAMPLE]) // 8):
        return "utf-16-be" if even > odd else "utf-16-le"
    found = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if found is None:
        raise FileError("file.not_text", path=name)
    return found


def _legacy(line: bytes, encoding: str) -> str:
    """One line of a file in an old encoding. It may yet be UTF-8, or GBK too short to detect."""
    chinese = encoding == "gb18030" or _MAY_BE_CHINESE.search(line)
    for likelier in ("utf-8", "gbk") if chinese else ("utf-8",):
        with suppress(UnicodeDecodeError):
            return line.decode(likelier)
    return line.decode("cp1252", "replace")


def _lines(text: str) -> list[str]:
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]
