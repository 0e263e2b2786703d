"""The table as a front end shows it: sticks to take, and places to put them."""

from collections.abc import Iterator
from dataclasses import replace

from matchwork.core.scene import LEFT, MARGIN, UP, Paint, Shape, Stick, rectangle
from matchwork.core.table import Piece, Spot, View
from matchwork.core.words import Words
from matchwork.families.row.layout import CELL_GAP, CELL_HEIGHT, CellRoom, Layout, lay_out, put
from matchwork.families.row.notation import pretty
from matchwork.families.row.table import RowTable

_AREA_PADDING = 0.22
_CLEAR_OF_THE_UPRIGHT = 0.42
"""How far the free second bar of an = is lowered, so that a tap on a free upright cannot hit it."""


def view(table: RowTable, say: Words, held: Spot | None, opened: Spot | None, width: float) -> View:
    return table.box.below(_Viewer(table, say, held, opened, width).view(), say, held is not None)


def cell_area(table: RowTable, index: int, width: float) -> Shape:
    return _area(_layout(table, width).rooms[index], "focus")


def _layout(table: RowTable, width: float) -> Layout:
    changes = [cell.change for cell in table.cells]
    return lay_out(
        changes,
        table.puzzle.alphabet,
        width,
        in_play=True,
        turned=table.puzzle.rules.turn,
        ghosts=False,
    )


class _Viewer:
    """Lays out the table with one gap open, but names spots as they are with it closed."""

    def __init__(
        self, table: RowTable, say: Words, held: Spot | None, opened: Spot | None, max_width: float
    ) -> None:
        self._closed, self._say, self._held = table, say, held
        self._opened = opened and replace(opened, slot="")
        self._table = table.opened(opened)[0] if opened else table
        self._alphabet, self._symbols = table.puzzle.alphabet, self._table.symbols
        self._scene, self._rooms = _layout(self._table, max_width)

    def view(self) -> View:
        scene, table = self._scene, self._table
        sticks = [
            self._piece(stick, table.cells[stick.group].sticks[stick.slot])
            for stick in sorted(scene.sticks, key=lambda stick: stick.group)
        ]
        unreadable = [
            _area(room, "alarm")
            for room, symbol in zip(self._rooms, self._symbols, strict=True)
            if symbol is None and table.moves_left == 0
        ]
        return View(
            scene.width,
            scene.height,
            tuple(sticks),
            tuple(self._free()) if self._held else (),
            tuple(self._openings()) if self._held else (),
            (*scene.backdrop, *unreadable),
            turned=scene.turned,
        )

    def _spot(self, index: int, slot: str) -> Spot:
        opened = self._opened
        if not opened or index < opened.index:
            return Spot("cell", index, slot)
        if index == opened.index:
            return replace(opened, slot=slot)
        return Spot("cell", index + (1 if opened.kind == "pair" else -1), slot)

    def _index(self, closed_index: int) -> int:
        """Where a cell of the closed table is in the open one."""
        opened = self._opened
        if opened and opened.kind == "gap":
            return closed_index + (closed_index >= opened.index)
        return closed_index - bool(opened and closed_index > opened.index)

    def _piece(self, stick: Stick, number: int | None = None) -> Piece:
        say, symbol = self._say, self._symbols[stick.group]
        label = say(
            "play.label",
            slot=say(f"play.slot_{stick.slot}"),
            position=stick.group + 1,
            symbol=pretty(symbol)
            if symbol
            else say("play.blank" if symbol == "" else "play.no_symbol"),
        )
        return Piece(self._spot(stick.group, stick.slot), stick, label, stick.group, number)

    def _free(self) -> Iterator[Piece]:
        held = self._held or Spot("box", 0)
        if held.kind == "cell":
            held = replace(held, index=self._index(held.index))
        for index, cell in enumerate(self._table.cells):
            lying = cell.change.after - (
                {held.slot} if held == Spot("cell", index, held.slot) else set()
            )
            slots = self._table.free_slots(index, held)
            for slot in slots:
                stick = put(slot, lying, self._alphabet, "empty", index, self._rooms[index])
                if slot == "h" and "v" in slots:
                    stick = stick._replace(y=stick.y + _CLEAR_OF_THE_UPRIGHT)
                yield self._piece(stick)

    def _openings(self) -> Iterator[Piece]:
        # The one gap of an empty row lies in the middle.
        edge = (self._scene.width + CELL_GAP) / 2
        rooms, opened = self._rooms or [CellRoom(edge, MARGIN, edge, edge)], self._opened
        for spot in self._closed.openings():
            inside_pair = opened and opened.kind == "pair" and spot.index == opened.index + 1
            if spot == opened or inside_pair:
                continue
            table, cell = self._closed.opened(spot)
            slots = table.free_slots(cell.index, Spot("box", 0))
            if not slots:
                continue
            index = self._index(spot.index)
            room = rooms[min(index, len(rooms) - 1)]
            if spot.kind == "pair":
                x, y, angle = room.right + CELL_GAP, room.top - 0.25, LEFT
            else:
                x = room.left - CELL_GAP / 2 if index < len(rooms) else room.right + CELL_GAP / 2
                y, angle = room.top + CELL_HEIGHT / 2, UP
            plain = self._alphabet.plain_slot
            last = spot.index == len(self._closed.cells)
            label = self._say(
                "play.last_gap" if last else f"play.{spot.kind}", position=spot.index + 1
            )
            yield Piece(
                replace(spot, slot=plain if plain in slots else slots[0]),
                Stick(x, y, angle, "empty", "", index),
                label,
                index + (0.25 if spot.kind == "pair" else -0.5),
            )


def _area(room: CellRoom, paint: Paint) -> Shape:
    pad = _AREA_PADDING
    width = room.right - room.left + 2 * pad
    return rectangle(room.left - pad, room.top - pad, width, CELL_HEIGHT + 2 * pad, paint)
