"""Is this an answer, and if not, why not?"""

from contextlib import suppress
from math import inf

from matchwork.core.effort import CutShort, Effort
from matchwork.core.result import Check
from matchwork.core.task import MAX_STICKS
from matchwork.core.words import Phrase
from matchwork.families.equations import truth
from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.row import notation
from matchwork.families.row.route import route

_SECONDS_FOR_TRUE_COUNT = 2


def check(puzzle: EquationPuzzle, typed: str) -> Check:
    equation = notation.parse(typed)
    if fault := broken_rule(puzzle, equation):
        return Check(fault)
    return (
        _check_moves(puzzle, equation)
        if puzzle.action == "move"
        else _check_count(puzzle, equation)
    )


def broken_rule(puzzle: EquationPuzzle, equation: str) -> Phrase | None:
    """What rules the equation out, however many sticks are touched."""
    if not truth.is_true(equation):
        return Phrase("check.false", equation=notation.pretty(equation))
    if equation == puzzle.text:
        return Phrase("check.same")
    if truth.is_roman(equation) != puzzle.roman:
        return Phrase("check.numerals")
    if not keeps_layout(puzzle, equation):
        return Phrase("check.rules", rules=puzzle.rules.name)
    return truth.breach(equation, puzzle.rules, "/" in puzzle.text)


def keeps_layout(puzzle: EquationPuzzle, equation: str) -> bool:
    """As far as the rule set demands it."""
    rules, symbols = puzzle.rules, puzzle.symbols
    return rules.free_layout or (
        len(equation) == len(symbols) and all(map(rules.allows_change, symbols, equation))
    )


def _check_moves(puzzle: EquationPuzzle, equation: str) -> Check:
    surplus = puzzle.surplus(equation)
    if not surplus or puzzle.rules.tricks:
        patience = Effort(_SECONDS_FOR_TRUE_COUNT)
        with suppress(CutShort):
            for n in range(MAX_STICKS + 1):
                moves = route(puzzle, equation, n, n, patience if n > puzzle.n else Effort(inf))
                if moves is not None:
                    key = "check.correct" if n == puzzle.n else "check.moves"
                    return Check(Phrase(key, n=n, asked=puzzle.n), moves)
    return Check(_miscount(surplus) if surplus else Phrase("check.far", n=puzzle.n))


def _check_count(puzzle: EquationPuzzle, equation: str) -> Check:
    moves = route(puzzle, equation, *puzzle.cost)
    if moves is not None:
        return Check(Phrase("check.correct"), moves)
    surplus = puzzle.surplus(equation)
    return Check(_miscount(surplus) if surplus else Phrase("check.needs_moving"))


def _miscount(surplus: int) -> Phrase:
    return Phrase("check.more_sticks" if surplus > 0 else "check.fewer_sticks", n=abs(surplus))
