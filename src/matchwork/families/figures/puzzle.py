"""A figure as a puzzle, its answers and its result."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.result import Result
from matchwork.core.scene import Shape
from matchwork.core.task import EMPTY, Task, require_adding
from matchwork.core.words import Phrase
from matchwork.families.figures import notation
from matchwork.families.figures.edges import Edge, Figure, has_half_steps, overlap, points_of
from matchwork.families.figures.goal import FigureGoal, Tally, tally
from matchwork.families.figures.grid import GRIDS, Grid, grid_for
from matchwork.families.figures.reach import reach
from matchwork.families.figures.rules import FigureRules
from matchwork.families.figures.symmetry import canonical
from matchwork.families.figures.tints import tints
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.puzzle import PlaneAnswer, PlanePuzzle
from matchwork.families.plane.sticks import Change, names

_DOT = 0.07


@lru_cache(maxsize=64)
def _kind(figure: Figure, grid: Grid) -> str:
    return names(canonical(figure, grid))


class FigurePuzzle(PlanePuzzle):
    __slots__ = ()
    rules: FigureRules

    @property
    def grid(self) -> Grid:
        """It has half steps if a stick lies at one, or if the rules ask and there are sticks."""
        halves = "." in self.text or (self.rules.halves and self.text != EMPTY)
        return grid_for(self.rules.goal, halves)

    plane = grid

    @property
    def goal(self) -> FigureGoal:
        return FigureGoal(self.grid, self.rules.target or 0, self.rules.equal, self.rules.loose)

    @property
    def reach(self) -> Mapping[str, Edge]:
        return reach(self.start, self.grid, *self.cost)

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
        action = self.action if self.start else "empty"
        return Phrase(f"figure.task_{action}", n=describe.sticks(self), shapes=self.wanted)

    def change_in(self, typed: str) -> Change:
        proposed = notation.parse_answer(typed, self.grid)
        if isinstance(proposed, Change) or notation.lists_sticks(typed):
            return self.as_change(proposed)
        changes = self._alignments(proposed)
        return next(filter(self.check, changes), changes[0])

    def _alignments(self, drawn: Figure) -> list[Change]:
        """The change for each position of the drawing that the task allows, or for the best fit."""
        start = self.start
        shared = Counter(
            (a.x - b.x, a.y - b.y) for a in start for b in drawn if a.direction == b.direction
        )
        staying = len(start) - self.cost[0]
        shifts = sorted(shift for shift, count in shared.items() if count == staying)
        best = max(sorted(shared), key=shared.__getitem__, default=(0, 0))
        figures = (frozenset(edge.shifted(*shift) for edge in drawn) for shift in shifts or [best])
        return [Change.from_to(start, figure) for figure in figures]

    def fault(self, sticks: Figure) -> Phrase | None:
        if has_half_steps(sticks) and not self.grid.halves:
            return Phrase("figure.between_lines")
        if self.grid.halves and (both := overlap(sticks)):
            return Phrase("figure.overlap", stick=both[0], other=both[1])
        counted, goal = self.tally(sticks), self.goal
        if len(counted.shapes) != goal.target:
            larger = not goal.equal and any(shape.size[-1] > 1 for shape in counted.shapes)
            key = "figure.count_with_larger" if larger else "figure.count"
            return Phrase(key, made=self.shapes(len(counted.shapes)), target=goal.target)
        if counted.stray:
            return Phrase("figure.loose", n=len(counted.stray), shape=self.one_shape)
        if counted.adrift:
            return Phrase("figure.adrift" if self.start else "figure.in_pieces")
        return None

    def backdrop(self, sticks: Figure | None, frame: Frame) -> Iterable[Shape]:
        if not self.start and frame == self.frame_in_play:
            for point in sorted(points_of(self.reach.values())):
                yield Shape((frame.point(self.grid.position(point)),) * 2, "ghost", _DOT)
        if sticks:
            yield from tints(self.tally(sticks).shapes, self.grid, frame)

    @property
    def idle_options(self) -> tuple[str, ...]:
        return () if self.start else ("halves", "loose")

    @property
    def board_key(self) -> str:
        return _kind(self.start, self.grid)

    @property
    def key(self) -> str:
        rules = self.rules
        switches = " equal" * rules.equal + " loose" * rules.loose + " halves" * rules.halves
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
    figure = notation.parse(typed or EMPTY * (task.action == "add"), GRIDS[rules.goal])
    if rules.target is None:
        raise OptionError(f"figure.how_many_{rules.goal}")
    if not figure:
        require_adding(task)
    if has_half_steps(figure) or not figure:
        rules = replace(rules, halves=bool(figure))
    return FigurePuzzle(names(figure) or EMPTY, task.action, task.n, rules, task.least)
