"""Numbering and bullets in front of puzzles.

Most cannot be mistaken. But "- ", "2 - ", "2:" and "2." may also be arithmetic, and whether they
are is decided from all the lines together.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from matchwork.core.errors import NotationError
from matchwork.core.words import Phrase
from matchwork.storage.lists.line import note

_ORDINAL = r"(?:\d+|[a-z]|[ivx]{2,5}|[一二三四五六七八九十]+)"
_SURE = re.compile(
    rf"""(?ix) [(\[【]{_ORDINAL}[)\]】][.、]? | {_ORDINAL}\s*(?:[)、]|\.(?!\d))
    | (?:[a-z]|[一二三四五六七八九十]+)\. | 第\s*{_ORDINAL}\s*题[:.、]?
    | (?:Q|No\.?|Puzzle|Problem|Question|题目?)\s*\#?\d+\s*(?:[:)、]|\.(?!\d)|\s(?=\w))
    | \#\d+[.:)]?\s+(?=-?\w) | [①-⒛•◦▪●‣] | [*+·>]\s | -\s\[[\ x]\]"""
)
_DOUBTFUL = re.compile(
    r"(?P<bullet>[-–—]\s+)|(?P<number>\d{1,6})"
    r"(?:(?P<dash>\s+[-–—]\s+)|(?P<label>:\s+)|(?P<colon>:)|(?P<point>\.)|(?P<space>\s+(?=-?[\dIVXLC])))"
)
_WHOLE_SUM = re.compile(r"-?[^=]+[^=\w\s][^=]*=|[^=]*\d\s*[xX]|[^=]+=\s*-?\w+\s*[^=\w\s]\s*\w")
_TIGHT_SIGN = re.compile(r"\w[^\w\s]\w")
_DOUBTS = {"bullet": "file.bullet", "dash": "file.dash", "colon": "file.colon"}


def unnumbered(text: str) -> str:
    """The text without its numbering or bullet, if that cannot be arithmetic."""
    sure = _SURE.match(text)
    return text[sure.end() :].lstrip() if sure else text


class Marks:
    def __init__(self, texts: Sequence[str], markdown: bool) -> None:
        """`texts` are the list's puzzles, as they stand in it."""
        found: dict[str, list[re.Match[str]]] = {}
        for match in filter(None, map(_DOUBTFUL.match, texts)):
            found.setdefault(match.lastgroup or "", []).append(match)
        bullets = found.pop("bullet", [])
        self._marks = {kind for kind, matches in found.items() if _count_lines(kind, matches)}
        self._doubts = {kind for kind, matches in found.items() if _may_count(matches, len(texts))}
        if bullets and (markdown or _are_bullets(bullets, len(texts))):
            self._marks.add("bullet")
        elif len(bullets) == len(texts):
            self._doubts.add("bullet")
        self.position = 0
        """How many puzzles have been read."""
        self._told = {"label", "point"}  # as arithmetic, these would not be valid

    def without(self, number: int, text: str) -> tuple[str, Phrase | None]:
        """The next puzzle without its mark, and a note at the first mark that was in doubt."""
        self.position += 1
        if (rest := unnumbered(text)) != text:
            return rest, None
        match = _DOUBTFUL.match(text)
        if match is None:
            return text, None
        kind = match.lastgroup or ""
        if kind == "label" and (_is_whole_sum(match) or match["number"] == str(self.position)):
            self._marks.add(kind)  # on a pipe, this may be the first sign of it
        if kind in self._marks:
            return _rest(match), self._once(kind, "file.marks", number, match[0])
        if kind in _DOUBTS and (kind in self._doubts or self._looks_like_a_mark(match)):
            raise NotationError(_DOUBTS[kind], text, len(match[0].rstrip()) - 1)
        return text, self._once(kind, "file.minus", number, text) if kind == "bullet" else None

    def _looks_like_a_mark(self, match: re.Match[str]) -> bool:
        spaced_unlike_the_rest = _TIGHT_SIGN.search(_rest(match)) is not None
        if match["bullet"]:
            return spaced_unlike_the_rest
        in_turn = int(match["number"]) == self.position and _is_whole_sum(match)
        return in_turn and (spaced_unlike_the_rest or not match["dash"])

    def _once(self, kind: str, key: str, number: int, text: str) -> Phrase | None:
        if kind in self._told:
            return None
        self._told.add(kind)
        return note(key, number, text)


def _rest(match: re.Match[str]) -> str:
    return match.string[match.end() :]


def _is_whole_sum(match: re.Match[str]) -> bool:
    """Whether what follows the mark is a likely puzzle by itself: 6+4=4, but not 2=7."""
    return "=" not in match.string or _WHOLE_SUM.match(_rest(match)) is not None


def _are_bullets(bullets: list[re.Match[str]], lines: int) -> bool:
    before_a_minus = any(_rest(match).startswith("-") for match in bullets)
    return before_a_minus or len(bullets) == lines > 1


def _count_lines(kind: str, matches: list[re.Match[str]]) -> bool:
    """Whether the numbers count the lines, perhaps starting again in each section."""
    if kind == "label" and any(map(_is_whole_sum, matches)):
        return True
    numbers = [int(match["number"]) for match in matches]
    steps = [later == earlier + 1 for earlier, later in pairwise(numbers) if later != 1]
    mostly_sums = 2 * sum(map(_is_whole_sum, matches)) > len(matches)
    return numbers[0] == 1 and any(steps) and all(steps) and (mostly_sums or kind == "label")


def _may_count(matches: list[re.Match[str]], lines: int) -> bool:
    """Whether every line has a rising number before a whole sum, though some are left out."""
    numbers = [int(match["number"]) for match in matches]
    rising = all(earlier < later for earlier, later in pairwise(numbers))
    odd = all(_is_whole_sum(match) and _TIGHT_SIGN.search(_rest(match)) for match in matches)
    return len(matches) == lines > 1 and rising and odd
