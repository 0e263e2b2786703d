"""A figure drawn in text, as people type it.

Each character is a mark. A lattice is a guess at how many columns and lines one stick takes, and
where the grid lies on the page. The drawing is read on the coarsest lattice that every mark fits.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from math import floor
from typing import NamedTuple

from matchwork.core.errors import NotationError
from matchwork.core.scene import Point
from matchwork.families.figures.edges import STEPS, Edge, Figure, at_origin
from matchwork.families.figures.grid import Grid

_SPELLINGS = {
    "+": "+oO*•·∙●○◦┼┌┐└┘├┤┬┴╋┏┓┗┛┣┫┳┻╬╔╗╚╝╠╣╦╩╭╮╰╯",
    ".": ".",
    "-": "-=‐‑‒–—―−─━═一",
    "_": "_",
    "|": "|¦│┃║丨",
    "/": "/╱∕",
    "\\": "\\╲",
}
_SYMBOLS = {typed: symbol for symbol, spellings in _SPELLINGS.items() for typed in spellings}
_DIRECTIONS = {"-": "E", "_": "E", "|": "S", "\\": "S", "/": "W"}
WIDTH, HEIGHT = 4, 2
"""The columns and lines of one stick as the program draws it."""
_WIDEST, _TALLEST = 24, 8
_MOST_MARKS = 3000
_EXACT = 0.01


class DrawingError(NotationError):
    """`text` is the line at fault."""

    def __init__(self, code: str, mark: "_Mark") -> None:
        super().__init__(code, mark.text, mark.column - 1, line=mark.line, column=mark.column)

    def to_json(self, lang: str = "en") -> dict[str, object]:
        return super().to_json(lang) | {name: self.facts[name] for name in ("line", "column")}


class _Mark(NamedTuple):
    line: int
    column: int
    text: str
    symbol: str
    x: float
    y: float


class _Misfit(Exception):
    def __init__(self, mark: _Mark, all_on_grid: bool = False) -> None:
        self.mark = mark
        self.progress = all_on_grid, mark.line, mark.column


def is_drawn(line: str) -> bool:
    """Whether a line begins as a line of a drawing does, and not as a name or a number."""
    start = [c for c in unicodedata.normalize("NFKC", line) if not _is_blank(c)][:2]
    return bool(start) and all(character in _SYMBOLS for character in start)


def read_drawing(typed: str, grid: Grid) -> Figure:
    """Raises DrawingError rather than guess."""
    marks = list(_marks(typed, grid))
    if len(marks) > _MOST_MARKS:
        raise NotationError("input.too_long", length=len(marks), most=_MOST_MARKS)
    # In |_| and /_\ the underscore lies at the foot of its line, where the strokes end.
    lines = {mark.line for mark in marks if mark.symbol == "_"}
    on_baseline = any(mark.line in lines and mark.symbol in "|/\\" for mark in marks)
    if on_baseline:
        marks = [m._replace(y=m.y + 0.5) if m.symbol in "_." else m for m in marks]
    if not marks:
        return frozenset()
    furthest: _Misfit | None = None
    for lattice in _lattices(marks, grid, on_baseline):
        try:
            return at_origin(lattice.read(marks))
        except _Misfit as misfit:
            if furthest is None or misfit.progress > furthest.progress:
                furthest = misfit
    raise DrawingError("figure.off_grid", furthest.mark if furthest else marks[0])


def _is_blank(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) == "Cf"


def _marks(typed: str, grid: Grid) -> Iterator[_Mark]:
    lines = ["" if line.lstrip().startswith("```") else line for line in typed.splitlines()]
    drawn = [line for line in lines if not all(map(_is_blank, line))]
    indent = min((len(line) - len(line.lstrip("\t")) for line in drawn), default=0)
    foreign = "|" if grid.shear else "/\\"
    for y, line in enumerate(lines):
        x = 0
        for index, character in enumerate(line.rstrip()):
            symbol = _SYMBOLS.get(unicodedata.normalize("NFKC", character), "")
            mark = _Mark(y + 1, index + 1, line, symbol, x, y)
            if character == "\t" and index >= indent:
                raise DrawingError("figure.tab", mark)
            if not _is_blank(character):
                if not symbol:
                    raise DrawingError("figure.character", mark)
                if symbol in foreign:
                    raise DrawingError(f"figure.stroke_not_in_{grid.cells}", mark)
                yield mark
            if unicodedata.category(character) != "Cf":
                x += 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _lattices(marks: list[_Mark], grid: Grid, on_baseline: bool) -> Iterator["_Lattice"]:
    """Those on which the strokes reach their corners come first, and then the coarsest."""
    level = [mark.y for mark in marks if mark.symbol in "+.-_"]
    tops = level[:1] or [marks[0].y - 1, marks[0].y - 0.5]
    # Where no stroke shows how long a stick is, the usual length is tried first.
    directions = {_DIRECTIONS.get(mark.symbol) for mark in marks}
    heights = [HEIGHT] * directions.isdisjoint("SW") + [*range(_TALLEST, 0, -1)]
    widths = [WIDTH] * ("E" not in directions) + [*range(_WIDEST, 1, -1)]
    for gap, top, height in product((1.5, 2.5), tops, heights):
        for width in widths:
            if not grid.shear and on_baseline and width == 2 and height > 1:
                continue  # beside one underscore, each line of | is a stick
            for halves in range(0, 2 * width, 1 if grid.shear else 2):
                yield _Lattice(grid, halves / 2, top, width, height, gap)


class _Lattice(NamedTuple):
    grid: Grid
    left: float
    top: float
    width: int
    height: int
    gap: float
    """How many columns a row of dashes may stop short of its corners."""

    @property
    def slack(self) -> float:
        """How far off a mark may be. Slanted strokes cannot be typed exactly in place."""
        return self.grid.shear + _EXACT

    def read(self, marks: list[_Mark]) -> Figure:
        strokes: dict[Edge, list[_Mark]] = defaultdict(list)
        at_points: list[tuple[Point, _Mark]] = []
        for mark in marks:
            place = self._place(mark)
            if isinstance(place, Edge):
                strokes[place].append(mark)
            else:
                at_points.append((place, mark))
        for edge, stroke in strokes.items():
            if not self._is_whole(edge, stroke):
                raise _Misfit(stroke[0], all_on_grid=True)
        figure = frozenset(strokes)
        self._require_clear_corners(figure, at_points)
        for edge, stroke in strokes.items():
            if edge.direction != "E" and self._is_too_tall(len(stroke), bool(at_points)):
                raise DrawingError("figure.long_stroke", stroke[1])
        return figure

    def _place(self, mark: _Mark) -> Edge | Point:
        direction = _DIRECTIONS.get(mark.symbol)
        down = (mark.y - self.top) / self.height
        across = (mark.x - self.left) / self.width - self.grid.shear * down
        row, between_rows = floor(down), down % 1
        if direction == "W":
            across += between_rows
        off = abs(across - round(across)) * self.width
        if direction == "E" and not between_rows:
            return Edge(floor(across), row, "E") if off > _EXACT else (round(across), row)
        if off > self.slack or (between_rows and direction in (None, "E")):
            raise _Misfit(mark)
        if direction and between_rows:
            return Edge(round(across), row, direction)
        return round(across), row

    def _is_whole(self, edge: Edge, stroke: list[_Mark]) -> bool:
        """Whether the marks lie in one piece, in the middle of their edge, and nearly fill it."""
        if edge.direction == "E":
            start = self.left + self.grid.position(edge[:2])[0] * self.width
            before, after = stroke[0].x - start, start + self.width - stroke[-1].x
            unbroken = all(b.column == a.column + 1 for a, b in pairwise(stroke))
            return unbroken and abs(before - after) <= 2 * self.slack and before <= self.gap
        start = self.top + edge.y * self.height
        before, after = stroke[0].y - start, start + self.height - stroke[-1].y
        return before == after <= 1 and all(b.y == a.y + 1 for a, b in pairwise(stroke))

    def _require_clear_corners(self, figure: Figure, at_points: list[tuple[Point, _Mark]]) -> None:
        """A stroke may run through a corner if the rest of the drawing shows that it is one."""
        crossed = {point: mark for point, mark in at_points if mark.symbol in _DIRECTIONS}
        shown = {point for point, mark in at_points if point not in crossed}
        for edge in figure:
            along = edge.direction
            shown |= {
                end
                for end in edge.ends
                if end not in crossed or _DIRECTIONS[crossed[end].symbol] != along
            }
        for (x, y), mark in crossed.items():
            direction = _DIRECTIONS[mark.symbol]
            dx, dy = STEPS[direction]
            sides = {Edge(x, y, direction), Edge(x - dx, y - dy, direction)} & figure
            if not sides:
                raise _Misfit(mark, all_on_grid=True)
            axis = 0 if direction == "E" else 1
            in_line = self.grid.position((x, y))[axis]
            if len(sides) == 2 and all(self.grid.position(p)[axis] != in_line for p in shown):
                raise DrawingError("figure.long_stroke", mark)

    def _is_too_tall(self, lines: int, has_corners: bool) -> bool:
        """Whether so many lines look more like several sticks than like one."""
        if lines == self.height:  # on the baseline
            return lines > 3 or (lines > 1 and self.width < 2 * lines)
        return lines > 1 and lines >= self.width - 1 + has_corners
