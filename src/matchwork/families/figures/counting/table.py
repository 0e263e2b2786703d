"""Counting in play: the sticks stay where they are, and the player says a number."""

from dataclasses import dataclass, replace
from typing import Self

from matchwork.core.result import Answer
from matchwork.core.scene import Scene
from matchwork.core.table import Lead, Outcome, Refusal, Spot, Step, View
from matchwork.core.words import Phrase, Words
from matchwork.families.figures.counting.pictures import size_by_size
from matchwork.families.figures.counting.puzzle import CountPuzzle
from matchwork.families.figures.counting.wording import hints, judged
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.table import pieces


@dataclass(frozen=True)
class CountTable:
    puzzle: CountPuzzle
    said: int | None = None
    """The latest number that the player gave."""

    moves_left = 0

    def after(self, step: Step) -> Self:
        if step != Step.saying(step.target.index):
            raise Refusal("counting.only_count")
        return replace(self, said=step.target.index)

    def view(self, say: Words, held: Spot | None, opened: Spot | None, width: float) -> View:
        puzzle = self.puzzle
        frame = Frame.around(puzzle.start, puzzle.grid)
        lying = pieces(puzzle.start, "resting", frame, puzzle.compass(frame), say)
        sticks = tuple(piece._replace(number=number) for number, (_, piece) in enumerate(lying))
        return View(frame.width, frame.height, sticks, asks_number=True)

    def leads(self, answer: Answer, say: Words, width: float) -> list[Lead]:
        if self.outcome().state == "won":
            return []
        method, sizes, counts = hints(self.puzzle, say)
        return [Lead(Step.saying(int(answer.text)), method, None, sizes, counts)]

    def outcome(self) -> Outcome:
        if self.said is None:
            return Outcome("playing")
        if fault := judged(self.puzzle, self.said):
            return Outcome("wrong", fault)
        won = Phrase("counting.won", shapes=self.puzzle.counted(self.said))
        return Outcome("won", won, str(self.said))

    def showing(self, answer: Answer, width: float) -> Scene:
        return size_by_size(self.puzzle)
