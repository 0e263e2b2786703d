"""A puzzle: an equation, a task and the rules that it is set under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypedDict

from matchwork.core.errors import OptionError
from matchwork.families.equations import truth
from matchwork.families.row import notation
from matchwork.families.row.board import Board, lay
from matchwork.families.row.glyphs import OPERATORS
from matchwork.families.row.rules import Rules, require_choice, require_whole

Action = Literal["move", "add", "remove"]
KEYWORDS: dict[Action, str] = {"move": "moves", "add": "add", "remove": "remove"}
"""The option that gives each action its count."""
MAX_STICKS = 20
MOST_MOVES_TRIED = 3
"""For an equation that is kept or printed without a count."""


class Options(TypedDict, total=False):
    """The keywords of `Puzzle.parse`, for functions that pass them on."""

    add: int | None
    remove: int | None
    rules: str
    shapes: Iterable[str]
    leading_zeros: bool
    ops: str
    max_number: int | None


TWO_DIGIT_GAME: Options = {"ops": "+-*", "max_number": 99}
"""The limits that the bank's own puzzles and casual play have."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Make `text` true: move, add or remove `n` sticks. Create one with `Puzzle.parse`."""

    text: str
    action: Action
    n: int
    rules: Rules

    @staticmethod
    def parse(
        text: str,
        moves: int | None = None,
        *,
        add: int | None = None,
        remove: int | None = None,
        rules: str = "standard",
        shapes: Iterable[str] = (),
        leading_zeros: bool = False,
        ops: Iterable[str] = OPERATORS,
        max_number: int | None = None,
    ) -> "Puzzle":
        """Read an equation as people type it. With no count given, one stick is to be moved."""
        shapes = (shapes,) if isinstance(shapes, str) else tuple(shapes)
        ops = ops if isinstance(ops, str) else "".join(ops)
        action, n, chosen = settle(
            moves, add, remove, rules, shapes, leading_zeros, ops, max_number
        )
        text = notation.parse(text)
        if truth.has_leading_zero(text):
            chosen = chosen.with_leading_zeros
        return Puzzle(text, action, n, chosen)

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> "Puzzle":
        """The reverse of `to_json`. Fields left out have their defaults; others are ignored."""
        for name, kind in _JSON_TYPES.items():
            if (name in fields or name == "puzzle") and not isinstance(fields.get(name), kind):
                raise OptionError("input.field", option=name)
        action = fields.get("action", "move")
        require_choice("action", action, KEYWORDS)
        options = {name: fields[name] for name in _RULE_FIELDS if name in fields}
        for shape in options.get("shapes", ()):
            if not isinstance(shape, str):
                raise OptionError("input.field", option="shapes")
        options[KEYWORDS[action]] = 1 if fields.get("n") is None else fields["n"]
        return Puzzle.parse(fields["puzzle"], **options)

    def to_json(self) -> dict[str, Any]:
        return {
            "puzzle": self.text,
            "action": self.action,
            "n": self.n,
            "rules": self.rules.name,
            "shapes": list(self.rules.shapes),
            "leading_zeros": self.rules.leading_zeros,
            "ops": self.rules.ops,
            "max_number": self.rules.max_number,
        }

    @property
    def roman(self) -> bool:
        return truth.is_roman(self.text)

    @property
    def already_true(self) -> bool:
        return truth.is_true(self.text)

    @property
    def board(self) -> Board:
        return lay(self.text, self.rules)

    @property
    def cost(self) -> tuple[int, int]:
        """How many sticks an answer lifts, and how many it places."""
        return 0 if self.action == "add" else self.n, 0 if self.action == "remove" else self.n

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        from matchwork.publish.picture import notebook_svg

        return notebook_svg(self)


def as_puzzle(puzzle: str | Puzzle, moves: int | None, options: Options) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        return Puzzle.parse(puzzle, moves, **options)
    if moves is not None or options:
        raise OptionError("input.own_rules")
    return puzzle


_RULE_FIELDS: dict[str, type | tuple[type, ...]] = {
    "rules": str,
    "shapes": list,
    "leading_zeros": bool,
    "ops": str,
    "max_number": (int, type(None)),
}
_JSON_TYPES = {"puzzle": str, "n": (int, type(None)), **_RULE_FIELDS}


@lru_cache(maxsize=256, typed=True)
def settle(
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
    rules: str = "standard",
    shapes: tuple[str, ...] = (),
    leading_zeros: bool = False,
    ops: str = OPERATORS,
    max_number: int | None = None,
) -> tuple[Action, int, Rules]:
    """Check the options of a puzzle. Cached, as a batch repeats them for every line."""
    counts = zip(KEYWORDS, (moves, add, remove), strict=True)
    tasks = [(action, n) for action, n in counts if n is not None] or [("move", 1)]
    if len(tasks) > 1:
        raise OptionError("input.one_task")
    action, n = tasks[0]
    require_whole(KEYWORDS[action], n, 1, MAX_STICKS)
    return action, n, Rules(rules, shapes, leading_zeros, notation.parse_signs(ops), max_number)
