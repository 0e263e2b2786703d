"""`matchwork draw` and `matchwork clip`"""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Result
from matchwork.core.solving import nth_answer, puzzle_of
from matchwork.core.words import printable
from matchwork.draw.styles import STYLES
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import OneOf, command
from matchwork.frontends.cli.console import FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import Solver, equation_argument, output_option, solver_options
from matchwork.frontends.cli.sources import Listed, refuse_with
from matchwork.publish import picture
from matchwork.publish.clip import FORMATS, SIZES, Staging, save_stories
from matchwork.publish.clip.story import lesson_stories, story_of
from matchwork.storage import files, lessons
from matchwork.storage.lists import Line

_LONGEST_NAME = 40


@command
@equation_argument
@output_option("picture_output")
@click.option("--file", "path", metavar="PATH", help="draw.help_file")
@click.option("--format", "kind", type=OneOf(picture.FORMATS), help="draw.help_format")
@click.option("--answer", "rank", type=int, metavar="K", help="answer")
@click.option("--animate", is_flag=True, help="animate")
@click.option("--width", type=int, metavar="PIXELS", help="width")
@click.option("--style", type=OneOf(STYLES), default="matches", help="draw.help_style")
@click.option("--background", type=OneOf(picture.BACKGROUNDS), help="background")
@solver_options
def draw(console: Console, /, typed: str, output: str, path: str | None, **options: Any) -> int:
    kind, rank = options.pop("kind"), options.pop("rank")
    design = {name: options.pop(name) for name in ("width", "background", "animate", "style")}
    solver, answered = Solver(**options), rank is not None or design["animate"]

    def save(subject: Puzzle | Result, target: files.FilePath) -> None:
        drawn = nth_answer(subject, rank) if isinstance(subject, Result) else subject
        picture.save_picture(drawn, target, lang=console.lang, **design)

    if path is not None:
        refuse_with("--file", ["typed"])
        kind = kind or ("gif" if design["animate"] else "png")
        picture.checked_style(kind, **design)
        listed = Listed(console, path, solver.options)
        subjects = listed.solved(solver.time_limit) if answered else listed
        return max(_save_each(console, subjects, save, output, kind), listed.status)
    files.extension(output, (kind,) if kind else picture.FORMATS)
    result = _solved(console, solver, typed) if answered else None
    if not result or result.answers:
        save(result or solver.puzzle(typed), output)
        console.note(console.say("file.saved", path=output))
    return report.status(result) if result else FOUND


@command
@equation_argument
@output_option("clip_output")
@click.option("--file", "path", metavar="PATH", help="clip_file")
@click.option("--lesson", metavar="ID|PATH", help="clip.help_lesson")
@click.option("--format", "kind", type=OneOf(FORMATS), help="clip_format")
@click.option("--size", type=OneOf(SIZES), default=Staging.size, help="clip_size")
@click.option("--width", type=int, metavar="PIXELS", help="clip_width")
@click.option(
    "--countdown", type=int, default=Staging.countdown, metavar="SECONDS", help="countdown"
)
@click.option("--style", type=OneOf(STYLES), default=Staging.style, help="clip_style")
@click.option("--title", metavar="TEXT", help="clip_title")
@click.option("--silent", is_flag=True, help="clip.help_silent")
@click.option("--answer", "rank", type=int, metavar="K", help="clip_answer")
@solver_options
def clip(console: Console, /, typed: str, output: str, path: str | None, **options: Any) -> int:
    lesson, kind, rank = (options.pop(name) for name in ("lesson", "kind", "rank"))
    options["lang"] = console.lang
    staging = Staging(**{field.name: options.pop(field.name) for field in fields(Staging)})
    say, solver, status = console.say, Solver(**options), FOUND
    _warn_of_boxes(console, files.one_line(staging.title or ""))

    def save(result: Puzzle | Result, target: files.FilePath) -> None:
        save_stories([story_of(result, say)], target, staging)

    if path is not None:
        refuse_with("--file", ["typed", "lesson", "rank"])
        listed = Listed(console, path, solver.options)
        results = listed.solved(solver.time_limit)
        return max(_save_each(console, results, save, output, kind or FORMATS[0]), listed.status)
    files.extension(output, (kind,) if kind else FORMATS)
    if lesson is not None:
        refuse_with("--lesson", ["typed", "rank", "fewest", *solver.options])
        chosen = lessons.find(lesson)
        _warn_of_boxes(console, chosen.title(say.lang))
        stories = lesson_stories(chosen, say, solver.time_limit)
    else:
        result = _solved(console, solver, typed)
        stories = [story_of(result, say, rank)]
        status = FOUND if stories[0].reveals and result.complete else report.status(result)
        if not stories[0].reveals:
            return status
    with console.progress(say("clip.working"), None):
        save_stories(stories, output, staging)
    console.note(say("file.saved", path=output))
    return status


def _solved(console: Console, solver: Solver, typed: str) -> Result:
    """Solve the puzzle, and print the verdict if it has no answer or was cut short."""
    result = solver.solve(solver.puzzle(typed))
    if report.status(result) != FOUND:
        console.note(*describe.verdict(result, console.say, solver.fewest))
    return result


def _warn_of_boxes(console: Console, title: str) -> None:
    from matchwork.draw import font

    console.note(*(warning.text(console.say.lang) for warning in font.warnings(title)))


def _save_each(
    console: Console,
    listed: Iterable[tuple[Line, Puzzle | Result]],
    save: Callable[[Puzzle | Result, Path], None],
    folder: str,
    kind: str,
) -> int:
    """A file for each puzzle of a list. Returns the exit status."""
    if Path(folder).suffix.lower().removeprefix(".") in (*FORMATS, *picture.FORMATS):
        raise OptionError("draw.needs_folder", path=folder)
    say, subjects, saved = console.say, list(listed), 0
    section, digits = click.get_current_context().command.name, max(2, len(str(len(subjects))))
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
