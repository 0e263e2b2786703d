"""The cheat that "solves" nearly any puzzle: one stick laid across the = makes it ≠."""

from collections.abc import Iterator

from matchwork.core.effort import Effort
from matchwork.families.equations import truth
from matchwork.families.equations.puzzle import EquationPuzzle


def inequality(puzzle: EquationPuzzle, effort: Effort) -> str | None:
    """One true inequality that the task's sticks make, if there is any without new symbols."""
    lifts, places = puzzle.cost
    if not places or puzzle.text.count("=") > 1:
        return None
    for text in _respellings(puzzle, puzzle.symbols, lifts, places - 1, effort):
        if truth.is_false_within(text, puzzle.rules) and truth.is_roman(text) == puzzle.roman:
            return text.replace("=", "≠")
    return None


def _respellings(
    puzzle: EquationPuzzle, symbols: str, lifts: int, places: int, effort: Effort
) -> Iterator[str]:
    """The texts that just this many sticks make of the symbols, with the = left alone."""
    if lifts == places == 0:
        yield symbols
        return
    effort.spend()
    for at, old in enumerate(symbols):
        for change in puzzle.alphabet.changes(old):
            left = lifts - change.lifted, places - change.placed
            if change.new != old and min(left) >= 0 and "=" not in (old, change.new):
                for rest in _respellings(puzzle, symbols[at + 1 :], *left, effort):
                    yield symbols[:at] + change.new + rest
