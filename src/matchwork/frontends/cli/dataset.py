"""`matchwork dataset`"""

from itertools import islice
from typing import Any

import click

from matchwork.core.errors import FileError
from matchwork.core.options import require_whole
from matchwork.core.order import MAX_COUNT
from matchwork.frontends.cli.commands import Command, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import order_options, rule_options
from matchwork.frontends.cli.sources import (
    PUZZLE_OPTIONS,
    Listed,
    mix_option,
    names_option,
    only,
    pop_tasks,
)

_DEFAULT_COUNT = 100


@click.command(cls=Command)
@click.argument("folder")
@order_options("dataset_count")
@mix_option
@rule_options("puzzle")
@click.option("--file", "path", metavar="PATH", help="sheet_file")
@names_option("--style", "STYLES", "dataset_style")
@click.option("--labels", is_flag=True, help="labels")
@pass_console
def dataset(
    console: Console,
    /,
    folder: str,
    count: int | None,
    path: str | None,
    style: list[str],
    labels: bool,
    **options: Any,
) -> int:
    from matchwork.publish.dataset import making

    say, status = console.say, FOUND
    style = making.style_names(style)
    if count is not None:
        require_whole("--count", count, 1, MAX_COUNT)
    making.require_empty(folder)
    if path is None:
        count, tasks = count or _DEFAULT_COUNT, pop_tasks(options)
        level, mix, seed = (options.pop(name) for name in ("level", "mix", "seed"))
        with console.progress(say("generate.working"), count) as advance:
            results = making.new_puzzles(count, level, tasks, mix, seed, options, advance)
    else:
        listed = Listed(console, path, only(PUZZLE_OPTIONS, options, "--file"))
        results = [result for _, result in islice(listed.solved(), count)]
        status = BAD_INPUT if listed.has_errors else FOUND
        if not results:
            raise FileError("dataset.no_puzzles", path=path)
    with console.progress(say("dataset.drawing"), len(results)) as advance:
        making.save_dataset(
            results, folder, style=style, labels=labels, lang=say.lang, progress=advance
        )
    console.note(say("dataset.saved", n=len(results), path=folder))
    if len(results) < (count or 0):
        console.note(say("sheet.fewer", count=count))
        return NONE_FOUND
    return status
