"""Click commands whose help and errors come from the catalogue.

A command's help is the entry `help.NAME`, its examples are `help.NAME_examples`, and an option's
`help` is the name of an entry there, or any whole key.
"""

import re
from collections.abc import Callable
from glob import escape, glob
from itertools import chain, pairwise
from typing import Any

import click

from matchwork.core.errors import OptionError
from matchwork.core.options import require_choice
from matchwork.core.words import LANGUAGES, Phrase, Words

_PUZZLE_WITH_A_DASH = re.compile(r"-(?:[^-A-Za-z]|-[^A-Za-z]|[IVXLCivxlc]+(?:[^A-Za-z]|$))")
_SHIELD = "\0"  # cannot occur in a real argument


class OneOf(click.Choice[str]):
    """An option's type that refuses other values in the catalogue's words."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        require_choice(param.opts[-1] if param else "", value, self.choices)
        return str(value)


class FamilyFlag(click.Option):
    """A flag that a family declares. `words` gives its help, and is called only to show it."""

    def __init__(self, *args: Any, words: Callable[[], Phrase], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.words = words


def _help(param: click.Option, say: Words) -> str:
    if isinstance(param, FamilyFlag):
        return param.words().text(say.lang)
    entry = "help" if "--help" in param.opts else str(param.help)
    return say(entry if "." in entry else f"help.{entry}")


class Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # `main` has read the language already; this only lets it stand anywhere.
        lang = click.Option(["--lang"], type=OneOf(LANGUAGES), expose_value=False, help="lang")
        self.params.append(lang)
        assert self.callback
        self.callback = click.pass_obj(self.callback)  # so each is given the Console first

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Lets an equation or a drawing begin with a dash without being taken for an option."""
        valued = {
            name
            for param in self.params
            if isinstance(param, click.Option)
            and not param.is_flag
            and not isinstance(param.flag_value, str)  # an optional value takes no dash
            for name in param.opts
        }
        shielded = [
            _SHIELD + arg if _PUZZLE_WITH_A_DASH.match(arg) and before not in valued else arg
            for before, arg in pairwise(["", *args])
        ]
        ctx.allow_extra_args = True
        extra = super().parse_args(ctx, shielded)
        if extra and not ctx.resilient_parsing and not isinstance(self, click.Group):
            raise OptionError("cli.extra", value=unshielded(extra[0]))
        ctx.params = {name: unshielded(value) for name, value in ctx.params.items()}
        return extra

    def get_short_help_str(self, limit: int = 45) -> str:
        return self._summary(Words())

    def _summary(self, say: Words) -> str:
        return say(f"help.{self.help or self.name}").partition("\n")[0]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        say, entry = ctx.find_root().obj.say, f"help.{self.help or self.name}"
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, prefix=say("help.usage"))
        formatter.write_paragraph()
        formatter.write_text(say(entry))
        if isinstance(self, click.Group):
            commands = ((name, self.get_command(ctx, name)) for name in self.list_commands(ctx))
            rows = [(name, one._summary(say)) for name, one in commands if isinstance(one, Command)]
            with formatter.section(say("help.commands")):
                formatter.write_dl(rows)
        options = (param for param in self.get_params(ctx) if isinstance(param, click.Option))
        rows = [(row[0], _help(one, say)) for one in options if (row := one.get_help_record(ctx))]
        with formatter.section(say("help.options")):
            formatter.write_dl(rows)
        with formatter.section(say("help.examples")):
            for example in say(f"{entry}_examples").splitlines():
                formatter.write(f"  {example}\n")


class Group(Command, click.Group):
    command_class = Command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = unshielded(args[0])
        if not ctx.resilient_parsing and self.get_command(ctx, name) is None:
            code = "cli.bare_equation" if "=" in name else "cli.no_command"
            raise OptionError(code, value=name, choices=" ".join(self.list_commands(ctx)))
        return super().resolve_command(ctx, [name, *map(unshielded, args[1:])])


def command(function: Callable[..., Any]) -> Command:
    return click.command(cls=Command)(function)


def unshielded(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(unshielded, value))
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def expand_wildcards(
    ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    """The callback for an argument of paths, as Windows' shells leave `*.png` as it is."""
    found = (glob(escape(path)) or sorted(glob(path)) or [path] for path in paths)  # noqa: PTH207
    return tuple(chain.from_iterable(found))


def usage_error(error: click.UsageError) -> OptionError:
    """Click's complaint, in our words."""
    if isinstance(error, click.NoSuchOption):
        code = "cli.near_option" if error.possibilities else "cli.no_option"
        return OptionError(code, option=error.option_name, near=(error.possibilities or [""])[0])
    if isinstance(error, click.BadOptionUsage):
        return OptionError("cli.option_usage", option=error.option_name)
    if isinstance(error, click.BadParameter) and (param := error.param):
        name = param.opts[-1] if isinstance(param, click.Option) else param.human_readable_name
        if isinstance(error, click.MissingParameter):
            return OptionError("cli.missing", option=name)
        return OptionError("cli.whole" if param.type is click.INT else "cli.number", option=name)
    return OptionError("cli.usage", detail=error.format_message())
