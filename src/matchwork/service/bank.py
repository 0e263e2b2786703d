"""The Bank view. Listing never searches: the page has `grade` do that, a little at a time."""

import io
from base64 import b64decode
from typing import Any

from matchwork.core import registry
from matchwork.core.errors import FileError, MatchworkError
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.options import require_choice
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import LEVELS
from matchwork.core.task import KEYWORDS, MAX_STICKS, MOST_MOVES_TRIED
from matchwork.core.words import Words
from matchwork.service import Caller, Json, forms, in_each_language
from matchwork.service.lessons import puzzle_row
from matchwork.service.solve import is_playable
from matchwork.storage import lists
from matchwork.storage.bank import Bank, Entry, describe, has_task

_SECONDS_OF_GRADING = 0.7
_MOST_REMARKS = 200
_NO_FILTER = {"search": "", "family": None, "task": None, "level": None, "mine": False}


def entries(caller: Caller, values: Json, limit: int, before: int | None = None) -> Json:
    """The filter's form, and the entries that it lets through, from below a rank."""
    with Bank() as bank:
        page = bank.browse(before, limit + 1, **_filters(values))
    return {
        "values": _NO_FILTER | values,
        "fields": _fields(caller.say),
        "formats": lists.FORMATS,
        "filtered": _NO_FILTER | values != _NO_FILTER,
        "rows": [_row(entry, caller.say) for entry in page.entries[:limit]],
        "more": len(page.entries) > limit,
        "total": page.total,
        "ungraded": page.ungraded,
    }


def grade(caller: Caller, values: Json) -> Json:
    with Bank() as bank:
        return {"ungraded": bank.grade_some(_SECONDS_OF_GRADING, **_filters(values))}


def _fields(say: Words) -> list[Json]:
    def select(name: str, label: str, choices: forms.Choices) -> Json:
        return forms.field(name, "select", say(label), choices=[(None, say("page.any")), *choices])

    counts = range(1, MOST_MOVES_TRIED + 1)
    tasks = [(f"move {n}", say("page.move_n", n=n)) for n in counts]
    tasks += [(f"{one} 1-{MAX_STICKS}", say(f"page.action_{one}")) for one in ("add", "remove")]
    families = {g.family.name: g.family_label.text(say.lang) for g in registry.goals()}.items()
    return [
        forms.field("search", "text", say("page.search"), placeholder="6+4"),
        forms.field("mine", "switch", say("page.mine")),
        select("family", "page.kind", families),
        select("task", "page.task", tasks),
        select("level", "page.level", [(level, str(level)) for level in LEVELS]),
    ]


def _filters(values: Json) -> dict[str, Any]:
    filters = {name: values.get(name, usual) for name, usual in _NO_FILTER.items()}
    if task := filters.pop("task"):
        action, count = task.split()
        filters[KEYWORDS[action]] = count
    return filters


def _row(entry: Entry, say: Words) -> Json:
    puzzle = entry.puzzle
    return puzzle_row(puzzle, say) | {
        "number": entry.id,
        "rank": entry.rank,
        "summary": describe.entry(entry, say),
        "rules": forms.unusual_options(puzzle.rules, say),
        "id": puzzle_id(puzzle, fewest=not entry.settled),
        "teachable": entry.solvable is not False,
        "playable": bool(entry.solvable) and is_playable(puzzle),
    }


def add(caller: Caller, id: str | None = None, text: str = "", goal: str | None = None) -> Json:
    """Keep a puzzle by its ID, or a typed one. With no task, it gets the fewest moves that work."""
    puzzle = read_id(id).puzzle if id else Puzzle.parse(text, goal=goal)
    counted = bool(id) or has_task(text)
    with Bank() as bank:
        entry, new = bank.add(puzzle, fewest=not counted)
    return {"texts": in_each_language(lambda say: describe.added(entry, new, counted, say))}


def remove(caller: Caller, number: int) -> None:
    """Remove an entry. It is no error if another tab has removed it already."""
    with Bank() as bank:
        bank.remove(number)


def restore(caller: Caller, number: int) -> None:
    with Bank() as bank:
        if bank.restore(number) is None:
            raise MatchworkError("page.cannot_restore")


def import_list(caller: Caller, name: str, content: str) -> Json:
    with Bank() as bank:
        report = bank.import_stream(io.BytesIO(b64decode(content)), name)
    if not (report.added or report.already_there or report.skipped):
        raise FileError("file.no_puzzles", path=name)
    lines = sorted([*report.skipped, *report.noted], key=lambda line: line.number)

    def remarks(say: Words) -> list[str]:
        return [line.remark(say) for line in lines[:_MOST_REMARKS]]

    return {
        "added": report.added,
        "texts": in_each_language(lambda say: describe.imported(report, say)),
        "remarks": in_each_language(remarks),
        "remarksInAll": len(lines),
    }


def export_list(caller: Caller, values: Json, format: str) -> Json:
    """All that the filter lets through. If it needs grades, this waits for them."""
    require_choice("format", format, lists.FORMATS)
    with Bank() as bank:
        written = bank.export(format, everything=True, **_filters(values))
    return {"name": f"database.{format}", **written._asdict()}
