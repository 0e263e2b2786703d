"""How hard a figure is, and why. The level is a heuristic; it has not been measured on players."""

from matchwork.core.result import LEVELS, Grade
from matchwork.core.task import Task
from matchwork.families.figures.edges import has_half_steps, points_of
from matchwork.families.figures.polygons import Polygon
from matchwork.families.figures.puzzle import FigureAnswer

TECHNIQUES = {
    "small_shapes": 0,
    "large_shape": 1,
    "nested_shapes": 1,
    "no_shape_left": 1,
    "crossing_shapes": 2,
    "half_steps": 2,
}
"""The levels that each adds. An answer is graded by the last that it needs."""

_MANY_STICKS = 22


def least_level(task: Task, sticks: int = 0) -> int:
    """A move is two choices, where adding or removing is one."""
    choices = min(task.n - 1 if task.action == "move" else task.n // 2, 2)
    return 1 + choices + (sticks > _MANY_STICKS)


def grade(answer: FigureAnswer) -> Grade:
    puzzle, technique = answer.puzzle, _technique(answer)
    further = {
        "several_sticks": puzzle.n > 1,
        "outside_figure": bool(puzzle.start) and not _stays_inside(answer),
        "large_figure": len(puzzle.start) > _MANY_STICKS,
    }
    level = least_level(puzzle.task, len(puzzle.start)) + TECHNIQUES[technique]
    reasons = technique, *filter(further.__getitem__, further)
    return Grade(min(level, LEVELS[-1]), reasons, answer)


def _stays_inside(answer: FigureAnswer) -> bool:
    """Whether each placed stick joins two points of the figure, or lies within a shape of it."""
    puzzle = answer.puzzle
    points = points_of(puzzle.start)
    shapes = puzzle.grid.shapes_in(puzzle.start) if puzzle.grid.halves else []
    return all(
        points.issuperset(edge.ends) or any(shape.holds(edge.ends) for shape in shapes)
        for edge in answer.change.placed
    )


def _technique(answer: FigureAnswer) -> str:
    shapes = answer.tally.shapes
    if has_half_steps(answer.change.placed) and not has_half_steps(answer.puzzle.start):
        return "half_steps"
    large = [shape for shape in shapes if shape.size[-1] > 1]
    if not large:
        return "small_shapes" if shapes else "no_shape_left"
    # Shapes with no lifted or placed stick on or in them only have to be counted.
    lifted, placed = answer.change
    changed = (a for a in large if any(a.holds(edge.ends) for edge in lifted + placed))
    if any(_cross(a, b) for a in changed for b in large):
        return "crossing_shapes"
    nested = any(a is not b and a.holds(b.corners) for a in large for b in shapes)
    return "nested_shapes" if nested else "large_shape"


def _cross(a: Polygon, b: Polygon) -> bool:
    return a.overlaps(b) and not a.holds(b.corners) and not b.holds(a.corners)
