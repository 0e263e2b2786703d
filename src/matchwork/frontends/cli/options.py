"""Options that several commands share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from matchwork.core.errors import OptionError
from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.equations.solver import (
    DIFFICULTIES,
    TIME_LIMIT,
    Result,
    require_seconds,
    solve,
)
from matchwork.families.row.glyphs import OPERATORS, SHAPES
from matchwork.families.row.rules import RULE_SETS
from matchwork.frontends.cli.commands import Choice

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def rule_options(
    help_prefix: str = "", rules: str = "standard", ops: str = OPERATORS
) -> Callable[[F], F]:
    rules_help = "rule_set" if rules == "standard" else f"{help_prefix}rule_set"
    return together(
        click.option("--rules", type=Choice(RULE_SETS), default=rules, help=rules_help),
        click.option("--shape", "shapes", type=Choice(SHAPES), multiple=True, help="shape"),
        click.option("--leading-zeros", is_flag=True, help="leading_zeros"),
        click.option("--ops", default=ops, metavar="SIGNS", help=f"{help_prefix}ops"),
        click.option("--max-number", type=int, metavar="N", help=f"{help_prefix}max_number"),
    )


def task_options(help_prefix: str = "") -> Callable[[F], F]:
    filtering = help_prefix if help_prefix == "filter_" else ""
    return together(
        click.option("-n", "--moves", type=int, metavar="N", help=f"{help_prefix}moves"),
        click.option("--add", type=int, metavar="N", help=f"{filtering}add"),
        click.option("--remove", type=int, metavar="N", help=f"{filtering}remove"),
    )


equation_argument = click.argument("equation", nargs=-1)
json_option = click.option("--json", "as_json", is_flag=True, help="json")
solver_options = together(
    task_options(),
    click.option("--fewest", is_flag=True, help="fewest"),
    rule_options(),
    click.option("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help="time"),
)
grade_options = together(
    click.option("--level", metavar="1-5", help="level"),
    click.option("--difficulty", type=Choice(DIFFICULTIES), help="difficulty"),
)


def order_options(count_help: str) -> Callable[[F], F]:
    return together(
        click.option("--count", type=int, metavar="N", help=count_help),
        task_options(),
        grade_options,
        click.option("--unique", is_flag=True, help="unique"),
        click.option("--terms", type=int, metavar="K", help="terms"),
        click.option("--roman", is_flag=True, help="roman"),
        click.option("--from", "from_equation", metavar="EQUATION", help="from"),
        click.option("--seed", metavar="S", help="seed"),
    )


def output_option(help: str, required: bool = True) -> Callable[[F], F]:
    path = click.Path(readable=False)
    return click.option("-o", "--output", type=path, required=required, metavar="PATH", help=help)


def has_count(options: Mapping[str, Any]) -> bool:
    return any(options[task] is not None for task in ("moves", "add", "remove"))


class Solver:
    """The values of `solver_options`, checked once and applied to any number of equations."""

    def __init__(self, fewest: bool, time_limit: float, **options: Any) -> None:
        require_seconds(time_limit)
        self.is_default = Puzzle.parse("0=0", **options) == Puzzle.parse("0=0") and not fewest
        if fewest and has_count(options):
            raise OptionError("input.one_task")
        self.fewest, self._time_limit, self._options = fewest, time_limit, options

    def puzzle(self, typed: str, shapes: tuple[str, ...] = ()) -> Puzzle:
        return Puzzle.parse(typed, **self._options | {"shapes": self._options["shapes"] + shapes})

    def solve(self, puzzle: Puzzle) -> Result:
        fewest = self.fewest and puzzle.action == "move"
        return solve(puzzle, fewest=fewest, time_limit=self._time_limit)
