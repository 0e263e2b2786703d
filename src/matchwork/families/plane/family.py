"""The part of a `Family` that is the same for all loose sticks."""

from collections.abc import Collection
from math import inf
from typing import TypeVar

from matchwork.core.exam import Exam
from matchwork.core.family import Family
from matchwork.core.moves import Move
from matchwork.core.pictures import Pictures
from matchwork.core.result import Check
from matchwork.core.scene import Scene, Stick
from matchwork.core.wording import Compass, MoveWords, Wording
from matchwork.core.words import Words
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.puzzle import PlaneAnswer, PlanePuzzle
from matchwork.families.plane.sticks import Change

P = TypeVar("P", bound=PlanePuzzle)
A = TypeVar("A", bound=PlaneAnswer)


class PlaneFamily(Family[P, A]):
    answer_type: type[A]

    def check(self, puzzle: P, typed: str) -> Check:
        return puzzle.check(puzzle.change_in(typed))

    def answer(self, puzzle: P, text: str) -> A:
        return self.answer_type(str(puzzle.change_in(text)), puzzle)

    def scene(self, subject: P | A, width: float = inf) -> Scene:
        if isinstance(subject, PlaneAnswer):
            return subject.puzzle.scene(subject.change)
        return subject.scene()

    def task(self, puzzle: P, say: Words) -> str:
        return puzzle.task_phrase.text(say.lang)

    def moves(self, answer: A) -> tuple[Move, ...]:
        return answer.change.moves(answer.puzzle.plane)


class PlaneWording(Wording[P, A]):
    def move(self, answer: A, move: Move, say: Words) -> MoveWords:
        """Without laying the whole scene, as thousands of answers may be listed."""
        plane = answer.puzzle.plane
        frame = Frame(plane, 0, 0, 0, 0)
        source, target = (
            frame.stick(plane.named(end.slot)) if end else None
            for end in (move.source, move.target)
        )
        if not answer.puzzle.start:
            return Compass.among(map(frame.stick, answer.sticks)).move(source, target, say)
        return answer.puzzle.compass(frame).move(source, target, say)


class PlanePictures(Pictures[P, A]):
    def places(self, puzzle: P) -> Scene:
        """The sites that are level with each other are a group."""
        start, frame = puzzle.start, puzzle.frame_in_play
        rows = {site: round(puzzle.plane.span(site)[0][1], 2) for site in puzzle.reach.values()}
        groups = {row: rank for rank, row in enumerate(sorted(set(rows.values())))}
        sticks = tuple(
            frame.stick(site, "resting" if site in start else "empty")._replace(group=groups[row])
            for site, row in rows.items()
        )
        return Scene(frame.width, frame.height, sticks, (), tuple(puzzle.backdrop(None, frame)))


class PlaneExam(Exam[P]):
    def places(self, puzzle: P, width: float = inf) -> Scene:
        return puzzle.family.pictures.places(puzzle)

    def spell(self, puzzle: P, filled: Collection[Stick]) -> str | None:
        sticks = frozenset(puzzle.plane.named(stick.slot) for stick in filled)
        return str(Change.from_to(puzzle.start, sticks)) or None
