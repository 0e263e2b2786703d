"""A file for each puzzle of a list."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from matchwork.core.errors import OptionError
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Result
from matchwork.core.solving import puzzle_of
from matchwork.core.words import printable
from matchwork.frontends.cli.console import FOUND, NONE_FOUND, Console
from matchwork.publish import clip, picture
from matchwork.storage import files
from matchwork.storage.lists import Line

_LONGEST_NAME = 40
T = TypeVar("T", bound=Puzzle | Result)


def save_each(
    console: Console,
    listed: Iterable[tuple[Line, T]],
    save: Callable[[T, Path], None],
    folder: str,
    kind: str,
    section: str,
) -> int:
    """Returns the exit status. The catalogue's `section` has the entries `working` and `saved`."""
    if Path(folder).suffix.lower().removeprefix(".") in (*clip.FORMATS, *picture.FORMATS):
        raise OptionError("draw.needs_folder", path=folder)
    say, subjects, saved = console.say, list(listed), 0
    digits = max(2, len(str(len(subjects))))
    with console.progress(say(f"{section}.working"), len(subjects)) as advance:
        for done, (line, subject) in enumerate(subjects, 1):
            puzzle = puzzle_of(subject)
            title = puzzle.family.title(puzzle, say).replace("−", "-")
            name = re.sub(r"[^\w+=×÷-]+", "_", title)[:_LONGEST_NAME].strip("_")
            path = files.folder(folder) / f"{done:0{digits}}_{name}.{kind}"
            try:
                save(subject, path)
            except OptionError as error:
                console.complain(error, line=line.number)
            else:
                console.print_verbatim(f"{done}/{len(subjects)} {printable(str(path))}")
                saved += 1
            advance(done)
    console.note(say(f"{section}.saved", n=saved, path=folder))
    return FOUND if saved else NONE_FOUND
