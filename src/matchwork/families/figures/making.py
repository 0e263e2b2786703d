"""Candidates for an order: lay a start, and look for a task that it fits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from math import inf

from matchwork.core.effort import CutShort, Effort
from matchwork.core.making import Making, TooLarge, Unfit, Work
from matchwork.core.order import Order
from matchwork.core.result import Result
from matchwork.core.task import Task
from matchwork.families.figures import grading, origins, starts
from matchwork.families.figures.edges import Figure, has_half_steps
from matchwork.families.figures.goal import FigureGoal
from matchwork.families.figures.grid import GRIDS
from matchwork.families.figures.polygons import lying_on
from matchwork.families.figures.puzzle import FigurePuzzle, FigureResult
from matchwork.families.figures.rules import FigureRules, FigureWishes
from matchwork.families.figures.search import search
from matchwork.families.figures.solving import solve_within
from matchwork.families.figures.symmetry import symmetry_count
from matchwork.families.plane.notation import MOST_STICKS
from matchwork.families.plane.sticks import names

_TASKS = {
    Task("move", 1): (2,),
    Task("move", 2): (2, 3, 4),
    Task("move", 3): (4, 5),
    Task("add", 1): (1, 2),
    Task("add", 2): (2, 3, 4),
    Task("add", 3): (3, 4),
    Task("remove", 1): (1, 2),
    Task("remove", 2): (2, 3, 4),
    Task("remove", 3): (3, 4),
    Task("remove", 4): (3, 4, 5),
}
_STEPS_A_SEARCH, _STEPS_FOR_ORIGINS = 20_000, 200_000
_STEPS_A_START = 100
_TARGETS_TRIED, _STARTS_COMPARED = 3, 16
_MOST_SCATTERED = 4
_MOST_KINDS, _MOST_ANSWERS = 3, 12
_ONE_MOVE = Task("move", 1)
_GAPPED = {"move": 0.25, "add": 0.9, "remove": 0}


class FigureMaking(Making[FigurePuzzle]):
    """A unit of work is one step of the search."""

    patience = 400_000

    def ways(self, order: Order) -> list[Order]:
        if not _finished(order) or order.task:
            return [order]
        return [replace(order, task=task) for task in _TASKS if task.action == "move"]

    def tasks(self, rules: FigureRules) -> dict[Task, Sequence[int]]:
        # Two squares side by side are a larger rectangle, so small shapes alone are rare.
        least = 2 if rules.goal == "rectangles" else 1
        return {task: [n for n in levels if n >= least] for task, levels in _TASKS.items()}

    def candidates(self, work: Work) -> Iterator[FigurePuzzle | None]:
        if not (end := _finished(work.order)):
            yield from _StartMaker(work).puzzles()
            return
        try:
            yield from origins.origins(end, work.chance, _CountedEffort(_STEPS_FOR_ORIGINS))
        except CutShort:
            raise TooLarge from None

    def solved(self, puzzle: FigurePuzzle, work: Work) -> FigureResult:
        is_choosy = work.is_choosy and not work.order.wishes.is_finite
        with _counting(work) as steps:
            fewer = (replace(puzzle, n=n).cost for n in range(1, puzzle.n))
            if puzzle.already_true or any(
                next(search(puzzle.start, puzzle.goal, *cost, steps), None) for cost in fewer
            ):
                raise Unfit("space")
            found = search(puzzle.start, puzzle.goal, *puzzle.cost, steps)
            count = len(list(islice(found, _MOST_ANSWERS + 1)))
            if is_choosy and count > _MOST_ANSWERS:
                raise Unfit("dull")
            if count and not work.order.wishes.is_finite:
                puzzle = replace(puzzle, text=names(starts.upright(puzzle.start, puzzle.grid)))
            if count and (result := solve_within(puzzle, steps)).complete:
                if (is_choosy and _is_plain(result)) or self.is_dull(result):
                    raise Unfit("dull")
                return result
        raise Unfit("space")

    def is_dull(self, result: Result) -> bool:
        """Whether the sticks to lift can be seen at a glance, as they lie on no shape anyway."""
        assert isinstance(result, FigureResult)
        puzzle = result.puzzle
        stray = puzzle.start - lying_on(puzzle.grid.shapes_in(puzzle.start))
        lifted = (answer.change.lifted for answer in result.answers)
        return puzzle.action != "add" and any(map(stray.issuperset, lifted))

    def order_like(self, puzzle: FigurePuzzle) -> Order:
        return replace(super().order_like(puzzle), rules=replace(puzzle.rules, target=None))


def _finished(order: Order) -> FigurePuzzle | None:
    """The figure that the order's puzzles are to lead to, if it names one."""
    rules, wishes = order.rules, order.wishes
    assert isinstance(rules, FigureRules) and isinstance(wishes, FigureWishes)
    typed = wishes.from_equation
    return None if typed is None else origins.finished(typed, order.task or Task(), rules)


