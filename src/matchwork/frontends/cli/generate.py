"""`matchwork generate`"""

import sys
from contextlib import ExitStack
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.generator import make
from matchwork.core.order import DEFAULT_COUNT, Order, Shortfall
from matchwork.core.result import Result
from matchwork.core.solving import grade, graded_json
from matchwork.core.words import Words
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import Command, pass_console
from matchwork.frontends.cli.console import FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import json_option, order_options, rule_options
from matchwork.storage.bank import Bank
from matchwork.storage.lists import annotated


@click.command(cls=Command)
@order_options("count")
@rule_options("puzzle")
@click.option("--save", is_flag=True, help="save")
@json_option
@pass_console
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
    with ExitStack() as stack:
        bank = stack.enter_context(Bank()) if save else None
        total = count or (None if order.wishes.is_finite else DEFAULT_COUNT)
        try:
            with console.progress(say("generate.working"), total) as advance:
                for done, result in enumerate(make(order, count, seed), start=1):
                    saved += bank.add(result.puzzle).new if bank else 0
                    if as_json:
                        console.json(graded_json(result))
                    else:
                        console.print(_line(result, say))
                        if sys.stdout.isatty() and not result.puzzle.family.wording.written(
                            result.puzzle
                        ):
                            console.print(*report.drawing(result.puzzle, console.screen), "")
                    advance(done)
        except Shortfall as shortfall:
            console.complain(shortfall)
            status = NONE_FOUND
    if save:
        console.note(say("generate.saved", n=saved))
    return status


def _line(result: Result, say: Words) -> str:
    """What follows the puzzle is a comment, so that the output can be imported or solved."""
    graded = grade(result)
    level = graded.level if graded else None
    summary = describe.summary(result.puzzle, level, say)
    titles = [result.puzzle.family.wording.answer_title(answer, say) for answer in result.answers]
    examples = describe.examples(list(dict.fromkeys(titles))).text(say.lang)
    return f"{annotated(result.puzzle, summary)} -> {examples}"
