"""`matchwork score`"""

from collections.abc import Iterator, Mapping
from typing import Any

import click

from matchwork.core import describe
from matchwork.core.words import Words, printable
from matchwork.frontends.cli.commands import Command, pass_console
from matchwork.frontends.cli.console import BAD_INPUT, FOUND, Console, keyboard_signs, table
from matchwork.frontends.cli.options import json_option
from matchwork.publish.dataset.reading import read_questions, read_replies
from matchwork.publish.dataset.report import report
from matchwork.publish.dataset.scoring import GROUPINGS


@click.command(cls=Command)
@click.argument("folder")
@click.argument("path", metavar="REPLIES")
@json_option
@pass_console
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
