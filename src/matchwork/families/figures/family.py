"""Figures as a `Family`."""

from typing import TYPE_CHECKING

from matchwork.core import describe
from matchwork.core.words import Phrase, Words
from matchwork.families.figures import advice, grading, solving
from matchwork.families.figures.canvas import FigureEditor
from matchwork.families.figures.characters import FigurePictures
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle, read
from matchwork.families.figures.table import FigureTable
from matchwork.families.figures.wording import FigureWording
from matchwork.families.plane.family import PlaneExam, PlaneFamily

if TYPE_CHECKING:
    from matchwork.core.making import Making


class FigureExam(PlaneExam[FigurePuzzle]):
    def rules_in_full(self, puzzle: FigurePuzzle, say: Words) -> list[str]:
        rules, shapes = puzzle.rules, Phrase(f"figure.many_{puzzle.rules.goal}")
        keys = ["one_size" if rules.equal else "any_size", "loose" if rules.loose else "none_loose"]
        keys += ["halves"] * rules.halves
        keys += ["joined" if puzzle.start else "one_piece"] * (puzzle.action != "remove")
        return [say(f"prompt.{key}", shapes=shapes) for key in keys]


class Figures(PlaneFamily[FigurePuzzle, FigureAnswer]):
    name = "figures"
    answer_type = FigureAnswer
    wording = FigureWording()
    pictures = FigurePictures()
    editor = FigureEditor

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    advise = staticmethod(advice.advise)

    grade = staticmethod(grading.grade)
    least_level = staticmethod(grading.least_level)
    table = staticmethod(FigureTable.set_up)
    exam = FigureExam

    def title(self, puzzle: FigurePuzzle, say: Words) -> str:
        n = len(puzzle.start) or describe.sticks(puzzle)
        return say("figure.title", shapes=puzzle.shapes(puzzle.goal.target), n=n)

    def making(self) -> "Making[FigurePuzzle]":
        from matchwork.families.figures.making import FigureMaking  # solving needs none of it

        return FigureMaking()


FAMILY = Figures()
