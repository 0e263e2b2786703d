"""How hard an outline is, and why. The level is a heuristic, not measured on players."""

from matchwork.core.result import LEVELS, Grade
from matchwork.core.task import Task
from matchwork.families.outlines.geometry import TOLERANCE, overhang
from matchwork.families.outlines.puzzle import OutlineAnswer

_MANY_STICKS = 14


def least_level(task: Task) -> int:
    """A move is two choices, where adding or removing is one."""
    return min(task.n if task.action == "move" else (task.n + 1) // 2, 3)


def grade(answer: OutlineAnswer) -> Grade:
    puzzle = answer.puzzle
    twists = {
        "outline_shifts": changes_place(answer),
        "match_slides": _slides(answer),
        "large_outline": len(puzzle.start) > _MANY_STICKS,
    }
    reasons = [twist for twist in twists if twists[twist]]
    level = least_level(puzzle.task) + len(reasons) + (puzzle.action == "move" and puzzle.n > 3)
    several = ["several_sticks"] * (puzzle.n > 1)
    return Grade(min(level, LEVELS[-1]), (*(reasons or ["outline_in_place"]), *several), answer)


def changes_place(answer: OutlineAnswer) -> bool:
    """Whether it reaches beyond the box that the puzzle lies in. People look inside it first."""
    return overhang(answer.puzzle.start, answer.change.placed) > TOLERANCE


def _slides(answer: OutlineAnswer) -> bool:
    """Whether a stick is pushed along its own line, by less than its length."""
    lifted, placed = answer.change
    return any(
        abs(old.angle - new.angle) < 1 and abs(step.imag) < TOLERANCE and abs(step) < 0.9
        for old in lifted
        for new in placed
        for step in [(new.ends[0] - old.ends[0]) / (old.ends[1] - old.ends[0])]
    )
