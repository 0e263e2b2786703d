"""What the API's routes have a worker process do."""

import io
import json
from typing import Any

from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.puzzle import Puzzle
from matchwork.core.solving import graded_json, solve
from matchwork.core.words import Words
from matchwork.publish import worksheet
from matchwork.publish.picture import render
from matchwork.storage.bank import Bank, Entry, describe


def solved_json(puzzle: Puzzle, fewest: bool, limit: int) -> str:
    return json.dumps(graded_json(solve(puzzle, fewest=fewest), limit))


def picture(puzzle: Puzzle, fewest: bool, rank: int | None, kind: str, say: Words) -> bytes:
    if rank is None:
        return render(puzzle, kind, lang=say.lang)
    answers = solve(puzzle, fewest=fewest).answers
    if not answers:
        raise OptionError("draw.no_answer")
    require_whole("answer", rank, 1, len(answers))
    return render(answers[rank - 1], kind, lang=say.lang)


def sheet(request: worksheet.Request) -> bytes:
    return worksheet.make_worksheets(request).whole.pdf()


def entries(say: Words, offset: int, limit: int, **filters: Any) -> list[dict[str, Any]]:
    with Bank() as bank:
        found = bank.page(offset, limit, **filters)
    return [_kept(entry, describe.entry(entry, say)) for entry in found]


def add(puzzle: Puzzle, counted: bool, say: Words) -> dict[str, Any]:
    with Bank() as bank:
        entry, new = bank.add(puzzle, fewest=not counted)
    return _kept(entry, describe.added(entry, new, counted, say))


def remove(entry_id: int) -> int:
    with Bank() as bank:
        return bank.remove(entry_id)


def import_file(content: bytes, name: str, say: Words) -> dict[str, Any]:
    with Bank() as bank:
        report = bank.import_stream(io.BytesIO(content), name)
    return {
        "added": report.added,
        "already_there": [line.number for line in report.already_there],
        "skipped": [line.remark(say) for line in report.skipped],
        "message": describe.imported(report, say),
    }


def export(kind: str) -> bytes:
    with Bank() as bank:
        return bank.export(kind).text.encode()


def _kept(entry: Entry, summary: str) -> dict[str, Any]:
    return {"id": entry.id, **entry.to_json(), "summary": summary}
