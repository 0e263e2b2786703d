"""Opening files, and writing them whole or not at all."""

import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from matchwork.core.errors import FileError
from matchwork.core.words import Phrase

FilePath = str | os.PathLike[str]

_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|]|^[.~]|[.~]$')
_LONGEST_STEM = 200
"""In bytes. Most file systems allow 255 for a whole name."""


@contextmanager
def opened(path: FilePath) -> Iterator[IO[bytes]]:
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise os_error("file.unreadable", path, error) from error
    with stream:
        yield stream


def folder(path: FilePath) -> Path:
    """The folder at this path, which is made if it is missing."""
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise os_error("file.unwritable", path, error) from error
    return Path(path)


def extension(path: FilePath, known: tuple[str, ...]) -> str:
    """The format that a file's name asks for."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in known:
        raise FileError("file.extension", path=path, known=" ".join(f".{name}" for name in known))
    return suffix


def one_line(typed: str) -> str:
    """A title as it is kept and printed: accents joined to their letters, and nothing invisible."""
    words = unicodedata.normalize("NFC", typed).split()
    return "".join(filter(str.isprintable, " ".join(words)))


def file_stem(title: str) -> str:
    """A one-line title as a file's name, without what a system or a browser would change in it."""
    return _UNFIT_FOR_A_NAME.sub(
        "_", title.encode()[:_LONGEST_STEM].decode(errors="ignore").strip()
    )


def save(contents: Mapping[FilePath, bytes]) -> None:
    """Write each file whole. If one of them cannot be opened, none is written."""
    with ExitStack() as stack:
        for path, content in contents.items():
            stack.enter_context(replacing(path)).write(content)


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
