"""A figure whose shapes are to be counted, and the count."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from matchwork.core.errors import NotationError
from matchwork.core.options import require_choice
from matchwork.core.puzzle import Puzzle, as_text
from matchwork.core.result import Answer
from matchwork.core.solving import PuzzleLike
from matchwork.core.task import Task
from matchwork.core.words import Phrase
from matchwork.families.figures import notation
from matchwork.families.figures.counting.rules import GOALS, SHAPES, CountRules
from matchwork.families.figures.edges import Figure, has_half_steps
from matchwork.families.figures.grid import SQUARES, Grid, grid_for
from matchwork.families.figures.polygons import Polygon, Size
from matchwork.families.figures.symmetry import canonical
from matchwork.families.plane.puzzle import PlaneAnswer, PlanePuzzle
from matchwork.families.plane.sticks import names

NO_TASK = Task("move", 0)


class CountPuzzle(PlanePuzzle):
    __slots__ = ()
    rules: CountRules

    @property
    def grid(self) -> Grid:
        return grid_for(self.rules.shape, self.rules.halves)

    plane = grid

    @property
    def task_phrase(self) -> Phrase:
        return Phrase("counting.task", shapes=self.many)

    @property
    def already_true(self) -> bool:
        return False

    @property
    def many(self) -> Phrase:
        """Such as "squares"."""
        return Phrase(f"figure.many_{self.rules.shape}")

    def counted(self, n: int) -> Phrase:
        """Such as "3 squares"."""
        return Phrase(f"figure.{self.rules.shape}", n=n)

    @property
    def shapes(self) -> list[Polygon]:
        """Smallest first."""
        return _shapes(self.start, self.grid)

    @property
    def by_size(self) -> dict[Size, list[Polygon]]:
        return {size: list(some) for size, some in groupby(self.shapes, lambda one: one.size)}

    @property
    def answer(self) -> "Count":
        return Count(str(len(self.shapes)), self)

    @property
    def board_key(self) -> str:
        return names(canonical(self.start, self.grid))

    @property
    def key(self) -> str:
        return f"{self.board_key} {self.rules.goal}"


@lru_cache(maxsize=16)
def _shapes(figure: Figure, grid: Grid) -> list[Polygon]:
    return grid.shapes_in(figure)


@dataclass(frozen=True)
class Count(Answer):
    """How many shapes a figure has. `text` is the total."""

    puzzle: CountPuzzle = field(repr=False)

    @property
    def total(self) -> int:
        return int(self.text)

    @property
    def sizes(self) -> Mapping[str, int]:
        """How many of each size, smallest first. A size is such as "2", "0.5" or "1x3"."""
        by_size = self.puzzle.by_size.items()
        return {"x".join(f"{side:g}" for side in size): len(some) for size, some in by_size}

    def to_json(self) -> dict[str, Any]:
        return {"total": self.total, "sizes": self.sizes}

    def __int__(self) -> int:
        return self.total


def read(typed: str, task: Task, rules: CountRules) -> CountPuzzle:
    """No stick is moved, whatever the task."""
    if not (figure := notation.parse(typed, grid_for(rules.shape, rules.halves))):
        raise NotationError("figure.empty")
    rules = replace(rules, halves=rules.halves or has_half_steps(figure))
    return CountPuzzle(names(figure), NO_TASK.action, NO_TASK.n, rules)


def count(figure: PuzzleLike, goal: str | None = None, *, halves: bool = False) -> Count:
    """The `total` of squares, rectangles, triangles or rhombi in a figure, and their `sizes`.

    With no goal, it counts the squares or the triangles that the figure is made of. Of an answer,
    it counts the finished figure.
    """
    typed = _typed(figure)
    shape = (notation.grid_of(typed) or SQUARES).goal if goal is None else goal
    require_choice("goal", shape, SHAPES)
    return read(typed, NO_TASK, CountRules(halves=halves, goal=GOALS[shape])).answer


def _typed(figure: Any) -> str:
    if isinstance(figure, PlaneAnswer):
        return names(figure.sticks)
    puzzle = getattr(figure, "puzzle", figure)
    return puzzle.text if isinstance(puzzle, Puzzle) else as_text(puzzle)
