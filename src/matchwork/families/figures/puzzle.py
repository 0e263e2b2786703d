"""A figure as a puzzle, its answers and its result."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from matchwork.core.errors import OptionError
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer, Result
from matchwork.core.task import Task
from matchwork.families.figures import notation
from matchwork.families.figures.goal import Goal, Tally, tally
from matchwork.families.figures.grid import GRIDS, Change, Figure, Grid
from matchwork.families.figures.rules import FigureRules
from matchwork.families.figures.symmetry import canonical


@lru_cache(maxsize=64)
def _figure(text: str) -> Figure:
    return frozenset(map(notation.edge_named, text.split()))


@lru_cache(maxsize=64)
def _kind(text: str, grid: Grid) -> str:
    return notation.names(canonical(_figure(text), grid))


class FigurePuzzle(Puzzle):
    """`text` has the names of the sticks, in order."""

    __slots__ = ()
    rules: FigureRules

    @property
    def start(self) -> Figure:
        return _figure(self.text)

    @property
    def grid(self) -> Grid:
        return GRIDS[self.rules.goal]

    @property
    def goal(self) -> Goal:
        return Goal(self.grid, self.rules.target or 0, self.rules.equal, self.rules.loose)

    def tally(self, figure: Figure) -> Tally:
        return tally(self.start, figure, self.goal)

    @property
    def already_true(self) -> bool:
        return self.tally(self.start).meets(self.goal)

    @property
    def key(self) -> str:
        rules, figure = self.rules, _kind(self.text, self.grid)
        switches = " equal" * rules.equal + " loose" * rules.loose
        return f"{figure} {self.action} {self.n} {rules.goal} {rules.target}{switches}"

    def to_json(self) -> dict[str, Any]:
        return Puzzle.to_json(self) | {"figure": self.text.split()}


@dataclass(frozen=True)
class FigureAnswer(Answer):
    """`text` is such as "lift 0,0E place 1,2S"."""

    puzzle: FigurePuzzle = field(repr=False)

    @property
    def lifted(self) -> tuple[str, ...]:
        return tuple(self.text.partition("place")[0].split()[1:])

    @property
    def placed(self) -> tuple[str, ...]:
        return tuple(self.text.partition("place")[2].split())

    @property
    def change(self) -> Change:
        return Change(*(tuple(map(notation.edge_named, s)) for s in (self.lifted, self.placed)))

    @cached_property
    def tally(self) -> Tally:
        return self.puzzle.tally(self.change.applied_to(self.puzzle.start))

    def to_json(self) -> dict[str, Any]:
        return {"lifted": list(self.lifted), "placed": list(self.placed)}


class FigureResult(Result):
    """The first `distinct` answers differ by more than a turn, a mirror or a shift."""

    __slots__ = ()
    puzzle: FigurePuzzle
    answers: tuple[FigureAnswer, ...]

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        return Result.to_json(self, limit) | {"distinct": self.distinct}


def read(typed: str, task: Task, rules: FigureRules) -> FigurePuzzle:
    text = notation.names(notation.parse(typed, GRIDS[rules.goal]))
    if rules.target is None:
        raise OptionError(f"figure.how_many_{rules.goal}")
    return FigurePuzzle(text, task.action, task.n, rules, task.least)
