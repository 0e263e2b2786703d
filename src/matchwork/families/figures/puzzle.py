"""A figure as a puzzle, its answers and its result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.result import Result
from matchwork.core.scene import Shape
from matchwork.core.task import Task
from matchwork.core.words import Phrase
from matchwork.families.figures import notation
from matchwork.families.figures.candidates import reach
from matchwork.families.figures.goal import Aim, Tally, tally
from matchwork.families.figures.grid import GRIDS, Edge, Figure, Grid
from matchwork.families.figures.rules import FigureRules
from matchwork.families.figures.symmetry import canonical
from matchwork.families.figures.tints import tints
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.puzzle import PlaneAnswer, PlanePuzzle
from matchwork.families.plane.sticks import names


@lru_cache(maxsize=64)
def _kind(figure: Figure, grid: Grid) -> str:
    return names(canonical(figure, grid))


class FigurePuzzle(PlanePuzzle):
    __slots__ = ()
    rules: FigureRules

    @property
    def grid(self) -> Grid:
        return GRIDS[self.rules.goal]

    plane = grid

    @property
    def goal(self) -> Aim:
        return Aim(self.grid, self.rules.target or 0, self.rules.equal, self.rules.loose)

    @property
    def reach(self) -> Mapping[str, Edge]:
        return reach(self.start, self.grid, self.cost[1])

    def tally(self, figure: Figure) -> Tally:
        return tally(self.start, figure, self.goal)

    def shapes(self, count: int) -> Phrase:
        """Such as "3 equal squares"."""
        equal = "equal_" if self.rules.equal and count > 1 else ""
        return Phrase(f"figure.{equal}{self.rules.goal}", n=count)

    @property
    def one_shape(self) -> Phrase:
        return Phrase(f"figure.one_of_{self.rules.goal}")

    @property
    def wanted(self) -> Phrase:
        target = self.goal.target
        return self.shapes(target) if target else Phrase("figure.none", shape=self.one_shape)

    @property
    def task_phrase(self) -> Phrase:
        return Phrase(f"figure.task_{self.action}", n=describe.sticks(self), shapes=self.wanted)

    def fault(self, sticks: Figure) -> Phrase | None:
        counted, goal = self.tally(sticks), self.goal
        if len(counted.shapes) != goal.target:
            larger = not goal.equal and any(shape.size > 1 for shape in counted.shapes)
            key = "figure.count_with_larger" if larger else "figure.count"
            return Phrase(key, made=self.shapes(len(counted.shapes)), target=goal.target)
        if counted.stray:
            return Phrase("figure.loose", n=len(counted.stray), shape=self.one_shape)
        return Phrase("figure.adrift") if counted.adrift else None

    def backdrop(self, sticks: Figure | None, frame: Frame) -> Iterable[Shape]:
        return () if sticks is None else tints(self.tally(sticks).shapes, self.grid, frame)

    @property
    def board_key(self) -> str:
        return _kind(self.start, self.grid)

    @property
    def key(self) -> str:
        rules = self.rules
        switches = " equal" * rules.equal + " loose" * rules.loose
        return f"{super().key} {rules.goal} {rules.target}{switches}"


@dataclass(frozen=True)
class FigureAnswer(PlaneAnswer):
    puzzle: FigurePuzzle = field(repr=False)

    @cached_property
    def tally(self) -> Tally:
        return self.puzzle.tally(self.sticks)

    @property
    def kind(self) -> str:
        return _kind(self.sticks, self.puzzle.grid)


class FigureResult(Result):
    """The first `distinct` answers differ by more than a turn, a mirror or a shift."""

    __slots__ = ()
    puzzle: FigurePuzzle
    answers: tuple[FigureAnswer, ...]

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        return Result.to_json(self, limit) | {"distinct": self.distinct}


def read(typed: str, task: Task, rules: FigureRules) -> FigurePuzzle:
    text = names(notation.parse(typed, GRIDS[rules.goal]))
    if rules.target is None:
        raise OptionError(f"figure.how_many_{rules.goal}")
    return FigurePuzzle(text, task.action, task.n, rules, task.least)
