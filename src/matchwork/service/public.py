"""The work behind the public HTTP API. Unlike the page's calls, its replies may never change."""

import io
import json
from collections.abc import Callable
from typing import Any, TypeVar

from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.puzzle import Puzzle
from matchwork.core.solving import graded_json, solve
from matchwork.core.words import Words
from matchwork.publish import worksheet
from matchwork.publish.picture import render
from matchwork.storage.bank import Bank, describe

T = TypeVar("T")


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


def in_bank(method: Callable[..., T], *args: Any, **options: Any) -> T:
    """The result of a method of `Bank`, called on the user's bank."""
    with Bank() as bank:
        return method(bank, *args, **options)


def import_file(content: bytes, name: str, say: Words) -> dict[str, Any]:
    report = in_bank(Bank.import_stream, io.BytesIO(content), name)
    return {
        "added": report.added,
        "already_there": [line.number for line in report.already_there],
        "skipped": [line.remark(say) for line in report.skipped],
        "message": describe.imported(report, say),
    }
