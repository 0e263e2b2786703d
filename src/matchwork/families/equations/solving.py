"""From a puzzle to its result."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from operator import attrgetter

from matchwork.core.effort import CutShort, Effort, without_garbage_collection
from matchwork.families.equations import truth
from matchwork.families.equations.ordering import ranking
from matchwork.families.equations.puzzle import EquationAnswer, EquationPuzzle, EquationResult
from matchwork.families.equations.search.meeting import Search
from matchwork.families.equations.search.small_sums import small_sums
from matchwork.families.equations.search.spelling import LIFT
from matchwork.families.equations.search.terms import Terms, UnluckyPrime, primes
from matchwork.families.row.board import stick_count
from matchwork.families.row.glyphs import is_sign
from matchwork.families.row.route import has_shortcut

_SHARED_BYTES = 100_000_000
_PLAIN_WIDTHS, _WIDTHS = (3, 24, 192), (3, 12, 48, 192, 768, 3072)
"""How many entries each list of a partial search keeps."""
_LONGEST_SAMPLING = 3
"""Seconds, for a search that ran out of memory with time to spare."""
_STEPS_AN_ANSWER = 50


def solve(puzzle: EquationPuzzle, seconds: float) -> EquationResult:
    rules, equations = puzzle.rules, None
    if not rules.free_layout and not rules.turn:
        equations = small_sums(rules.arabic, puzzle.cost).answers(puzzle.text)
    if equations is None:
        with without_garbage_collection():
            return _search(puzzle, seconds)
    if not equations:
        return EquationResult(puzzle, (), True)
    if len(equations) > 1:
        equations = sorted(sorted(equations), key=ranking(puzzle))
    return EquationResult(puzzle, tuple([EquationAnswer(text, puzzle) for text in equations]), True)


def _search(puzzle: EquationPuzzle, seconds: float) -> EquationResult:
    if puzzle.cost[0] > stick_count(puzzle.text, puzzle.rules):
        return EquationResult(puzzle, (), True)
    effort, stopped_by, terms_done = Effort(seconds), None, 0
    # Answers are made and ranked as they come, so that the time limit covers that too.
    rank, by_rank = ranking(puzzle), defaultdict[int, list[EquationAnswer]](list)
    try:
        for equations in _answers(puzzle, effort):
            for text in effort.paced(equations, _STEPS_AN_ANSWER):
                by_rank[rank(text)].append(EquationAnswer(text, puzzle))
            terms_done += 1
    except CutShort as cut:
        stopped_by = cut.limit
    _shared.account(effort.stored)
    if stopped_by and terms_done <= sum(map(is_sign, puzzle.text)):  # plain answers are missing
        extra = min(max(effort.seconds_left, min(seconds / 4, 1)), _LONGEST_SAMPLING)
        known = {answer.text for answer in chain(*by_rank.values())}
        with suppress(CutShort):
            for text in _samples(puzzle, known, Effort(extra)):
                by_rank[rank(text)].append(EquationAnswer(text, puzzle))
    answers: list[EquationAnswer] = []
    for one in sorted(by_rank):
        answers += sorted(by_rank[one], key=attrgetter("text"))
    return EquationResult(puzzle, tuple(answers), not stopped_by, stopped_by == "memory")


def _answers(
    puzzle: EquationPuzzle, effort: Effort, width: int | None = None
) -> Iterator[list[str]]:
    """Those of one term, then those of two, and so on."""
    rules, (lifts, places) = puzzle.rules, puzzle.cost
    # The text can change without a move: by the turn, or as a Roman times sign is read as X.
    fewer = range(0 if rules.turn or puzzle.roman else 1, min(lifts, places))
    for prime in primes(puzzle.cost):
        with suppress(UnluckyPrime):
            if width:
                terms = Terms(rules, puzzle.alphabet, puzzle.cost, prime, width)
            else:
                terms = _shared.terms(puzzle, prime)
            search = Search(puzzle.symbols, terms, effort)
            layers = search.candidates(lifts * LIFT + places, [n * LIFT + n for n in fewer])
            break
    for texts in layers:
        yield [
            text
            for text in effort.paced(texts, _STEPS_AN_ANSWER + len(puzzle.text))
            if text != puzzle.text
            and (len(text) <= terms.longest_certain or truth.is_true(text))
            and not truth.negative_breach(text, rules)
        ]


def _samples(puzzle: EquationPuzzle, seen: set[str], effort: Effort) -> Iterator[str]:
    """Further answers from ever wider partial searches, those that keep the layout first."""
    rounds = [(puzzle, width) for width in _WIDTHS]
    if puzzle.rules.free_layout:
        plain = replace(puzzle, rules=replace(puzzle.rules, name="classic"))
        rounds = [(plain, width) for width in _PLAIN_WIDTHS] + rounds
    for part, width in rounds:
        effort.stored = 0
        for equations in _answers(part, effort, width):
            for text in sorted(set(equations) - seen, key=ranking(puzzle)):
                seen.add(text)
                if not has_shortcut(puzzle, text, effort):  # which a partial search may miss
                    yield text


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
            gc.collect()  # they refer to each other, so nothing else would free them


_shared = _Shared()
