"""Names that the first release gave to every puzzle, when all puzzles were equations.

A program written then now meets numbers and figures in the bank, so those have the names too.
Nothing in Matchwork itself should read them.
"""

from typing import Any

from matchwork.core.options import FamilyRules
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer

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
    """The fields of JSON that every puzzle had for its rules."""
    fields = {name: getattr(puzzle.rules, name) for name in _RULES}
    return {"rules": fields.pop("name"), **fields, "shapes": list(fields["shapes"])}
