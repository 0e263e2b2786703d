"""The order in which answers are listed."""

from collections.abc import Callable
from operator import ne

from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.row.board import stick_count
from matchwork.families.row.glyphs import UPSIDE_DOWN

_SIGNS_AS_SPACES = str.maketrans("+-*/=", "     ")
_SIGNS_ALONE = str.maketrans("", "", "0123456789IVXLC" + "".join(UPSIDE_DOWN.values()))


def plainness(puzzle: EquationPuzzle) -> Callable[[str], tuple[bool, int, bool, int, int, str]]:
    """A sort key. First come answers with no trick, then those that keep the puzzle's form (as
    many signs, and the = in its place), then those that change the fewest numbers."""
    own, rules = puzzle.symbols, puzzle.rules
    own_numbers, own_signs = _numbers_and_signs(own)
    lifted, placed = puzzle.cost

    def key(equation: str) -> tuple[bool, int, bool, int, int, str]:
        trick = rules.tricks and (
            equation.count("=") > 1
            or stick_count(equation, rules) != stick_count(puzzle.text, rules) - lifted + placed
        )
        numbers, signs = _numbers_and_signs(equation)
        return (
            trick,
            abs(len(signs) - len(own_signs)),
            signs.find("=") != own_signs.find("="),
            sum(map(ne, numbers, own_numbers)) + (signs != own_signs),
            abs(len(equation) - len(own)),
            equation,
        )

    return key


def _numbers_and_signs(text: str) -> tuple[list[str], str]:
    return text.translate(_SIGNS_AS_SPACES).split(), text.translate(_SIGNS_ALONE)
