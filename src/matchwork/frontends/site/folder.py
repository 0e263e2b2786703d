"""Writing the site into a folder that may hold other people's files, and an earlier build.

A record in the folder has the digest of each file that a build wrote. Only a file that still has
that digest is ever replaced or removed.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from matchwork.core.errors import FileError
from matchwork.frontends.site.compiling import Files
from matchwork.storage.files import opened, os_error, replacing

RECORD = "matchwork-site.json"
_DRAFTS = f".{'[0-9a-f]' * 16}.part"
"""The names that `replacing` gives to files while it writes them."""

Record = dict[str, list[str]]


def check(folder: Path, names: Iterable[str]) -> None:
    """Refuse if a file with one of these names could not be written without loss."""
    if folder.exists() and not folder.is_dir():
        raise FileError("hosting.not_a_folder", path=folder)
    record = _record(folder)
    for name in names:
        if _is_taken(folder / name) and _digest_of(folder / name) not in record.get(name, ()):
            raise FileError("hosting.in_the_way", path=folder / name)


def write(folder: Path, files: Files) -> None:
    new = {name: [sha256(content).hexdigest()] for name, content in files.items()}
    try:
        changed = [name for name in files if [_digest_of(folder / name)] != new[name]]
        check(folder, changed)
        old = _record(folder)
        _remove_drafts(folder, old)
        # Both builds are on record until the new one is whole, in case this is interrupted.
        both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
        _save(folder / RECORD, _encoded(both))
        for name in changed:
            _save(folder / name, files[name])
        for name in old.keys() - new.keys():
            if _digest_of(folder / name) in old[name]:
                _remove(folder, Path(name))
        _save(folder / RECORD, _encoded(new))
    except OSError as error:
        raise os_error("file.unwritable", error.filename or folder, error) from error


def _record(folder: Path) -> Record:
    if not _is_taken(path := folder / RECORD):
        return {}
    try:
        with opened(path) as stream:
            listed = json.load(stream)["files"].items()
        inside = folder.resolve()
        return {
            n: list(digests) for n, digests in listed if inside in (folder / n).resolve().parents
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise FileError("hosting.in_the_way", path=path) from error


def _encoded(record: Record) -> bytes:
    return json.dumps({"files": record}, indent=1).encode()


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _digest_of(path: Path) -> str | None:
    if not path.is_file():
        return None
    with opened(path) as stream:
        return sha256(stream.read()).hexdigest()


def _save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as stream:
        stream.write(content)


def _remove_drafts(folder: Path, record: Record) -> None:
    """Remove the half-written files of a build that was killed."""
    for parent in {Path(name).parent for name in (RECORD, *record)}:
        for draft in (folder / parent).glob(_DRAFTS):
            _remove(folder, parent / draft.name)


def _remove(folder: Path, name: Path) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # a folder that still holds something stays
        for parent in name.parents[:-1]:
            (folder / parent).rmdir()
