"""`matchwork clip`"""

import re
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.result import Answer, Result
from matchwork.core.words import printable
from matchwork.draw.pages import one_line
from matchwork.draw.styles import STYLES
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import Command, OneOf, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import Solver, equation_argument, output_option, solver_options
from matchwork.frontends.cli.sources import Listed
from matchwork.publish.clip import FORMATS, SIZES, Staging
from matchwork.storage import files

_LONGEST_NAME = 40


@click.command(cls=Command)
@equation_argument
@output_option("clip_output")
@click.option("--file", "path", metavar="PATH", help="clip_file")
@click.option("--format", "kind", type=OneOf(FORMATS), help="clip_format")
@click.option("--size", type=OneOf(SIZES), default=Staging.size, help="clip_size")
@click.option("--width", type=int, metavar="PIXELS", help="clip_width")
@click.option(
    "--countdown", type=int, default=Staging.countdown, metavar="SECONDS", help="countdown"
)
@click.option("--style", type=OneOf(STYLES), default=Staging.style, help="clip_style")
@click.option("--title", metavar="TEXT", help="clip_title")
@click.option("--answer", "rank", type=int, metavar="K", help="clip_answer")
@solver_options
@pass_console
def clip(
    console: Console,
    /,
    equation: tuple[str, ...],
    output: str,
    path: str | None,
    kind: str | None,
    rank: int | None,
    **options: Any,
) -> int:
    from matchwork.draw import font

    options["lang"] = console.lang
    staging = Staging(**{field.name: options.pop(field.name) for field in fields(Staging)})
    say, solver = console.say, Solver(**options)
    if lacking := font.lacking(one_line(staging.title or "")):
        console.note(say("sheet.lacking", characters=" ".join(lacking)))
    if path is not None:
        if equation or rank is not None:
            option = "PUZZLE" if equation else "--answer"
            raise OptionError("sheet.wrong_source", option=option, source="--file")
        listed = Listed(console, path, solver.options)
        return _clips(console, listed, options["time_limit"], output, kind or FORMATS[0], staging)
    files.extension(output, (kind,) if kind else FORMATS)
    result = solver.solve(solver.puzzle(" ".join(equation)))
    if (status := report.status(result)) != FOUND:
        console.note(*describe.verdict(result, say, solver.fewest))
    if result.answers:
        rank = 1 if rank is None else rank
        require_whole("--answer", rank, 1, len(result.answers))
        _save(result, result.answers[rank - 1], Path(output), staging)
        console.note(say("file.saved", path=output))
    return status


def _clips(
    console: Console, listed: Listed, seconds: float, folder: str, kind: str, staging: Staging
) -> int:
    if Path(folder).suffix.lower().removeprefix(".") in FORMATS:
        raise OptionError("draw.needs_folder", path=folder)
    say, results, saved = console.say, list(listed.solved(seconds)), 0
    digits = max(2, len(str(len(results))))
    with console.progress(say("clip.working"), len(results)) as advance:
        for done, (line, result) in enumerate(results, 1):
            title = result.puzzle.family.title(result.puzzle, say).replace("−", "-")
            name = re.sub(r"[^\w+=×÷-]+", "_", title)[:_LONGEST_NAME].strip("_")
            path = files.folder(folder) / f"{done:0{digits}}_{name}.{kind}"
            try:
                _save(result, result.answers[0], path, staging)
            except OptionError as error:
                console.complain(error, line=line.number)
            else:
                console.print_verbatim(f"{done}/{len(results)} {printable(str(path))}")
                saved += 1
            advance(done)
    console.note(say("clip.saved", n=saved, path=folder))
    return BAD_INPUT if listed.has_errors else FOUND if saved else NONE_FOUND


def _save(result: Result, answer: Answer, path: Path, staging: Staging) -> None:
    from matchwork.publish.clip import encoding
    from matchwork.publish.clip.shots import Clip

    encode = encoding.as_gif if files.extension(path, FORMATS) == "gif" else encoding.as_mp4
    with files.replacing(path) as stream:
        stream.write(encode(Clip(result, answer, staging)))
