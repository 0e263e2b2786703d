"""`matchwork clip`"""

from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.result import Result
from matchwork.draw.pages import one_line
from matchwork.draw.styles import STYLES
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import Command, OneOf, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, Console
from matchwork.frontends.cli.folders import save_each
from matchwork.frontends.cli.options import Solver, equation_argument, output_option, solver_options
from matchwork.frontends.cli.sources import Listed, only, refuse_with
from matchwork.publish.clip import FORMATS, SIZES, Staging, save_stories
from matchwork.publish.clip.story import lesson_stories, story_of
from matchwork.storage import files, lessons


@click.command(cls=Command)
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
@pass_console
def clip(
    console: Console,
    /,
    equation: tuple[str, ...],
    output: str,
    path: str | None,
    lesson: str | None,
    kind: str | None,
    rank: int | None,
    **options: Any,
) -> int:
    options["lang"] = console.lang
    staging = Staging(**{field.name: options.pop(field.name) for field in fields(Staging)})
    say, solver, status = console.say, Solver(**options), FOUND
    _warn_of_boxes(console, staging.title or "")
    if path is not None:
        refuse_with("--file", {"PUZZLE": equation, "--lesson": lesson, "--answer": rank})

        def save(result: Result, target: Path) -> None:
            save_stories([story_of(result, say)], target, staging)

        listed = Listed(console, path, solver.options)
        results = listed.solved(options["time_limit"])
        status = save_each(console, results, save, output, kind or FORMATS[0], "clip")
        return BAD_INPUT if listed.has_errors else status
    files.extension(output, (kind,) if kind else FORMATS)
    if lesson is not None:
        refuse_with("--lesson", {"PUZZLE": equation, "--answer": rank})
        seconds = only({"time_limit"}, options, "--lesson")["time_limit"]
        chosen = lessons.find(lesson)
        _warn_of_boxes(console, chosen.title(say.lang))
        stories = lesson_stories(chosen, say, seconds)
    else:
        result = solver.solve(solver.puzzle(" ".join(equation)))
        if (status := report.status(result)) != FOUND:
            console.note(*describe.verdict(result, say, solver.fewest))
        story = story_of(result, say, rank)
        if not story.reveals:
            return status
        stories, status = [story], FOUND if result.complete else status
    with console.progress(say("clip.working"), None):
        save_stories(stories, output, staging)
    console.note(say("file.saved", path=output))
    return status


def _warn_of_boxes(console: Console, title: str) -> None:
    from matchwork.draw import font

    if lacking := font.lacking(one_line(title)):
        console.note(console.say("sheet.lacking", characters=" ".join(lacking)))
