"""A board as sticks with positions, directions and roles: all that any painter needs to know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import cos, dist, inf, radians, sin
from typing import Literal, NamedTuple

from matchwork.families.equations.solver import Answer
from matchwork.families.row.board import Board, Column, Place, replay
from matchwork.families.row.glyphs import SEGMENTS, USUAL, Cell, Slot, in_order
from matchwork.families.row.poses import POSES, pose_name

Role = Literal["resting", "lifted", "placed", "empty"]
Point = tuple[float, float]

STICK_LENGTH = 0.86
CELL_HEIGHT = 2.0
CELL_GAP = 0.6
ROW_GAP = 0.8
MARGIN = 0.45
_NARROWEST_CELL = 0.2
_ROMAN_HALF_CELL = 0.2
_ROMAN_SQUEEZE = 0.12  # the letters of a numeral stand closer than digits do


class Stick(NamedTuple):
    x: float
    y: float
    angle: float
    role: Role
    column: int
    slot: Slot

    def point(self, along: float, across: float = 0) -> Point:
        """A point `along` from the middle towards the head, and `across` to its right."""
        dx, dy = sin(radians(self.angle)), -cos(radians(self.angle))
        return self.x + along * dx - across * dy, self.y + along * dy + across * dx

    def distance(self, point: Point) -> float:
        head_x, head_y = self.point(1)
        along = (point[0] - self.x) * (head_x - self.x) + (point[1] - self.y) * (head_y - self.y)
        return dist(point, self.point(min(max(along, -STICK_LENGTH / 2), STICK_LENGTH / 2)))


Journey = tuple[Stick | None, Stick | None]
"""The lifted and the placed stick of one move."""


class Box(NamedTuple):
    """The room of one cell. `x` is the cell's middle, from which its poses count."""

    x: float
    top: float
    left: float
    right: float


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    sticks: tuple[Stick, ...]
    """In the order of painting."""
    boxes: tuple[Box, ...]
    journeys: tuple[Journey, ...] = ()


def board_scene(board: Board, roman: bool, max_width: float = inf) -> Scene:
    return lay_out([Column(cell, cell) for cell in board], roman, max_width)


def answer_scene(answer: Answer, max_width: float = inf, spaced: bool = False) -> Scene:
    """The answer, with a ghost where each moved stick was."""
    played = replay(answer.puzzle.board, answer.moves)
    scene = lay_out(played.columns, answer.puzzle.roman, max_width, spaced)
    sticks = {(stick.column, stick.slot): stick for stick in scene.sticks}

    def at(place: Place | None) -> Stick | None:
        return sticks[played.position[place], place.slot] if place else None

    journeys = tuple((at(move.source), at(move.target)) for move in answer.moves)
    return replace(scene, journeys=journeys)


def stacked(scenes: Sequence[Scene]) -> Scene:
    """One below the other."""
    sticks: list[Stick] = []
    journeys: list[Journey] = []
    top = 0.0
    for scene in scenes:
        lowered = {stick: stick._replace(y=stick.y + top) for stick in scene.sticks}
        sticks += lowered.values()
        journeys += [(a and lowered[a], b and lowered[b]) for a, b in scene.journeys]
        top += scene.height
    return Scene(max(scene.width for scene in scenes), top, tuple(sticks), (), tuple(journeys))


def lay_out(
    columns: Sequence[Column], roman: bool, max_width: float = inf, spaced: bool = False
) -> Scene:
    """`spaced` keeps each cell as wide as it began, so that nothing shifts during play."""
    spans = [(_span_in_play if spaced else _span)(column, roman) for column in columns]
    widths = [right - left + CELL_GAP for left, right in spans]
    # In play, the rows must not change when a gap opens.
    settled = [0 if spaced and not c.before else w for c, w in zip(columns, widths, strict=True)]
    rows = _rows(columns, settled, max_width - 2 * MARGIN + CELL_GAP)
    row_widths = [sum(widths[row.start : row.stop]) - CELL_GAP for row in rows]
    width = max(row_widths) + 2 * MARGIN
    boxes = []
    for rank, row in enumerate(rows):
        edge, top = (width - row_widths[rank]) / 2, MARGIN + rank * (CELL_HEIGHT + ROW_GAP)
        for left, right in spans[row.start : row.stop]:
            boxes.append(Box(edge - left, top, edge, edge + right - left))
            edge += right - left + CELL_GAP
    sticks = [
        put(slot, cell, roman, role, index, boxes[index])
        for index, column in enumerate(columns)
        for slot, cell, role in roles(column)
    ]
    sticks.sort(key=lambda stick: ("lifted", "resting", "placed").index(stick.role))
    return Scene(width, boxes[-1].top + CELL_HEIGHT + MARGIN, tuple(sticks), tuple(boxes))


def put(slot: Slot, cell: Cell, roman: bool, role: Role, column: int, box: Box) -> Stick:
    x, y, angle = POSES[pose_name(slot, cell, roman)]
    return Stick(box.x + x, box.top + y, angle, role, column, slot)


def roles(column: Column) -> Iterator[tuple[Slot, Cell, Role]]:
    """Each stick of a column, the cell that decides its pose, and its role. Ghosts come first."""
    before, after = column
    for slot in in_order(before - after):
        yield slot, before, "lifted"
    for slot in in_order(before & after):
        yield slot, after, "resting"
    for slot in in_order(after - before):
        yield slot, after, "placed"


def _span_in_play(column: Column, roman: bool) -> tuple[float, float]:
    narrow = roman and column.before in (USUAL["I"], USUAL["V"], USUAL["X"])
    return (-_ROMAN_HALF_CELL, _ROMAN_HALF_CELL) if narrow else (-0.5, 0.5)


def _span(column: Column, roman: bool) -> tuple[float, float]:
    """How far the column's sticks reach to the left and right of the cell's middle."""
    box = Box(0, 0, 0, 0)
    sticks = [put(slot, cell, roman, role, 0, box) for slot, cell, role in roles(column)]
    ends = [stick.point(end * STICK_LENGTH / 2)[0] for stick in sticks for end in (-1, 1)]
    left, right = min(ends), max(ends)
    if not roman and right - left > 0.5 and (column.before | column.after) & set(SEGMENTS) - {"g"}:
        return -0.5, 0.5
    if roman and not column.after & {"g"}:
        return left + _ROMAN_SQUEEZE, right - _ROMAN_SQUEEZE
    padding = max(0, _NARROWEST_CELL - (right - left)) / 2
    return left - padding, right + padding


def _rows(columns: Sequence[Column], widths: list[float], room: float) -> list[range]:
    """Break before an = if there is one, else before a + or -, else where the room ends."""
    preferred = [{USUAL["="]}, {USUAL["+"], USUAL["-"]}]
    rows, start, used = [], 0, 0.0
    for index, width in enumerate(widths):
        while used + width > room + 1e-9 and index > start:
            choices = range(index, start, -1)
            breaks = (at for kind in preferred for at in choices if columns[at].before in kind)
            end = next(breaks, index)
            rows.append(range(start, end))
            start, used = end, sum(widths[end:index])
        used += width
    return [*rows, range(start, len(widths))]
