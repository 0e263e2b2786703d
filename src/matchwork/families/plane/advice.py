"""Trying other ways to set a puzzle that has no answer."""

from collections.abc import Sequence
from time import monotonic

from matchwork.core import describe
from matchwork.core.result import Alternative
from matchwork.core.solving import solve_by
from matchwork.core.words import Phrase
from matchwork.families.plane.puzzle import PlanePuzzle

Series = tuple[str, Sequence[PlanePuzzle]]
"""One way to change a puzzle: the key of its sentence, and the puzzles to try in turn."""


def first_of_each(series: Sequence[Series], deadline: float) -> tuple[list[Alternative], bool]:
    """The first puzzle of each series that has an answer, and whether no search was cut short."""
    found, finished = [], True
    for rank, (key, puzzles) in enumerate(series):
        # Each series has its share of the time that is left, as any of them can grow without end.
        until = monotonic() + (deadline - monotonic()) / (len(series) - rank)
        for puzzle in puzzles:
            result = solve_by(puzzle, until)
            if result.answers:
                sentence = Phrase(key, count=describe.count(puzzle), wanted=puzzle.wanted)
                found.append(Alternative(sentence, result))
                break
            if not result.complete:
                finished = False
                break
    return found, finished
