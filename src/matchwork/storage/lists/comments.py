"""The comments that mean something.

One kind gives its line a task and rules: `508  # move 2, level 3 [goal=largest]`. A tag names the
list or its next puzzle: `# title: Sixes and nines`, `# 标题：6 和 9`.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from matchwork.core.links import read_fields
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import LEVELS
from matchwork.core.task import KEYWORDS
from matchwork.core.words import LANGUAGES, Words
from matchwork.storage.files import one_line
from matchwork.storage.lists.line import Line, Tag

_RULES = re.compile(r"\[(\w+=[^\[\]]*)\]")
_RULE = re.compile(r'(\w+)=(?:"([^"]*)"|(\S*))')
_COLUMN = 13

# Saved lists and links depend on these words, so they are not in the catalogue.
_WORDS: dict[Tag, str] = {
    ("title", "en"): "title",
    ("title", "zh"): "标题",
    ("idea", "en"): "idea",
    ("idea", "zh"): "要点",
    ("caption", "en"): "caption",
    ("caption", "zh"): "说明",
    ("example", "en"): "example",
    ("example", "zh"): "例题",
}
_TAGS = {word: tag for tag, word in _WORDS.items()}
_TAGGED = re.compile(rf"[\s\ufeff]*[#＃]\s*((?ai:{'|'.join(_TAGS)}))\s*[:：](.*)")


class Stated(NamedTuple):
    """Keywords of `Puzzle.parse`."""

    task: dict[str, Any]
    rules: dict[str, Any]


def tags_in(line: str) -> dict[Tag, str]:
    found = _TAGGED.match(line)
    return {_TAGS[found[1].lower()]: one_line(found[2])} if found else {}


def tag_line(tag: Tag, text: str = "") -> str:
    return f"# {_WORDS[tag]}: {one_line(text)}".rstrip()


def annotated(puzzle: Puzzle, summary: str) -> str:
    """The puzzle as one line that reads back. `summary` has its task or level, or is empty."""
    rules = " ".join(
        f'{name}="{value}"' if " " in value else f"{name}={value}"
        for name, value in spelled_rules(puzzle)
    )
    comment = " ".join(filter(None, [summary, rules and f"[{rules}]"]))
    return f"{puzzle.text:<{_COLUMN}} # {comment}"


def spelled_rules(puzzle: Puzzle) -> list[tuple[str, str]]:
    """Those that differ from their defaults, as a link names and spells them."""
    return [
        (option.in_links, str(one).lower() if isinstance(one, bool) else str(one))
        for option, value in puzzle.rules.changed()
        for one in (value if isinstance(value, tuple) else [value])
    ]


def options_spelled(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The reverse of `spelled_rules`."""
    return read_fields(urlencode(list(pairs), quote_via=quote))[2]


def stated_in(comment: str) -> Stated:
    found = ((keyword, pattern.match(comment)) for keyword, pattern in _tasks())
    task = {keyword: int(match[1]) for keyword, match in found if match}
    is_ours = task or any(pattern.match(comment) for pattern in _levels())
    rules = _RULES.search(comment) if is_ours else _RULES.match(comment)
    pairs = ((one[1], one[2] or one[3] or "") for one in _RULE.finditer(rules[1])) if rules else ()
    return Stated(task, options_spelled(pairs) if rules else {})


def level_in(line: Line) -> int | None:
    """The level that a line's comment or its JSON gives."""
    said = (pattern.search(line.text.partition("#")[2]) for pattern in _levels())
    level = next((int(found[1]) for found in said if found), line.fields.get("level"))
    return level if type(level) is int and level in LEVELS else None


@cache
def _levels() -> list[re.Pattern[str]]:
    return [re.compile(Words(lang)("grade.level", level=r"(\d{1,9})")) for lang in LANGUAGES]


@cache
def _tasks() -> list[tuple[str, re.Pattern[str]]]:
    """Such as "take away 2", in each language. Saved lists depend on this wording."""
    spellings = [
        (keyword, Words(lang)(f"solve.short_{action}", n="N"))
        for action, keyword in KEYWORDS.items()
        for lang in LANGUAGES
    ]
    return [
        (keyword, re.compile(text.replace("N", r"(\d{1,9})") + r"\s*(?:$|[,、\[]|->)"))
        for keyword, text in spellings
    ]
