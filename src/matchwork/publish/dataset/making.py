"""Writing a data set, as the `imagefolder` loader of Hugging Face reads it."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, cycle, islice, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matchwork.core.chance import SeededRandom
from matchwork.core.errors import FileError, OptionError
from matchwork.core.options import require_choice
from matchwork.core.order import Seed
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import LEVELS, Result
from matchwork.core.solving import PuzzleLike, graded_json, result_of, solve
from matchwork.core.task import KEYWORDS, Count, parse_range
from matchwork.core.used import UsedPuzzles
from matchwork.core.words import LANGUAGES, Words
from matchwork.draw.styles import STYLES
from matchwork.publish.dataset import METADATA
from matchwork.publish.dataset.pictures import picture
from matchwork.publish.supply import Progress, mixed, orders_for, unfit_error
from matchwork.storage import files
from matchwork.storage.files import FilePath

_LOADER_SAMPLE = 10 << 20
"""The loader takes the columns' types from this many bytes."""
_DRAFT = ".unfinished-"
"""Starts the name of the hidden folder in which a data set is drawn."""
_PICTURE_NAME = re.compile(r"q\d{4,}\.png")


def new_puzzles(
    count: int,
    tasks: Mapping[str, Count],
    mix: list[str],
    seed: Seed,
    progress: Progress,
    **options: Any,
) -> list[Result]:
    """With a range such as `--moves 1-2`, the puzzles that need each count take turns."""
    orders = orders_for(tasks, mix, options)
    levels, difficulty = orders[0].levels, orders[0].difficulty

    def under_its_range(result: Result) -> Result | None:
        span = parse_range(tasks.get(KEYWORDS[result.puzzle.action], ""))
        if len(span) < 2:
            return result
        result = solve(replace(result.puzzle, n=span[-1], least=span[0]))
        if unfit := unfit_error(result):
            raise unfit
        fits = result.level in (levels or LEVELS) and difficulty in (None, result.difficulty)
        return result if fits else None

    wanted = list(islice(cycle(levels or [None]), count))
    return mixed(orders, wanted, seed, UsedPuzzles(), progress, under_its_range)


def style_names(style: str | Sequence[str]) -> list[str]:
    """With none, the default. Raises OptionError for one that is unknown."""
    names = [style] if isinstance(style, str) else list(style) or ["matches"]
    for name in names:
        require_choice("--style", name, STYLES)
    return names


def require_empty(folder: FilePath) -> None:
    """Refuse a folder with files in it, unless a run that was killed left them all."""
    visible = {path for path in Path(folder).glob("*") if not path.name.startswith(".")}
    if visible.difference(_leftovers(Path(folder))):
        raise FileError("dataset.not_empty", path=folder)


def _leftovers(folder: Path) -> list[Path]:
    """The pictures that a killed run had moved out of its draft, and then the draft."""
    drafts = list(folder.glob(f"{_DRAFT}*"))
    pictures = [path for path in folder.glob("*") if _PICTURE_NAME.fullmatch(path.name)]
    return pictures + drafts if drafts else []


def save_dataset(
    results: Iterable[PuzzleLike],
    folder: FilePath,
    *,
    style: str | Sequence[str] = "matches",
    labels: bool = False,
    lang: str = "en",
    progress: Progress = lambda done: None,
) -> None:
    """Write the whole data set, or nothing. The pictures take the styles in turn."""
    styles, solved = style_names(style), list(map(result_of, results))
    require_choice("lang", lang, LANGUAGES)
    if not solved:
        raise OptionError("dataset.empty")
    if unfit := next(filter(None, map(unfit_error, solved)), None):
        raise unfit
    target = files.folder(folder)
    require_empty(folder)
    try:
        for path in _leftovers(target):
            remove = shutil.rmtree if path.is_dir() else Path.unlink
            remove(path)
        with TemporaryDirectory(prefix=_DRAFT, dir=target) as draft:
            names = _draw_all(solved, Path(draft), styles, labels, Words(lang), progress)
            with ExitStack() as undo:
                for name in names:
                    undo.callback((target / name).unlink, missing_ok=True)
                    Path(draft, name).replace(target / name)
                undo.pop_all()
    except OSError as error:
        raise files.os_error("file.unwritable", folder, error) from error


def _draw_all(
    results: Sequence[Result],
    folder: Path,
    styles: Sequence[str],
    labels: bool,
    say: Words,
    progress: Progress,
) -> list[str]:
    """The names of the files that it writes, the metadata last."""
    # Each round of the styles is shuffled, so that no style follows a level.
    in_turn = chain.from_iterable(map(SeededRandom(0).shuffled, repeat(styles)))
    digits, names, lines = max(4, len(str(len(results)))), [], []
    for number, (result, style) in enumerate(zip(results, in_turn, strict=False), 1):
        puzzle, name = result.puzzle, f"q{number:0{digits}}"
        with_labels = labels or not puzzle.family.exam().takes_text
        png, drawn = picture(puzzle, style, with_labels)
        names.append(f"{name}.png")
        files.save({folder / names[-1]: png})
        asked = prompt(puzzle, with_labels, say)
        heading = {"id": name, "file_name": names[-1], "family": puzzle.family.name}
        lines.append(json.dumps(heading | {"prompt": asked} | graded_json(result) | drawn) + "\n")
        progress(number)
    if sum(map(len, lines)) > _LOADER_SAMPLE:
        lines = _every_column_first(lines)
    files.save({folder / METADATA: "".join(lines).encode()})
    return [*names, METADATA]


def prompt(puzzle: Puzzle, with_labels: bool, say: Words) -> str:
    """The question put to a model. It depends on the task and the rules, not on the answers."""
    family, exam = puzzle.family, puzzle.family.exam()
    opening = [say("prompt.picture"), family.task(puzzle, say), *exam.rules_in_full(puzzle, say)]
    by_label = say(f"prompt.form_{puzzle.action}")
    closing = [say("prompt.labels")] if with_labels else []
    closing.append(say("prompt.write") if exam.takes_text else say("prompt.moves", form=by_label))
    closing += [say("prompt.or_moves", form=by_label)] if with_labels and exam.takes_text else []
    return "\n".join(map(say.sentences, (opening, [*closing, say("prompt.just_one")])))


def _every_column_first(lines: list[str]) -> list[str]:
    """Each line that is the first to have some field goes to the top, where the loader looks."""
    known: set[tuple[str, ...]] = set()

    def is_news(line: str) -> bool:
        before = len(known)
        known.update(_fields(json.loads(line), ()))
        return len(known) > before

    return sorted(lines, key=lambda line: not is_news(line))


def _fields(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _fields(part, (*path, name))
    elif isinstance(value, list):
        for part in value:
            yield from _fields(part, path)
    elif value is not None:
        yield path
