"""The order in which answers are listed."""

from collections.abc import Callable
from operator import ne

from matchwork.families.equations.puzzle import EquationPuzzle

_SIGNS_AS_SPACES = bytes.maketrans(b"+-*/=", b"     ")
_NO_SIGNS = bytes(set(range(256)) - set(b"+-*/="))
_SPAN = 10_000
"""More than any count of symbols, so that several counts can be the digits of one rank."""


def ranking(puzzle: EquationPuzzle) -> Callable[[str], int]:
    """A key to sort by. First come answers with no trick, then those that keep the puzzle's form
    (as many signs, and the = in its place), then those that change the fewest numbers."""
    own, tricks = puzzle.symbols.encode(), puzzle.rules.tricks  # bytes translate much faster
    own_numbers, own_signs = own.translate(_SIGNS_AS_SPACES).split(), own.translate(None, _NO_SIGNS)
    own_equals = own_signs.find(b"=")
    by_signs: dict[bytes, int] = {}

    def rank(equation: str) -> int:
        encoded = equation.encode()
        signs = encoded.translate(None, _NO_SIGNS)
        if (found := by_signs.get(signs)) is None:
            form = 2 * abs(len(signs) - len(own_signs)) + (signs.find(b"=") != own_equals)
            found = by_signs[signs] = form * _SPAN + (signs != own_signs)
        if tricks and (equation.count("=") > 1 or puzzle.surplus(equation)):
            found += _SPAN**2
        found += sum(map(ne, encoded.translate(_SIGNS_AS_SPACES).split(), own_numbers))
        return found * _SPAN + abs(len(equation) - len(puzzle.text))

    return rank
