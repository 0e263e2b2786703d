"""Where the puzzles of a worksheet, of pictures, of clips or of a data set come from."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

import click
from click.core import ParameterSource

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.puzzle import Puzzle, parse_options
from matchwork.core.result import Result
from matchwork.core.solving import TIME_LIMIT, solve, solve_fewest
from matchwork.core.task import KEYWORDS, MOST_MOVES_TRIED, Count
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, Console
from matchwork.frontends.cli.options import F
from matchwork.publish.supply import unfit_error
from matchwork.storage import files, lists
from matchwork.storage.lists import Line

PUZZLE_OPTIONS = {*KEYWORDS.values(), *(one.name for one in registry.all_options())}


def names_option(flag: str, metavar: str, help: str) -> Callable[[F], F]:
    """It takes several names, with commas between them or each with the flag."""

    def split(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> list[str]:
        return re.findall(r"[^\s,，、]+", " ".join(typed))

    return click.option(flag, multiple=True, metavar=metavar, callback=split, help=help)


mix_option = names_option("--mix", "KINDS", "mix")


def pop_tasks(options: dict[str, Any]) -> dict[str, Count]:
    counts = {keyword: options.pop(keyword) for keyword in KEYWORDS.values()}
    return {keyword: count for keyword, count in counts.items() if count is not None}


def refuse_with(source: str, names: Iterable[str]) -> None:
    """Raises OptionError if one of these parameters was given, so that none is silently ignored."""
    ctx, refused = click.get_current_context(), set(names)
    if "goal" in refused:
        refused.add(ctx.params["goal"])  # as its flag is named
    for param in ctx.command.params:
        name = param.name or ""
        is_given = ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE
        # click 8.2 says that of an absent PUZZLE too.
        if name in refused and is_given and ctx.params.get(name) != "":
            option = param.opts[-1] if isinstance(param, click.Option) else "PUZZLE"
            raise OptionError("sheet.wrong_source", option=option, source=source)


def only(usable: Container[str], options: dict[str, Any], source: str) -> dict[str, Any]:
    """The options that this source can use. Any other is refused."""
    refuse_with(source, (name for name in options if name not in usable))
    return {name: value for name, value in options.items() if name in usable}


class Listed:
    """The puzzles of a file. It reports the lines that give none."""

    def __init__(
        self, console: Console, path: str, options: dict[str, Any], **defaults: Any
    ) -> None:
        self._console, self._path, self._options = console, path, options
        self._defaults = defaults
        self._task, self._rules = parse_options(**options)
        self.status = FOUND
        """The exit status that its lines call for."""

    def __iter__(self) -> Iterator[tuple[Line, Puzzle]]:
        with files.opened(self._path) as stream:
            for line in lists.read_lines(stream, self._path, self._defaults, **self._options):
                self._console.remark(line)
                self.status = BAD_INPUT if line.error else self.status
                if line.puzzle and self._task and not line.has_count:
                    action, n, least = self._task
                    yield line, replace(line.puzzle, action=action, n=n, least=least)
                elif line.puzzle:
                    yield line, line.puzzle

    def solved(
        self, seconds: float = TIME_LIMIT, avoid: Container[str] = (), one_count: bool = False
    ) -> Iterator[tuple[Line, Result]]:
        """The usable puzzles, each once. One with no count gets the fewest moves that work.

        With `one_count`, so does one that has a range.
        """
        console, seen, told = self._console, set[Puzzle](), False
        for line, puzzle in self:
            if not told and (told := self._is_overruled(puzzle)):
                task = puzzle.family.task(puzzle, console.say)
                console.note(console.say("sheet.own_task", line=line.number, task=task))
            for one in puzzle.each_count() if one_count else [puzzle]:
                result = self._solve(line, one, seconds)
                if not (result.complete and unfit_error(result)):
                    break
            if result.puzzle in seen or result.puzzle.key in avoid:
                title = puzzle.family.title(puzzle, console.say)
                cause = "repeated" if result.puzzle in seen else "avoided"
                console.note(console.say(f"sheet.{cause}", line=line.number, equation=title))
            elif unfit := unfit_error(result):
                if not result.answers and result.complete and self._needs_negatives(line, puzzle):
                    unfit = OptionError("sheet.unfit_negative", **unfit.facts)
                console.complain(unfit, line=line.number)
            else:
                seen.add(result.puzzle)
                yield line, result

    def _solve(self, line: Line, puzzle: Puzzle, seconds: float) -> Result:
        if self._task or line.has_count:
            return solve(puzzle, time_limit=seconds)
        return solve_fewest(puzzle, seconds, MOST_MOVES_TRIED)

    def _is_overruled(self, puzzle: Puzzle) -> bool:
        """Whether the line's own task or rules have won over an option that was given."""
        asked, own = self._rules.to_json(), puzzle.rules.to_json()
        shared = self._options.keys() & asked.keys() & own.keys()
        return self._task not in (None, puzzle.task) or any(asked[k] != own[k] for k in shared)

    def _needs_negatives(self, line: Line, puzzle: Puzzle) -> bool:
        if "negatives" not in self._defaults or line.states == "all":
            return False
        allowing = Puzzle.from_json(puzzle.to_json() | {"negatives": True})
        return allowing != puzzle and bool(self._solve(line, allowing, TIME_LIMIT).answers)
