"""`matchwork read`"""

import click

from matchwork.core.errors import FileError
from matchwork.core.words import printable
from matchwork.frontends.cli.commands import Command, expand_wildcards, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import json_option
from matchwork.vision import Reading, describe, read_picture


@click.command(cls=Command)
@click.argument(
    "pictures", metavar="PICTURE...", nargs=-1, required=True, callback=expand_wildcards
)
@json_option
@pass_console
def read(console: Console, /, pictures: tuple[str, ...], as_json: bool) -> int:
    worst = FOUND
    for path in pictures:
        try:
            reading = read_picture(path)
        except FileError as error:
            if as_json:
                nothing = Reading().to_json()
                console.json({"file": path, **nothing, **error.to_json(console.say.lang)})
            console.note([(f"{printable(path)}: {error.message(console.say.lang)}", "red")])
            worst = BAD_INPUT
            continue
        if as_json:
            console.json({"file": path, **reading.to_json()})
        else:
            first, *rest = describe.reading(reading, console.say)
            console.print(f"{printable(path)}: {first}", *rest)
        worst = max(worst, FOUND if reading.text else NONE_FOUND)
    return worst
