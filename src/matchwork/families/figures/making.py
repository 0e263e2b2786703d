"""Making figures to order: lay a start, and look for a task that it fits."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from math import inf

from matchwork.core.chance import SeededRandom
from matchwork.core.effort import CutShort, Effort
from matchwork.core.errors import OptionError
from matchwork.core.order import Order, Seed, Shortfall
from matchwork.core.result import LEVELS
from matchwork.core.task import Task
from matchwork.core.words import Phrase
from matchwork.families.figures import grading, notation, starts
from matchwork.families.figures.goal import Goal
from matchwork.families.figures.grid import GRIDS, Edge, Figure, joined_to
from matchwork.families.figures.puzzle import FigurePuzzle, FigureResult
from matchwork.families.figures.rules import FigureRules
from matchwork.families.figures.search import search
from matchwork.families.figures.solving import solve_within
from matchwork.families.figures.symmetry import canonical, symmetry_count

_STEPS_A_SEARCH = 20_000
_PATIENCE_STEPS = 400_000
_STEPS_A_START = 100
_TARGETS_TRIED, _STARTS_COMPARED = 3, 16
_MOST_SCATTERED = 4
_MOST_KINDS, _MOST_ANSWERS = 3, 12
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
        fitting = [task for task, levels in grading.TASKS.items() if set(levels) & set(self.levels)]
        if self.rules.target == 0:
            fitting = [task for task in fitting if task.action == "remove"]
        moves = [task for task in fitting if task.action == "move"]  # the classic kind, twice
        self.tasks = [order.task] if order.task else fitting + moves
        self.used: set[tuple[Edge, ...]] = set()
        self.steps = 0
        """Since the last puzzle."""
        self.cause = ""

    @property
    def is_choosy(self) -> bool:
        """After a long wait, a dull puzzle is better than none."""
        return self.steps < _PATIENCE_STEPS / 4

    def next(self) -> FigureResult | None:
        self.steps, self.cause = 0, "figure.tight"
        task = self.chance.pick(self.tasks)
        if grading.least_level(task) > self.levels[-1]:
            self.cause = "figure.tight_level"
            return None
        while self.steps < _PATIENCE_STEPS:
            # Stay with a task for a while, or those that are easy to make would crowd out the rest.
            if self.steps > _PATIENCE_STEPS / 20:
                task = self.chance.pick(self.tasks)
            # A start seldom happens to fit a target that was given.
            backwards = self.rules.target and self.steps and self.chance.happens(0.5)
            start, targets = self.from_an_answer(task) if backwards else self.from_a_start(task)
            if not start or not 2 * task.n < len(start) <= self.most_sticks(task):
                continue
            if grading.least_level(task, len(start)) > self.levels[-1]:
                continue
            if (kind := canonical(start, self.grid)) not in self.used:
                text = notation.names(starts.upright(start, self.grid))
                for rules in (replace(self.rules, target=target) for target in targets):
                    if result := self.accepted(FigurePuzzle(text, task.action, task.n, rules)):
                        self.used.add(kind)
                        return result
        return None

    def from_a_start(self, task: Task) -> tuple[Figure | None, list[int]]:
        """A start, and targets to try. It is larger for more sticks and for higher levels."""
        chance, target = self.chance, self.rules.target
        cells = chance.between(2, 4 + self.levels[-1] // 2 + task.n + 2 * (self.grid.sides == 3))
        if target:
            cells = max(2, target + chance.between(-2, task.n + 3))
        gaps = task.n if task.action == "add" else 1
        gapped = chance.happens(_GAPPED[task.action] * (2 if task.n == 1 else 1))
        start = self.laid(cells, gaps * gapped, symmetric=self.is_symmetric())
        if target is not None or not start:
            return start, [target or 0]
        now = self.count(start)
        least = now + 1 if task.action == "add" else max(now - 2 * task.n - 1, 2)
        most = now - 1 if task.action == "remove" else now + task.n + 1
        return start, chance.shuffled(range(least, min(most, 5 + self.levels[-1]) + 1))[
            :_TARGETS_TRIED
        ]

    def from_an_answer(self, task: Task) -> tuple[Figure | None, list[int]]:
        """Lays an answer, and searches backwards for a start that leads to it."""
        chance, grid, cells = self.chance, self.grid, self.rules.target or 1
        if self.is_choosy or cells > _MOST_SCATTERED:
            end = self.laid(cells, 0, symmetric=chance.happens(0.3))
        else:  # a few shapes lie side by side in only a few ways
            self.steps += _STEPS_A_START
            end = starts.scatter(grid, cells, chance)
        if not end or self.count(end) != cells:
            return None, []
        lifts, places = FigurePuzzle("", task.action, task.n, self.rules).cost
        before = max(cells + chance.between(-places - 1, lifts + 1), 1)
        goal = Goal(grid, before, loose=not self.is_choosy and chance.happens(0.5))
        with self.counting() as steps:
            ways = islice(search(end, goal, places, lifts, steps), _STARTS_COMPARED)
            figures = chance.shuffled([change.applied_to(end) for _, change in ways])
            self.steps += len(figures) * len(end)
            fit = [one for one in figures if starts.is_presentable(one, grid, self.is_choosy)]
            if not self.is_choosy:
                fit = [one for one in fit if canonical(one, grid) not in self.used]
            if self.is_symmetric():
                fit.sort(key=lambda one: -symmetry_count(one, grid))
            return next(iter(fit), None), [cells]
        return None, []

    def most_sticks(self, task: Task) -> int:
        """Few enough to play on a phone, unless the order itself calls for more."""
        needed = 4 * (self.rules.target or 0) + 4 * task.n
        return min(max(starts.FITS_A_PHONE, needed), notation.MOST_STICKS)

    def is_symmetric(self) -> bool:
        """Less often where one answer is asked for, as its mirror image would be a second."""
        return self.chance.happens(0.93 if self.is_choosy and not self.order.unique else 0.5)

    def laid(self, cells: int, gaps: int, symmetric: bool) -> Figure | None:
        self.steps += _STEPS_A_START + cells**2
        if cells > notation.MOST_STICKS:
            return None
        return starts.lay(self.grid, cells, gaps, self.chance, symmetric)

    def count(self, figure: Figure) -> int:
        return sum(shape.size == 1 or not self.rules.equal for shape in self.grid.shapes_in(figure))

    @contextmanager
    def counting(self) -> Iterator[Effort]:
        """For searches that are given up when they take too many steps."""
        steps = _Steps()
        with suppress(CutShort):
            yield steps
        self.steps += steps.taken

    def accepted(self, puzzle: FigurePuzzle) -> FigureResult | None:
        result = self.solved(puzzle)
        if result is None or puzzle.key in self.order.avoid:
            return None
        if self.order.difficulty not in (None, result.difficulty):
            self.cause = (
                "generate.tight_unique" if self.order.unique else "generate.tight_difficulty"
            )
            return None
        if self.order.one_kind and result.distinct > 1:
            self.cause = "generate.tight_unique"
            return None
        if self.is_choosy and (_is_dull(result) or self.has_figure_come(puzzle)):
            return None
        if grading.easiest_first(result)[0].level not in self.levels:
            self.cause = "figure.tight_level"
            return None
        return result

    def has_figure_come(self, puzzle: FigurePuzzle) -> bool:
        """Whether a puzzle to be avoided has the same start, with another of the usual tasks."""
        targets = range(1, len(puzzle.start) // 2 + 2) if self.order.avoid else ()
        return any(
            replace(puzzle, action=task.action, n=task.n, rules=rules).key in self.order.avoid
            for rules in (replace(self.rules, target=target) for target in targets)
            for task in grading.TASKS
        )

    def solved(self, puzzle: FigurePuzzle) -> FigureResult | None:
        """None unless it has answers, all of them known, and none with fewer sticks."""
        with self.counting() as steps:
            fewer = (replace(puzzle, n=n).cost for n in range(1, puzzle.n))
            if puzzle.already_true or any(
                next(search(puzzle.start, puzzle.goal, *cost, steps), None) for cost in fewer
            ):
                return None
            found = search(puzzle.start, puzzle.goal, *puzzle.cost, steps)
            count = len(list(islice(found, _MOST_ANSWERS + 1)))
            if count and (count <= _MOST_ANSWERS or not self.is_choosy):
                result = solve_within(puzzle, steps)
                return result if result.complete else None
        return None


def _is_dull(result: FigureResult) -> bool:
    """Almost anything solves it, or it only asks to build or clear away one small shape."""
    puzzle = result.puzzle
    if result.distinct > _MOST_KINDS:
        return True
    difference = abs(len(puzzle.tally(puzzle.start).shapes) - puzzle.goal.target)
    changes = (lifted + placed for lifted, placed in (answer.change for answer in result.answers))
    in_one_piece = (joined_to(edges[:1], edges) == set(edges) for edges in changes)
    return puzzle.action != "move" and puzzle.n > 1 and difference == 1 and any(in_one_piece)
