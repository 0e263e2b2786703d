"""What `browser/sketch.js` needs to draw a link's puzzle before Python has loaded.

All of it is read off real tables and tasks: each glyph, each matchbox, each wording of a task, and
whole boards for the outlines that have words and scenery of their own.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import inf

from matchwork.core import registry
from matchwork.core.errors import MatchworkError
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.puzzle import Puzzle
from matchwork.core.table import Matchbox, Piece, Spot, View
from matchwork.core.task import EMPTY, KEYWORDS, MAX_STICKS
from matchwork.core.words import Words
from matchwork.families.row.layout import SQUEEZE
from matchwork.service import Json, in_each_language
from matchwork.storage.lessons import course

_SYMBOLS = "0123456789+-*/=IVXLC"
_EQUATION = "puzzle=1%2B1%3D3"
_TEXTS = ("1%2B1%3D3", "17", "0,0E 0,0S 1,0W", "0,0E 0,0S 0,1E 1,0S", "0,0@0 0,0@90 1,0@45")
"""Each goal can read one of these. The first that it can has a stick in each of its directions."""
_ANY = {"target": "13"} | dict.fromkeys(KEYWORDS.values(), "2")
"""Numbers that stand for any above 1, which are all worded alike."""
_WORDED = {
    "turn": ["true"],
    "target": ["0", "1", _ANY["target"]],
    "equal": ["true"],
    "into": ["turned", "mirrored", "same", "other"],
}
"""The options that change the words of a task, with the values that are worked out."""
_NOT_WORKED_OUT = ("dot", "fewest")


def sketches() -> Json:
    shapes = next(one.choices for one in registry.all_options() if one.name == "shapes")
    lessons = (one.puzzle for lesson in course() for one in lesson.puzzles)
    with_own_words = (one for one in lessons if "into" in one.to_json() or one.text == EMPTY)
    return {
        "counts": list(KEYWORDS.values()),
        "deciding": [*KEYWORDS.values(), *_WORDED, *_NOT_WORKED_OUT],
        "goals": {goal.name or "": _goal(goal) for goal in registry.goals(having="table")},
        "glyphs": [_glyphs(shapes, turned) for turned in (False, True)],
        "squeeze": SQUEEZE,
        "boxes": {action: _boxes(action) for action in ("add", "remove")},
        "whole": {puzzle_id(one): whole_board(one) for one in with_own_words},
    }


def whole_board(puzzle: Puzzle) -> Json:
    """The sticks, and every place that is offered for any one of them."""
    table, say = puzzle.family.table(puzzle), Words()
    view = table.view(say, None, None, inf)
    hands = (Spot("box", 0), *(piece.spot for piece in view.sticks))
    free = (piece for held in hands for piece in table.view(say, held, None, inf).free)
    return _board(replace(view, free=tuple(free))) | {"task": _task(puzzle)}


def _board(view: View) -> Json:
    def plain(piece: Piece) -> Json:
        x, y, angle = (round(number, 3) for number in piece.stick[:3])
        return {"x": x, "y": y, "angle": angle, "spot": vars(piece.spot)}

    places = {piece.spot: plain(piece) for piece in reversed(view.free)}
    return {
        "width": round(view.width, 3),
        "height": round(view.height, 3),
        "sticks": [plain(piece) for piece in sorted(view.sticks, key=lambda one: one.number or 0)],
        "places": list(places.values()),
        "backdrop": view.backdrop,
    }


def _glyphs(shapes: tuple[str, ...], turned: bool) -> Json:
    """By shape, with "" for the usual ones: the symbols that have this shape."""

    def laid(symbol: str, shape: str) -> Json:
        query = f"{_EQUATION}&turn={turned}" + f"&shape={shape}" * bool(shape)
        one, two = (replace(read_id(query).puzzle, text=symbol * n) for n in (1, 2))
        board = whole_board(one)
        advance = two.family.table(two).view(Words(), None, None, inf).width - board["width"]
        return board | {"advance": round(advance, 3), "backdrop": [], "task": None}

    usual = {symbol: laid(symbol, "") for symbol in _SYMBOLS if not turned or symbol not in "VLC"}
    return {"": usual} | {shape: {shape[-1]: laid(shape[-1], shape)} for shape in shapes}


def _boxes(action: str) -> list[Json]:
    def box(n: int) -> Json:
        filled = Matchbox(tuple(number if action == "add" else None for number in range(n)))
        return _board(filled.below(View(0, 0, ()), Words(), holding=True))

    return [box(n) for n in range(MAX_STICKS + 1)]


def _goal(goal: registry.Goal) -> Json:
    """Its tasks by the fields that decide them, and for loose sticks their lines."""
    tasks: Json = {}
    for text, fields in product((*_TEXTS, EMPTY), _combinations(goal)):
        numbered = {name: "n" for name, value in fields.items() if value == _ANY.get(name)}
        key = " ".join(f"{name}={value}" for name, value in (fields | numbered).items())
        key += f" {EMPTY}" * (text == EMPTY)
        if key not in tasks and (puzzle := _read(goal, text, fields)):
            tasks[key] = _task(puzzle, {_ANY[name]: name for name in numbered})
    return {"tasks": tasks, "lines": _lines(goal), "asksNumber": bool(goal.rules.question)}


def _combinations(goal: registry.Goal) -> Iterator[dict[str, str]]:
    counts = [(name, n) for name in KEYWORDS.values() for n in ("0", "1", _ANY[name])]
    own = [name for name in _WORDED if any(one.name == name for one in goal.options)]
    choices = ([None, *((name, value) for value in _WORDED[name])] for name in own)
    for chosen in product([None, *counts], *choices):
        yield dict(pair for pair in chosen if pair)


def _read(goal: registry.Goal, text: str, fields: dict[str, str]) -> Puzzle | None:
    given = {"puzzle": text, **({"goal": goal.name} if goal.name else {}), **fields}
    given |= {"loose": "true"} if fields.get("target") == "0" else {}
    try:
        return read_id("&".join(f"{name}={value}" for name, value in given.items())).puzzle
    except MatchworkError:
        return None


def _task(puzzle: Puzzle, fields: dict[str, str] | None = None) -> Json:
    """By language. Each number that is a key of `fields` becomes that field's name in braces."""

    def blank(found: re.Match[str]) -> str:
        return f"{{{fields[found[0]]}}}" if fields and found[0] in fields else found[0]

    return in_each_language(lambda say: re.sub(r"\d+", blank, puzzle.family.task(puzzle, say)))


def _lines(goal: registry.Goal) -> Json | None:
    """Where a step down leads, and the angle of each lettered direction. None for a row."""
    if goal.rules.text_field == "puzzle":
        return None
    fields = {"target": "1"} if goal.counted_by else {}
    sample = next(filter(None, (_read(goal, text, fields) for text in _TEXTS)))
    sticks = {stick.slot: stick for stick in sample.family.scene(sample).sticks}
    downward = sticks.get("0,0S") or sticks["0,0@90"]
    head, foot = downward.point(0.5), downward.point(-0.5)
    return {
        "down": [round(to - start, 6) for start, to in zip(head, foot, strict=True)],
        "angles": {name[-1]: one.angle for name, one in sticks.items() if name[-1].isalpha()},
    }
