"""`matchwork bank`"""

import json
from typing import Any

import click

from matchwork.core import registry
from matchwork.core.errors import FileError, OptionError
from matchwork.core.puzzle import parse_options
from matchwork.core.solving import solve
from matchwork.core.words import Words
from matchwork.frontends.cli import report
from matchwork.frontends.cli.batch import file_or_stdin
from matchwork.frontends.cli.commands import Group, OneOf
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import (
    equation_argument,
    grade_options,
    json_option,
    rule_options,
    task_options,
    together,
)
from matchwork.storage.bank import Bank, Entry, describe, has_task

_MOST_LINE_NUMBERS = 20

filter_options = together(
    task_options("filter_"),
    grade_options,
    click.option("--mine", is_flag=True, help="mine"),
    click.option("--search", metavar="TEXT", help="search"),
    click.option("--family", type=OneOf([one.name for one in registry.families()]), help="family"),
    rule_options("filter", only={"goal", "negatives"}),
)


@click.group(cls=Group, invoke_without_command=True)
def bank(console: Console) -> None:
    if (ctx := click.get_current_context()).invoked_subcommand is None:
        console.print(ctx.get_help())


@bank.command(help="bank_add")
@equation_argument
@task_options("keep_")
@rule_options()
@json_option
def add(console: Console, /, typed: str, as_json: bool, **options: Any) -> None:
    with Bank() as opened:
        entry, new = opened.add(typed, **options)
    if as_json:
        console.json({**_json(entry), "new": new})
    else:
        console.print(describe.added(entry, new, has_task(typed, **options), console.say))


@bank.command("list", help="bank_list")
@filter_options
@json_option
def list_(console: Console, /, as_json: bool, **filters: Any) -> None:
    say = console.say
    with Bank() as opened, console.progress(say("bank.grading"), None) as advance:
        entries = opened.entries(progress=advance, **filters)
    console.print(*(json.dumps(_json(one)) if as_json else _row(one, say) for one in entries))
    if not entries:
        console.note(say("bank.no_match"))


@bank.command(help="bank_random")
@filter_options
@json_option
def random(console: Console, /, as_json: bool, **filters: Any) -> int:
    with Bank() as opened, console.progress(console.say("bank.grading"), None) as advance:
        entry = opened.random(progress=advance, **filters)
    if entry is None:
        console.note(console.say("bank.none_playable"))
        return NONE_FOUND
    if as_json:
        console.json(_json(entry))
    else:
        console.print(*report.puzzle_lines(entry.puzzle, console.screen))
        limits = entry.puzzle.family.wording.limits(solve(entry.puzzle), console.say)
        console.print(describe.entry(entry, console.say), *limits)
    return FOUND


@bank.command(help="bank_remove")
@equation_argument
@click.option("--id", "entry_id", type=int, metavar="N", help="id")
def remove(console: Console, /, typed: str, entry_id: int | None) -> int:
    if typed and entry_id is not None:
        raise OptionError("cli.extra", value=typed)
    with Bank() as opened:
        removed = opened.remove(typed if entry_id is None else entry_id)
    console.print(console.say("bank.removed" if removed else "bank.not_there", n=removed))
    return FOUND if removed else NONE_FOUND


@bank.command("import", help="bank_import")
@click.argument("path", type=click.Path(readable=False))
@task_options("keep_")
@rule_options()
def import_(console: Console, /, path: str, **options: Any) -> int:
    say = console.say
    parse_options(**options)  # a fault here is not one of each line
    with Bank() as opened, file_or_stdin(path) as stream:
        done = opened.import_stream(stream, path, **options)
    for line in sorted(done.skipped + done.noted, key=lambda line: line.number):
        console.remark(line)
    if not done.added and not done.already_there:
        raise FileError("file.no_puzzles", path=path)
    console.print(describe.imported(done, say))
    if known := [str(line.number) for line in done.already_there]:
        shown = known[:_MOST_LINE_NUMBERS] + ["..."] * (len(known) > _MOST_LINE_NUMBERS)
        console.print(say("bank.known_lines", lines=say.listing(shown), n=len(known)))
    return BAD_INPUT if any(line.error for line in done.skipped) else FOUND


@bank.command(help="bank_export")
@click.argument("path", type=click.Path(readable=False))
@filter_options
def export(console: Console, /, path: str, **filters: Any) -> None:
    say = console.say
    with Bank() as opened, console.progress(say("bank.grading"), None) as advance:
        if path == "-":
            written = opened.export("txt", progress=advance, **filters)
        else:
            written = opened.export_to(path, progress=advance, **filters)
    if path == "-":
        console.print(*written.text.splitlines())
    else:
        console.print_verbatim(say("bank.exported", n=written.puzzles, path=path))
    for note in describe.export_notes(written, say):
        console.note(note)


def _row(entry: Entry, say: Words) -> str:
    title = entry.puzzle.family.title(entry.puzzle, say)
    rules = describe.rules(entry) if entry.mine or entry.to_json().get("goal") else ""
    return f"{entry.id:>5}  {title:<12}  {describe.entry(entry, say)}{rules and f'  [{rules}]'}"


def _json(entry: Entry) -> dict[str, Any]:
    return {"id": entry.id, **entry.to_json()}
