"""Spelled terms, filed by keys that add up.

A key holds a term's value modulo a prime, and the sticks that it lifts. An equation is true only
if its terms' residues sum to zero, so no answer is lost; the rare sum that is zero by accident
fails the exact check at the end.
"""

from collections.abc import Callable
from typing import TypeVar

from matchwork import truth
from matchwork.rules import Rules
from matchwork.solver.effort import Effort, pieces
from matchwork.solver.spelling import NUMBER, Budget, Speller, Stretch

T = TypeVar("T")

Key = int
Table = dict[Key, tuple[str, ...]]
Tables = list[tuple[int, Table]]
"""Tables by the sticks that their terms touch (lifted plus placed), the fewest first."""

LIFT_RANGE = 64
"""A key is `residue * LIFT_RANGE + lifted`. No search touches this many sticks."""

PRIMES = (2**24 - 3, *(2**power - 1 for power in (61, 127, 521, 2203, 9689)))
"""The first keeps keys within one machine word. The last exceeds any number that fits a board."""


class UnluckyPrime(Exception):
    """A divisor is a multiple of the prime, so the search must be run with another."""


class Memo(dict[str, T]):
    """A cache that costs no more than a subscript when it hits."""

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute

    def __missing__(self, text: str) -> T:
        self[text] = value = self._compute(text)
        return value


class Terms:
    """Everything that searches under the same rules can share."""

    def __init__(self, rules: Rules, roman: bool, prime: int, width: int | None = None) -> None:
        self.rules = rules
        self.prime = prime
        self.modulus = prime * LIFT_RANGE
        self.width = width
        self.speller = Speller(rules, roman, width)
        self._residues = Memo(self._residue)
        self._inverses = Memo(self._inverse)

    def tables(self, stretch: Stretch, reserve: Budget, weight: int, effort: Effort) -> Tables:
        """The whole terms that leave `reserve` unspent, their values multiplied by `weight`."""
        known: Tables | None = stretch.keyed.get((reserve, weight))
        if known is not None:
            return known
        lifts, places = stretch.budget
        filed: dict[int, Table] = {}
        residues, scale, modulus = self._residues, weight * LIFT_RANGE, self.modulus
        for (state, lifts_left, places_left), texts in stretch.spellings.items():
            if state != NUMBER or lifts_left < reserve[0] or places_left < reserve[1]:
                continue
            lifted = lifts - lifts_left
            table = filed.setdefault(lifted + places - places_left, {})
            for piece in pieces(texts, 10 + stretch.length):
                effort.spend(2 * len(piece))
                for text in piece:
                    residue = residues[text]
                    if residue is not None:
                        key = residue * scale % modulus + lifted
                        table[key] = (*table[key], text) if key in table else (text,)
        tables = stretch.keyed[reserve, weight] = sorted(filed.items())
        return tables

    def _residue(self, term: str) -> int | None:
        """None for a term that no answer may contain."""
        if term.isalnum():
            return None if truth.numeral_breach(term, self.rules) else truth.numeral_value(term)
        residues, inverses = self._residues, self._inverses
        unsigned = term.lstrip("=+-")
        product = -1 if "-" in term else 1
        for factor in unsigned.replace("/", "*/").split("*"):
            value = inverses[factor] if factor[0] == "/" else residues[factor]
            if value is None:
                return None
            product = product * value % self.prime
        return product

    def _inverse(self, factor: str) -> int | None:
        divisor = self._residues[factor[1:]]
        if not divisor:
            return None
        if divisor % self.prime == 0:
            raise UnluckyPrime
        return pow(divisor, -1, self.prime)
