"""`matchwork read`"""

import click

from matchwork.core.errors import FileError, MatchworkError
from matchwork.core.words import Words, printable
from matchwork.frontends.cli.commands import command, expand_wildcards
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import json_option
from matchwork.vision import FigureReading, Reading, describe, read_picture
from matchwork.vision.figures import describe as describe_figure


@command
@click.argument(
    "pictures", metavar="PICTURE...", nargs=-1, required=True, callback=expand_wildcards
)
@click.option("--figure", is_flag=True, help="read_figure")
@json_option
def read(console: Console, /, pictures: tuple[str, ...], figure: bool, as_json: bool) -> int:
    worst, may_be_figure = FOUND, False
    for path in pictures:
        try:
            reading = read_picture(path, figure=figure)
        except FileError as error:
            if as_json:
                nothing = (FigureReading() if figure else Reading()).to_json()
                console.json({"file": path, **nothing, **error.to_json(console.say.lang)})
            console.note([(f"{printable(path)}: {error.message(console.say.lang)}", "red")])
            worst = BAD_INPUT
            continue
        if as_json:
            console.json({"file": path, **reading.to_json()})
        else:
            first, *rest = _lines(reading, console.say)
            console.print(f"{printable(path)}: {first}", *rest)
            may_be_figure |= _may_be_figure(reading)
        worst = max(worst, FOUND if reading.text else NONE_FOUND)
    if may_be_figure:
        console.note(console.say("figure_picture.try_flag"))
    return worst


def figure_in(console: Console, path: str, as_json: bool, *grids: str | None) -> FigureReading:
    """The picture's figure on the first of these grids that fits, None being for an outline.

    It is shown as `read` shows it.
    """
    seen = read_picture(path, figure=True)
    if not seen.figure:
        raise MatchworkError("figure_picture.nothing")
    if not (lying := next(filter(None, map(seen.on, grids)), None)):
        read_as = describe_figure.headline(seen, console.say)
        raise MatchworkError(f"picture.needs_{'_or_'.join(map(str, grids))}", read=read_as)
    (console.note if as_json else console.print)(*_lines(lying, console.say))
    return lying


def _lines(reading: Reading | FigureReading, say: Words) -> list[str]:
    if isinstance(reading, Reading):
        return describe.reading(reading, say)
    first, *rest = describe_figure.sentences(reading, say)
    return [first, reading.text, *rest] if reading.text else [first]


def _may_be_figure(reading: Reading | FigureReading) -> bool:
    """Whether a lone digit or a doubtful number was read, which may really be squares."""
    if isinstance(reading, FigureReading) or reading.equation:
        return False
    return len(reading.text) < 2 or bool(reading.doubts)
