"""From a puzzle to its result."""

from collections.abc import Iterator
from contextlib import suppress

from matchwork.core.effort import CutShort, Effort, Limit
from matchwork.families.equations import truth
from matchwork.families.equations.ordering import plainness
from matchwork.families.equations.puzzle import EquationAnswer, EquationPuzzle, EquationResult
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.search.meeting import Search
from matchwork.families.equations.search.small_sums import small_sums
from matchwork.families.equations.search.terms import PRIMES, Terms, UnluckyPrime
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import stick_count
from matchwork.families.row.route import route

_SHARED_BYTES = 100_000_000
_SAMPLE_WIDTHS = (2, 8, 32, 128)
_ENTRIES_AN_ANSWER = 20
"""More than an answer stores, so that the memory bound also limits the time to sort them."""


def solve(puzzle: EquationPuzzle, seconds: float) -> EquationResult:
    rules, equations, stopped_by = puzzle.rules, None, None
    if not rules.free_layout and not rules.turn:
        equations = small_sums(rules.arabic, puzzle.cost).answers(puzzle.text)
    if equations is None:
        equations, stopped_by = _search(puzzle, seconds)
    if not equations:
        return EquationResult(puzzle, (), not stopped_by, stopped_by == "memory")
    if len(equations) > 1:
        equations.sort(key=plainness(puzzle))
    answers = tuple([EquationAnswer(text, puzzle) for text in equations])
    return EquationResult(puzzle, answers, not stopped_by, stopped_by == "memory")


def _search(puzzle: EquationPuzzle, seconds: float) -> tuple[list[str], Limit | None]:
    """The answers found, and the limit that cut the search short, if one did."""
    found: list[str] = []
    if puzzle.cost[0] > stick_count(puzzle.text, puzzle.rules):
        return found, None
    effort, stopped_by = Effort(seconds), None
    try:
        found.extend(_answers(puzzle, effort))
    except CutShort as cut:
        stopped_by = cut.limit
    _shared.account(effort.stored)
    if stopped_by and not found:
        found = _sample(puzzle, Effort(min(seconds / 4, 1)))
    return found, stopped_by


def _answers(puzzle: EquationPuzzle, effort: Effort, width: int | None = None) -> Iterator[str]:
    rules, alphabet = puzzle.rules, puzzle.alphabet
    for prime in PRIMES:
        with suppress(UnluckyPrime):
            if width:
                terms = Terms(rules, alphabet, prime, width)
            else:
                terms = _shared.terms(rules, alphabet, prime)
            search = Search(puzzle.symbols, puzzle.cost, terms, effort)
            break
    candidates = search.candidates(*puzzle.cost) - {puzzle.text}
    if puzzle.action == "move":
        # The text can change without a move: by the turn, or as a Roman times sign is read as X.
        for fewer in range(0 if rules.turn or puzzle.roman else 1, puzzle.n):
            candidates = candidates and candidates - search.candidates(fewer, fewer)
    for equation in candidates:
        effort.spend(_ENTRIES_AN_ANSWER)
        if truth.is_true(equation) and not truth.negative_breach(equation, rules):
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
        self._terms: dict[tuple[Rules, type[Alphabet], int], Terms] = {}
        self._stored = 0

    def terms(self, rules: Rules, alphabet: Alphabet, prime: int) -> Terms:
        key = rules, type(alphabet), prime
        return self._terms.get(key) or self._terms.setdefault(key, Terms(rules, alphabet, prime))

    def account(self, stored: int) -> None:
        self._stored += stored
        if self._stored > _SHARED_BYTES:
            self._terms, self._stored = {}, 0


_shared = _Shared()
