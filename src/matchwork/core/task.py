"""What is to be done with the sticks: move, add or remove so many."""

import re
from typing import Any, Literal, NamedTuple

from matchwork.core.errors import NotationError, OptionError
from matchwork.core.options import require_whole

Action = Literal["move", "add", "remove"]
Count = int | str | range
"""A number of sticks, or a range of them such as "1-2"."""

KEYWORDS: dict[Action, str] = {"move": "moves", "add": "add", "remove": "remove"}
"""The option that gives each action its count."""
MAX_STICKS = 20
MOST_MOVES_TRIED = 3
"""For a puzzle that is kept or printed without a count."""
EMPTY = "empty"
"""The text of a puzzle that has no sticks yet."""

_RANGE = re.compile(r"\s*([0-9]{1,9})(?:\s*[-–~]\s*([0-9]{1,9}))?\s*")

# Compiled on first use, as most puzzles come without words.
_VERBS: dict[Action, str] = {
    "move": "move|moving|移动?|挪动?",
    "add": "add|adding|添加?|增加|加上",
    "remove": "remove|removing|tak(?:e|ing)(?: away)?|拿[走掉]|去掉|移[走除]",
}
_NUMERALS = ("one|a single|a|一", "two|[二两]", "three|三", "four|四", "five|五", "six|六")
_COUNT = rf"\d{{1,2}}|{'|'.join(_NUMERALS)}"
_EXACTLY = r"\s*(?:(?:just|only|exactly)\s+|其中的?)?"
_STICKS = r"\s*(?:match(?:es| ?sticks?)?|sticks?|根(?:火柴[棍棒]?|小棒)?)(?: away)?"
_WORD = r"(?: \d{1,3}(?= [a-z]{4}))? [a-z]++(?!\s*[-+/=])"
_AIM = rf"\s+to (?:make|fix|correct|get|form|leave)(?:{_WORD})+|[,，]?\s*[使让得][一-鿿]+"
_VERB = "|".join(f"(?P<{action}>{verbs})" for action, verbs in _VERBS.items())
_NO_PUZZLE = r"(?=\s*(?:$|[)\]:,;]|to ))"
"""After a bare count. In "add 6+4=4" the number is the start of the puzzle."""
_TASK = (
    rf"(?i)(?:(?<![a-z])(?:{_VERB}){_EXACTLY}(?P<count>{_COUNT})(?:{_STICKS}|{_NO_PUZZLE})"
    rf"|(?<![^\s(\[,;])(?P<moved>{_COUNT}) moves?)(?:{_AIM})?(?:[.。?？!！](?!\d))?"
)
_PROSE = r"(?:[\s,，.。:：?？!！']|[一-鿿]|\b(?![IVXLCivxlc]+\b)[A-Za-z]{2,}+\b|\ba\b)*+"
_LONGEST_SENTENCE = 300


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
    most_added: int | None = None,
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
    most = most_added if most_added and action == "add" else MAX_STICKS
    for end in (span[0], span[-1]) if span else (count,):
        require_whole(KEYWORDS[action], end, fewest_sticks, most)
    if span:
        return Task(action, span[-1], span[0] if len(span) > 1 else None)
    return Task(action, int(str(count)))


def parse_range(typed: Count) -> range:
    """One number, or several typed as `2-4`. Anything else gives an empty range."""
    if isinstance(typed, range):
        typed = f"{typed.start}-{typed.stop - 1}"
    ends = _RANGE.fullmatch(str(typed))
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)


def means_empty(typed: str) -> bool:
    return typed.strip().lower() in (EMPTY, "nothing", "[]", "空", "空白")


def require_adding(task: Task) -> None:
    """Raises NotationError unless the task adds sticks, as it must on an empty board."""
    if task.action != "add":
        raise NotationError("task.nothing_to_touch")


def split_task(text: str) -> tuple[str, Task | None]:
    """The puzzle and the task in a sentence such as `Move two matches: 5+7=9`."""
    if not (found := re.search(_TASK, text)):
        return text, None
    count = found["count"] or found["moved"]
    named = (n for n, names in enumerate(_NUMERALS, 1) if re.fullmatch(names, count.lower()))
    action: Action = next((action for action in _VERBS if found[action]), "move")
    before = text[: found.start()].rstrip(" (（[:：-–—")
    rest = f"{before} {text[found.end() :].lstrip(' )）]:：')}".strip()
    # With a colon left, as in "Puzzle 3: 6+4=4", the words may have owned a number.
    equation = rf"{_PROSE}([^:：=]++=[^:：]*?[0-9IVXLC]){_PROSE}"
    if len(rest) < _LONGEST_SENTENCE and (among_words := re.fullmatch(equation, rest)):
        rest = among_words[1]
    return rest, Task(action, next(named, None) or int(count))
