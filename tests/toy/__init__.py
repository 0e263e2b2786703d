"""A toy family, to show how little a new one needs. Importing it registers it.

A fence is a row of posts and gaps, such as `||.|.`. It is to read the same from both ends.
"""

import re
from dataclasses import dataclass
from itertools import product, zip_longest

from matchwork.core.errors import NotationError
from matchwork.core.family import Family
from matchwork.core.moves import Move, Place
from matchwork.core.options import FamilyRules, option
from matchwork.core.puzzle import Puzzle
from matchwork.core.registry import register
from matchwork.core.result import Answer, Check, Result
from matchwork.core.scene import Scene, Stick
from matchwork.core.words import Phrase

ROLES = {"||": "resting", "|.": "lifted", ".|": "placed"}


@dataclass(frozen=True)
class FenceRules(FamilyRules):
    section = "toy"

    goal: str = option("choice", "fence", ["fence"])
    # Figures and equations have options of these names too, of other kinds.
    target: str | None = option("text", None)
    """A pattern that the fence must hold."""
    rules: int | None = option("whole", None)
    """The most posts that may stand side by side."""


class FencePuzzle(Puzzle):
    __slots__ = ()


def moves_to(puzzle, fence):
    """None unless the fence is an answer."""
    rules, pairs = puzzle.rules, list(map("".join, zip(puzzle.text, fence, strict=False)))
    lifted, placed = (
        [Place(slot=str(at)) for at, pair in enumerate(pairs) if pair == change]
        for change in ("|.", ".|")
    )
    fits = (
        len(fence) == len(puzzle.text)
        and fence == fence[::-1]
        and (rules.target or "") in fence
        and (rules.rules is None or "|" * (rules.rules + 1) not in fence)
        and (len(lifted), len(placed)) == puzzle.cost
    )
    return tuple(Move(*ends) for ends in zip_longest(lifted, placed)) if fits else None


def fence_in(typed):
    if not re.fullmatch(r"[|.]{1,12}", typed.strip()):
        raise NotationError("toy.unreadable", typed)
    return typed.strip()


class Fences(Family):
    name = "fences"

    def read(self, typed, task, rules):
        return FencePuzzle(fence_in(typed), task.action, task.n, rules, task.least)

    def solve(self, puzzle, seconds):
        fences = map("".join, product("|.", repeat=len(puzzle.text)))
        answers = (Answer(fence, puzzle) for fence in fences if moves_to(puzzle, fence))
        return Result(puzzle, tuple(answers), complete=True)

    def check(self, puzzle, typed):
        moves = moves_to(puzzle, fence_in(typed))
        return Check(Phrase("check.correct" if moves else "toy.wrong"), moves)

    def scene(self, subject, width=None):
        start = subject.puzzle if isinstance(subject, Answer) else subject
        sticks = [
            Stick(0.5 + at / 2, 1, 0, ROLES[before + after], str(at))
            for at, (before, after) in enumerate(zip(start.text, subject.text, strict=True))
            if before + after in ROLES
        ]
        ends = ([stick for stick in sticks if stick.role == role] for role in ("lifted", "placed"))
        return Scene(0.5 + len(start.text) / 2, 2, tuple(sticks), tuple(zip_longest(*ends)))

    def title(self, puzzle, say):
        return say("toy.title", text=puzzle.text)


FAMILY = Fences()
register(FenceRules, __name__)
