"""`matchwork course`"""

from collections.abc import Iterator

import click

from matchwork.core.words import Words
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import Console, table
from matchwork.frontends.cli.options import json_option
from matchwork.storage import lessons
from matchwork.storage.lessons import Lesson


@command
@click.argument("lesson", required=False)
@json_option
def course(console: Console, /, lesson: str | None, as_json: bool) -> None:
    chosen = lessons.course() if lesson is None else [lessons.find(lesson)]
    if as_json:
        for one in chosen:
            for record in _records(one, console.lang):
                console.json(record)
    elif lesson is None:
        console.print_verbatim(*_overview(chosen, console.say))
    else:
        console.print_verbatim(*chosen[0].as_list().splitlines())


def _records(lesson: Lesson, lang: str) -> Iterator[dict[str, object]]:
    lesson_id = lesson.id
    for one in lesson.puzzles:
        caption = {"caption": one.caption(lang)} if one.captions else {}
        yield {"lesson": lesson_id, **one.puzzle.to_json(), "level": one.level, **caption}


def _overview(chosen: list[Lesson], say: Words) -> list[str]:
    headings = [say(f"lesson.{name}") for name in ("id", "title", "puzzles", "levels")]
    rows = [[one.id, one.title(say.lang), str(len(one.puzzles)), _levels(one)] for one in chosen]
    return [*table([headings, *rows]), "", say("lesson.next_steps", id=chosen[0].id)]


def _levels(lesson: Lesson) -> str:
    levels = [one.level for one in lesson.puzzles if one.level]
    return "-".join(map(str, sorted({min(levels), max(levels)})))
