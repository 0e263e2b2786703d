"""A puzzle of loose sticks, and its answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer, Check
from matchwork.core.scene import Scene, Shape
from matchwork.core.task import EMPTY
from matchwork.core.wording import Compass
from matchwork.core.words import Phrase
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.sticks import Change, Plane, Site, Sticks

_MARGIN_IN_PLAY = 0.25
"""Narrow, since a phone has little height to spare."""


class PlanePuzzle(Puzzle):
    """`text` names the sticks in order, or is "empty". A subclass implements the stubs."""

    __slots__ = ()

    @property
    def plane(self) -> Plane:
        raise NotImplementedError

    @property
    def reach(self) -> Mapping[str, Site]:
        """By name, the sites that are in play: all that an answer could use, giving none away."""
        raise NotImplementedError

    @property
    def task_phrase(self) -> Phrase:
        raise NotImplementedError

    @property
    def wanted(self) -> Phrase:
        """Such as "3 squares", or "the fish swims the other way"."""
        raise NotImplementedError

    def change_in(self, typed: str) -> Change:
        """What a proposed answer lifts and places. Raises NotationError if it cannot be read."""
        raise NotImplementedError

    def fault(self, sticks: Sticks) -> Phrase | None:
        """What keeps these sticks from meeting the goal, however they came to lie there."""
        raise NotImplementedError

    def backdrop(self, sticks: Sticks | None, frame: Frame) -> Iterable[Shape]:
        """What is painted under these sticks; or, with None, under the puzzle as it is set."""
        return ()

    @property
    def start(self) -> Sticks:
        return _sticks(self.text, self.plane)

    @property
    def already_true(self) -> bool:
        return self.fault(self.start) is None

    @property
    def frame_in_play(self) -> Frame:
        return Frame.around(self.reach.values(), self.plane, _MARGIN_IN_PLAY)

    def compass(self, frame: Frame) -> Compass:
        return _compass(self.start or frozenset(self.reach.values()), frame)

    def scene(self, change: Change | None = None, frame: Frame | None = None) -> Scene:
        """The puzzle, or with a change that answer. The frame fits closely unless one is given."""
        start, made = self.start, change or Change()
        shown = start.union(made.placed)
        frame = frame or (Frame.around(shown, self.plane) if shown else self.frame_in_play)
        return frame.scene(start, made, self.backdrop(change and made.applied_to(start), frame))

    def as_change(self, proposed: Change | Sticks) -> Change:
        """A bare list is the finished figure, or else just the sticks to add or to take away."""
        if isinstance(proposed, Change):
            return proposed
        lifts, places = self.cost
        if self.action != "move" and len(proposed) == self.n != len(self.start) - lifts + places:
            just_those = tuple(sorted(proposed))
            return Change(just_those[:lifts], just_those[:places])
        return Change.from_to(self.start, proposed)

    def check(self, change: Change) -> Check:
        start, cost = self.start, (len(change.lifted), len(change.placed))
        if missing := sorted(set(change.lifted) - start):
            return Check(Phrase("figure.not_there", stick=missing[0]))
        if taken := sorted(start.intersection(change.placed)):
            return Check(Phrase("figure.taken", stick=taken[0]))
        if cost == (0, 0):
            return Check(Phrase("figure.same"))
        if fault := self.fault(change.applied_to(start)):
            return Check(fault)
        miscount = Phrase("figure.moves", lifted=cost[0], placed=cost[1], task=self.task_phrase)
        verdict = Phrase("check.correct") if cost == self.cost else miscount
        return Check(verdict, change.moves(self.plane))

    def to_json(self) -> dict[str, Any]:
        return Puzzle.to_json(self) | {"figure": _names(self.text)}


def _names(text: str) -> list[str]:
    return [] if text == EMPTY else text.split()


@lru_cache(maxsize=64)
def _sticks(text: str, plane: Plane) -> Sticks:
    return frozenset(map(plane.named, _names(text)))


@lru_cache(maxsize=16)
def _compass(start: Sticks, frame: Frame) -> Compass:
    return Compass.among(map(frame.stick, start))


@dataclass(frozen=True)
class PlaneAnswer(Answer):
    """`text` is such as "lift 0,0E place 1,2S"."""

    puzzle: PlanePuzzle = field(repr=False)

    @property
    def lifted(self) -> tuple[str, ...]:
        return tuple(self.text.partition("place")[0].split()[1:])

    @property
    def placed(self) -> tuple[str, ...]:
        return tuple(self.text.partition("place")[2].split())

    @property
    def change(self) -> Change:
        named = self.puzzle.plane.named
        return Change(tuple(map(named, self.lifted)), tuple(map(named, self.placed)))

    @property
    def sticks(self) -> Sticks:
        """As they lie in the end."""
        return self.change.applied_to(self.puzzle.start)

    def to_json(self) -> dict[str, Any]:
        return {"lifted": list(self.lifted), "placed": list(self.placed)}
