"""A task that someone has typed in words beside a puzzle: `5+7=9 (move two matches)`."""

import re

_VERBS = {
    "moves": "move|moving|移动?",
    "add": "add|添加?|增加|加上",
    "remove": "remove|take(?: away)?|拿[走掉]|去掉|移[走除]",
}
_NUMERALS = ("one|a|一", "two|[二两]", "three|三", "four|四", "five|五")
_COUNT = rf"\d{{1,2}}|{'|'.join(_NUMERALS)}"
_STICKS = r"\s*(?:match(?:es|sticks?)?|sticks?|根(?:火柴[棍棒]?)?)(?: away)?"
_AIM = r"\s+to (?:make|fix|correct) [a-z ]+|,?(?:使|让)[等算]式成立"
_VERB = "|".join(f"(?P<{keyword}>{verbs})" for keyword, verbs in _VERBS.items())
_NO_PUZZLE = r"(?=\s*(?:$|[)\]:,;]|to ))"
"""After a bare count. In "add 6+4=4" the number is the start of the puzzle."""
_TASK = re.compile(
    rf"(?i)(?:(?<![a-z])(?:{_VERB})\s*(?P<count>{_COUNT})(?:{_STICKS}|{_NO_PUZZLE})"
    rf"|(?<![^\s(\[,;])(?P<moved>{_COUNT}) moves?)(?:{_AIM})?(?:[.。]$)?"
)


def without_task(text: str) -> tuple[str, dict[str, int]]:
    """The rest of the text, and the task as a keyword of `Puzzle.parse`."""
    if not (found := _TASK.search(text)):
        return text, {}
    count = found["count"] or found["moved"]
    named = (n for n, names in enumerate(_NUMERALS, 1) if re.fullmatch(names, count.lower()))
    keyword = next((keyword for keyword in _VERBS if found[keyword]), "moves")
    before, after = text[: found.start()], text[found.end() :]
    rest = f"{before.rstrip(' ([:-–—')} {after.lstrip(' )]:')}"
    return rest.strip(), {keyword: next(named, None) or int(count)}
