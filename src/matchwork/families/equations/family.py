"""Equations as a `Family`."""

from typing import TYPE_CHECKING

from matchwork.core import describe
from matchwork.core.exam import Exam
from matchwork.core.moves import Move
from matchwork.core.scene import Scene
from matchwork.core.words import Words
from matchwork.families.equations import advice, checking, grading, solving, truth
from matchwork.families.equations.puzzle import EquationAnswer, EquationPuzzle, read
from matchwork.families.equations.wording import EquationWording
from matchwork.families.row import layout, notation
from matchwork.families.row.board import lay
from matchwork.families.row.family import RowEditor, RowFamily
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN
from matchwork.families.row.route import route
from matchwork.families.row.wording import turned_first

if TYPE_CHECKING:
    from matchwork.core.making import Making
    from matchwork.core.table import Table


class EquationEditor(RowEditor):
    def sketch(self, typed: str, width: float) -> Scene | None:
        text, rules = notation.legible_part(typed), self.rules
        if not 0 < len(text) <= MOST_SYMBOLS_SHOWN:
            return None
        return layout.board_scene(lay(text, rules), rules.alphabet(truth.is_roman(text)), width)


class Equations(RowFamily[EquationPuzzle, EquationAnswer]):
    """`import matchwork` loads this, so the larger parts are imported only when they are used."""

    name = "equations"
    wording = EquationWording()
    editor = EquationEditor

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    check = staticmethod(checking.check)
    advise = staticmethod(advice.advise)
    grade = staticmethod(grading.grade)

    def task(self, puzzle: EquationPuzzle, say: Words) -> str:
        if not puzzle.n:
            return say("solve.task_turn")
        task = say(f"solve.task_{puzzle.action}", n=describe.sticks(puzzle))
        return turned_first(puzzle, task, say)

    def answer(self, puzzle: EquationPuzzle, text: str) -> EquationAnswer:
        return EquationAnswer(notation.parse(text), puzzle)

    def moves(self, answer: EquationAnswer) -> tuple[Move, ...]:
        moves = route(answer.puzzle, answer.text, *answer.puzzle.cost)
        if moves is None:
            raise ValueError(f"{answer} is no answer to {answer.puzzle}")
        return moves

    def making(self) -> "Making[EquationPuzzle]":
        from matchwork.families.equations.generator.making import EquationMaking

        return EquationMaking()

    def table(self, puzzle: EquationPuzzle) -> "Table":
        from matchwork.families.equations.playing import EquationTable

        return EquationTable.set_up(puzzle)

    def exam(self) -> Exam[EquationPuzzle]:
        from matchwork.families.equations.exam import EquationExam

        return EquationExam()


FAMILY = Equations()
