"""A puzzle as a short video: the question, a countdown, and then the answer."""

from dataclasses import fields
from typing import Any

from matchwork.core.errors import OptionError
from matchwork.core.options import require_choice
from matchwork.core.solving import PuzzleLike
from matchwork.core.words import Words
from matchwork.publish.clip.staging import SIZES, Staging
from matchwork.publish.clip.story import Story, lesson_stories, story_of
from matchwork.storage import files
from matchwork.storage.files import FilePath
from matchwork.storage.lessons import Lesson

__all__ = ["FORMATS", "SIZES", "Staging", "save_clip", "save_stories"]

FORMATS = ("mp4", "gif")


def save_clip(subject: PuzzleLike | Lesson, path: FilePath, **options: Any) -> None:
    """Film a puzzle, one of its answers, or a lesson, as `.mp4` or `.gif`.

    The options are `size`, `width`, `countdown`, `style`, `title`, `lang` and `silent`.
    """
    for name in options:
        require_choice("option", name, [field.name for field in fields(Staging)])
    staging = Staging(**options)
    files.extension(path, FORMATS)
    say = Words(staging.lang)
    if isinstance(subject, Lesson):
        stories = lesson_stories(subject, say)
    else:
        stories = [story_of(subject, say)]
        if not stories[0].reveals:
            raise OptionError("draw.no_answer")
    save_stories(stories, path, staging)


def save_stories(stories: list[Story], path: FilePath, staging: Staging) -> None:
    from matchwork.publish.clip import encoding
    from matchwork.publish.clip.shots import Clip

    encode = encoding.as_gif if files.extension(path, FORMATS) == "gif" else encoding.as_mp4
    with files.replacing(path) as stream:
        stream.write(encode(Clip(stories, staging)))
