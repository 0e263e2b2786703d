"""`matchwork worksheet`"""

from dataclasses import fields, replace
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import click

from matchwork.core.errors import OptionError
from matchwork.core.result import Result
from matchwork.core.used import UsedPuzzles
from matchwork.frontends.cli.commands import OneOf, command
from matchwork.frontends.cli.console import FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import order_options, output_option, rule_options
from matchwork.frontends.cli.sources import (
    PUZZLE_OPTIONS,
    Listed,
    mix_option,
    only,
    pop_tasks,
    refuse_with,
)
from matchwork.publish.worksheet import Design, Request, Worksheets, check_paths, make_worksheets
from matchwork.publish.worksheet.choosing import banked_sheets, dealt
from matchwork.publish.worksheet.request import (
    DEFAULT_COUNT,
    KEYS,
    MAX_IN_ALL,
    PAPERS,
    SHEET_STYLES,
)
from matchwork.storage import files, lessons
from matchwork.storage.bank.selection import filter_names
from matchwork.storage.lists import Line


@command
@output_option("sheet_output")
@click.option("--sheets", type=int, metavar="N", help="sheets")
@order_options("sheet_count")
@mix_option
@rule_options("sheet puzzle")
@click.option("--file", "path", metavar="PATH", help="sheet_file")
@click.option("--lesson", metavar="ID|PATH", help="sheet.help_lesson")
@click.option("--from-bank", is_flag=True, help="from_bank")
@click.option("--mine", is_flag=True, help="mine")
@click.option("--avoid", multiple=True, metavar="PATH", help="avoid")
@click.option("--save-list", metavar="PATH", help="save_list")
@click.option("--title", metavar="TEXT", help="title")
@click.option("--paper", type=OneOf(PAPERS), default="a4", help="paper")
@click.option("--key", type=OneOf(KEYS), default=KEYS[0], help="key")
@click.option("--key-file", metavar="PATH", help="key_file")
@click.option("--style", type=OneOf(SHEET_STYLES), default=SHEET_STYLES[0], help="sheet_style")
@click.option("--large-print", "large", is_flag=True, help="large")
@click.option("--no-example", is_flag=True, help="no_example")
def worksheet(console: Console, /, count: int | None, sheets: int | None, **options: Any) -> int:
    output, key_file, save_list = (
        options.pop(name) for name in ("output", "key_file", "save_list")
    )
    path, lesson, avoid = (options.pop(name) for name in ("path", "lesson", "avoid"))
    others = {"--save-list": save_list, "--file": path, "--lesson": lesson}
    check_paths({"--output": output, "--key-file": key_file}, **others)
    if save_list is not None:
        files.extension(save_list, ("jsonl",))
    options |= {"lang": console.lang, "example": not options.pop("no_example")}
    try:
        request = Request(
            DEFAULT_COUNT if count is None else count,
            1 if sheets is None else sheets,
            seed=options.pop("seed"),
            avoid=[p for one in avoid for line, _ in Listed(console, one, {}) for p in line.shown],
            design=Design(**{field.name: options.pop(field.name) for field in fields(Design)}),
        )
    except OptionError as error:
        error.facts["option"] = f"--{error.facts.get('option')}"
        raise
    say, status, wanted = console.say, FOUND, request.count * request.sheets
    if lesson is not None:
        refuse_with("--lesson", ["path", "count", "sheets", "avoid", *options])
        made = Worksheets.of_lesson(lessons.find(lesson), request.design)
    elif path is not None:
        listed = Listed(console, path, only(PUZZLE_OPTIONS, options, "--file"), negatives=False)
        found = listed.solved(avoid=UsedPuzzles(request.avoid), one_count=True)
        with console.progress(say("generate.working"), None):
            taken = list(islice(found, wanted if count else MAX_IN_ALL + 1))
        made, status = _from_list(taken, sheets, request), listed.status
    elif options.pop("from_bank") or options["mine"]:
        filters = only(filter_names(), options, "--from-bank")
        with console.progress(say("generate.working"), None):
            made = Worksheets(banked_sheets(request, **filters), request.design, request.avoid)
    else:
        del options["mine"]
        asked = {name: options.pop(name) for name in ("level", "mix")}
        request = replace(request, tasks=pop_tasks(options), options=options, **asked)
        with console.progress(say("generate.working"), wanted) as advance:
            made = make_worksheets(request, advance)

    contents = made.pdfs(output, key_file)
    if save_list:
        contents[save_list] = _earlier_lines(save_list, avoid) + made.as_list().encode()
    files.save(contents)
    console.note(*(warning.text(say.lang) for warning in made.pdf_warnings()))
    saved = "saved_apart" if key_file else "saved_term" if len(made.sheets) > 1 else "saved"
    total = sum(map(len, made.sheets))
    console.note(say(f"sheet.{saved}", n=total, sheets=len(made.sheets), path=output, key=key_file))
    if save_list:
        console.note(say("file.saved", path=save_list))
    if (count or (sheets and not path)) and total < wanted:
        console.note(say("sheet.fewer", count=wanted))
        return NONE_FOUND
    return status


def _from_list(
    found: list[tuple[Line, Result]], sheets: int | None, request: Request
) -> Worksheets:
    """A saved term comes back as the same sheets, unless `--sheets` deals it anew."""
    numbers = [line.fields.get("sheet") for line, _ in found]
    if sheets or any(type(number) is not int for number in numbers):
        chosen = dealt((result for _, result in found), sheets or 1)
        return Worksheets(chosen, request.design, request.avoid)
    runs = [list(run) for _, run in groupby(found, key=lambda pair: pair[0].fields["sheet"])]
    chosen = [[result for _, result in run] for run in runs]
    examples = {
        at: one for at, run in enumerate(runs, 1) for line, _ in run if (one := line.example)
    }
    return Worksheets(chosen, request.design, request.avoid, examples)


def _earlier_lines(save_list: str, avoided: tuple[str, ...]) -> bytes:
    """A list that is both avoided and saved grows, rather than forget what it held."""
    if Path(save_list).resolve() not in (Path(path).resolve() for path in avoided):
        return b""
    with files.opened(save_list) as stream:
        return (stream.read().rstrip() + b"\n").lstrip()
