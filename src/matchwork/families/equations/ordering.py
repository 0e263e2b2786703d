"""The order in which answers are listed."""

from collections.abc import Iterable
from operator import ne

from matchwork.families.equations.puzzle import EquationPuzzle

_SIGNS_AS_SPACES = bytes.maketrans(b"+-*/=", b"     ")
_NO_SIGNS = bytes(set(range(256)) - set(b"+-*/="))
_SPAN = 10_000
"""More than any count of symbols, so that several counts can be the digits of one rank."""


def plainest_first(equations: Iterable[str], puzzle: EquationPuzzle) -> list[str]:
    """First come answers with no trick, then those that keep the puzzle's form (as many signs, and
    the = in its place), then those that change the fewest numbers."""
    own, tricks = puzzle.symbols, puzzle.rules.tricks
    own_numbers, own_signs = _numbers_and_signs(own)
    own_equals = own_signs.find(b"=")

    def rank(equation: str) -> int:
        numbers, signs = _numbers_and_signs(equation)
        trick = tricks and (equation.count("=") > 1 or puzzle.surplus(equation) != 0)
        form = (trick * _SPAN + abs(len(signs) - len(own_signs))) * 2
        form += signs.find(b"=") != own_equals
        changed = sum(map(ne, numbers, own_numbers)) + (signs != own_signs)
        return (form * _SPAN + changed) * _SPAN + abs(len(equation) - len(own))

    return sorted(sorted(equations), key=rank)


def _numbers_and_signs(text: str) -> tuple[list[bytes], bytes]:
    encoded = text.encode()  # bytes translate several times faster
    return encoded.translate(_SIGNS_AS_SPACES).split(), encoded.translate(None, _NO_SIGNS)
