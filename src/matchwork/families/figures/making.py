"""Making figures to order: lay a start, and look for a task that it fits."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from matchwork.core.chance import SeededRandom
from matchwork.core.effort import CutShort, Effort
from matchwork.core.errors import OptionError
from matchwork.core.order import Order, Seed, Shortfall
from matchwork.core.result import LEVELS
from matchwork.core.task import Task
from matchwork.core.words import Phrase
from matchwork.families.figures import grading, notation, starts
from matchwork.families.figures.grid import GRIDS, Edge, Figure, joined_to
from matchwork.families.figures.puzzle import FigurePuzzle, FigureResult
from matchwork.families.figures.rules import FigureRules
from matchwork.families.figures.search import search
from matchwork.families.figures.solving import solve_within
from matchwork.families.figures.symmetry import canonical

TASKS = {
    Task("move", 1): (1, 2),
    Task("move", 2): (2, 3, 4),
    Task("move", 3): (3, 4, 5),
    Task("move", 4): (3, 4, 5),
    Task("add", 1): (1, 2),
    Task("add", 2): (2, 3, 4),
    Task("add", 3): (2, 3, 4),
    Task("remove", 1): (1, 2),
    Task("remove", 2): (2, 3, 4),
    Task("remove", 3): (2, 3, 4),
    Task("remove", 4): (3, 4, 5),
}
"""The tasks that are chosen among, with the levels that each readily has."""

_STEPS_A_SEARCH = 20_000
_PATIENCE_STEPS = 400_000
_STEPS_A_START = 100
_TARGETS_TRIED = 3
_MOST_KINDS = 3
_GAPPED = {"move": 0.25, "add": 0.9, "remove": 0}


class _Steps(Effort):
    """Counts steps in place of seconds, so that a seed gives the same on any machine."""

    __slots__ = ("taken",)

    def __init__(self) -> None:
        super().__init__(inf)
        self.taken = 0

    def spend(self, entries: int = 0, length: int = 0, pending: int = 0) -> None:
        self.taken += 1
        if self.taken > _STEPS_A_SEARCH:
            raise CutShort("time")


def make(order: Order, count: int | None, seed: Seed) -> Iterator[FigureResult]:
    unfit = {"terms": order.terms, "roman": order.roman, "from": order.from_equation}
    for option, value in unfit.items():
        if value:
            raise OptionError("figure.only_for_equations", option=option)
    maker = _Maker(order, SeededRandom(seed))
    for given in range(count or 0):
        result = maker.next()
        if result is None:
            raise Shortfall("generate.shortfall", n=given, count=count, cause=Phrase(maker.cause))
        yield result


class _Maker:
    def __init__(self, order: Order, chance: SeededRandom) -> None:
        assert isinstance(order.rules, FigureRules)
        self.order, self.rules, self.chance = order, order.rules, chance
        self.grid, self.levels = GRIDS[order.rules.goal], order.levels or LEVELS
        fitting = [task for task, levels in TASKS.items() if set(levels) & set(self.levels)]
        if self.rules.target == 0:
            fitting = [task for task in TASKS if task.action == "remove"]
        moves = [task for task in fitting if task.action == "move"]  # the classic kind, twice
        self.tasks = [order.task] if order.task else fitting + moves
        self.used: set[tuple[Edge, ...]] = set()
        self.steps = 0
        """Since the last puzzle."""
        self.cause = ""

    def next(self) -> FigureResult | None:
        self.steps, self.cause = 0, "figure.tight"
        task = self.chance.pick(self.tasks)
        while self.steps < _PATIENCE_STEPS:
            # Stay with a task for a while, or those that are easy to make would crowd out the rest.
            if self.steps > _PATIENCE_STEPS / 20:
                task = self.chance.pick(self.tasks)
            self.steps += _STEPS_A_START
            start = self.start(task)
            if start and (kind := canonical(start, self.grid)) not in self.used:
                for puzzle in self.puzzles(start, task):
                    if result := self.accepted(puzzle):
                        self.used.add(kind)
                        return result
        return None

    def start(self, task: Task) -> Figure | None:
        """Larger for more sticks and higher levels, and as fresh small ones get rare."""
        chance, target = self.chance, self.rules.target
        room = 4 + self.levels[-1] // 2 + task.n + self.steps * 8 // _PATIENCE_STEPS
        cells = chance.between(2, room + 2 * (self.grid.sides == 3))
        if target:
            cells = max(2, min(target, notation.MOST_STICKS) + chance.between(-2, task.n + 3))
        gaps = task.n if task.action == "add" else 1
        gapped = chance.happens(_GAPPED[task.action] * (2 if task.n == 1 else 1))
        start = starts.lay(self.grid, cells, gaps * gapped, chance)
        self.steps += cells**2
        return start if start and 2 * task.n < len(start) <= notation.MOST_STICKS else None

    def puzzles(self, start: Figure, task: Task) -> Iterator[FigurePuzzle]:
        targets = [self.rules.target]
        if self.rules.target is None:
            shapes = self.grid.shapes_in(start)
            now = sum(shape.size == 1 or not self.rules.equal for shape in shapes)
            least = now + 1 if task.action == "add" else max(now - 2 * task.n - 1, 2)
            most = now - 1 if task.action == "remove" else now + task.n + 1
            targets = [*self.chance.shuffled(range(least, min(most, 5 + self.levels[-1]) + 1))]
        for target in targets[:_TARGETS_TRIED]:
            rules = replace(self.rules, target=target)
            yield FigurePuzzle(notation.names(start), task.action, task.n, rules)

    def accepted(self, puzzle: FigurePuzzle) -> FigureResult | None:
        result = self.solved(puzzle)
        if result is None or puzzle.key in self.order.avoid:
            return None
        if self.order.difficulty not in (None, result.difficulty):
            self.cause = (
                "generate.tight_unique" if self.order.unique else "generate.tight_difficulty"
            )
            return None
        if self.steps < _PATIENCE_STEPS / 4 and _is_dull(result):  # later, better than none
            return None
        if grading.easiest_first(result)[0].level not in self.levels:
            self.cause = "figure.tight_level"
            return None
        return result

    def solved(self, puzzle: FigurePuzzle) -> FigureResult | None:
        """None unless it has answers, all of them known, and none with fewer sticks."""
        steps = _Steps()
        try:
            fewer = (replace(puzzle, n=n).cost for n in range(1, puzzle.n))
            if puzzle.already_true or any(
                next(search(puzzle.start, puzzle.goal, *cost, steps), None) for cost in fewer
            ):
                return None
            result = solve_within(puzzle, steps)
            return result if result.answers and result.complete else None
        except CutShort:
            return None
        finally:
            self.steps += steps.taken


def _is_dull(result: FigureResult) -> bool:
    """Almost anything solves it, or it only asks to build or clear away one small shape."""
    puzzle = result.puzzle
    if result.distinct > _MOST_KINDS:
        return True
    difference = abs(len(puzzle.tally(puzzle.start).shapes) - puzzle.goal.target)
    changes = (lifted + placed for lifted, placed in (answer.change for answer in result.answers))
    in_one_piece = (joined_to(edges[:1], edges) == set(edges) for edges in changes)
    return puzzle.action != "move" and puzzle.n > 1 and difference == 1 and any(in_one_piece)
