"""`matchwork draw`"""

from pathlib import Path
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Result
from matchwork.core.solving import nth_answer
from matchwork.draw.styles import STYLES
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import Command, OneOf, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, Console
from matchwork.frontends.cli.folders import save_each
from matchwork.frontends.cli.options import Solver, equation_argument, output_option, solver_options
from matchwork.frontends.cli.sources import Listed, refuse_with
from matchwork.publish.picture import BACKGROUNDS, FORMATS, checked_style, save_picture
from matchwork.storage import files


@click.command(cls=Command)
@equation_argument
@output_option("picture_output")
@click.option("--file", "path", metavar="PATH", help="draw.help_file")
@click.option("--format", "kind", type=OneOf(FORMATS), help="draw.help_format")
@click.option("--answer", "rank", type=int, metavar="K", help="answer")
@click.option("--animate", is_flag=True, help="animate")
@click.option("--width", type=int, metavar="PIXELS", help="width")
@click.option("--style", type=OneOf(STYLES), default="matches", help="draw.help_style")
@click.option("--background", type=OneOf(BACKGROUNDS), help="background")
@solver_options
@pass_console
def draw(
    console: Console,
    /,
    equation: tuple[str, ...],
    output: str,
    path: str | None,
    kind: str | None,
    rank: int | None,
    **options: Any,
) -> int:
    design = {name: options.pop(name) for name in ("width", "background", "animate", "style")}
    say, solver, status = console.say, Solver(**options), FOUND
    answered = rank is not None or design["animate"]

    def save(subject: Puzzle | Result, target: Path) -> None:
        drawn = nth_answer(subject, rank) if isinstance(subject, Result) else subject
        save_picture(drawn, target, lang=console.lang, **design)

    if path is not None:
        refuse_with("--file", {"PUZZLE": equation})
        kind = kind or ("gif" if design["animate"] else "png")
        checked_style(kind, **design)
        listed = Listed(console, path, solver.options)
        subjects = listed.solved(options["time_limit"]) if answered else listed
        status = save_each(console, subjects, save, output, kind, "draw")
        return BAD_INPUT if listed.has_errors else status
    files.extension(output, (kind,) if kind else FORMATS)
    subject: Puzzle | Result = (puzzle := solver.puzzle(" ".join(equation)))
    if answered:
        subject = solver.solve(puzzle)
        if (status := report.status(subject)) != FOUND:
            console.note(*describe.verdict(subject, say, solver.fewest))
        if not subject.answers:
            return status
    save(subject, Path(output))
    console.note(say("file.saved", path=output))
    return status
