"""From a puzzle to its result."""

from collections.abc import Iterator
from contextlib import suppress

from matchwork.core.effort import CutShort, Effort
from matchwork.families.equations import truth
from matchwork.families.equations.ordering import plainness
from matchwork.families.equations.puzzle import EquationAnswer, EquationPuzzle, EquationResult
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.search.meeting import Search
from matchwork.families.equations.search.small_sums import small_sums
from matchwork.families.equations.search.terms import PRIMES, Terms, UnluckyPrime
from matchwork.families.row.board import stick_count
from matchwork.families.row.route import route

_SHARED_BYTES = 100_000_000
_SAMPLE_WIDTHS = (2, 8, 32, 128)


def solve(puzzle: EquationPuzzle, seconds: float) -> EquationResult:
    equations, complete = None, True
    if not puzzle.rules.free_layout:
        equations = small_sums(puzzle.rules, *puzzle.cost).answers(puzzle.text)
    if equations is None:
        equations, complete = _search(puzzle, seconds)
    if not equations:
        return EquationResult(puzzle, (), complete)
    if len(equations) > 1:
        equations.sort(key=plainness(puzzle))
    return EquationResult(
        puzzle, tuple([EquationAnswer(equation, puzzle) for equation in equations]), complete
    )


def _search(puzzle: EquationPuzzle, time_limit: float) -> tuple[list[str], bool]:
    found: list[str] = []
    if puzzle.cost[0] > stick_count(puzzle.text, puzzle.rules):
        return found, True
    effort = Effort(time_limit)
    try:
        found.extend(_answers(puzzle, effort))
    except CutShort:
        complete = False
    else:
        complete = True
    _shared.account(effort.stored)
    if not complete and not found:
        found = _sample(puzzle, Effort(min(time_limit / 4, 1)))
    return found, complete


def _answers(puzzle: EquationPuzzle, effort: Effort, width: int | None = None) -> Iterator[str]:
    for prime in PRIMES:
        with suppress(UnluckyPrime):
            if width:
                terms = Terms(puzzle.rules, puzzle.roman, prime, width)
            else:
                terms = _shared.terms(puzzle.rules, puzzle.roman, prime)
            search = Search(puzzle.text, puzzle.cost, terms, effort)
            break
    candidates = search.candidates(*puzzle.cost) - {puzzle.text}
    if puzzle.action == "move":
        # No moves at all change the text only where a Roman puzzle's times sign is read as X.
        for fewer in range(0 if puzzle.roman else 1, puzzle.n):
            candidates = candidates and candidates - search.candidates(fewer, fewer)
    for equation in candidates:
        # Charged well, so that the bound also keeps the sorting of the answers short.
        effort.spend(20, 0)
        if truth.is_true(equation) and not truth.has_negative_zero(equation):
            yield equation


def _sample(puzzle: EquationPuzzle, effort: Effort) -> list[str]:
    """Some answers to a puzzle that is too large to finish, from ever wider partial searches."""
    fewer = range(puzzle.n if puzzle.action == "move" else 0)
    found: set[str] = set()
    with suppress(CutShort):
        for width in _SAMPLE_WIDTHS:
            for equation in _answers(puzzle, effort, width):
                # A partial search may have missed a shorter way there.
                if all(route(puzzle, equation, n, n, effort) is None for n in fewer):
                    found.add(equation)
    return list(found)


class _Shared:
    """The terms of recent searches, dropped all at once when they have grown large."""

    def __init__(self) -> None:
        self._terms: dict[tuple[Rules, bool, int], Terms] = {}
        self._stored = 0

    def terms(self, rules: Rules, roman: bool, prime: int) -> Terms:
        key = rules, roman, prime
        return self._terms.get(key) or self._terms.setdefault(key, Terms(*key))

    def account(self, stored: int) -> None:
        self._stored += stored
        if self._stored > _SHARED_BYTES:
            self._terms, self._stored = {}, 0


_shared = _Shared()
