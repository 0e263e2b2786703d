"""Outlines as a `Family`."""

from typing import TYPE_CHECKING

from matchwork.core.result import Result
from matchwork.core.words import Words
from matchwork.families.outlines import grading, solving
from matchwork.families.outlines.editor import OutlineEditor
from matchwork.families.outlines.geometry import WAYS
from matchwork.families.outlines.puzzle import OutlineAnswer, OutlinePuzzle, read
from matchwork.families.plane.family import PlaneExam, PlaneFamily, PlanePictures, PlaneWording
from matchwork.families.plane.table import PlaneTable

if TYPE_CHECKING:
    from matchwork.core.making import Making


class OutlineWording(PlaneWording[OutlinePuzzle, OutlineAnswer]):
    def limits(self, result: Result, say: Words) -> list[str]:
        assert isinstance(result.puzzle, OutlinePuzzle)
        return [
            say("outline.may_shift"),
            *[say("outline.dot_stays")] * bool(result.puzzle.rules.dot),
        ]

    def standing(self, puzzle: OutlinePuzzle, say: Words) -> str:
        worth_saying = puzzle.rules.into != "same" and puzzle.already_true
        return say("outline.already") if worth_saying else ""

    def answer_title(self, answer: OutlineAnswer, say: Words) -> str:
        return say("outline.answer", wanted=answer.puzzle.wanted)

    def hints(self, answer: OutlineAnswer, say: Words, with_names: bool = False) -> list[str]:
        shifts = [say("outline.hint_shifts", it=answer.puzzle.noun)]
        return shifts * grading.changes_place(answer) + super().hints(answer, say, with_names)


class OutlineExam(PlaneExam[OutlinePuzzle]):
    def rules_in_full(self, puzzle: OutlinePuzzle, say: Words) -> list[str]:
        into, dot = puzzle.rules.into, puzzle.rules.dot
        rules = [say(f"outline.in_full_{into if into in WAYS else 'second'}")]
        return [*rules, *[say("outline.in_full_dot")] * bool(dot), say("outline.one_stays")]


class Outlines(PlaneFamily[OutlinePuzzle, OutlineAnswer]):
    name = "outlines"
    answer_type = OutlineAnswer
    wording = OutlineWording()
    pictures = PlanePictures()
    editor = OutlineEditor

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    advise = staticmethod(solving.advise)

    grade = staticmethod(grading.grade)
    least_level = staticmethod(grading.least_level)
    table = staticmethod(PlaneTable.set_up)
    exam = OutlineExam

    def title(self, puzzle: OutlinePuzzle, say: Words) -> str:
        if puzzle.classic:
            return say("outline.classic_title", it=puzzle.noun)
        return say("outline.title", n=len(puzzle.start))

    def making(self) -> "Making[OutlinePuzzle]":
        from matchwork.families.outlines.making import OutlineMaking  # solving needs none of it

        return OutlineMaking()


FAMILY = Outlines()