class _CountedEffort(Effort):
    """Counts steps in place of seconds, so that a seed gives the same on any machine."""

    __slots__ = ("most", "taken")

    def __init__(self, most: int = _STEPS_A_SEARCH) -> None:
        super().__init__(inf)
        self.most, self.taken = most, 0

    def spend(self, entries: int = 0, length: int = 0, pending: int = 0) -> None:
        self.taken += 1
        if self.taken > self.most:
            raise CutShort("time")


@contextmanager
def _counting(work: Work) -> Iterator[Effort]:
    """For searches that are given up when they take too many steps."""
    steps = _CountedEffort()
    try:
        with suppress(CutShort):
            yield steps
    finally:
        work.wasted += steps.taken


class _StartMaker:
    """Lays the starts for one order."""

    def __init__(self, work: Work) -> None:
        assert isinstance(work.order.rules, FigureRules)
        self.work, self.rules, self.chance = work, work.order.rules, work.chance
        self.grid = GRIDS[self.rules.goal]

    def puzzles(self) -> Iterator[FigurePuzzle | None]:
        work, chance, task = self.work, self.chance, Task()
        while True:
            # Stay with a task for a while, or those that are easy to make would crowd out the rest.
            if not 0 < work.wasted <= work.patience / 20:
                task = work.order.task or chance.pick(self.fitting_tasks())
            # A start seldom happens to fit a target that was given.
            backwards = self.rules.target and work.wasted and chance.happens(0.5)
            # Nor does it often take one move, unless that is the move of a stray stick.
            backwards = backwards or (
                task == _ONE_MOVE and self.rules.target != 0 and not self.rules.halves
            )
            start, targets = self.from_an_answer(task) if backwards else self.from_a_start(task)
            if (
                start
                and 2 * task.n < len(start) <= self.most_sticks(task)
                and grading.least_level(task, len(start)) <= work.levels[-1]
            ):
                text = names(start)
                for rules in (replace(self.rules, target=target) for target in targets):
                    yield FigurePuzzle(text, task.action, task.n, rules)
            yield None

    def fitting_tasks(self) -> list[Task]:
        fitting = [task for task, levels in _TASKS.items() if set(levels) & set(self.work.levels)]
        if self.rules.target == 0:
            fitting = [task for task in fitting if task.action == "remove"]
        elif self.rules.halves:
            fitting = [task for task in fitting if task.action != "remove"]
        return fitting + [task for task in fitting if task.action == "move"]  # the classic, twice

    def from_a_start(self, task: Task) -> tuple[Figure | None, list[int]]:
        """A start, and targets to try. It is larger for more sticks and for higher levels."""
        chance, target = self.chance, self.rules.target
        cells = chance.between(
            2, 4 + self.work.levels[-1] // 2 + task.n + 2 * (self.grid.sides == 3)
        )
        if target:
            cells = max(2, target + chance.between(-2, task.n + 3))
        gaps = task.n if task.action == "add" else 1
        gapped = chance.happens(_GAPPED[task.action] * (2 if task.n == 1 else 1))
        start = self.laid(cells, gaps * gapped, symmetric=self.is_symmetric())
        if target is not None or not start:
            return start, [target or 0]
        now = self.count(start)
        least = now + 1 if task.action == "add" else max(now - 2 * task.n - 1, 2)
        most = now - 1 if task.action == "remove" else now + task.n * (1 + self.rules.halves) + 1
        return start, chance.shuffled(range(least, min(most, 5 + self.work.levels[-1]) + 1))[
            :_TARGETS_TRIED
        ]

    def from_an_answer(self, task: Task) -> tuple[Figure | None, list[int]]:
        """Lays an answer, and searches backwards for a start that leads to it."""
        chance, grid, target = self.chance, self.grid, self.rules.target
        cells = target or chance.between(3, 5 + self.work.levels[-1])
        if self.work.is_choosy or cells > _MOST_SCATTERED:
            end = self.laid(cells, 0, symmetric=chance.happens(0.3))
        else:  # a few shapes lie side by side in only a few ways
            self.work.wasted += _STEPS_A_START
            end = starts.scatter(grid, cells, chance)
        if not end or target not in (None, cells := self.count(end)):
            return None, []
        lifts, places = FigurePuzzle("", task.action, task.n, self.rules).cost
        counts = chance.shuffled(range(max(cells - places - 1, 1), cells + lifts + 2))
        loose = task == _ONE_MOVE or (not self.work.is_choosy and chance.happens(0.5))
        # Searches for one move cost less than laying another answer, so every count is tried.
        aims = [
            FigureGoal(grid, n, loose=loose) for n in (counts if task == _ONE_MOVE else counts[:1])
        ]
        with _counting(self.work) as steps:
            found = (one for aim in aims for one in search(end, aim, places, lifts, steps))
            ways = islice(found, _STARTS_COMPARED * len(aims))
            figures = chance.shuffled([change.applied_to(end) for _, change in ways])
            self.work.wasted += len(figures) * len(end) // len(aims)
            fit = [one for one in figures if starts.is_presentable(one, grid, self.work.is_choosy)]
            if self.is_symmetric():
                fit.sort(key=lambda one: -symmetry_count(one, grid))
            return next(iter(fit), None), [cells]
        return None, []

    def most_sticks(self, task: Task) -> int:
        """Few enough to play on a phone, unless the order itself calls for more."""
        needed = 4 * (self.rules.target or 0) + 4 * task.n
        return min(max(starts.FITS_A_PHONE, needed), MOST_STICKS)

    def is_symmetric(self) -> bool:
        """Less often where one answer is asked for, as its mirror image would be a second."""
        return self.chance.happens(
            0.93 if self.work.is_choosy and not self.work.order.unique else 0.5
        )

    def laid(self, cells: int, gaps: int, symmetric: bool) -> Figure | None:
        self.work.wasted += _STEPS_A_START + cells**2
        if cells > MOST_STICKS:
            return None
        return starts.lay(self.grid, cells, gaps, self.chance, symmetric)

    def count(self, figure: Figure) -> int:
        return sum(shape.is_unit or not self.rules.equal for shape in self.grid.shapes_in(figure))


def _is_plain(result: FigureResult) -> bool:
    """Whether it is too easy: many answers, unused half steps, or just one shape to change."""
    puzzle = result.puzzle
    if result.distinct > _MOST_KINDS:
        return True
    placed = (edge for answer in result.answers for edge in answer.change.placed)
    if puzzle.rules.halves and puzzle.action != "remove" and not has_half_steps(placed):
        return True
    difference = abs(len(puzzle.tally(puzzle.start).shapes) - puzzle.goal.target)
    changes = (lifted + placed for lifted, placed in (answer.change for answer in result.answers))
    in_one_piece = (puzzle.grid.joined_to(edges[:1], edges) == set(edges) for edges in changes)
    return puzzle.action != "move" and puzzle.n > 1 and difference == 1 and any(in_one_piece)
