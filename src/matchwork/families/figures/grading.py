"""How hard a figure is, and why. The level is a heuristic; it has not been measured on players."""

from itertools import combinations

from matchwork.core.result import LEVELS, Grade
from matchwork.families.figures.grid import Shape, points_of
from matchwork.families.figures.puzzle import FigureAnswer, FigureResult

TECHNIQUES = {
    "small_shapes": 0,
    "large_shape": 1,
    "nested_shapes": 1,
    "no_shape_left": 1,
    "crossing_shapes": 2,
}
"""The levels that each adds. An answer is graded by the last that it needs."""

_MANY_STICKS = 22
_ANSWERS_WEIGHED = 50


def easiest_first(result: FigureResult) -> list[Grade]:
    # The plainest answers come first, and among thousands the easiest is one of them.
    return sorted(map(_grade, result.answers[:_ANSWERS_WEIGHED]), key=lambda grade: grade.level)


def _grade(answer: FigureAnswer) -> Grade:
    puzzle, technique = answer.puzzle, _technique(answer)
    # A move is two choices, where adding or removing is one.
    sticks = min(puzzle.n - 1, 2) if puzzle.action == "move" else min(puzzle.n // 2, 2)
    large = len(puzzle.start) > _MANY_STICKS
    outside = not points_of(answer.change.placed) <= points_of(puzzle.start)
    further = {"several_sticks": sticks, "outside_figure": outside, "large_figure": large}
    level = min(1 + TECHNIQUES[technique] + sticks + large, LEVELS[-1])
    return Grade(level, (technique, *filter(further.__getitem__, further)), answer)


def _technique(answer: FigureAnswer) -> str:
    shapes = answer.tally.shapes
    large = [shape for shape in shapes if shape.size > 1]
    if not large:
        return "small_shapes" if shapes else "no_shape_left"
    if any(
        a.overlaps(b) and not b.holds(a.corners) and (_is_changed(a, answer) or _is_changed(b, answer))
        for a, b in combinations(large, 2)
    ):
        return "crossing_shapes"
    nested = any(a is not b and a.holds(b.corners) for a in large for b in shapes)
    return "nested_shapes" if nested else "large_shape"


def _is_changed(shape: Shape, answer: FigureAnswer) -> bool:
    """Whether a stick on it or in it is lifted or placed. If not, it only has to be counted."""
    lifted, placed = answer.change
    return any(shape.holds(edge.ends) for edge in lifted + placed)
