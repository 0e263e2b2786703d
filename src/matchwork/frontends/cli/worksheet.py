"""`matchwork worksheet`"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, get_type_hints

import click
from click.core import ParameterSource

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.order import Order
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Result
from matchwork.core.solving import (
    TIME_LIMIT,
    solve,
    solve_fewest,
)
from matchwork.core.task import MOST_MOVES_TRIED
from matchwork.frontends.cli.commands import Choice, Command, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import has_count, order_options, output_option, rule_options
from matchwork.publish.worksheet import (
    DEFAULT_COUNT,
    MAX_PUZZLES,
    PAPERS,
    objection,
    save_worksheet,
)
from matchwork.storage import files
from matchwork.storage.bank import Bank
from matchwork.storage.bank.selection import Filters

_FOR_FILES = {"moves", "add", "remove", *(one.name for one in registry.all_options())}
_FOR_THE_BANK = {"seed", *get_type_hints(Filters)}


@click.command(cls=Command)
@output_option("sheet_output")
@order_options("sheet_count")
@rule_options(help_prefix="puzzle_")
@click.option("--file", "path", metavar="PATH", help="sheet_file")
@click.option("--from-bank", is_flag=True, help="from_bank")
@click.option("--mine", is_flag=True, help="mine")
@click.option("--title", metavar="TEXT", help="title")
@click.option("--paper", type=Choice(PAPERS), default="a4", help="paper")
@pass_console
def worksheet(
    console: Console,
    /,
    output: str,
    count: int | None,
    path: str | None,
    from_bank: bool,
    title: str | None,
    paper: str,
    **options: Any,
) -> int:
    from matchwork.draw import font

    say, wanted, skipped = console.say, count or DEFAULT_COUNT, list[int]()
    files.extension(output, ("pdf",))
    if count is not None:
        require_whole("--count", count, 1, MAX_PUZZLES)
    if path is not None and from_bank:
        raise OptionError("sheet.wrong_source", option="--from-bank", source="--file")
    if path is not None:
        source = _from_file(console, path, _only(_FOR_FILES, options, "--file"), skipped)
        results = list(islice(source, count or MAX_PUZZLES + 1))
    elif from_bank or options["mine"]:
        with Bank() as bank:
            results = bank.sample(wanted, **_only(_FOR_THE_BANK, options, "--from-bank"))
    else:
        del options["mine"]
        seed = options.pop("seed")
        with console.progress(say("generate.working"), wanted) as advance:
            results = []
            for result in Order.parse(**options).make(wanted, seed):
                results.append(result)
                advance(len(results))
    save_worksheet(results, output, title=title, paper=paper, lang=console.lang)
    if lacking := [c for c in title or "" if font.printable(c) != c and not c.isspace()]:
        console.note(say("sheet.lacking", characters=" ".join(dict.fromkeys(lacking))))
    console.note(say("sheet.saved", n=len(results), path=output))
    if len(results) < (count or 0):
        console.note(say("sheet.fewer", count=count))
        return NONE_FOUND
    return BAD_INPUT if skipped else FOUND


def _only(usable: set[str], options: dict[str, Any], source: str) -> dict[str, Any]:
    """The options that this source can use. Any other is refused, never silently ignored."""
    ctx = click.get_current_context()
    for param in ctx.command.params:
        unusable = param.name in options and param.name not in usable | {"seed"}
        if unusable and ctx.get_parameter_source(param.name or "") is not ParameterSource.DEFAULT:
            raise OptionError("sheet.wrong_source", option=param.opts[-1], source=source)
    return {name: value for name, value in options.items() if name in usable}


def _from_file(
    console: Console, path: str, options: dict[str, Any], skipped: list[int]
) -> Iterator[Result]:
    counted = has_count(options)
    seen: set[Puzzle] = set()
    with files.opened(path) as stream:
        for line in files.read_lines(stream, path):
            if line.equation is None:
                console.skipped(line)
                skipped += [line.number] if line.error else []
                continue
            puzzle = line.puzzle or Puzzle.parse(line.equation, **options)
            if counted or line.has_count:
                result = solve(puzzle)
            else:
                result = solve_fewest(puzzle, TIME_LIMIT, MOST_MOVES_TRIED)
            if unfit := objection(result):
                console.complain(unfit, line=line.number)
            elif result.puzzle not in seen:
                seen.add(result.puzzle)
                yield result
