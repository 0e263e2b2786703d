"""The sticks on the table. A table never changes, so undo is going back to an earlier one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, NamedTuple, Self

from matchwork.core.errors import MatchworkError
from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.row.board import Column, Place
from matchwork.families.row.glyphs import (
    ELEVEN,
    EMPTY,
    LEFT_ONE,
    SEGMENTS,
    SLOTS,
    USUAL,
    Cell,
    Slot,
    in_order,
)

MAX_SYMBOLS = 60

_LEFT_OF_PAIR = dict(zip(in_order(USUAL["1"]), reversed(in_order(LEFT_ONE.slots)), strict=True))
# Slots that overlap are offered one after another: the bar of a + first, and then its upright.
_LEANS_ON = {"h": "g", "v": "g", "k": "gv", "l": "r"}
_LEANS_ON_IN_ROMAN = _LEANS_ON | {"d": "v", "a": "v", "w": "l"}


class Refusal(MatchworkError):
    """A step that the task does not allow."""


@dataclass(frozen=True)
class Spot:
    """Where a stick can lie.

    `cell`: a slot of the square at `index`. `gap`: a slot of a new square before that one.
    `pair`: a slot of that square and the next, two 1s, taken as one. `box`: place `index` in the
    matchbox, which holds the sticks that are still to be added or have been taken away.
    """

    kind: Literal["cell", "gap", "pair", "box"]
    index: int
    slot: Slot = ""


@dataclass(frozen=True)
class Step:
    source: Spot
    target: Spot


class Square(NamedTuple):
    """A cell in play. `origin` is its place in the puzzle's text, if it has one."""

    origin: int | None
    before: Cell
    sticks: Mapping[Slot, int]
    """Each stick has a number, by which a front end can follow it."""

    @property
    def column(self) -> Column:
        return Column(self.before, frozenset(self.sticks))

    @property
    def is_pair(self) -> bool:
        return self.before == ELEVEN.slots


