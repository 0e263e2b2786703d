"""Spelled terms, filed by keys that add up.

A key is a term's value modulo a prime. An equation is true only if its terms' keys sum to zero,
so no answer is lost. Only a long one can sum to zero by accident, and it is checked at the end.
"""

from collections.abc import Collection, Iterator
from typing import Any, Protocol

from matchwork.core.effort import ENTRY_BYTES, Effort
from matchwork.families.equations import truth
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.search.spelling import (
    EQUATING,
    JOINING,
    MULTIPLYING,
    STATE,
    Cost,
    Costs,
    Memo,
    Speller,
    within,
)
from matchwork.families.row.alphabet import Alphabet, RomanAlphabet

Key = int
Pairs = list[tuple[Key, Key]]
Filed = dict[Key, str | list[str]]
"""Texts by their keys. Most keys have one, and bare strings spare the garbage collector."""


class TermTable(Protocol):
    """The terms of one cost by their keys, either `Filed` or worked out when asked."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Key]: ...
    def __contains__(self, key: Any, /) -> bool: ...
    def __getitem__(self, key: Key, /) -> str | list[str]: ...


PRIMES = (2**29 - 3, 2**59 - 55, *(2**power - 1 for power in (127, 521, 2203, 9689)))
"""The next is tried if one divides a divisor. The last exceeds any number that fits a board."""
_FEW_STICKS = 4
_STEPS_TO_FILE_A_TEXT = 50


def primes(budget: tuple[int, int]) -> tuple[int, ...]:
    """The first is the quickest to reckon with, but among many answers it proves too few true."""
    return PRIMES if sum(budget) <= _FEW_STICKS else PRIMES[1:]


class UnluckyPrime(Exception):
    """A divisor is a multiple of the prime, so the search must be run with another."""


class Term:
    """Some cells as one term, begun in `state`, with its value multiplied by `weight`."""

    __slots__ = ("costs", "speller", "state", "stretch", "tables", "weight")

    def __init__(self, speller: Speller, state: int, cells: str, weight: int) -> None:
        self.speller, self.state, self.weight = speller, state, weight
        self.stretch = speller.stretch(state, cells)
        self.costs = self.stretch.reach.costs
        self.tables: dict[Cost, Filed] = {}


class Terms:
    """Everything that searches with the same rules and budget can share."""

    def __init__(
        self,
        rules: Rules,
        alphabet: Alphabet,
        budget: tuple[int, int],
        prime: int,
        width: int | None = None,
    ) -> None:
        self.rules, self.alphabet, self.prime, self.width = rules, alphabet, prime, width
        self.budget, self.affordable = budget, within(*budget)
        self.speller = Speller(alphabet, self.affordable, width, products=True)
        self.number_speller = numbers = Speller(alphabet, self.affordable, width, products=False)
        self.whole = Memo[tuple[int, str, int], Term](lambda key: Term(self.speller, *key))
        """By state, cells and weight."""
        self.last_factors = Memo[str, Term](lambda cells: Term(numbers, MULTIPLYING, cells, 1))
        self.inverses = Memo[Key, Key](lambda key: pow(key, -1, prime))
        self.costs_before_cut = Memo(self._costs_before_a_cut)
        self.residues = _Residues(rules, prime)
        self.longest_certain = 0
        """Up to this length, an equation whose keys sum to zero is true.

        Times all of the divisors, each of t terms is a whole number below 10**digits. As there
        are t - 1 signs or more, their sum is below 10**length, and so below the prime.
        """
        if not rules.tricks and not isinstance(alphabet, RomanAlphabet):
            self.longest_certain = len(str(prime)) - 1

    def table(self, term: Term, cost: Cost, effort: Effort) -> Filed:
        table = term.tables.get(cost)
        if table is None:
            texts = term.speller.texts(term.stretch, cost, effort)
            table = term.tables[cost] = self.filed(texts, term.weight, effort)
        return table

    def filed(self, texts: Collection[str], weight: int, effort: Effort) -> Filed:
        table: Filed = {}
        residues, prime = self.residues, self.prime
        effort.stored += 2 * ENTRY_BYTES * len(texts)
        for text in effort.paced(texts, _STEPS_TO_FILE_A_TEXT):
            residue = residues[text.lstrip("=+-*")]
            if residue is not None:
                key = (-residue if "-" in text else residue) * weight % prime
                if key not in table:
                    table[key] = text
                elif isinstance(others := table[key], str):
                    table[key] = [others, text]
                else:
                    others.append(text)
        return table

    def _costs_before_a_cut(self, symbol: str) -> Costs:
        """Those that leave enough for the first step of another term, at this symbol."""
        steps, affordable = self.speller.steps, self.affordable
        first = {
            after % STATE
            for old in ("", symbol)
            for after, _ in steps[old][JOINING] + steps[old][EQUATING]
        }
        return affordable & {cost - step for cost in affordable for step in first}


def meetings(
    heads: Collection[Key],
    terms: Collection[Key],
    sums: Collection[Key],
    prime: int,
    effort: Effort,
) -> Pairs:
    """Each head and term that add up to one of the sums. The largest set is only probed."""
    pairs: Pairs = []
    head_count, term_count, sum_count = len(heads), len(terms), len(sums)
    if term_count <= head_count and sum_count <= head_count:
        for total in effort.paced(sums, term_count, pairs):
            for key in terms:
                if (total - key) % prime in heads:
                    pairs.append(((total - key) % prime, key))
    elif term_count <= sum_count:
        for head in effort.paced(heads, term_count, pairs):
            for key in terms:
                if (head + key) % prime in sums:
                    pairs.append((head, key))
    else:
        for total in effort.paced(sums, head_count, pairs):
            for head in heads:
                if (total - head) % prime in terms:
                    pairs.append((head, (total - head) % prime))
    return pairs


class _Residues(dict[str, int | None]):
    """Of unsigned terms and of divisors such as `/7`; None if no answer may contain one."""

    def __init__(self, rules: Rules, prime: int) -> None:
        self._rules, self._prime = rules, prime
        self._is_unbounded = rules.max_number is None

    def __missing__(self, term: str) -> int | None:
        if term.isalnum():
            if self._is_unbounded and term[0] in "123456789":  # the commonest case
                value: int | None = int(term)
            elif truth.numeral_breach(term, self._rules):
                value = None
            else:
                value = truth.numeral_value(term)
        elif term[0] == "/":
            value = self._inverse(self[term[1:]])
        else:
            value = 1
            for factor in term.replace("/", "*/").split("*"):
                if (residue := self[factor]) is None:
                    value = None
                    break
                value = value * residue % self._prime
        self[term] = value
        return value

    def _inverse(self, divisor: int | None) -> int | None:
        if not divisor:
            return None
        if divisor % self._prime == 0:
            raise UnluckyPrime
        return pow(divisor, -1, self._prime)
