"""What is to be done with the sticks: move, add or remove so many."""

import re
from typing import Any, Literal, NamedTuple

from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole

Action = Literal["move", "add", "remove"]
Count = int | str | range
"""A number of sticks, or a range of them such as "1-2"."""

KEYWORDS: dict[Action, str] = {"move": "moves", "add": "add", "remove": "remove"}
"""The option that gives each action its count."""
MAX_STICKS = 20
MOST_MOVES_TRIED = 3
"""For a puzzle that is kept or printed without a count."""

_RANGE = re.compile(r"\s*([0-9]{1,9})(?:\s*[-–~]\s*([0-9]{1,9}))?\s*")


class Task(NamedTuple):
    action: Action = "move"
    n: int = 1
    least: int | None = None
    """Set for a range of counts, which runs from here to `n`."""

    @property
    def keywords(self) -> dict[str, Any]:
        """As `Puzzle.parse` takes it."""
        count = self.n if self.least is None else f"{self.least}-{self.n}"
        return {KEYWORDS[self.action]: count}


def parse_task(
    moves: Count | None = None,
    add: Count | None = None,
    remove: Count | None = None,
    fewest_sticks: int = 1,
) -> Task | None:
    """None if no count is given."""
    counts = zip(KEYWORDS, (moves, add, remove), strict=True)
    given = [(action, count) for action, count in counts if count is not None]
    if len(given) > 1:
        raise OptionError("input.one_task")
    if not given:
        return None
    action, count = given[0]
    span = parse_range(count) if isinstance(count, str | range) else None
    for end in (span[0], span[-1]) if span else (count,):
        require_whole(KEYWORDS[action], end, fewest_sticks, MAX_STICKS)
    if span:
        return Task(action, span[-1], span[0] if len(span) > 1 else None)
    return Task(action, int(str(count)))


def parse_range(typed: Count) -> range:
    """One number, or several typed as `2-4`. Anything else gives an empty range."""
    if isinstance(typed, range):
        typed = f"{typed.start}-{typed.stop - 1}"
    ends = _RANGE.fullmatch(str(typed))
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
