"""Counting as a `Family`. Its one answer is the total."""

import re
from math import inf
from typing import TYPE_CHECKING

from matchwork.core.errors import NotationError
from matchwork.core.family import Family
from matchwork.core.moves import Move
from matchwork.core.result import Check, Result
from matchwork.core.scene import Scene
from matchwork.core.words import Phrase, Words
from matchwork.families.figures.canvas import FigureEditor
from matchwork.families.figures.counting.grading import grade
from matchwork.families.figures.counting.pictures import CountPictures, size_by_size
from matchwork.families.figures.counting.puzzle import Count, CountPuzzle, read
from matchwork.families.figures.counting.table import CountTable
from matchwork.families.figures.counting.wording import CountWording, judged

if TYPE_CHECKING:
    from matchwork.core.making import Making


class Counting(Family[CountPuzzle, Count]):
    name = "counting"
    wording = CountWording()
    pictures = CountPictures()
    editor = FigureEditor

    read = staticmethod(read)
    grade = staticmethod(grade)

    def solve(self, puzzle: CountPuzzle, seconds: float) -> Result:
        return Result(puzzle, (puzzle.answer,), complete=True)

    def check(self, puzzle: CountPuzzle, typed: str) -> Check:
        if not re.fullmatch(r"\s*\d{1,9}\s*", typed):
            raise NotationError("counting.no_number", typed)
        fault = judged(puzzle, int(typed))
        return Check(fault) if fault else Check(Phrase("check.correct"), ())

    def scene(self, subject: CountPuzzle | Count, width: float = inf) -> Scene:
        if isinstance(subject, Count):
            return size_by_size(subject.puzzle)
        return subject.scene()

    def title(self, puzzle: CountPuzzle, say: Words) -> str:
        return say("counting.title", shapes=puzzle.many, n=len(puzzle.start))

    def task(self, puzzle: CountPuzzle, say: Words) -> str:
        return puzzle.task_phrase.text(say.lang)

    def answer(self, puzzle: CountPuzzle, text: str) -> Count:
        return puzzle.answer

    def moves(self, answer: Count) -> tuple[Move, ...]:
        return ()

    def making(self) -> "Making[CountPuzzle]":
        from matchwork.families.figures.counting.making import CountMaking  # counting needs none

        return CountMaking()

    def table(self, puzzle: CountPuzzle) -> CountTable:
        return CountTable(puzzle)


FAMILY = Counting()
