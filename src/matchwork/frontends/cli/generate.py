"""`matchwork generate`"""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.generator import make
from matchwork.core.order import DEFAULT_COUNT, Order, Shortfall
from matchwork.core.result import Result
from matchwork.core.solving import graded_json
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import FOUND, NONE_FOUND, Console, Terminal, Text
from matchwork.frontends.cli.options import json_option, order_options, rule_options
from matchwork.storage.bank import Bank
from matchwork.storage.lists import annotated


@command
@order_options("count")
@rule_options("puzzle")
@click.option("--save", is_flag=True, help="save")
@json_option
def generate(
    console: Console,
    /,
    count: int | None,
    seed: str | None,
    save: bool,
    as_json: bool,
    **options: Any,
) -> int:
    say, order, saved, status = console.say, Order.parse(**options), 0, FOUND
    total = count or (None if order.wishes.is_finite else DEFAULT_COUNT)
    working = console.progress(say("generate.working"), total)
    try:
        with Bank() if save else nullcontext() as bank, working as advance:
            for done, result in enumerate(make(order, count, seed), start=1):
                saved += bank.add(result).new if bank else 0
                if as_json:
                    console.json(graded_json(result))
                else:
                    console.print(*_lines(result, console.screen))
                advance(done)
    except Shortfall as shortfall:
        console.complain(shortfall)
        status = NONE_FOUND
    if save:
        console.note(say("generate.saved", n=saved))
    return status


def _lines(result: Result, screen: Terminal) -> Iterator[Text]:
    """What follows the puzzle is a comment, so that the output can be imported or solved."""
    puzzle, wording, say = result.puzzle, result.puzzle.family.wording, screen.say
    titles = [wording.answer_title(answer, say) for answer in result.answers]
    examples = describe.examples(list(dict.fromkeys(titles))).text(say.lang)
    yield f"{annotated(puzzle, describe.summary(puzzle, result.level, say))} -> {examples}"
    if sys.stdout.isatty() and not wording.written(puzzle):
        yield from (*report.drawing(puzzle, screen), "")
