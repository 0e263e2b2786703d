"""Spelled terms, filed by keys that add up.

A key is a term's value modulo a prime. An equation is true only if its terms' keys sum to zero,
so no answer is lost; the rare sum that is zero by accident fails the exact check at the end.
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
from matchwork.families.row.alphabet import Alphabet

Key = int
Filed = dict[Key, str | list[str]]
"""Texts by their keys. Most keys have one, and bare strings spare the garbage collector."""


class TermTable(Protocol):
    """The terms of one cost by their keys, either `Filed` or worked out when asked."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Key]: ...
    def __contains__(self, key: Any, /) -> bool: ...
    def __getitem__(self, key: Key, /) -> str | list[str]: ...


PRIMES = (2**29 - 3, *(2**power - 1 for power in (61, 127, 521, 2203, 9689)))
"""The first keeps sums within one machine word. The last exceeds any number that fits a board."""
_STEPS_TO_FILE_A_TEXT = 50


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
    sums: Collection[Key],
    terms: Collection[Key],
    heads: Collection[Key],
    prime: int,
    effort: Effort,
) -> list[tuple[Key, Key]]:
    """Each sum and term for which there is a head to add. The largest set is only probed."""
    pairs = []
    count, others = len(terms), len(heads)
    if count <= others and len(sums) <= others:
        for total in effort.paced(sums, count):
            for key in terms:
                if (total - key) % prime in heads:
                    pairs.append((total, key))
    elif count <= len(sums):
        for head in effort.paced(heads, count):
            for key in terms:
                if (total := (head + key) % prime) in sums:
                    pairs.append((total, key))
    else:
        for total in effort.paced(sums, others):
            for head in heads:
                if (key := (total - head) % prime) in terms:
                    pairs.append((total, key))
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
