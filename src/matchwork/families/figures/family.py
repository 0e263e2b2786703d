"""Figures as a `Family`."""

from typing import TYPE_CHECKING

from matchwork.core.parts import Grading
from matchwork.core.words import Phrase, Words
from matchwork.families.figures import advice, checking, grading, notation, solving
from matchwork.families.figures.canvas import FigureEditor
from matchwork.families.figures.characters import FigurePictures
from matchwork.families.figures.edges import Figure
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle, read
from matchwork.families.figures.wording import FigureWording
from matchwork.families.plane.family import PlaneExam, PlaneFamily
from matchwork.families.plane.sticks import Change
from matchwork.families.plane.table import PlaneTable

if TYPE_CHECKING:
    from matchwork.core.making import Making


class FigureTable(PlaneTable):
    puzzle: FigurePuzzle

    @property
    def made(self) -> Phrase:
        return self.puzzle.shapes(self.puzzle.goal.target)

    def progress(self, say: Words) -> tuple[str, Figure]:
        tally = self.puzzle.tally(self.figure)
        amiss = tally.stray | tally.adrift
        counted = [say(f"figure.{self.puzzle.rules.goal}", n=len(tally.shapes))]
        counted += [say("figure.loose_count", n=len(amiss))] if amiss else []
        return say.listing(counted), amiss


class FigureExam(PlaneExam[FigurePuzzle]):
    def rules_in_full(self, puzzle: FigurePuzzle, say: Words) -> list[str]:
        rules, shapes = puzzle.rules, Phrase(f"figure.many_{puzzle.rules.goal}")
        keys = ["one_size" if rules.equal else "any_size", "loose" if rules.loose else "none_loose"]
        keys += ["joined"] if puzzle.action != "remove" else []
        return [say(f"prompt.{key}", shapes=shapes) for key in keys]


class Figures(PlaneFamily[FigurePuzzle, FigureAnswer]):
    name = "figures"
    wording = FigureWording()
    pictures = FigurePictures()
    editor = FigureEditor()

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    check = staticmethod(checking.check)
    advise = staticmethod(advice.advise)

    table = staticmethod(FigureTable.set_up)
    exam = FigureExam

    def title(self, puzzle: FigurePuzzle, say: Words) -> str:
        return say("figure.title", shapes=puzzle.shapes(puzzle.goal.target), n=len(puzzle.start))

    def answer(self, puzzle: FigurePuzzle, text: str) -> FigureAnswer:
        change = notation.parse_answer(text, puzzle.grid)
        if not isinstance(change, Change):
            change = Change.from_to(puzzle.start, change)
        return FigureAnswer(str(change), puzzle)

    def grading(self) -> Grading[FigureAnswer]:
        return Grading(grading.grade, grading.least_level)

    def making(self) -> "Making[FigurePuzzle]":
        from matchwork.families.figures.making import FigureMaking  # solving needs none of it

        return FigureMaking()


FAMILY = Figures()
