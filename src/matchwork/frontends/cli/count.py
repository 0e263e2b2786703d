"""`matchwork count`"""

import json
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import click

from matchwork.core import describe
from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.puzzle import Puzzle
from matchwork.core.scene import MARKS
from matchwork.core.solving import solve
from matchwork.families.figures.counting import puzzle as counting
from matchwork.families.figures.counting.pictures import marking
from matchwork.families.figures.counting.rules import GOALS, SHAPES, CountRules
from matchwork.families.figures.grid import grid_for
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, Console, Terminal, Text
from matchwork.frontends.cli.options import json_option, output_option, rule_options, together

if TYPE_CHECKING:
    from matchwork.storage.lists import Line


def _shape_flag(shape: str) -> Callable[[Any], Any]:
    return click.option(f"--{shape}", is_flag=True, help=f"counting.help_count_{shape}")


@command
@click.argument("figure", nargs=-1)
@together(*map(_shape_flag, SHAPES))
@rule_options(only=["halves"])
@click.option("--file", "path", metavar="PATH|-", help="count_file")
@click.option("--picture", metavar="PICTURE", help="picture.help_count")
@json_option
@output_option("count_output", required=False)
def count(
    console: Console,
    /,
    figure: tuple[str, ...],
    path: str | None,
    picture: str | None,
    as_json: bool,
    output: str | None,
    halves: bool = False,
    **shapes: bool,
) -> int:
    if sum(shapes.values()) > 1:
        raise OptionError("cli.one_goal")
    shape = next(filter(shapes.get, shapes), None)
    sources = bool(figure) + (path is not None) + (picture is not None)
    if sources > 1 or (not sources and sys.stdin.isatty()):
        raise OptionError("counting.which_figure")
    extra = {}
    if picture is not None:
        from matchwork.frontends.cli.read import figure_in

        grids = [grid_for(shape).cells] if shape else ["squares", "triangles"]
        seen = figure_in(console, picture, as_json, *grids)
        figure, shape, extra = (seen.text,), shape or seen.grid, {"reading": seen.to_json()}
    if not figure:
        if output:
            raise OptionError("counting.one_picture")
        return _count_file(console, path or "-", shape, halves, as_json)
    counted = counting.count(" ".join(figure), shape, halves=halves)
    if output:
        from matchwork.publish.picture import save_picture

        save_picture(counted, output, lang=console.lang)
    console.print(*([_as_json(counted, **extra)] if as_json else _lines(counted, console.screen)))
    return FOUND


def _as_json(counted: counting.Count, **extra: object) -> str:
    return json.dumps(counted.puzzle.to_json() | counted.to_json() | extra)


def _lines(counted: counting.Count, screen: Terminal) -> Iterator[Text]:
    puzzle, say = counted.puzzle, screen.say
    in_all, *sizes = describe.verdict(solve(puzzle), say)
    drawings = [
        report.styled(marking(puzzle, shapes[0].edges, screen.width - 1, screen.unicode))
        for shapes in puzzle.by_size.values()
    ]
    yield [(in_all, "bold green")]
    if any(drawings):
        yield [(say("counting.one_is_marked", **MARKS), "dim")]
    for size, drawing in zip(sizes, drawings, strict=True):
        yield from ("", [(size, "bold")], *drawing[1:])


def _count_file(console: Console, path: str, shape: str | None, halves: bool, as_json: bool) -> int:
    from matchwork.frontends.cli.batch import file_or_stdin, is_pipe
    from matchwork.storage import lists

    statuses, defaults = set(), {"goal": GOALS[shape or SHAPES[0]]}
    with file_or_stdin(path) as stream:
        for line in lists.read_lines(stream, path, defaults, as_they_arrive=is_pipe(stream)):
            try:
                counted = _count_line(line, shape, halves)
            except MatchworkError as error:
                console.complain(error, as_json, line.number)
                statuses.add(BAD_INPUT)
                continue
            console.remark(line._replace(error=None))
            if counted:
                statuses.add(FOUND)
                title = counted.puzzle.family.wording.answer_title(counted, console.say)
                as_text = console.say("file.bad_line", line=line.number, message=title)
                console.print(_as_json(counted, line=line.number) if as_json else as_text)
    if not statuses:
        console.note(console.say("file.no_puzzles", path=path))
    return max(statuses, default=FOUND)


def _count_line(line: "Line", shape: str | None, halves: bool) -> counting.Count | None:
    """The count of a line's figure, whatever task the line has. None for a mere note."""
    fields = line.puzzle.to_json() if line.puzzle else dict(line.fields)
    if not fields:
        if line.error:
            raise line.error
        return None
    goal = fields.get("goal") or shape or SHAPES[0]
    if goal not in SHAPES or (line.puzzle and "figure" not in fields):
        raise line.error or OptionError("counting.no_figure")
    asked = {
        "question": CountRules.question,
        "goal": goal,
        "halves": halves or fields.get("halves"),
    }
    puzzle = Puzzle.from_json(fields | asked)
    assert isinstance(puzzle, counting.CountPuzzle)
    return puzzle.answer
