"""Figures and answers as text: the names of sticks, a short name, or a drawing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress

from matchwork.core.errors import NotationError
from matchwork.families.figures.drawing import is_drawn, read_drawing
from matchwork.families.figures.grid import GRIDS, Change, Edge, Figure, Grid, points_of
from matchwork.families.figures.named import named

MOST_STICKS = 200
_MOST_CHARACTERS = 20_000
_MOST_SPAN = 200

_STICK = re.compile(r"\(?([-−]?\d{1,9})\s*,\s*([-−]?\d{1,9})\)?\s*([A-Za-z])(?![A-Za-z])")
_BETWEEN = re.compile(r"""(?:[\s,;:.。、"'`“”‘’\[\]{}\u200b\ufeff]|and\b)*""")
_LIFT = re.compile(r"(lift(ed)?|removed?|take( away)?|move|from)\b|拿走|去掉|移动", re.IGNORECASE)
_PLACE = re.compile(r"(placed?|add(ed)?|put)\b|放上|添加", re.IGNORECASE)
_ARROW = re.compile(r"[-=]*>|→|to\b|到", re.IGNORECASE)


def names(edges: Iterable[Edge]) -> str:
    """The normal form of a figure."""
    return " ".join(map(str, sorted(edges)))


def edge_named(name: str) -> Edge:
    """The reverse of `str`, for names that the program wrote."""
    x, y = name[:-1].split(",")
    return Edge(int(x), int(y), name[-1])


def change_text(change: Change) -> str:
    """The normal form of an answer, such as "lift 0,0E place 1,2S"."""
    parts = zip(("lift", "place"), change, strict=True)
    return " ".join([f"{word} {names(edges)}" for word, edges in parts if edges])


def is_drawing(typed: str) -> bool:
    return any(map(is_drawn, _with_line_breaks(typed).splitlines())) and not _STICK.search(typed)


def lists_sticks(typed: str) -> bool:
    return bool(_STICK.search(_plain(typed)))


def parse(typed: str, grid: Grid) -> Figure:
    """Raises NotationError rather than guess."""
    figure = parse_any_size(typed, grid)
    if not figure:
        raise NotationError("figure.empty")
    if len(figure) > MOST_STICKS:
        raise NotationError("figure.too_many", most=MOST_STICKS)
    if any(max(axis) - min(axis) > _MOST_SPAN for axis in zip(*points_of(figure), strict=True)):
        raise NotationError("figure.too_wide", most=_MOST_SPAN)
    return figure


def grid_of(typed: str) -> Grid | None:
    """The first grid on which the text is a figure, and not just a sign or two of an equation."""
    for grid in GRIDS.values():
        with suppress(NotationError):
            return grid if len(parse(typed, grid)) > 2 else None
    return None


def parse_answer(typed: str, grid: Grid) -> Change | Figure:
    """The sticks that are lifted and placed, or, if no word or arrow says so, just sticks."""
    _require_short(typed)
    if not lists_sticks(typed):
        return parse_any_size(typed, grid)
    groups: dict[str, list[Edge]] = {"": [], "lift": [], "place": []}
    group, previous = "", ""
    for token in _tokens(typed, grid, {"lift": _LIFT, "place": _PLACE, "arrow": _ARROW}):
        if isinstance(token, Edge):
            groups["place" if previous == "arrow" else group].append(token)
        elif token != "arrow":
            group = token
        previous = token if isinstance(token, str) else ""
    if not groups["lift"] and not groups["place"]:
        return _each_once(groups[""])
    lifted, placed = _each_once(groups[""] + groups["lift"]), _each_once(groups["place"])
    return Change(tuple(sorted(lifted)), tuple(sorted(placed)))


def parse_any_size(typed: str, grid: Grid) -> Figure:
    """It may be empty, or past the limits of a puzzle."""
    _require_short(typed)
    if lists_sticks(typed) or not typed.strip():
        return _each_once(t for t in _tokens(typed, grid, {}) if isinstance(t, Edge))
    if is_drawing(typed):
        return read_drawing(_with_line_breaks(typed), grid)
    found = named(_plain(typed))
    if found is None:
        raise NotationError("figure.unknown", typed)
    if found[0] is not grid:
        raise NotationError(f"figure.made_of_{found[0].goal}", typed, name=typed.strip())
    return found[1]


def _require_short(typed: str) -> None:
    if len(typed) > _MOST_CHARACTERS:
        raise NotationError("input.too_long", length=len(typed), most=_MOST_CHARACTERS)


def _with_line_breaks(typed: str) -> str:
    r"""Shells leave \n in an argument as two characters, and no drawing has an n."""
    return typed.replace("\\n", "\n")


def _plain(typed: str) -> str:
    """Full-width characters as ordinary ones, each in its place."""
    forms = (unicodedata.normalize("NFKC", character) for character in typed)
    return typed if typed.isascii() else "".join(form[0] for form in forms)


def _tokens(typed: str, grid: Grid, words: dict[str, re.Pattern[str]]) -> Iterator[Edge | str]:
    text, at = _plain(typed), 0
    while (at := _end(_BETWEEN, text, at)) < len(text):
        if stick := _STICK.match(text, at):
            if stick[3].upper() not in grid.directions:
                raise NotationError(f"figure.direction_in_{grid.goal}", typed, stick.start(3))
            x, y = (int(number.replace("−", "-")) for number in stick.group(1, 2))
            yield Edge(x, y, stick[3].upper())
            at = stick.end()
            continue
        word = next((word for word, pattern in words.items() if pattern.match(text, at)), None)
        if word is None:
            raise NotationError("figure.no_stick", typed, at)
        yield word
        at = _end(words[word], text, at)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _each_once(edges: Iterable[Edge]) -> Figure:
    seen: set[Edge] = set()
    for edge in edges:
        if edge in seen:
            raise NotationError("figure.twice", stick=edge)
        seen.add(edge)
    return frozenset(seen)
