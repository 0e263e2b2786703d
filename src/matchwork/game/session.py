"""A game for a front end that keeps its state in Python: clicks in, shapes and words out."""

from collections.abc import Iterator

from matchwork.core.words import Phrase, Words
from matchwork.draw.scene import Point
from matchwork.draw.shapes import Paint, Shape, halo, placed_shapes
from matchwork.families.equations.outcome import judge
from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.equations.solver import Result
from matchwork.families.row.hinting import Pointer, hint, pointed_at
from matchwork.families.row.table import Refusal, Spot, Step, Table
from matchwork.families.row.view import Area, View, view

ROW_WIDTH = 26


class Session:
    _held: Spot | None
    _opened: Spot | None
    _refusal: Phrase | None
    _result: Result | None
    """Set while a hint is showing."""
    _hints_given: int

    def __init__(self, puzzle: Puzzle) -> None:
        self._tables = [Table.set_up(puzzle)]
        self.found: set[str] = set()
        self._let_go()

    @property
    def table(self) -> Table:
        return self._tables[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._tables) > 1

    def view(self) -> View:
        return view(self.table, Words(), self._held, self._opened, ROW_WIDTH)

    def click(self, point: Point) -> None:
        seen, held = self.view(), self._held
        piece = seen.piece_at(point, held)
        if piece is None or piece.spot == held:
            self._held = self._opened = None
        elif piece.number is not None:
            self._opened = self._refusal = None
            self._held = next(one.spot for one in self.view().sticks if one.number == piece.number)
        elif piece in seen.openings:
            self._opened = piece.spot
        elif held:
            self._make(Step(held, piece.spot))

    def undo(self) -> None:
        del self._tables[max(1, len(self._tables) - 1) :]
        self._let_go()

    def next_hint(self, result: Result) -> None:
        given = self._hints_given + 1
        self._let_go()
        self._hints_given, self._result = given, result

    def remark(self, say: Words) -> tuple[str, str]:
        """The state of the game, and what to say about it."""
        outcome = judge(self.table)
        if pointer := self._pointer(say):
            return "hint", pointer.text
        if self._refusal:
            return "wrong", self._refusal.text(say.lang)
        if self._held:
            return "playing", say("play.put_it")
        if outcome.message:
            return outcome.state, outcome.message.text(say.lang)
        return "playing", say("play.moves_left", n=self.table.moves_left) if self.can_undo else ""

    def shapes(self) -> Iterator[Shape]:
        seen = self.view()
        if seen.matchbox:
            yield _rectangle(seen.matchbox, "grain")
        if not self._opened:
            yield from (
                _rectangle(seen.squares[at], "alarm") for at in judge(self.table).unreadable
            )
            if pointer := self._pointer(Words()):
                area, marks = pointed_at(self.table, pointer, ROW_WIDTH)
                yield from [_rectangle(area, "focus")] if area else []
                yield from (halo(stick, "focus") for stick in marks)
        yield from (halo(piece.stick, "focus") for piece in seen.sticks if piece.spot == self._held)
        yield from (halo(piece.stick, "focus")._replace(width=0.08) for piece in seen.openings)
        for piece in (*seen.free, *seen.sticks):
            yield from placed_shapes(piece.stick)

    def _pointer(self, say: Words) -> Pointer | None:
        if self._result is None:
            return None
        return hint(self.table, self._result, self.found, self._hints_given - 1, say)

    def _make(self, step: Step) -> None:
        self._let_go()
        try:
            self._tables.append(self.table.after(step))
        except Refusal as refusal:
            self._refusal = Phrase(refusal.code)
        if (outcome := judge(self.table)).state == "won" and outcome.equation:
            self.found.add(outcome.equation)

    def _let_go(self) -> None:
        self._held = self._opened = self._refusal = self._result = None
        self._hints_given = 0


def _rectangle(area: Area, paint: Paint) -> Shape:
    x, y, width, height = area
    return Shape(((x, y), (x + width, y), (x + width, y + height), (x, y + height)), paint)
