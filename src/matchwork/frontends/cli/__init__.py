"""The command line. Each command's module is imported only when the command runs."""

import atexit
import gc
import os
import sys
from contextlib import suppress
from itertools import pairwise
from pkgutil import resolve_name
from typing import NoReturn

import click

from matchwork import __version__
from matchwork.core.errors import MatchworkError
from matchwork.core.words import LANGUAGES, Words, system_language
from matchwork.frontends.cli.commands import Group, usage_error
from matchwork.frontends.cli.console import BAD_INPUT, FAILED, Console

_MODULES = {
    "serve": "serve",
    "desktop": "serve",
    "site": "serve",
    "solve": "solve",
    "hint": "explain",
    "check": "explain",
    "rules": "explain",
    "count": "count",
    "read": "read",
    "course": "course",
    "generate": "generate",
    "bank": "bank",
    "draw": "draw",
    "worksheet": "worksheet",
    "clip": "draw",
    "dataset": "dataset",
    "score": "dataset",
    "census": "census",
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


class _Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = resolve_name(f"{__name__}.{_MODULES[cmd_name]}:{cmd_name}")
        return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="matchwork %(version)s", help="version")
def matchwork(console: Console) -> None:
    if click.get_current_context().invoked_subcommand is None:
        console.print(console.say("help.welcome"))


def main() -> NoReturn:
    if "_MATCHWORK_COMPLETE" in os.environ:
        matchwork.main(prog_name="matchwork")
    # Collecting garbage, on the way in and out, would take a sixth of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        _abandon(_PIPE_CLOSED)
    except Exception as error:  # left to Python, it would exit with 1, which means "no answer"
        with suppress(Exception):  # standard error may be what failed
            _report(error)
        _abandon(FAILED)


def _report(error: Exception) -> None:
    say = Words(_language(sys.argv[1:]))
    if isinstance(error, OSError) and error.strerror and not error.filename:
        message = say("cli.system_error", cause=error.strerror)
    elif isinstance(error, MemoryError):
        message = say("cli.no_memory")
    else:
        sys.excepthook(type(error), error, error.__traceback__)
        message = say("cli.unexpected")
    print(message, file=sys.stderr, flush=True)


def _abandon(status: int) -> NoReturn:
    # Python flushes on its way out, and would fail on the same stream again.
    for descriptor in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run one command and return its exit status."""
    console = Console(_language(arguments))
    try:
        with matchwork.make_context("matchwork", list(arguments), obj=console) as ctx:
            return matchwork.invoke(ctx) or 0
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.UsageError as error:
        console.complain(usage_error(error), "--json" in arguments)
    except MatchworkError as error:
        console.complain(error, "--json" in arguments)
    return BAD_INPUT


def _language(arguments: list[str]) -> str:
    """Read before the other options, as their help and errors need it."""
    parts = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [value for name, value in pairwise(parts) if name == "--lang"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else system_language()
