"""`matchwork draw`"""

from typing import Any

import click

from matchwork.core import describe
from matchwork.core.options import require_whole
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import Command, OneOf, pass_console
from matchwork.frontends.cli.console import FOUND, Console
from matchwork.frontends.cli.options import Solver, equation_argument, output_option, solver_options
from matchwork.publish.picture import BACKGROUNDS, FORMATS, save_picture
from matchwork.storage import files


@click.command(cls=Command)
@equation_argument
@output_option("picture_output")
@click.option("--answer", "rank", type=int, metavar="K", help="answer")
@click.option("--animate", is_flag=True, help="animate")
@click.option("--width", type=int, metavar="PIXELS", help="width")
@click.option("--background", type=OneOf(BACKGROUNDS), default="light", help="background")
@solver_options
@pass_console
def draw(
    console: Console,
    /,
    equation: tuple[str, ...],
    output: str,
    rank: int | None,
    animate: bool,
    width: int | None,
    background: str,
    **options: Any,
) -> int:
    say, solver, status = console.say, Solver(**options), FOUND
    files.extension(output, FORMATS)
    puzzle = solver.puzzle(" ".join(equation))
    subject: Puzzle | Answer = puzzle
    if rank is not None or animate:
        result = solver.solve(puzzle)
        if (status := report.status(result)) != FOUND:
            console.note(*describe.verdict(result, say, solver.fewest))
        if not result.answers:
            return status
        rank = 1 if rank is None else rank
        require_whole("--answer", rank, 1, len(result.answers))
        subject = result.answers[rank - 1]
    save_picture(
        subject, output, width=width, background=background, animate=animate, lang=console.lang
    )
    console.note(say("file.saved", path=output))
    return status
