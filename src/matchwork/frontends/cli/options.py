"""Options that several commands share."""

from collections.abc import Callable, Container
from functools import wraps
from typing import Any, TypeVar

import click

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.options import Option
from matchwork.core.puzzle import Puzzle, parse_options
from matchwork.core.registry import Goal
from matchwork.core.result import DIFFICULTIES, Result
from matchwork.core.solving import TIME_LIMIT, require_seconds, solve
from matchwork.core.task import Count, parse_range
from matchwork.core.words import Phrase, joined
from matchwork.frontends.cli.commands import FamilyFlag, OneOf, unshielded
from matchwork.frontends.cli.console import Console

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def rule_options(command: str = "", only: Container[str] | None = None) -> Callable[[F], F]:
    """A flag for each declared option. The command gets only those that were given.

    `command` has the words under which an option may have other help than its usual one.
    """
    options = [one for one in registry.all_options() if only is None or one.name in only]
    flags = [_flag(one, command) for one in options]
    if any(one.name == "goal" for one in options):
        flags += [
            _goal_flag(goal) for goal in registry.goals() if goal.name and not goal.rules.question
        ]
    return together(*flags, _noting_idle_options)


def _noting_idle_options(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    def noting(console: Console, /, **given: Any) -> Any:
        if given.get("goal") is not None and not given.get("mix"):
            own = {"goal", *(one.name for one in registry.goal(given["goal"]).options)}
            note_idle(console, given.keys() - own)
        return command(console, **given)

    return noting


def note_idle(console: Console, names: Container[str]) -> None:
    """Say of these options that they cannot apply."""
    for option in registry.all_options():
        if option.name in names:
            console.note(console.say("solve.idle_option", option=f"--{option.flag}"))


def _flag(option: Option, command: str = "") -> Callable[[F], F]:
    def keep(ctx: click.Context, param: click.Parameter, value: Any) -> None:
        if value is not None and value != ():
            _keep(ctx, option.name, value)

    def help() -> Phrase:
        uses = [*(f"help_{word}" for word in command.split()), "help"]
        said = (one.words(*uses) for one in registry.declarations(option.name))
        return joined(list(dict.fromkeys(said)), "input.between_sentences")

    flag = f"--{option.flag}"
    kinds: dict[str, dict[str, Any]] = {
        "switch": {"is_flag": True, "default": None},
        "whole": {"type": int, "metavar": "N"},
        "choice": {"type": OneOf(option.choices)},
        "several": {"type": OneOf(option.choices), "multiple": True},
        "signs": {"metavar": "SIGNS"},
        "text": {"metavar": "TEXT"},
    }
    return click.option(
        f"{flag}/--no-{option.flag}" if option.default is True else flag,
        option.name,
        cls=FamilyFlag,
        callback=keep,
        expose_value=False,
        hidden=option.name in ("goal", *(goal.counted_by for goal in registry.goals())),
        words=help,
        **kinds[option.kind],
    )


def _goal_flag(goal: Goal) -> Callable[[F], F]:
    """Such as `--largest` or `--squares N`."""

    def keep(ctx: click.Context, param: click.Parameter, value: str | bool | None) -> None:
        if value is not None:
            _keep(ctx, "goal", goal.name)
            if goal.counted_by and value:
                _keep(ctx, goal.counted_by, click.INT(unshielded(value), param, ctx))

    # Without its number, as in `generate --squares`, it means any.
    counted: dict[str, Any] = {"is_flag": False, "flag_value": "", "metavar": "N"}
    return click.option(
        f"--{goal.name}",
        cls=FamilyFlag,
        callback=keep,
        expose_value=False,
        words=lambda: goal.words("help"),
        **(counted if goal.counted_by else {"is_flag": True, "default": None}),
    )


def _keep(ctx: click.Context, name: str, value: object) -> None:
    if ctx.params.setdefault(name, value) != value:
        raise OptionError("cli.one_goal")


class _Count(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    name = "count"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Count:
        value = unshielded(value)
        if len(parse_range(value)) > 1:
            return str(value)
        try:
            return int(value)
        except ValueError as error:
            refusal = OptionError("cli.whole", option=param.opts[-1] if param else "")
            refusal.advice = Phrase("cli.rising_range") if "-" in value else None
            raise refusal from error


def task_options(help_prefix: str = "") -> Callable[[F], F]:
    filtering = help_prefix if help_prefix == "filter_" else ""
    count: dict[str, Any] = {"type": _Count(), "metavar": "N"}
    # Alone, as in `--remove --fewest`, they mean 1.
    alone: dict[str, Any] = count | {"is_flag": False, "flag_value": "1"}
    return together(
        click.option("-n", "--moves", **count, help=f"{help_prefix}moves"),
        click.option("--add", **alone, help=f"{filtering}add"),
        click.option("--remove", **alone, help=f"{filtering}remove"),
    )


equation_argument = click.argument(
    "typed",
    metavar="[PUZZLE]",
    nargs=-1,
    callback=lambda ctx, _, words: " ".join(unshielded(words)),
)
json_option = click.option("--json", "as_json", is_flag=True, help="json")
solver_options = together(
    task_options(),
    click.option("--fewest", is_flag=True, help="fewest"),
    rule_options(),
    click.option("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help="time"),
)
grade_options = together(
    click.option("--level", metavar="1-5", help="level"),
    click.option("--difficulty", type=OneOf(DIFFICULTIES), help="difficulty"),
)


def order_options(count_help: str) -> Callable[[F], F]:
    return together(
        click.option("--count", type=int, metavar="N", help=count_help),
        task_options(),
        grade_options,
        click.option("--unique", is_flag=True, help="unique"),
        click.option("--one-kind", is_flag=True, help="one_kind"),
        *map(_flag, registry.all_wishes()),
        click.option("--seed", metavar="S", help="seed"),
    )


def output_option(help: str, required: bool = True) -> Callable[[F], F]:
    path = click.Path(readable=False)
    return click.option("-o", "--output", type=path, required=required, metavar="PATH", help=help)


def flags_for(asked: Puzzle, other: Puzzle) -> list[str]:
    """What to add to the command to see the other puzzle's answers."""
    flags = []
    if other.task != asked.task:
        flags.append(f"-n {other.n}" if other.action == "move" else f"--{other.action} {other.n}")
    counts = {goal.counted_by for goal in registry.goals()}
    for option, value in other.rules.changed(since=asked.rules):
        before = getattr(asked.rules, option.attribute)
        if option.kind == "several":
            flags += [f"--{option.flag} {one}" for one in value if one not in before]
        elif option.name in counts:
            flags.append(f"--{other.rules.to_json()['goal']} {value}")
        elif value is True or value != option.default or option.kind == "choice":
            spelled = {"True": f"--{option.flag}", "False": f"--no-{option.flag}"}
            flags.append(spelled.get(str(value), f"--{option.flag} {value}"))
    return flags


class Solver:
    """The values of `solver_options`, checked once and applied to any number of puzzles."""

    def __init__(self, fewest: bool, time_limit: float, **options: Any) -> None:
        require_seconds(time_limit)
        task, rules = parse_options(**options)
        self.is_default = not (task or rules.changed() or fewest)
        if fewest and options["moves"] is not None:
            raise OptionError("input.one_task")
        self.fewest, self.time_limit, self.options = fewest, time_limit, options

    def puzzle(self, typed: str, shapes: tuple[str, ...] = ()) -> Puzzle:
        seen = {"shapes": self.options.get("shapes", ()) + shapes} if shapes else {}
        return Puzzle.parse(typed, **self.options | seen)

    def solve(self, puzzle: Puzzle, fewest: bool = False) -> Result:
        return solve(puzzle, fewest=fewest or self.fewest, time_limit=self.time_limit)
