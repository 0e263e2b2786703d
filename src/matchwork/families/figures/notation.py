"""Figures and answers as text: the names of sticks, a short name, or a drawing."""

import re
from contextlib import suppress

from matchwork.core.errors import NotationError
from matchwork.core.task import means_empty
from matchwork.families.figures.edges import Edge, Figure, has_half_steps, overlap, points_of
from matchwork.families.figures.grid import SQUARES, TRIANGLES, Grid
from matchwork.families.figures.named import named
from matchwork.families.figures.sketches import is_drawn, read_drawing
from matchwork.families.plane.notation import (
    StickNames,
    plain,
    require_short,
    require_within_limits,
)
from matchwork.families.plane.sticks import Change

_NUMBER = r"([-−]?\d{1,9}(?:\.\d{1,6})?)"
_STICK = re.compile(rf"\(?{_NUMBER}\s*,\s*{_NUMBER}\)?\s*([A-Za-z])(?![A-Za-z])")


def is_drawing(typed: str) -> bool:
    return any(map(is_drawn, _with_line_breaks(typed).splitlines())) and not _STICK.search(typed)


def lists_sticks(typed: str) -> bool:
    return bool(_STICK.search(plain(typed)))


def parse(typed: str, grid: Grid) -> Figure:
    """Raises NotationError rather than guess."""
    figure = parse_any_size(typed, grid)
    if not figure and not means_empty(typed):
        raise NotationError("figure.empty")
    require_within_limits(figure, points_of(figure))
    if has_half_steps(figure) and (both := overlap(figure)):
        raise NotationError("figure.overlap", stick=both[0], other=both[1])
    return figure


def grid_of(typed: str) -> Grid | None:
    """The first grid on which the text is a figure, and not just a sign or two of an equation."""
    for grid in SQUARES, TRIANGLES:
        with suppress(NotationError):
            return grid if len(parse(typed, grid)) > 2 else None
    return None


def parse_answer(typed: str, grid: Grid) -> Change | Figure:
    """The sticks that are lifted and placed, or, if no word or arrow says so, just sticks."""
    require_short(typed)
    if not lists_sticks(typed):
        return parse_any_size(typed, grid)
    return _names_on(grid).answer(typed)


def parse_any_size(typed: str, grid: Grid) -> Figure:
    """It may be empty, or past the limits of a puzzle."""
    require_short(typed)
    if means_empty(typed):
        return frozenset()
    if lists_sticks(typed) or not typed.strip():
        return _names_on(grid).sticks(typed)
    if is_drawing(typed):
        return read_drawing(_with_line_breaks(typed), grid)
    found = named(plain(typed))
    if found is None:
        raise NotationError("figure.unknown", typed)
    if found[0].cells != grid.cells:
        raise NotationError(f"figure.made_of_{found[0].cells}", typed, name=typed.strip())
    return found[1]


def _with_line_breaks(typed: str) -> str:
    r"""Shells leave \n in an argument as two characters, and no drawing has an n."""
    return typed.replace("\\n", "\n")


def _names_on(grid: Grid) -> StickNames:
    def edge(stick: re.Match[str], typed: str) -> Edge:
        if stick[3].upper() not in grid.directions:
            raise NotationError(f"figure.direction_in_{grid.cells}", typed, stick.start(3))
        x, y = float(stick[1].replace("−", "-")), float(stick[2].replace("−", "-"))
        if x % 0.5 or y % 0.5:
            raise NotationError("figure.not_half", typed, stick.start(), stick=stick[0])
        return Edge(x if x % 1 else int(x), y if y % 1 else int(y), stick[3].upper())

    return StickNames(_STICK, edge, "2,-1E")
