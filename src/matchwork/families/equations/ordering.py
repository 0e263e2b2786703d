"""The order in which answers are listed."""

from collections.abc import Callable
from operator import ne

from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.row.board import stick_count


def plainness(puzzle: EquationPuzzle) -> Callable[[str], tuple[bool, int, int, str]]:
    """A sort key: answers with no trick first, then those that look most like the puzzle."""
    text, rules = puzzle.text, puzzle.rules
    lifted, placed = puzzle.cost

    def key(equation: str) -> tuple[bool, int, int, str]:
        trick = rules.tricks and (
            equation.count("=") > 1
            or stick_count(equation, rules) != stick_count(text, rules) - lifted + placed
        )
        return trick, abs(len(equation) - len(text)), sum(map(ne, equation, text)), equation

    return key
