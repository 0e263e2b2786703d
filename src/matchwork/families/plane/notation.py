"""Lists of sticks as people type them, and answers such as "move 0,0E to 1,2S"."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from matchwork.core.errors import NotationError
from matchwork.core.scene import Point
from matchwork.families.plane.sticks import Change, Site, Sticks

MOST_STICKS = MOST_SPAN = 200
_MOST_CHARACTERS = 20_000

_BETWEEN = re.compile(r"""(?:[\s,;:。、"'`“”‘’\[\]{}\u200b\ufeff]|and\b|\b\.|\.(?!\d))*""")
_WORDS = {
    "lift": re.compile(r"(?i)(lift(ed)?|removed?|take( away)?|move|from)\b|拿走|去掉|移动"),
    "place": re.compile(r"(?i)(placed?|add(ed)?|put)\b|放上|添加"),
    "arrow": re.compile(r"(?i)[-=]*>|→|to\b|到"),
}


class StickNames(NamedTuple):
    """How one family names a stick."""

    pattern: re.Pattern[str]
    site: Callable[[re.Match[str], str], Site]
    """Gets a match of the pattern and the whole typed text. It may raise NotationError."""
    example: str

    def sticks(self, typed: str) -> Sticks:
        return _each_once(self._tokens(typed, {}))

    def answer(self, typed: str) -> Change | Sticks:
        """The sticks that are lifted and placed, or, if no word or arrow says so, just sticks."""
        require_short(typed)
        groups: dict[str, list[Site]] = {"": [], "lift": [], "place": []}
        group, previous = "", ""
        for token in self._tokens(typed, _WORDS):
            if not isinstance(token, str):
                groups["place" if previous == "arrow" else group].append(token)
            elif token != "arrow":
                group = token
            previous = token if isinstance(token, str) else ""
        if not groups["lift"] and not groups["place"]:
            return _each_once(groups[""])
        lifted, placed = _each_once(groups[""] + groups["lift"]), _each_once(groups["place"])
        return Change(tuple(sorted(lifted)), tuple(sorted(placed)))

    def _tokens(self, typed: str, words: dict[str, re.Pattern[str]]) -> Iterator[Site | str]:
        text, at = plain(typed), 0
        while (at := _end(_BETWEEN, text, at)) < len(text):
            if stick := self.pattern.match(text, at):
                yield self.site(stick, typed)
                at = stick.end()
                continue
            word = next((word for word, pattern in words.items() if pattern.match(text, at)), None)
            if word is None:
                raise NotationError("figure.no_stick", typed, at, example=self.example)
            yield word
            at = _end(words[word], text, at)


def require_short(typed: str) -> None:
    if len(typed) > _MOST_CHARACTERS:
        raise NotationError("input.too_long", length=len(typed), most=_MOST_CHARACTERS)


def require_within_limits(sticks: Collection[Site], ends: Iterable[Point]) -> None:
    if len(sticks) > MOST_STICKS:
        raise NotationError("figure.too_many", most=MOST_STICKS)
    if any(max(axis) - min(axis) > MOST_SPAN for axis in zip(*ends, strict=True)):
        raise NotationError("figure.too_wide", most=MOST_SPAN)


def plain(typed: str) -> str:
    """Full-width characters as ordinary ones, each in its place."""
    forms = (unicodedata.normalize("NFKC", character) for character in typed)
    return typed if typed.isascii() else "".join(form[0] for form in forms)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _each_once(sites: Iterable[Site]) -> Sticks:
    seen: set[Site] = set()
    for site in sites:
        if site in seen:
            raise NotationError("figure.twice", stick=site)
        seen.add(site)
    return frozenset(seen)
