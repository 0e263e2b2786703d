"""From a puzzle to its result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from matchwork.core.effort import CutShort, Effort, Limit
from matchwork.families.equations import truth
from matchwork.families.equations.ordering import plainest_first
from matchwork.families.equations.puzzle import EquationAnswer, EquationPuzzle, EquationResult
from matchwork.families.equations.search.meeting import Search
from matchwork.families.equations.search.small_sums import small_sums
from matchwork.families.equations.search.spelling import LIFT
from matchwork.families.equations.search.terms import PRIMES, Terms, UnluckyPrime
from matchwork.families.row.board import stick_count
from matchwork.families.row.route import route

_SHARED_BYTES = 100_000_000
_SAMPLE_WIDTHS = (3, 12, 48, 192)
"""How many entries each list of a partial search keeps."""
_LONGEST_SAMPLING = 3
"""Seconds, for a search that ran out of memory with time to spare."""
_ENTRIES_AN_ANSWER = 10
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
        equations = plainest_first(equations, puzzle)
    answers = tuple([EquationAnswer(text, puzzle) for text in equations])
    return EquationResult(puzzle, answers, not stopped_by, stopped_by == "memory")


def _search(puzzle: EquationPuzzle, seconds: float) -> tuple[list[str], Limit | None]:
    """The answers found, and the limit that cut the search short, if one did."""
    found: set[str] = set()
    if puzzle.cost[0] > stick_count(puzzle.text, puzzle.rules):
        return [], None
    effort, stopped_by = Effort(seconds), None
    try:
        found.update(_answers(puzzle, effort))
    except CutShort as cut:
        stopped_by = cut.limit
    _shared.account(effort.stored)
    if stopped_by:
        extra = max(effort.seconds_left, min(seconds / 4, 1))
        _add_samples(puzzle, found, Effort(min(extra, _LONGEST_SAMPLING)))
    return list(found), stopped_by


def _answers(puzzle: EquationPuzzle, effort: Effort, width: int | None = None) -> Iterator[str]:
    rules, (lifts, places) = puzzle.rules, puzzle.cost
    # The text can change without a move: by the turn, or as a Roman times sign is read as X.
    fewer = range(0 if rules.turn or puzzle.roman else 1, min(lifts, places))
    for prime in PRIMES:
        with suppress(UnluckyPrime):
            if width:
                terms = Terms(rules, puzzle.alphabet, puzzle.cost, prime, width)
            else:
                terms = _shared.terms(puzzle, prime)
            search = Search(puzzle.symbols, terms, effort)
            candidates = search.candidates(lifts * LIFT + places, [n * LIFT + n for n in fewer])
            break
    candidates.discard(puzzle.text)
    for equation in candidates:
        effort.spend(_ENTRIES_AN_ANSWER)
        if truth.is_true(equation) and not truth.negative_breach(equation, rules):
            yield equation


def _add_samples(puzzle: EquationPuzzle, found: set[str], effort: Effort) -> None:
    """Add answers from ever wider partial searches, those that keep the layout first."""
    rounds = [(puzzle, width) for width in _SAMPLE_WIDTHS]
    if puzzle.rules.free_layout:
        plain = replace(puzzle, rules=replace(puzzle.rules, name="classic"))
        rounds = [(plain, width) for width in _SAMPLE_WIDTHS] + rounds
    fewer = range(puzzle.n if puzzle.action == "move" else 0)[::-1]
    seen = set(found)
    with suppress(CutShort):
        for part, width in rounds:
            effort.stored = 0
            equations = set(_answers(part, effort, width)) - seen
            seen |= equations
            for equation in plainest_first(equations, puzzle):
                # A partial search may have missed a shorter way there.
                if all(route(puzzle, equation, n, n, effort) is None for n in fewer):
                    found.add(equation)


class _Shared:
    """The terms of recent searches, dropped all at once when they have grown large."""

    def __init__(self) -> None:
        self._terms: dict[object, Terms] = {}
        self._stored = 0

    def terms(self, puzzle: EquationPuzzle, prime: int) -> Terms:
        rules, alphabet, budget = puzzle.rules, puzzle.alphabet, puzzle.cost
        key = rules, alphabet.glyphs, budget, prime
        known = self._terms.get(key)
        return known or self._terms.setdefault(key, Terms(rules, alphabet, budget, prime))

    def account(self, stored: int) -> None:
        self._stored += stored
        if self._stored > _SHARED_BYTES:
            self._terms, self._stored = {}, 0


_shared = _Shared()
