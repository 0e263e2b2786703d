"""`matchwork census`"""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from matchwork.core.errors import OptionError
from matchwork.core.result import DIFFICULTIES
from matchwork.core.words import Words
from matchwork.families.equations.rules import Rules
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import Console, table
from matchwork.frontends.cli.options import json_option, output_option, rule_options
from matchwork.storage import files

if TYPE_CHECKING:
    from matchwork.families.equations.census import Census


@command
@click.option("--digits", type=int, default=1, metavar="D", help="digits")
@click.option("-n", "--moves", default="1", metavar="N,N...", help="census_moves")
@rule_options("census", only={"rules", "shapes", "leading_zeros", "ops", "max_number", "negatives"})
@json_option
@output_option("census_output", required=False)
def census(
    console: Console, /, digits: int, moves: str, as_json: bool, output: str | None, **options: Any
) -> None:
    from matchwork.families.equations.census import Space

    if not re.fullmatch(r"[0-9]{1,9}(?:[,，] ?[0-9]{1,9})*", moves):
        raise OptionError("census.bad_moves", value=moves)
    options.setdefault("ops", "+-")
    rules = Rules(options.pop("rules", "classic"), **options)
    space = Space(digits, map(int, re.findall(r"[0-9]+", moves)), rules)
    with (
        files.replacing(output) if output else nullcontext() as stream,
        console.progress(console.say("census.working"), space.rounds) as advance,
    ):
        counted = space.count(stream, advance)
    if as_json:
        console.json(counted.to_json())
    else:
        console.print(*_lines(counted, console.say))


def _lines(counted: "Census", say: Words) -> Iterator[str]:
    totals = {name: getattr(counted, name) for name in ("equations", "true", "solvable")}
    rows = [[say(f"census.{name}"), f"{count:,}"] for name, count in totals.items()]
    for moves, count in counted.by_combination.items():
        rows.append([say("census.by", moves=say.listing(map(str, moves))), f"{count:,}"])
    yield from (*table(rows), "")
    headings = [say(f"census.{name}") for name in ("moves", "solved", "answers", *DIFFICULTIES)]
    body = [
        [str(n), *(f"{count:,}" for count in (t.solvable, t.answers, *t.difficulty.values()))]
        for n, t in counted.by_moves.items()
    ]
    yield from table([headings, *body])
