"""`matchwork worksheet`"""

from contextlib import ExitStack
from dataclasses import fields, replace
from itertools import combinations, groupby, islice
from pathlib import Path
from typing import Any

import click

from matchwork.core.errors import OptionError
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Result
from matchwork.frontends.cli.commands import Command, OneOf, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, NONE_FOUND, Console
from matchwork.frontends.cli.options import order_options, output_option, rule_options
from matchwork.frontends.cli.sources import (
    PUZZLE_OPTIONS,
    Listed,
    mix_option,
    only,
    pop_tasks,
    refuse_with,
)
from matchwork.publish.supply import UsedPuzzles
from matchwork.publish.worksheet import Design, Request, Worksheets, banked, make_worksheets
from matchwork.publish.worksheet.choosing import dealt
from matchwork.publish.worksheet.request import (
    DEFAULT_COUNT,
    KEYS,
    MAX_IN_ALL,
    PAPERS,
    SHEET_STYLES,
)
from matchwork.publish.worksheet.saved import example_in, puzzles_in
from matchwork.storage import files, lessons
from matchwork.storage.bank.selection import filter_names
from matchwork.storage.lists import Line

_FOR_THE_BANK = {"seed", *filter_names()}


@click.command(cls=Command)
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
@pass_console
def worksheet(
    console: Console,
    /,
    output: str,
    key_file: str | None,
    save_list: str | None,
    count: int | None,
    sheets: int | None,
    path: str | None,
    lesson: str | None,
    from_bank: bool,
    avoid: tuple[str, ...],
    **options: Any,
) -> int:
    say, status = console.say, FOUND
    _check_files({"--output": output, "--key-file": key_file}, save_list, path, lesson)
    options |= {"lang": console.lang, "example": not options.pop("no_example")}
    try:
        request = Request(
            DEFAULT_COUNT if count is None else count,
            1 if sheets is None else sheets,
            avoid=[puzzle for one in avoid for puzzle in _to_avoid(console, one)],
            design=Design(**{field.name: options.pop(field.name) for field in fields(Design)}),
        )
    except OptionError as error:
        error.facts["option"] = f"--{error.facts.get('option')}"
        raise
    if lesson is not None:
        others = {"--file": path, "--count": count, "--sheets": sheets, "--avoid": avoid}
        refuse_with("--lesson", others | {"--from-bank": from_bank or None})
        only((), options, "--lesson")
        made = Worksheets.of_lesson(lessons.find(lesson), request.design)
        _save(console, made, output, key_file, save_list, avoid)
        return FOUND
    wanted, avoided = request.count * request.sheets, UsedPuzzles(request.avoid)
    if path is not None and from_bank:
        raise OptionError("sheet.wrong_source", option="--from-bank", source="--file")
    made_anew = not (path or from_bank or options["mine"])
    with console.progress(say("generate.working"), wanted if made_anew else None) as advance:
        if path is not None:
            options = only(PUZZLE_OPTIONS, options, "--file")
            listed = Listed(console, path, options, negatives=False)
            found = listed.solved(avoid=avoided, one_count=True)
            taken = list(islice(found, wanted if count else MAX_IN_ALL + 1))
            made = _from_list(taken, sheets, request)
            status = BAD_INPUT if listed.has_errors else FOUND
        elif from_bank or options["mine"]:
            filters = only(_FOR_THE_BANK, options, "--from-bank")
            results = banked.from_bank(wanted, avoided, advance, **filters)
            made = Worksheets(dealt(results, request.sheets), request.design, request.avoid)
        else:
            del options["mine"]
            asked = {name: options.pop(name) for name in ("level", "mix", "seed")}
            request = replace(request, tasks=pop_tasks(options), options=options, **asked)
            made = make_worksheets(request, advance)
    _save(console, made, output, key_file, save_list, avoid)
    if (count or sheets) and (count or not path) and sum(map(len, made.sheets)) < wanted:
        console.note(say("sheet.fewer", count=wanted))
        return NONE_FOUND
    return status


def _check_files(
    pdfs: dict[str, str | None], save_list: str | None, source: str | None, lesson: str | None
) -> None:
    for path in filter(None, pdfs.values()):
        files.extension(path, ("pdf",))
    if save_list is not None:
        files.extension(save_list, ("jsonl",))
    named = pdfs | {"--save-list": save_list, "--file": source, "--lesson": lesson}
    for (one, first), (other, second) in combinations(named.items(), 2):
        if first and second and Path(first).resolve() == Path(second).resolve():
            raise OptionError("sheet.same_file", option=one, other=other)


def _to_avoid(console: Console, path: str) -> list[Puzzle]:
    return [puzzle for line, _ in Listed(console, path, {}) for puzzle in puzzles_in(line)]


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
        number: example
        for number, run in enumerate(runs, 1)
        for line, _ in run
        if (example := example_in(line))
    }
    return Worksheets(chosen, request.design, request.avoid, examples)


def _save(
    console: Console,
    made: Worksheets,
    output: str,
    key_file: str | None,
    save_list: str | None,
    avoided: tuple[str, ...],
) -> None:
    contents = {output: (made.puzzles if key_file else made.whole).pdf()}
    if key_file:
        contents[key_file] = made.key.pdf()
    if save_list:
        contents[save_list] = _earlier_lines(save_list, avoided) + made.as_list().encode()
    with ExitStack() as stack:  # so that if one cannot be opened, none is written
        for path, content in contents.items():
            stack.enter_context(files.replacing(path)).write(content)
    say, sheets = console.say, len(made.sheets)
    console.note(*(warning.text(say.lang) for warning in made.pdf_warnings()))
    saved = "saved_apart" if key_file else "saved_term" if sheets > 1 else "saved"
    total = sum(map(len, made.sheets))
    console.note(say(f"sheet.{saved}", n=total, sheets=sheets, path=output, key=key_file))
    if save_list:
        console.note(say("file.saved", path=save_list))


def _earlier_lines(save_list: str, avoided: tuple[str, ...]) -> bytes:
    """A list that is both avoided and saved grows, rather than forget what it held."""
    if Path(save_list).resolve() not in (Path(path).resolve() for path in avoided):
        return b""
    with files.opened(save_list) as stream:
        return (stream.read().rstrip() + b"\n").lstrip()
