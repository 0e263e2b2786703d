"""The puzzles that lead to a given figure, for `generate --from`."""

from collections.abc import Iterator
from dataclasses import replace

from matchwork.core.chance import SeededRandom
from matchwork.core.effort import Effort
from matchwork.core.errors import OptionError
from matchwork.core.task import Task
from matchwork.families.figures import notation
from matchwork.families.figures.edges import at_origin, has_half_steps
from matchwork.families.figures.goal import tally
from matchwork.families.figures.grid import GRIDS
from matchwork.families.figures.puzzle import FigurePuzzle, read
from matchwork.families.figures.rules import FigureRules
from matchwork.families.figures.search import search
from matchwork.families.figures.starts import is_presentable
from matchwork.families.figures.symmetry import symmetry_count
from matchwork.families.plane.sticks import names

_SHAPES_A_STICK = 4
"""How many more shapes than the answer a puzzle may have, for each stick that is lifted."""


def finished(typed: str, task: Task, rules: FigureRules) -> FigurePuzzle:
    """The figure as a puzzle that is solved as it lies. Raises OptionError if it cannot be."""
    if not notation.parse(typed, GRIDS[rules.goal]):
        raise OptionError("figure.empty")
    end = read(typed, task, replace(rules, target=1) if rules.target is None else rules)
    if rules.target is None:
        # Aiming above any count picks, under `equal`, the size of which there are most.
        aim = end.goal._replace(target=len(end.start) ** 2)
        count = len(tally(end.start, end.start, aim).shapes)
        end = replace(end, rules=replace(end.rules, target=max(count, 1)))
    if fault := end.fault(end.start):
        raise OptionError("figure.from_no_answer", fault=fault)
    return end


def origins(end: FigurePuzzle, chance: SeededRandom, effort: Effort) -> Iterator[FigurePuzzle]:
    """Puzzles that lead to `end`, tidiest first. Each is connected, and lifts no loose stick.

    The search runs backwards: it lifts what an answer places, and places what an answer lifts.
    """
    (lifts, places), answer = end.cost, end.start
    grid = end.grid if has_half_steps(answer) else GRIDS[end.rules.goal]
    counts = range(1, len(grid.shapes_in(answer)) + _SHAPES_A_STICK * lifts + 1)
    for loose in False, True:
        aims = (end.goal._replace(grid=grid, target=n, equal=False, loose=loose) for n in counts)
        changes = (one for aim in aims for _, one in search(answer, aim, places, lifts, effort))
        starts = chance.shuffled([change.applied_to(answer) for change in changes])
        for start in sorted(starts, key=lambda start: -symmetry_count(start, grid)):
            if is_presentable(start, grid, choosy=False):
                yield replace(end, text=names(at_origin(start)))
