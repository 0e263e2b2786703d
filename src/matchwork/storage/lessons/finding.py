"""Lessons by id, by path and by link. The course is the files `course/NN-ID.txt`, in order."""

import io
from dataclasses import replace
from functools import cache
from pathlib import Path

from matchwork.core.errors import NotationError, OptionError
from matchwork.storage import files
from matchwork.storage.lessons import packing
from matchwork.storage.lessons.lesson import Lesson

CLASSICS = "classics"
_EXCERPT = 40


def course() -> list[Lesson]:
    """The lessons in order, with the classics last."""
    return list(_course().values())


def find(id_or_path: files.FilePath) -> Lesson:
    """A lesson of the course, or any list file. Without a title, the file's name is used."""
    if isinstance(id_or_path, str) and id_or_path in _course():
        return _course()[id_or_path]
    path = Path(id_or_path)
    if path.stem == str(id_or_path) and not path.exists():
        raise _unknown(path.stem)
    lesson = _read(path)
    return lesson if lesson.titles else replace(lesson, titles={"en": files.one_line(path.stem)})


def from_link(value: str) -> Lesson:
    """The reverse of `Lesson.to_link`. It never opens a file that the value names."""
    if len(value) > packing.LONGEST_LINK:
        raise NotationError("lesson.link_too_long")
    if value in _course():
        return _course()[value]
    if not packing.is_packed(value):
        raise _unknown(value)
    return Lesson.read(io.BytesIO(packing.unpack(value)))


class _CourseLesson(Lesson):
    """Its file is read when more than its id is first asked for: the page opens with one lesson."""

    @classmethod
    def at(cls, path: Path) -> Lesson:
        lesson = cls.__new__(cls)
        vars(lesson).update(course_id=path.stem.partition("-")[2], _path=path)
        return lesson

    def __getattr__(self, name: str) -> object:
        if name not in Lesson.__dataclass_fields__:
            raise AttributeError(name)
        vars(self).update(vars(_read(vars(self)["_path"])), course_id=self.course_id)
        return vars(self)[name]


@cache
def _course() -> dict[str, Lesson]:
    paths = sorted(Path(__file__).with_name("course").glob("*.txt"))
    return {lesson.id: lesson for lesson in map(_CourseLesson.at, paths)}


def _read(path: Path) -> Lesson:
    with files.opened(path) as stream:
        return Lesson.read(stream, str(path), fewest=True)


def _unknown(value: str) -> OptionError:
    return OptionError("lesson.unknown", value=value[:_EXCERPT])
