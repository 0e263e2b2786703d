"""The Print view's worksheets. What is printed is what the preview showed."""

import io
import json
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Literal

from matchwork.core.errors import FileError
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.order import Shortfall
from matchwork.core.solving import solve
from matchwork.core.words import Phrase, Words
from matchwork.publish.worksheet import Request, Worksheets, make_worksheets
from matchwork.publish.worksheet.choosing import banked_sheets
from matchwork.service import Caller, Json, in_each_language, sheet_form
from matchwork.service.forms import FieldError
from matchwork.service.lessons import lesson_of, puzzle_row
from matchwork.storage.files import file_stem

_MOST_ROWS = 60


def sheets(
    caller: Caller,
    values: Json,
    made: Json | None = None,
    wanted: Literal["preview", "sheets", "key", "list"] = "preview",
) -> Json:
    """With the `made` of an earlier reply, its puzzles are used again if they still fit."""
    values = sheet_form.completed(values)
    sheets, made = _worksheets(values, made, caller.say)
    if wanted == "preview":
        return {"made": made, **_preview(sheets, values, caller)}
    if wanted == "list":
        name = file_stem(sheets.puzzles.title)
        return {"made": made, "name": f"{name}.jsonl", "text": sheets.as_list()}
    if wanted == "key":
        document = sheets.key
    else:
        document = sheets.puzzles if values["key_apart"] else sheets.whole
    name = file_stem(document.title)
    if caller.host.pdf:
        pdf = b64encode(document.pdf()).decode()
        return {"made": made, "name": f"{name}.pdf", "pdf": pdf}
    return {"made": made, "name": name, "pages": document.svg(), "size": document.size}


def _worksheets(values: Json, made: Json | None, say: Words) -> tuple[Worksheets, Json | None]:
    if chosen := sheet_form.chosen_lesson(values):
        return Worksheets.of_lesson(lesson_of(chosen), sheet_form.design(values, say)), made
    request = sheet_form.request(values, say)
    idle = {*sheet_form.LOOKS, "lesson"}
    deciding = {name: value for name, value in values.items() if name not in idle}
    digest = sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()
    if made and made["digest"] == digest:
        results = [[solve(read_id(one).puzzle) for one in sheet] for sheet in made["sheets"]]
        return Worksheets(results, request.design, request.avoid), made
    try:
        is_new, mine = values["source"] == "new", values["source"] == "mine"
        sheets = make_worksheets(request) if is_new else _from_bank(request, mine)
    except Shortfall as shortfall:
        raise sheet_form.explained(shortfall, values, say) from shortfall
    ids = [[puzzle_id(result.puzzle) for result in sheet] for sheet in sheets.sheets]
    return sheets, {"digest": digest, "sheets": ids}


def _from_bank(request: Request, mine: bool) -> Worksheets:
    if not (sheets := banked_sheets(request, mine)):
        raise FieldError("sheet.none_in_bank", field="source")
    return Worksheets(sheets, request.design, request.avoid)


def _preview(sheets: Worksheets, values: Json, caller: Caller) -> Json:
    """The first page of the sheets, that of the key, and the first puzzles, to be ticked."""
    documents = sheets.puzzles, sheets.key
    puzzles = [result.puzzle for sheet in sheets.sheets for result in sheet]
    has_own_title = values["title"] or values["source"] == "own"
    warnings = sheets.pdf_warnings() if caller.host.pdf and has_own_title else []
    if values["source"] == "bank":
        wanted = int(values["count"]) * int(values["sheets"])
        warnings += [Phrase("sheet.fewer", count=wanted)] if len(puzzles) < wanted else []
    return {
        "firstPages": [one._replace(pages=one.pages[:1]).svg()[0] for one in documents],
        "pageCounts": [len(one.pages) for one in documents],
        "warnings": in_each_language(lambda say: [one.text(say.lang) for one in warnings]),
        "rows": [puzzle_row(puzzle, caller.say) for puzzle in puzzles[:_MOST_ROWS]],
    }


def avoid(caller: Caller, name: str, content: str) -> Json:
    """The IDs of the puzzles and examples in a list, and how many lines could not be read."""
    from matchwork.storage.lists import read_lines

    lines = list(read_lines(io.BytesIO(b64decode(content)), name))
    if not (ids := [puzzle_id(puzzle) for line in lines for puzzle in line.shown]):
        raise FileError("file.no_puzzles", path=name)
    return {"ids": ids, "unread": sum(line.error is not None for line in lines)}
