"""An outline as a puzzle, and its answers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.scene import Scene, Shape
from matchwork.core.task import Task
from matchwork.core.words import Phrase
from matchwork.families.outlines import notation, places, scenery
from matchwork.families.outlines.aim import Aim
from matchwork.families.outlines.classics import Classic, recognised
from matchwork.families.outlines.geometry import (
    PLANE,
    WAYS,
    Outline,
    Segment,
    is_inside,
    outline_of,
)
from matchwork.families.outlines.rules import OutlineRules
from matchwork.families.outlines.search import FACINGS
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.notation import MOST_SPAN
from matchwork.families.plane.puzzle import PlaneAnswer, PlanePuzzle
from matchwork.families.plane.sticks import Change, bounds, names


class OutlinePuzzle(PlanePuzzle):
    __slots__ = ()
    rules: OutlineRules

    plane = PLANE

    @property
    def aim(self) -> Aim:
        into, dot = self.rules.into, self.rules.dot
        assert into
        return Aim(self.start, into, complex(*map(float, dot.split(","))) if dot else None)

    @property
    def reach(self) -> Mapping[str, Segment]:
        """The puzzle's own count comes first, so that its answers' places keep their names."""
        costs = (replace(self, n=n).cost for n in range(self.n, 0, -1))
        return places.reach(self.aim, tuple(costs))

    @property
    def classic(self) -> Classic | None:
        found = recognised(self.start)
        return found[0] if found else None

    @property
    def is_usual(self) -> bool:
        """Whether it is a classic, lying as usual and with its usual aim."""
        classic, aim = self.classic, self.aim
        if not classic or outline_of(classic.sticks) != aim.start:
            return False
        return OutlineRules(into=classic.into, dot=classic.dot) == self.rules

    @property
    def shows_model(self) -> bool:
        return self.rules.into not in WAYS and not self.is_usual

    @property
    def noun(self) -> Phrase:
        """Such as "the fish"."""
        return Phrase(f"outline.the_{self.classic.name if self.classic else 'outline'}")

    @property
    def wanted(self) -> Phrase:
        aim = self.aim
        if self.classic and self.is_usual:
            return Phrase(f"outline.usual_{self.classic.name}")
        lying = Phrase(f"outline.so_{aim.into if aim.into in WAYS else 'second'}", it=self.noun)
        if aim.dot is None:
            return lying
        return Phrase(f"outline.and_{self._dot_goes}", lying=lying)

    @property
    def _dot_goes(self) -> str:
        dot = self.aim.dot
        return "out" if dot is not None and is_inside(dot, self.start) else "in"

    @property
    def task_phrase(self) -> Phrase:
        return Phrase(f"outline.task_{self.action}", n=describe.sticks(self), wanted=self.wanted)

    def change_in(self, typed: str) -> Change:
        return self.as_change(notation.parse_answer(typed, self.start))

    def fault(self, sticks: Outline) -> Phrase | None:
        aim = self.aim
        facing = FACINGS.get(aim.into)
        if not aim.is_copy(sticks, facing):
            if facing and aim.is_copy(sticks, None):
                return Phrase("outline.wrong_way", it=self.noun)
            return Phrase(
                "outline.not_whole" if aim.into in WAYS else "outline.not_it", it=self.noun
            )
        if aim.only_shifts(sticks):
            return Phrase("outline.only_shifted", it=self.noun)
        if aim.keeps_dot(sticks):
            return Phrase(f"outline.dot_not_{self._dot_goes}")
        return None if sticks & aim.start else Phrase("outline.none_stays")

    def backdrop(self, sticks: Outline | None, frame: Frame) -> Iterable[Shape]:
        return *self._scenery(frame), *scenery.eyes(self.start if sticks is None else sticks, frame)

    def _scenery(self, frame: Frame) -> Iterator[Shape]:
        aim = self.aim
        if self.shows_model:
            yield from scenery.inset(aim.model, frame)
        if aim.dot is not None:
            yield from scenery.cherry(aim.dot, frame)

    @property
    def frame_in_play(self) -> Frame:
        return self._with_scenery(super().frame_in_play)

    def scene(self, change: Change | None = None, frame: Frame | None = None) -> Scene:
        sticks = self.start.union(change.placed if change else ())
        frame = frame or self._with_scenery(Frame.around(sticks, PLANE))
        return replace(super().scene(change, frame), scenery=len([*self._scenery(frame)]))

    def _with_scenery(self, frame: Frame) -> Frame:
        _, left, top, width, height = frame
        right, bottom, room = left + width, top + height, scenery.CHERRY_ROOM
        if (dot := self.aim.dot) is not None:
            left, right = min(left, dot.real - room), max(right, dot.real + room)
            top, bottom = min(top, dot.imag - room), max(bottom, dot.imag + room)
        if self.shows_model:
            right, bottom = right + scenery.INSET, max(bottom, top + scenery.INSET)
        return Frame(PLANE, left, top, right - left, bottom - top)

    @property
    def board_key(self) -> str:
        left, top, _, _ = bounds(self.start, PLANE)
        return names(Segment(round(x - left, 1), round(y - top, 1), a) for x, y, a in self.start)

    @property
    def key(self) -> str:
        return f"{super().key} {self.rules.into} {self.rules.dot}"

    def to_json(self) -> dict[str, Any]:
        _, into, dot = self.aim
        return super().to_json() | {
            "into": into if into in WAYS else into.split(),
            "dot": None if dot is None else [dot.real, dot.imag],
        }


@dataclass(frozen=True)
class OutlineAnswer(PlaneAnswer):
    puzzle: OutlinePuzzle = field(repr=False)


def read(typed: str, task: Task, rules: OutlineRules) -> OutlinePuzzle:
    sticks = notation.parse(typed)
    if rules.into is None:
        rules = replace(rules, into="same" if rules.dot else "other")
    puzzle = OutlinePuzzle(names(sticks), task.action, task.n, rules, task.least)
    dot = puzzle.aim.dot
    if dot is not None and abs(dot - min(sticks).ends[0]) > MOST_SPAN:
        raise OptionError("outline.far_dot", most=MOST_SPAN)
    return puzzle
