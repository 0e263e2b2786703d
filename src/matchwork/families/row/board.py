"""Boards, the places on them, and what moves do to them."""

from collections.abc import Iterable
from typing import NamedTuple

from matchwork.core.moves import Move, Place
from matchwork.families.row.glyphs import ELEVEN, EMPTY, Cell
from matchwork.families.row.rules import RowRules

Board = tuple[Cell, ...]


class CellChange(NamedTuple):
    """One cell, before and after some moves."""

    before: Cell
    after: Cell


class Replay(NamedTuple):
    """A board before and after some moves, lined up, with room made for new cells."""

    cells: tuple[CellChange, ...]
    position: dict[Place, int]
    """The index in `cells` of each place that the moves name."""

    @property
    def board(self) -> Board:
        return tuple(change.after for change in self.cells if change.after)


def lay(text: str, rules: RowRules) -> Board:
    """The sticks of a text in normal form."""
    return tuple(rules.starting_cells[symbol] for symbol in text)


def stick_count(text: str, rules: RowRules) -> int:
    return sum(map(len, map(rules.starting_cells.__getitem__, text)))


def unchanged(board: Board) -> tuple[CellChange, ...]:
    return tuple(CellChange(cell, cell) for cell in board)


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
        tuple(CellChange(before[rank], after[rank]) for rank in order),
        {place: order[_rank(place)] for place in places},
    )


def _rank(place: Place) -> tuple[int, int, int]:
    """Sorts the cells of places from left to right."""
    return (place.gap or 0, 0, place.index) if place.cell is None else (place.cell, 1, 0)
