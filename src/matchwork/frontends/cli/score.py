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
from matchwork.publish.dataset.scoring import GROUPINGS, MarkedReply, mark, summary


@click.command(cls=Command)
@click.argument("folder")
@click.argument("path", metavar="REPLIES")
@json_option
@pass_console
def score(console: Console, /, folder: str, path: str, as_json: bool) -> int:
    say, questions, replies = console.say, read_questions(folder), read_replies(path)
    for line, error in replies.errors:
        console.complain(error, line=line)
    marks: dict[str, MarkedReply] = {}
    with console.progress(say("score.working"), len(questions)) as advance:
        for name, question in questions.items():
            marks[name] = checked, answer = mark(question, replies.texts.get(name))
            if as_json:
                why = {"reason": checked.reason, "message": checked.message(say.lang)}
                console.json({"id": name, "ok": checked.ok, "answer": answer, **why})
            advance(len(marks))
    odd_ids = {
        "missing": [name for name in questions if name not in replies.texts],
        "repeated": replies.repeated,
        "unknown": [name for name in replies.texts if name not in questions],
    }
    report = summary(questions, marks)
    if as_json:
        console.json(report | odd_ids | {"bad_lines": [line for line, _ in replies.errors]})
    else:
        console.print_verbatim(*_lines(report, marks, say))
    notes = [
        say(f"score.ids_{kind}", n=len(names), ids=describe.examples(names))
        for kind, names in odd_ids.items()
        if names
    ]
    if as_json:
        console.note(*notes)
    elif notes:
        console.print_verbatim("", *notes)
    return BAD_INPUT if replies.errors else FOUND


def _lines(
    report: Mapping[str, Any], marks: Mapping[str, MarkedReply], say: Words
) -> Iterator[str]:
    yield say("score.headline", **{**report, **_percentages(report)})
    for grouping in GROUPINGS:
        groups = report[f"by_{grouping}"]
        if len(groups) > 1 or grouping in ("level", "task"):
            rows = [[say(f"score.{word}") for word in (grouping, "right", "accuracy", "interval")]]
            for value, group in groups.items():
                cells = "{right}/{total}", "{accuracy}", "{low} - {high}"
                rows.append([value, *(c.format_map(group | _percentages(group)) for c in cells)])
            yield from ("", *table(rows))
    if report["failures"]:
        first = {one.check.reason: name for name, one in reversed(list(marks.items()))}
        rows = [[say(f"score.{word}") for word in ("reason", "count", "example")]]
        for reason, count in report["failures"].items():
            message = keyboard_signs(marks[first[reason]].check.message(say.lang))
            example = f"{printable(first[reason])}: {message}"
            rows.append([reason, str(count), example])
        yield from ("", *table(rows))


def _percentages(group: Mapping[str, Any]) -> dict[str, str]:
    shares = zip(("accuracy", "low", "high"), (group["accuracy"], *group["interval"]), strict=True)
    return {name: f"{share:.1%}" for name, share in shares}
