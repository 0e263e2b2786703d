"""Boards, the places on them, and what moves do to them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from matchwork.families.row.glyphs import ELEVEN, EMPTY, Cell, Slot
from matchwork.families.row.rules import Rules

Board = tuple[Cell, ...]


@dataclass(frozen=True, kw_only=True)
class Place:
    """A slot in a cell of the puzzle, or in a new cell. All counting is from 0.

    `cell` is the index of a symbol in the puzzle's text. With `pair`, that 1 and the next count
    as one cell. A new cell has `gap` instead, the index of the symbol that it comes before, and
    `index`, its rank among the new cells of that gap.
    """

    slot: Slot
    cell: int | None = None
    pair: bool = False
    gap: int | None = None
    index: int = 0

    def to_json(self) -> dict[str, object]:
        if self.cell is None:
            return {"gap": self.gap, "index": self.index, "slot": self.slot}
        return {"cell": self.cell, **({"pair": True} if self.pair else {}), "slot": self.slot}


@dataclass(frozen=True)
class Move:
    """One stick. An added one has no `source`, a removed one no `target`."""

    source: Place | None
    target: Place | None

    def to_json(self) -> dict[str, object]:
        return {
            "from": self.source and self.source.to_json(),
            "to": self.target and self.target.to_json(),
        }


class Column(NamedTuple):
    """One cell, before and after some moves."""

    before: Cell
    after: Cell


class Replay(NamedTuple):
    """A board before and after some moves, lined up, with room made for new cells."""

    columns: tuple[Column, ...]
    position: dict[Place, int]
    """The column of each place that the moves name."""

    @property
    def board(self) -> Board:
        return tuple(column.after for column in self.columns if column.after)


def lay(text: str, rules: Rules) -> Board:
    """The sticks of an equation in normal form."""
    return tuple(rules.cells[symbol] for symbol in text)


def stick_count(text: str, rules: Rules) -> int:
    return sum(map(len, map(rules.cells.__getitem__, text)))


def read_cells(board: Iterable[Cell], rules: Rules, roman: bool) -> list[str | None]:
    """The symbol of each cell: "" for an empty one, None for sticks that are no glyph."""
    symbols = {slots: symbol for symbol, slots in rules.alphabet(roman)} | {EMPTY: ""}
    return [symbols.get(cell) for cell in board]


def replay(board: Board, moves: Iterable[Move]) -> Replay:
    places = [place for move in moves for place in (move.source, move.target) if place]
    before = {(cell, 1, 0): slots for cell, slots in enumerate(board)}
    for place in places:
        if place.cell is None:
            before[_rank(place)] = EMPTY
        elif place.pair:
            before[_rank(place)] = ELEVEN.slots
            before.pop((place.cell + 1, 1, 0), None)
    after = dict(before)
    for place in places:
        after[_rank(place)] ^= {place.slot}
    order = {rank: position for position, rank in enumerate(sorted(before))}
    return Replay(
        tuple(Column(before[rank], after[rank]) for rank in order),
        {place: order[_rank(place)] for place in places},
    )


def _rank(place: Place) -> tuple[int, int, int]:
    """Sorts the cells of places from left to right."""
    return (place.gap or 0, 0, place.index) if place.cell is None else (place.cell, 1, 0)
