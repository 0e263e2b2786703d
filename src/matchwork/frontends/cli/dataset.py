"""`matchwork dataset` and `matchwork score`"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.errors import FileError
from matchwork.core.options import require_whole
from matchwork.core.order import MAX_COUNT
from matchwork.core.words import Words, printable
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import (
    BAD_INPUT,
    FOUND,
    NONE_FOUND,
    Console,
    keyboard_signs,
    table,
)
from matchwork.frontends.cli.options import json_option, order_options, rule_options
from matchwork.frontends.cli.sources import (
    PUZZLE_OPTIONS,
    Listed,
    mix_option,
    names_option,
    only,
    pop_tasks,
)
from matchwork.publish.dataset.reading import GROUPINGS, read_questions, read_replies
from matchwork.publish.dataset.scoring import report

_DEFAULT_COUNT = 100


@command
@click.argument("folder")
@order_options("dataset_count")
@mix_option
@rule_options("puzzle")
@click.option("--file", "path", metavar="PATH", help="sheet_file")
@names_option("--style", "STYLES", "dataset_style")
@click.option("--labels", is_flag=True, help="labels")
def dataset(
    console: Console, /, folder: str, count: int | None, path: str | None, **options: Any
) -> int:
    from matchwork.publish.dataset import making

    say, status, seed = console.say, FOUND, options.pop("seed")
    style, labels = making.style_names(options.pop("style")), options.pop("labels")
    if count is not None:
        require_whole("--count", count, 1, MAX_COUNT)
    making.require_empty(folder)
    if path is None:
        count, tasks, mix = count or _DEFAULT_COUNT, pop_tasks(options), options.pop("mix")
        with console.progress(say("generate.working"), count) as advance:
            results = making.new_puzzles(count, tasks, mix, seed, advance, **options)
    else:
        listed = Listed(console, path, only(PUZZLE_OPTIONS, options, "--file"))
        results, status = [result for _, result in islice(listed.solved(), count)], listed.status
        if not results:
            raise FileError("dataset.no_puzzles", path=path)
    with console.progress(say("dataset.drawing"), len(results)) as advance:
        making.save_dataset(
            results, folder, style=style, labels=labels, lang=say.lang, progress=advance
        )
    console.note(say("dataset.saved", n=len(results), path=folder))
    if len(results) < (count or 0):
        console.note(say("sheet.fewer", count=count))
        return NONE_FOUND
    return status


@command
@click.argument("folder")
@click.argument("path", metavar="REPLIES")
@json_option
def score(console: Console, /, folder: str, path: str, as_json: bool) -> int:
    say, questions, replies = console.say, read_questions(folder), read_replies(path)
    for line, error in replies.errors:
        console.complain(error, line=line)
    with console.progress(say("score.working"), len(questions)) as advance:
        scored = report(questions, replies, say.lang, advance)
    notes = [
        say(f"score.ids_{kind}", n=len(scored[kind]), ids=describe.examples(scored[kind]))
        for kind in ("missing", "repeated", "unknown")
        if scored[kind]
    ]
    if as_json:
        for record in (*scored.pop("marks"), scored):
            console.json(record)
        console.note(*notes)
    else:
        console.print_verbatim(*_lines(scored, say), *(["", *notes] if notes else []))
    return BAD_INPUT if replies.errors else FOUND


def _lines(scored: Mapping[str, Any], say: Words) -> Iterator[str]:
    yield say("score.headline", **{**scored, **_percentages(scored)})
    for grouping in GROUPINGS:
        groups = scored[f"by_{grouping}"]
        if len(groups) > 1 or grouping in ("level", "task"):
            rows = [[say(f"score.{word}") for word in (grouping, "right", "accuracy", "interval")]]
            for value, group in groups.items():
                cells = "{right}/{total}", "{accuracy}", "{low} - {high}"
                rows.append([value, *(c.format_map(group | _percentages(group)) for c in cells)])
            yield from ("", *table(rows))
    if scored["failures"]:
        rows = [[say(f"score.{word}") for word in ("reason", "count", "example")]]
        for reason, count in scored["failures"].items():
            first = next(one for one in scored["marks"] if one["reason"] == reason)
            example = f"{printable(first['id'])}: {keyboard_signs(first['message'])}"
            rows.append([reason, str(count), example])
        yield from ("", *table(rows))


def _percentages(group: Mapping[str, Any]) -> dict[str, str]:
    shares = zip(("accuracy", "low", "high"), (group["accuracy"], *group["interval"]), strict=True)
    return {name: f"{share:.1%}" for name, share in shares}
