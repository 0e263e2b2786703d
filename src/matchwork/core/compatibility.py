"""Names that the first release gave to every puzzle, when all puzzles were equations.

A program written then now meets numbers and figures in the bank, so those have the names too.
Nothing in Matchwork itself should read them.
"""

from collections.abc import Mapping
from typing import Any

from matchwork.core.options import FamilyRules
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer, Result

_RULES = {
    "name": "standard",
    "shapes": (),
    "leading_zeros": False,
    "ops": "+-*/",
    "max_number": None,
}


def supply_old_attributes() -> None:
    """Sets them on the base classes, so a family's own attribute of the same name wins."""
    for name, default in _RULES.items():
        setattr(FamilyRules, name, default)
    Answer.equation = property(str)  # type: ignore[attr-defined]


def old_fields(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle's JSON, with the fields that every puzzle had."""
    old: dict[str, Any] = _RULES | {"shapes": []}
    old["rules"] = old.pop("name")
    fields = {"puzzle": puzzle.text, **puzzle.to_json()}
    return fields | old | fields  # its own fields come first, and win


def old_result_fields(
    result: Result, asked: Mapping[str, object], limit: int | None
) -> dict[str, Any]:
    """The first release's fields for a result, if the `asked` JSON had them, as a bank's does."""
    if "ops" not in asked or "ops" in result.puzzle.rules.to_json():
        return {}
    answers = [
        {"equation": answer.text, "moves": [move.to_json() for move in answer.moves]}
        | answer.to_json()
        for answer in result.answers[:limit]
    ]
    return old_fields(result.puzzle) | {"answers": answers}
