"""Terms that take most of the sticks. They are too many to list, but few keys are wanted of them.

A product is a shorter term and a last factor. Dividing the wanted keys by each last factor gives
those wanted of the shorter term, and so on until that is cheap enough to list. A single number is
cut in two, and its halves are met like the terms of a sum.
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf

from matchwork.core.effort import Effort
from matchwork.families.equations.search.spelling import LIFT, STATE, Cost, Mode, Stretch, sticks
from matchwork.families.equations.search.terms import Filed, Key, Pairs, Term, Terms, meetings
from matchwork.families.row.alphabet import RomanAlphabet

_ALWAYS_LISTED = 4
"""Terms that touch no more sticks than this are so few that listing them is quicker."""

_Halves = dict[Key, list[str]]
"""Parts of a number, by what their digits are worth."""


class Sought(Filed):
    """A table that `Seeker.find` fills with the terms that have a wanted key."""

    def __init__(self, term: Term, cost: Cost) -> None:
        self.term, self.cost = term, cost
        self.wanted: set[Key] = set()
        self.splits: list[tuple[Filed, Filed]] = []
        """The tables of a shorter term and of the last factor."""


class Seeker:
    def __init__(self, terms: Terms, effort: Effort) -> None:
        self._terms, self._effort, self._prime = terms, effort, terms.prime
        # At least half, so that a sought term has heads before it. A little more is quicker.
        self._most_listed: float = max((sum(terms.budget) * 3 + 2) // 5, _ALWAYS_LISTED)
        if terms.width or isinstance(terms.alphabet, RomanAlphabet):
            self._most_listed = inf  # capped lists are short, and Roman numerals have no digits
        self._sought: dict[tuple[Term, Cost], Sought] = {}
        self._longest_first: list[tuple[int, int, int, Sought]] = []
        self._halves: dict[tuple[Stretch, Mode, int | None], dict[int, _Halves]] = {}

    def table(self, term: Term, cost: Cost) -> Filed:
        """All the terms of this cost if they are cheap, or else a `Sought`."""
        if sticks(cost) <= self._most_listed:
            return self._terms.table(term, cost, self._effort)
        sought = self._sought.get((term, cost))
        if sought is None:
            sought = self._sought[term, cost] = Sought(term, cost)
            rank = -len(term.stretch.cells), -cost, len(self._sought)
            heappush(self._longest_first, (*rank, sought))
        return sought

    def find(self) -> None:
        split = []
        while self._longest_first:
            split.append(heappop(self._longest_first)[-1])
            self._split(split[-1])
        for sought in reversed(split):
            self._fill(sought)

    def _split(self, sought: Sought) -> None:
        terms, term, wanted = self._terms, sought.term, sought.wanted
        cells = term.stretch.cells
        for cut in range(len(cells) + 1):
            first = terms.whole[term.state, cells[:cut], term.weight]
            last = terms.last_factors[cells[cut:]]
            for cost in last.costs:
                if sought.cost - cost not in first.costs:
                    continue
                shorter = self.table(first, sought.cost - cost)
                factors = self._factors(last, cost, shorter, wanted)
                sought.splits.append((shorter, factors))
                if isinstance(shorter, Sought):
                    shorter.wanted |= self._quotients(wanted, factors)
                    self._effort.spend(len(wanted) * len(factors))
                    if 0 in wanted and 0 in factors:  # any term will do before a zero
                        every = terms.table(first, sought.cost - cost, self._effort)
                        sought.splits.append((every, {0: factors[0]}))

    def _factors(self, last: Term, cost: Cost, shorter: Filed, wanted: set[Key]) -> Filed:
        """The last factors of this cost, or if they are many, those that can give a wanted key."""
        terms = self._terms
        if sticks(cost) <= self._most_listed or (0 in wanted and 0 in shorter):
            return terms.table(last, cost, self._effort)
        multipliers = self._quotients(wanted, shorter)
        inverses = [terms.inverses[key] for key in wanted if key]
        divisors = {key * by % self._prime for key in shorter for by in inverses}
        # A divisor that is zero modulo the prime must be filed, to show that the prime is unlucky.
        texts = self._numbers(last, cost, multipliers | divisors | {0})
        return terms.filed(texts, 1, self._effort)

    def _quotients(self, keys: set[Key], divisors: Iterable[Key]) -> set[Key]:
        prime, inverses = self._prime, [self._terms.inverses[key] for key in divisors if key]
        self._effort.spend(pending=len(keys) * len(inverses))
        return {key * by % prime for by in inverses for key in keys}

    def _fill(self, sought: Sought) -> None:
        term, wanted = sought.term, sought.wanted
        sizes = self._quotients(wanted, (term.weight, -term.weight))
        texts = self._numbers(term, sought.cost, sizes)
        for shorter, factors in sought.splits:
            for one, other in self._pairs(shorter, factors, wanted):
                texts.update(self._joined(shorter[one], factors[other]))
        sought.update(self._terms.filed(texts, term.weight, self._effort))
        sought.wanted, sought.splits = set(), []

    def _pairs(self, ones: Filed, others: Filed, wanted: set[Key]) -> Pairs:
        """The keys whose product is wanted. The largest of the three sets is only probed."""
        if len(ones) > len(others):
            return [(one, other) for other, one in self._pairs(others, ones, wanted)]
        prime, pairs = self._prime, []
        for one in self._effort.paced(ones, min(len(others), len(wanted))):
            if not one or len(others) <= len(wanted):
                pairs += [(one, other) for other in others if one * other % prime in wanted]
            else:
                by = self._terms.inverses[one]
                pairs += [(one, other) for w in wanted if (other := w * by % prime) in others]
        return pairs

    def _numbers(self, term: Term, cost: Cost, sizes: set[Key]) -> set[str]:
        """The spellings with just one number, which without its sign is among the sizes."""
        speller, prime, cells = self._terms.number_speller, self._prime, term.stretch.cells
        # Most keys are those of fractions, and far larger than any number that the cells can hold.
        digits_a_cell = 2 if self._terms.rules.tricks else 1
        too_large = 10 ** (digits_a_cell * len(cells) + cost % LIFT)
        sizes = {size for size in sizes if size < too_large}
        first, texts = speller.stretch(term.state, cells[: len(cells) // 2]), set[str]()
        for mode in first.reach.modes if sizes else ():
            spent = mode % STATE
            second = speller.stretch(mode - spent, cells[len(cells) // 2 :])
            if cost - spent in second.reach.costs:
                for places, lows in self._by_places(second, cost - spent, None).items():
                    highs = self._by_places(first, mode, places)[places]
                    for high, low in meetings(highs, lows, sizes, prime, self._effort):
                        texts.update(self._joined(highs[high], lows[low]))
        return texts

    def _by_places(self, half: Stretch, mode: Mode, places: int | None) -> dict[int, _Halves]:
        """Second halves by their count of digits, or first halves with `places` digits to come."""
        if (known := self._halves.get((half, mode, places))) is None:
            known = self._halves[half, mode, places] = {}
            texts = self._terms.number_speller.texts(half, mode, self._effort)
            self._effort.spend(3 * len(texts))
            for text in texts:
                digits = text.lstrip("=+-*/")
                key = int(digits or 0) * 10 ** (places or 0) % self._prime
                halves = known.setdefault(len(digits) if places is None else places, {})
                halves.setdefault(key, []).append(text)
        return known

    def _joined(self, firsts: str | list[str], lasts: str | list[str]) -> list[str]:
        firsts, lasts = ([texts] if isinstance(texts, str) else texts for texts in (firsts, lasts))
        self._effort.spend(len(firsts) * len(lasts))
        return [first + last for first in firsts for last in lasts]
