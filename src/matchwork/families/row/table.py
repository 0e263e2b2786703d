"""A row's sticks in play, and where they may go.

A spot of kind `cell` is a slot of the cell at `index`; of kind `gap`, a slot of a new cell before
that one; of kind `pair`, a slot of that cell and the next, two 1s, taken as one.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, Self

from matchwork.core.moves import Place
from matchwork.core.table import Matchbox, Refusal, Spot, Step
from matchwork.families.row.board import CellChange
from matchwork.families.row.glyphs import (
    ELEVEN,
    EMPTY,
    LEFT_OF_PAIR,
    SLOTS,
    USUAL,
    Cell,
    Slot,
    in_order,
)
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN, RowPuzzle


class TableCell(NamedTuple):
    """A cell in play. `origin` is its place in the puzzle's symbols, if it has one."""

    origin: int | None
    before: Cell
    sticks: Mapping[Slot, int]
    """Each stick has a number, by which a front end can follow it."""

    @property
    def change(self) -> CellChange:
        return CellChange(self.before, frozenset(self.sticks))

    @property
    def is_pair(self) -> bool:
        return self.before == ELEVEN.slots


@dataclass(frozen=True)
class RowTable:
    puzzle: RowPuzzle
    cells: tuple[TableCell, ...]
    box: Matchbox

    @classmethod
    def set_up(cls, puzzle: RowPuzzle) -> Self:
        if max(len(puzzle.as_set), puzzle.n // 2) > MOST_SYMBOLS_SHOWN:
            raise Refusal("play.too_long", most=MOST_SYMBOLS_SHOWN)
        if not puzzle.n:  # the turn is the whole answer, so the table must not give it away
            puzzle = replace(puzzle, rules=replace(puzzle.rules, turn=False))
        numbers = count()
        cells = tuple(
            TableCell(origin, cell, {slot: next(numbers) for slot in in_order(cell)})
            for origin, cell in enumerate(puzzle.board)
        )
        return cls(puzzle, cells, Matchbox.for_puzzle(puzzle, next(numbers)))

    @property
    def lifted(self) -> list[Place]:
        """Where sticks of the puzzle are missing. A stick moved twice counts once."""
        return self._places(lambda change: change.before - change.after)

    @property
    def placed(self) -> list[Place]:
        return self._places(lambda change: change.after - change.before)

    @property
    def moves_left(self) -> int:
        return self.puzzle.n - max(len(self.lifted), len(self.placed))

    def stick_at(self, spot: Spot) -> int | None:
        if spot.kind == "cell" and 0 <= spot.index < len(self.cells):
            return self.cells[spot.index].sticks.get(spot.slot)
        return self.box.stick_at(spot)

    @property
    def symbols(self) -> list[str | None]:
        """What each cell reads as."""
        return self.puzzle.alphabet.read(cell.change.after for cell in self.cells)

    def after(self, step: Step) -> Self:
        if not self.puzzle.n:
            raise Refusal("play.nothing_to_move")
        stick = self.stick_at(step.source)
        table, target = self._with(step.source, None).opened(step.target)
        a_slot = 0 <= target.index < len(table.cells) and target.slot in set(SLOTS)
        exists = table.box.has_place(target) if target.kind == "box" else a_slot
        if stick is None or not exists or table.stick_at(target) is not None:
            raise Refusal("play.no_such_place")
        table = table._with(target, stick)._tidied()
        lifts, places = self.puzzle.cost
        if len(table.lifted) > lifts or len(table.placed) > places:
            raise Refusal(f"play.refused_{self.puzzle.action}")
        return table

    def opened(self, spot: Spot) -> tuple[Self, Spot]:
        """With the gap opened or the pair joined, and the spot as a cell of that table."""
        if spot.kind in ("cell", "box"):
            return self, spot
        if replace(spot, slot="") not in self.openings():
            raise Refusal("play.no_such_place")
        at, cells = spot.index, list(self.cells)
        if spot.kind == "gap":
            cells.insert(at, TableCell(None, EMPTY, {}))
        else:
            left = {LEFT_OF_PAIR[slot]: stick for slot, stick in cells[at].sticks.items()}
            cells[at : at + 2] = [
                TableCell(cells[at].origin, ELEVEN.slots, {**left, **cells[at + 1].sticks})
            ]
        return replace(self, cells=tuple(cells)), replace(spot, kind="cell")

    def openings(self) -> Iterator[Spot]:
        """The gaps that can open, and the pairs that can join."""
        rules, cells, one = self.puzzle.rules, self.cells, USUAL["1"]
        if rules.free_layout and self.puzzle.action != "remove":
            yield from (Spot("gap", index) for index in range(len(cells) + 1))
            for index in range(len(cells) - 1 if rules.pairs_ones else 0):
                if all(s.before == one >= set(s.sticks) for s in cells[index : index + 2]):
                    yield Spot("pair", index)

    def free_slots(self, index: int, held: Spot) -> list[Slot]:
        """The slots of a cell that are worth showing while a stick is held.

        They depend on that cell alone, so they give no answer away.
        """
        cell, puzzle = self.cells[index], self.puzzle
        before, sticks = cell.change
        from_here = held.kind == "cell" and held.index == index
        lying = sticks - {held.slot} if from_here else sticks
        # A cell that is being taken apart may become anything; any other can only grow.
        staying = lying - before if from_here else lying
        lifts, places = puzzle.cost
        free, alphabet = set(before), puzzle.alphabet
        if places and alphabet.is_digit_like(before):
            free |= alphabet.digit_slots
        for change in alphabet.changes(self._first_symbol(cell)):
            if change.lifted <= lifts and change.placed <= places and staying <= change.after:
                missing = change.after - lying
                free |= {
                    s for s in change.after if missing.isdisjoint(alphabet.leans_on.get(s, ""))
                }
        return in_order(frozenset(free - sticks))

    def in_unjoined_pair(self, index: int, slot: Slot) -> Spot:
        """Where a slot of a pair is while its two 1s still lie apart."""
        left = {paired: own for own, paired in LEFT_OF_PAIR.items()}
        if slot in left:
            return Spot("cell", index, left[slot])
        return Spot("cell", index + 1, slot) if slot in USUAL["1"] else Spot("pair", index, slot)

    def place_of(self, index: int, slot: Slot) -> Place:
        """The slot as the moves of an answer name it."""
        cell = self.cells[index]
        if cell.origin is not None:
            return Place(slot=slot, cell=cell.origin, pair=cell.is_pair)
        later = (s.origin for s in self.cells[index:] if s.origin is not None)
        return Place(slot=slot, gap=next(later, len(self.puzzle.as_set)))

    def _first_symbol(self, cell: TableCell) -> str:
        if cell.origin is None:
            return ""
        return ELEVEN.symbol if cell.is_pair else self.puzzle.symbols[cell.origin]

    def _places(self, slots_of: Callable[[CellChange], Cell]) -> list[Place]:
        return [
            self.place_of(index, slot)
            for index, cell in enumerate(self.cells)
            for slot in in_order(slots_of(cell.change))
        ]

    def _with(self, spot: Spot, stick: int | None) -> Self:
        if stick is None and self.stick_at(spot) is None:
            return self
        if spot.kind == "box":
            return replace(self, box=self.box.holding(spot, stick))
        cells = list(self.cells)
        sticks = {**cells[spot.index].sticks, spot.slot: stick}
        kept = {slot: number for slot, number in sticks.items() if number is not None}
        cells[spot.index] = cells[spot.index]._replace(sticks=kept)
        return replace(self, cells=tuple(cells))

    def _tidied(self) -> Self:
        return replace(self, cells=tuple(s for s in self.cells if s.before or s.sticks))