@dataclass(frozen=True)
class Table:
    puzzle: Puzzle
    squares: tuple[Square, ...]
    box: tuple[int | None, ...]

    @classmethod
    def set_up(cls, puzzle: Puzzle, steps: Iterable[Step] = ()) -> Self:
        if len(puzzle.text) > MAX_SYMBOLS:
            raise Refusal("play.too_long", most=MAX_SYMBOLS)
        numbers = count()
        squares = tuple(
            Square(origin, cell, {slot: next(numbers) for slot in in_order(cell)})
            for origin, cell in enumerate(puzzle.board)
        )
        places = range(0 if puzzle.action == "move" else puzzle.n)
        table = cls(
            puzzle,
            squares,
            tuple(next(numbers) if puzzle.action == "add" else None for _ in places),
        )
        for step in steps:
            table = table.after(step)
        return table

    @property
    def lifted(self) -> list[Place]:
        """Where sticks of the puzzle are missing. A stick moved twice counts once."""
        return self._places(lambda column: column.before - column.after)

    @property
    def placed(self) -> list[Place]:
        return self._places(lambda column: column.after - column.before)

    @property
    def moves_left(self) -> int:
        return self.puzzle.n - max(len(self.lifted), len(self.placed))

    def stick_at(self, spot: Spot) -> int | None:
        if spot.kind == "box" and 0 <= spot.index < len(self.box):
            return self.box[spot.index]
        if spot.kind == "cell" and 0 <= spot.index < len(self.squares):
            return self.squares[spot.index].sticks.get(spot.slot)
        return None

    def after(self, step: Step) -> Self:
        stick = self.stick_at(step.source)
        table, target = self._with(step.source, None).opened(step.target)
        in_range = 0 <= target.index < len(table.box if target.kind == "box" else table.squares)
        a_slot = target.kind == "box" or target.slot in set(SLOTS)
        if stick is None or not in_range or not a_slot or table.stick_at(target) is not None:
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
        at, squares = spot.index, list(self.squares)
        if spot.kind == "gap":
            squares.insert(at, Square(None, EMPTY, {}))
        else:
            left = {_LEFT_OF_PAIR[slot]: stick for slot, stick in squares[at].sticks.items()}
            squares[at : at + 2] = [
                Square(squares[at].origin, ELEVEN.slots, {**left, **squares[at + 1].sticks})
            ]
        return replace(self, squares=tuple(squares)), replace(spot, kind="cell")

    def openings(self) -> Iterator[Spot]:
        """The gaps that can open, and the pairs that can join."""
        rules, squares, one = self.puzzle.rules, self.squares, USUAL["1"]
        if rules.free_layout and self.puzzle.action != "remove":
            yield from (Spot("gap", index) for index in range(len(squares) + 1))
            for index in range(len(squares) - 1 if rules.pairs_ones else 0):
                if all(s.before == one >= set(s.sticks) for s in squares[index : index + 2]):
                    yield Spot("pair", index)

    def free_slots(self, index: int, held: Spot) -> list[Slot]:
        """The slots of a square that are worth showing while a stick is held.

        They depend on that square alone, so they give no answer away.
        """
        square, puzzle = self.squares[index], self.puzzle
        before, sticks = square.column
        from_here = held.kind == "cell" and held.index == index
        lying = sticks - {held.slot} if from_here else sticks
        # A square that is being taken apart may become anything; any other can only grow.
        staying = lying - before if from_here else lying
        lifts, places = puzzle.cost
        old = (
            ""
            if square.origin is None
            else ELEVEN.symbol
            if square.is_pair
            else puzzle.text[square.origin]
        )
        free = set(before)
        if not puzzle.roman and places and before & set(SEGMENTS) - {"g"}:
            free |= set(SEGMENTS)
        leans_on = _LEANS_ON_IN_ROMAN if puzzle.roman else _LEANS_ON
        for change in puzzle.rules.changes(old, puzzle.roman):
            if change.lifted <= lifts and change.placed <= places and staying <= change.after:
                free |= {
                    s for s in change.after if change.after & set(leans_on.get(s, "")) <= lying
                }
        return in_order(frozenset(free - sticks))

    def in_unjoined_pair(self, index: int, slot: Slot) -> Spot:
        """Where a slot of a pair is while its two 1s still lie apart."""
        left = {paired: own for own, paired in _LEFT_OF_PAIR.items()}
        if slot in left:
            return Spot("cell", index, left[slot])
        return Spot("cell", index + 1, slot) if slot in USUAL["1"] else Spot("pair", index, slot)

    def place_of(self, index: int, slot: Slot) -> Place:
        """The slot as the moves of an answer name it."""
        square = self.squares[index]
        if square.origin is not None:
            return Place(slot=slot, cell=square.origin, pair=square.is_pair)
        later = (s.origin for s in self.squares[index:] if s.origin is not None)
        return Place(slot=slot, gap=next(later, len(self.puzzle.text)))

    def _places(self, slots_of: Callable[[Column], Cell]) -> list[Place]:
        return [
            self.place_of(index, slot)
            for index, square in enumerate(self.squares)
            for slot in in_order(slots_of(square.column))
        ]

    def _with(self, spot: Spot, stick: int | None) -> Self:
        if stick is None and self.stick_at(spot) is None:
            return self
        if spot.kind == "box":
            return replace(self, box=(*self.box[: spot.index], stick, *self.box[spot.index + 1 :]))
        squares = list(self.squares)
        sticks = {**squares[spot.index].sticks, spot.slot: stick}
        kept = {slot: number for slot, number in sticks.items() if number is not None}
        squares[spot.index] = squares[spot.index]._replace(sticks=kept)
        return replace(self, squares=tuple(squares))

    def _tidied(self) -> Self:
        return replace(self, squares=tuple(s for s in self.squares if s.before or s.sticks))
