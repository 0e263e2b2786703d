"""Lessons by id, by path and by link. The course is the files `course/NN-ID.txt`, in order."""

import io
from dataclasses import replace
from functools import cache
from pathlib import Path

from matchwork.core.errors import NotationError, OptionError
from matchwork.storage import files
from matchwork.storage.lessons import packing
from matchwork.storage.lessons.lesson import Lesson
from matchwork.storage.lists.tags import one_line

CLASSICS = "classics"
_EXCERPT = 40


def course() -> list[Lesson]:
    """The lessons in order, with the classics last."""
    return list(map(_of_course, _paths()))


def find(id_or_path: files.FilePath) -> Lesson:
    """A lesson of the course, or any list file. Without a title, the file's name is used."""
    if isinstance(id_or_path, str) and id_or_path in _paths():
        return _of_course(id_or_path)
    path = Path(id_or_path)
    if path.stem == str(id_or_path) and not path.exists():
        raise _unknown(path.stem)
    lesson = _read(path)
    return lesson if lesson.titles else replace(lesson, titles={"en": one_line(path.stem)})


def from_link(value: str) -> Lesson:
    """The reverse of `Lesson.to_link`. It never opens a file that the value names."""
    if len(value) > packing.LONGEST_LINK:
        raise NotationError("lesson.link_too_long")
    if value in _paths():
        return _of_course(value)
    if not packing.is_packed(value):
        raise _unknown(value)
    return Lesson.read(io.BytesIO(packing.unpack(value)))


@cache
def _paths() -> dict[str, Path]:
    paths = sorted(Path(__file__).with_name("course").glob("*.txt"))
    return {path.stem.partition("-")[2]: path for path in paths}


@cache
def _of_course(lesson_id: str) -> Lesson:
    return replace(_read(_paths()[lesson_id]), course_id=lesson_id)


def _read(path: Path) -> Lesson:
    with files.opened(path) as stream:
        return Lesson.read(stream, str(path), fewest=True)


def _unknown(value: str) -> OptionError:
    return OptionError("lesson.unknown", value=value[:_EXCERPT])
