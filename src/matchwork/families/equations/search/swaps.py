"""Tables that work out a swapped digit when asked, instead of listing every one.

A swap changes a number by `step * 10**power`, with a step from -9 to 9. So the value that a term
must have tells by how much one of its numbers must change, and one look-up finds the digit.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from string import digits
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.families.equations import truth
from matchwork.families.equations.search.spelling import LIFT, NUMBER, Cost, Costs
from matchwork.families.equations.search.terms import Key, Terms, TermTable, UnluckyPrime

_FACTOR = re.compile("/?([0-9]+)")
_DIGITS = frozenset(digits)


class Outline(NamedTuple):
    """A spelling of a term, whose digits may yet be swapped."""

    text: str
    changed: tuple[int, ...]
    """The positions in `text` that are no longer the puzzle's own cells."""
    cost: Cost
    first: int = 0
    """Swaps are made from left to right, so none comes before this position."""


class _Swap(NamedTuple):
    power: int
    step: int


def is_swap(old: str, new: str) -> bool:
    return {old, new} <= _DIGITS


class Swaps:
    """What the tables of one search share."""

    def __init__(self, terms: Terms, length: int, effort: Effort) -> None:
        self.terms, self.effort = terms, effort
        self.steps: dict[Cost, dict[str, set[int]]] = {}
        """By their cost, and by the digit that they start from."""
        for old in digits:
            for cost, new in terms.speller.steps[old][NUMBER]:
                if is_swap(old, new) and cost and cost in terms.affordable:
                    steps = self.steps.setdefault(cost, {digit: set() for digit in digits})
                    steps[old].add(int(new) - int(old))
        self.powers = [pow(10, power, terms.prime) for power in range(length + LIFT)]
        self.by_change: dict[int, list[_Swap]] = {}
        every_step = {step for by in self.steps.values() for some in by.values() for step in some}
        for power, unit in enumerate(self.powers):
            for step in every_step:
                self.by_change.setdefault(step * unit % terms.prime, []).append(_Swap(power, step))

    def tables(
        self, outline: Outline, budget: Costs, useful: Costs, weight: int
    ) -> Iterator[tuple[Cost, TermTable]]:
        """The outline with one swap or more. All but the last are written out."""
        text, changed, spent, first = outline
        for more, steps in self.steps.items():
            cost = spent + more
            for number, factor in self._numbers(text, first) if cost in useful else ():
                self.effort.spend(6, len(text) // 6)
                yield cost, _LastSwap(self, outline, number, factor * weight, steps)
            if any(cost + another in budget for another in self.steps):
                for at in range(first, len(text)):
                    for step in () if at in changed else steps.get(text[at], ()):
                        swapped = Outline(_stepped(text, at, step), changed, cost, at + 1)
                        yield from self.tables(swapped, budget, useful, weight)

    def _numbers(self, text: str, first: int) -> Iterator[tuple[re.Match[str], int]]:
        """Each number that may take a swap, and the residue of the rest of the term."""
        numbers = list(_FACTOR.finditer(text))
        for number in numbers:
            others = [self.terms.residues[other[0]] for other in numbers if other is not number]
            if number.end() > first and None not in others:
                factor = -1 if "-" in text else 1
                for residue in others:
                    factor = factor * (residue or 0) % self.terms.prime
                yield number, factor


class _LastSwap:
    """The terms that one swap of one cost makes, in one number of an outline."""

    def __init__(
        self,
        swaps: Swaps,
        outline: Outline,
        number: re.Match[str],
        factor: int,
        steps: dict[str, set[int]],
    ) -> None:
        self._swaps, self._outline, self._steps = swaps, outline, steps
        self._prime = prime = swaps.terms.prime
        self._start, self._end = number.span(1)
        self._divides = number[0][0] == "/"
        self._factor, self._value = factor % prime, int(number[1]) % prime
        if self._divides and any(int(self._numeral(swap)) for swap in self._swaps_to(0)):
            raise UnluckyPrime

    def __len__(self) -> int:
        """About as many as the digits; it only decides which side of a meeting is probed."""
        return self._end - self._start

    def __iter__(self) -> Iterator[Key]:
        return iter(self._keys)

    def __contains__(self, key: Key) -> bool:
        self._swaps.effort.spend()
        return any(self._swaps_for(key))

    def __getitem__(self, key: Key) -> list[str]:
        text, rules = self._outline.text, self._swaps.terms.rules
        return [
            text[: self._start] + numeral + text[self._end :]
            for numeral in set(map(self._numeral, self._swaps_for(key)))
            if not truth.numeral_breach(numeral, rules) and (not self._divides or int(numeral))
        ]

    @cached_property
    def _keys(self) -> set[Key]:
        prime, powers = self._prime, self._swaps.powers
        values = {
            (self._value + step * powers[power]) % prime for power, step in self._every_swap()
        }
        if self._divides:
            values = {pow(value, -1, prime) for value in values - {0}}
        self._swaps.effort.spend(len(values))
        return {value * self._factor % prime for value in values}

    def _swaps_for(self, residue: Key) -> Iterator[_Swap]:
        if not self._factor:
            yield from () if residue else self._every_swap()
        elif not self._divides:
            yield from self._swaps_to(residue * pow(self._factor, -1, self._prime))
        elif residue:
            yield from self._swaps_to(self._factor * pow(residue, -1, self._prime))

    def _swaps_to(self, value: int) -> Iterator[_Swap]:
        for swap in self._swaps.by_change.get((value - self._value) % self._prime, ()):
            if swap.step in self._steps_at(swap.power):
                yield swap

    def _every_swap(self) -> Iterator[_Swap]:
        return (_Swap(power, step) for power in range(len(self)) for step in self._steps_at(power))

    def _steps_at(self, power: int) -> set[int]:
        text, changed, _, first = self._outline
        at = self._end - 1 - power
        return set() if at < max(first, self._start) or at in changed else self._steps[text[at]]

    def _numeral(self, swap: _Swap) -> str:
        numeral = self._outline.text[self._start : self._end]
        return _stepped(numeral, len(numeral) - 1 - swap.power, swap.step)


def _stepped(text: str, at: int, step: int) -> str:
    return f"{text[:at]}{int(text[at]) + step}{text[at + 1 :]}"
