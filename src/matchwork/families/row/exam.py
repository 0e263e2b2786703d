"""A row of symbols as it is set to a model: its labelled places, and what they spell."""

from collections.abc import Collection
from dataclasses import replace
from math import inf
from typing import TypeVar

from matchwork.core.exam import Exam
from matchwork.core.scene import Scene, Stick
from matchwork.core.words import Words
from matchwork.families.row.board import CellChange
from matchwork.families.row.glyphs import USUAL, Cell
from matchwork.families.row.layout import lay_out
from matchwork.families.row.puzzle import RowPuzzle

P = TypeVar("P", bound=RowPuzzle)

_VARYING_DIGITS = "1679"


class RowExam(Exam[P]):
    takes_text = True

    def places(self, puzzle: P, width: float = inf) -> Scene:
        """Empty are the unused segments of each digit, and the upright of each minus.

        Other slots would lie on top of these, so an answer that needs them has to be written out.
        """
        alphabet = puzzle.alphabet

        def filled_up(cell: Cell) -> Cell:
            if alphabet.is_digit_like(cell):
                return cell | alphabet.digit_slots
            return USUAL["+"] if cell == USUAL["-"] else cell

        changes = [CellChange(cell, filled_up(cell)) for cell in puzzle.board]
        scene = lay_out(changes, alphabet, width, turned=puzzle.rules.turn).scene
        sticks = (s._replace(role="empty") if s.role == "placed" else s for s in scene.sticks)
        return replace(scene, sticks=tuple(sticks), backdrop=())

    def spell(self, puzzle: P, filled: Collection[Stick]) -> str | None:
        cells = (
            frozenset(stick.slot for stick in filled if stick.group == index)
            for index in range(len(puzzle.board))
        )
        symbols = puzzle.alphabet.read(cells)
        return None if None in symbols else "".join(filter(None, symbols))


def digit_shapes(puzzle: RowPuzzle, say: Words) -> str:
    counts = {f"n{digit}": len(puzzle.rules.cells[digit]) for digit in _VARYING_DIGITS}
    return say("prompt.digits", **counts)
