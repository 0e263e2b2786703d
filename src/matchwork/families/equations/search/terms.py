"""Spelled terms, filed by keys that add up.

A key holds a term's value modulo a prime, and the sticks that it lifts. An equation is true only
if its terms' residues sum to zero, so no answer is lost; the rare sum that is zero by accident
fails the exact check at the end.
"""

from collections.abc import Iterator
from typing import Any, Protocol

from matchwork.core.effort import Effort
from matchwork.families.equations import truth
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.search.spelling import NUMBER, Budget, Speller, Stretch
from matchwork.families.row.alphabet import Alphabet

Key = int


class Table(Protocol):
    """Terms by their keys. Most keys have one, and bare strings spare the garbage collector."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Key]: ...
    def __contains__(self, key: Any, /) -> bool: ...
    def __getitem__(self, key: Key, /) -> str | list[str]: ...


Tables = list[tuple[int, Table]]
"""Tables by the sticks that their terms touch (lifted plus placed), the fewest first."""

LIFT_RANGE = 64
"""A key is `residue * LIFT_RANGE + lifted`. No search touches this many sticks."""

PRIMES = (2**24 - 3, *(2**power - 1 for power in (61, 127, 521, 2203, 9689)))
"""The first keeps keys within one machine word. The last exceeds any number that fits a board."""


class UnluckyPrime(Exception):
    """A divisor is a multiple of the prime, so the search must be run with another."""


class Terms:
    """Everything that searches under the same rules can share."""

    def __init__(
        self, rules: Rules, alphabet: Alphabet, prime: int, width: int | None = None
    ) -> None:
        self.rules = rules
        self.prime = prime
        self.modulus = prime * LIFT_RANGE
        self.width = width
        self.speller = Speller(alphabet, width)
        self.residues = _Residues(rules, prime)

    def tables(self, stretch: Stretch, reserve: Budget, weight: int, effort: Effort) -> Tables:
        """The whole terms that leave `reserve` unspent, their values multiplied by `weight`."""
        known: Tables | None = stretch.keyed.get((reserve, weight))
        if known is not None:
            return known
        lifts, places = stretch.budget
        least_lifts, least_places = reserve
        effort.spend()
        filed: dict[int, dict[Key, str | list[str]]] = {}
        residues, modulus, scale = self.residues, self.modulus, weight * LIFT_RANGE
        for (state, lifts_left, places_left), texts in stretch.spellings.items():
            if state != NUMBER or lifts_left < least_lifts or places_left < least_places:
                continue
            lifted = lifts - lifts_left
            table = filed.setdefault(lifted + places - places_left, {})
            for text in effort.paced(texts, 10 + stretch.length):
                residue = residues[text.lstrip("=+-")]
                if residue is not None:
                    key = (-residue if "-" in text else residue) * scale % modulus + lifted
                    if key not in table:
                        table[key] = text
                    elif isinstance(others := table[key], str):
                        table[key] = [others, text]
                    else:
                        others.append(text)
        tables: Tables = sorted(filed.items())
        stretch.keyed[reserve, weight] = tables
        return tables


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
