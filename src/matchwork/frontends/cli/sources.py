"""Where the puzzles of a worksheet, of clips or of a data set come from."""

from collections.abc import Container, Iterator
from typing import Any

import click
from click.core import ParameterSource

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, OptionError
from matchwork.core.puzzle import Puzzle, parse_options
from matchwork.core.task import KEYWORDS, Count
from matchwork.frontends.cli.console import Console
from matchwork.storage import files, lists
from matchwork.storage.lists import Line

PUZZLE_OPTIONS = {*KEYWORDS.values(), *(one.name for one in registry.all_options())}

mix_option = click.option(
    "--mix",
    multiple=True,
    metavar="KINDS",
    callback=lambda ctx, param, typed: " ".join(typed).replace(",", " ").replace("，", " ").split(),
    help="mix",
)


def pop_tasks(options: dict[str, Any]) -> dict[str, Count]:
    counts = {keyword: options.pop(keyword) for keyword in KEYWORDS.values()}
    return {keyword: count for keyword, count in counts.items() if count is not None}


def only(usable: Container[str], options: dict[str, Any], source: str) -> dict[str, Any]:
    """The options that this source can use. Any other is refused, never silently ignored."""
    ctx = click.get_current_context()
    for param in ctx.command.params:
        unusable = param.name in options and param.name not in usable and param.name != "seed"
        if unusable and ctx.get_parameter_source(param.name or "") is not ParameterSource.DEFAULT:
            raise OptionError("sheet.wrong_source", option=param.opts[-1], source=source)
    return {name: value for name, value in options.items() if name in usable}


class Listed:
    """The puzzles of a file. It reports the lines that give none."""

    def __init__(
        self, console: Console, path: str, options: dict[str, Any], **defaults: Any
    ) -> None:
        self._console, self._path, self._options = console, path, options
        self._defaults = defaults
        parse_options(**options)
        self.has_errors = False

    def __iter__(self) -> Iterator[tuple[Line, Puzzle]]:
        with files.opened(self._path) as stream:
            for line in lists.read_lines(stream, self._path, self._defaults, **self._options):
                self._console.remark(line)
                self.has_errors |= bool(line.error)
                if line.puzzle:
                    yield line, line.puzzle

    def leave_out(self, line: Line, cause: MatchworkError) -> None:
        self._console.complain(cause, line=line.number)
