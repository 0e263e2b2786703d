"""The table as a front end shows it: sticks to take, and places to put them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from matchwork.core.words import Words
from matchwork.draw.scene import (
    CELL_GAP,
    CELL_HEIGHT,
    STICK_LENGTH,
    Box,
    Point,
    Stick,
    lay_out,
    put,
)
from matchwork.families.row.board import read_cells
from matchwork.families.row.notation import pretty
from matchwork.families.row.poses import LEFT, UP
from matchwork.families.row.table import Spot, Table

REACH, TIE = 0.6, 0.05
"""How far from a stick a click still counts, and the difference that makes two equally near."""
_BOX_STEP, _BOX_HEIGHT = 0.55, 1.5
Area = tuple[float, float, float, float]
"""Left, top, width and height."""


class Piece(NamedTuple):
    spot: Spot
    stick: Stick
    label: str
    """For a screen reader."""
    order: float
    """Rises from left to right; pieces of one square share it."""
    number: int | None = None
    """Of a real stick; a free slot and an opening have none."""


@dataclass(frozen=True)
class View:
    width: float
    height: float
    sticks: tuple[Piece, ...]
    free: tuple[Piece, ...]
    """Where the held stick can go."""
    openings: tuple[Piece, ...]
    """Gaps and pairs. Each spot's slot is the one to take if a stick is just dropped there."""
    squares: tuple[Area, ...]
    matchbox: Area | None

    def piece_at(self, point: Point, held: Spot | None = None) -> Piece | None:
        """What a click takes. Where two sticks cross, a second click takes the other."""
        pieces = (*self.free, *self.sticks, *self.openings)
        ranked = sorted(pieces, key=lambda p: p.stick.distance(point) + TIE * (p.spot == held))
        return ranked[0] if ranked[0].stick.distance(point) < REACH else None


def view(
    table: Table,
    say: Words,
    held: Spot | None = None,
    opened: Spot | None = None,
    max_width: float = inf,
) -> View:
    return _Viewer(table, say, held, opened, max_width).view()


class _Viewer:
    """Lays out the table with one gap open, but names spots as they are with it closed."""

    def __init__(
        self, table: Table, say: Words, held: Spot | None, opened: Spot | None, max_width: float
    ) -> None:
        self._closed, self._say, self._held = table, say, held
        self._opened = opened and replace(opened, slot="")
        self._table = table.opened(opened)[0] if opened else table
        self._roman = table.puzzle.roman
        columns = [square.column for square in self._table.squares]
        self._scene = lay_out(columns, self._roman, max_width, spaced=True)
        self._symbols = read_cells((c.after for c in columns), table.puzzle.rules, self._roman)

    def view(self) -> View:
        scene, table = self._scene, self._table
        width = max(scene.width, (len(table.box) + 2) * _BOX_STEP)
        box = list(self._box(width))
        sticks = [
            self._piece(stick, table.squares[stick.column].sticks[stick.slot])
            for stick in sorted(scene.sticks, key=lambda stick: stick.column)
            if stick.role != "lifted"
        ]
        free = (
            [*self._free(), *(piece for piece in box if piece.number is None)] if self._held else []
        )
        box_width = (len(box) + 1.5) * _BOX_STEP
        return View(
            width,
            scene.height + (_BOX_HEIGHT if box else 0),
            (*sticks, *(piece for piece in box if piece.number is not None)),
            tuple(free),
            tuple(self._openings()) if self._held else (),
            tuple(_area(cell) for cell in scene.boxes),
            ((width - box_width) / 2, scene.height, box_width, _BOX_HEIGHT - 0.2) if box else None,
        )

    def _spot(self, index: int, slot: str) -> Spot:
        opened = self._opened
        if not opened or index < opened.index:
            return Spot("cell", index, slot)
        if index == opened.index:
            return replace(opened, slot=slot)
        return Spot("cell", index + (1 if opened.kind == "pair" else -1), slot)

    def _index(self, closed_index: int) -> int:
        """Where a square of the closed table is in the open one."""
        opened = self._opened
        if opened and opened.kind == "gap":
            return closed_index + (closed_index >= opened.index)
        return closed_index - bool(opened and closed_index > opened.index)

    def _piece(self, stick: Stick, number: int | None = None) -> Piece:
        say, symbol = self._say, self._symbols[stick.column]
        label = say(
            "play.label",
            slot=say(f"play.slot_{stick.slot}"),
            position=stick.column + 1,
            symbol=pretty(symbol)
            if symbol
            else say("play.blank" if symbol == "" else "play.no_symbol"),
        )
        return Piece(self._spot(stick.column, stick.slot), stick, label, stick.column, number)

    def _free(self) -> Iterator[Piece]:
        held = self._held or Spot("box", 0)
        if held.kind == "cell":
            held = replace(held, index=self._index(held.index))
        for index, square in enumerate(self._table.squares):
            lying = square.column.after - (
                {held.slot} if held == Spot("cell", index, held.slot) else set()
            )
            for slot in self._table.free_slots(index, held):
                yield self._piece(
                    put(slot, lying, self._roman, "empty", index, self._scene.boxes[index])
                )

    def _openings(self) -> Iterator[Piece]:
        boxes, opened = self._scene.boxes, self._opened
        for spot in self._closed.openings():
            inside_pair = opened and opened.kind == "pair" and spot.index == opened.index + 1
            if spot == opened or inside_pair:
                continue
            table, cell = self._closed.opened(spot)
            slots = table.free_slots(cell.index, Spot("box", 0))
            if not slots:
                continue
            index = self._index(spot.index)
            box = boxes[min(index, len(boxes) - 1)]
            if spot.kind == "pair":
                x, y, angle = box.right + CELL_GAP, box.top - 0.25, LEFT
            else:
                x = box.left - CELL_GAP / 2 if index < len(boxes) else box.right + CELL_GAP / 2
                y, angle = box.top + CELL_HEIGHT / 2, UP
            likeliest = next((s for s in ("v" if self._roman else "g") if s in slots), slots[0])
            last = spot.index == len(self._closed.squares)
            label = self._say(
                "play.last_gap" if last else f"play.{spot.kind}", position=spot.index + 1
            )
            yield Piece(
                replace(spot, slot=likeliest),
                Stick(x, y, angle, "empty", index, ""),
                label,
                index + (0.25 if spot.kind == "pair" else -0.5),
            )

    def _box(self, width: float) -> Iterator[Piece]:
        places = self._table.box
        for index, number in enumerate(places):
            x = width / 2 + (index - (len(places) - 1) / 2) * _BOX_STEP
            y = self._scene.height + 0.22 + STICK_LENGTH / 2
            stick = Stick(x, y, UP, "empty" if number is None else "resting", -1, "")
            yield Piece(
                Spot("box", index),
                stick,
                self._say("play.box", position=index + 1),
                len(self._table.squares),
                number,
            )


def _area(box: Box) -> Area:
    pad = 0.22
    return box.left - pad, box.top - pad, box.right - box.left + 2 * pad, CELL_HEIGHT + 2 * pad
