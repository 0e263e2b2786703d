"""The numbers that a row of digits can become, in order, by dynamic programming.

A number is written from left to right while the puzzle's cells are used up from left to right. A
*node* says how far that has got. A cost is so many sticks lifted and so many placed, and a set of
costs is one integer with a bit for each: to pay for a change is to shift it.

One pass from the right end finds, for each k and node, every cost at which exactly k more digits
can be written. With that table the digits are chosen from the left, each the best that still
leaves a way to finish, so that no choice is ever taken back. The work grows in step with the
length, however many numbers there are.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, repeat
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.families.row.alphabet import Respelling
from matchwork.families.row.glyphs import SEGMENTS

Cost = tuple[int, int]
Node = int
"""Twice the number of cells used up, plus one while the second 1 of an 11 is still to write."""
States = dict[Node, int]
"""A set of costs for each node."""

_DIGITS = "0123456789"
_ANY_DIGIT = "?"


class _Edge(NamedTuple):
    """A way from one node to another that writes one symbol, or "" for none."""

    writes: str
    stride: int
    """The node that it reaches, less the one that it leaves."""
    shift: int
    change: Respelling | None


_SECOND_ONE = _Edge("1", -1, 0, None)


class _Walker:
    """Goes forwards, with the costs left to spend, or backwards, with those spent."""

    def __init__(self, edges: Sequence[tuple[_Edge, ...]], forwards: bool, affordable: int) -> None:
        self._forwards, self._affordable = forwards, affordable
        # Nodes among like symbols share one tuple of edges, and so one index.
        indexes = {key: self._index(own) for key, own in {id(e): e for e in edges}.items()}
        self._edges = [indexes[id(own)] for own in edges]

    def _index(self, edges: Iterable[_Edge]) -> Mapping[str, Mapping[int, Iterable[int]]]:
        """The shifts, by the symbol written and then by the stride."""
        index: dict[str, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for writes, stride, shift, _ in edges:
            for symbol in (writes, _ANY_DIGIT) if writes.isdigit() else (writes,):
                index[symbol][stride if self._forwards else -stride].add(shift)
        return index

    def writing(self, symbol: str, states: States, within: States | None = None) -> States:
        reached = self._step(symbol, states)
        return self.with_vanishing(reached if within is None else _common(reached, within))

    def with_vanishing(self, states: States) -> States:
        """Adds the states beyond cells that vanish, and so write nothing."""
        new = states
        while new := self._step("", new):
            new = {node: more for node in new if (more := new[node] & ~states.get(node, 0))}
            states = _either(states, new)
        return states

    def _step(self, symbol: str, states: States) -> States:
        forwards, reached = self._forwards, States()
        for node, costs in states.items():
            for stride, shifts in self._edges[node][symbol].items():
                paid = 0
                for shift in shifts:
                    paid |= costs >> shift if forwards else costs << shift
                if paid := paid & self._affordable:
                    reached[node + stride] = reached.get(node + stride, 0) | paid
        return reached


class DigitSearch:
    """What `symbols` can become at one of the `costs`, each of which must be met exactly."""

    def __init__(
        self,
        symbols: str,
        changes: Mapping[str, Sequence[Respelling]],
        costs: Sequence[Cost],
        effort: Effort,
    ) -> None:
        self._changes, self._costs, self._effort = changes, costs, effort
        self._most = lifts, places = max(costs)
        # Room for one change beyond the most that may be placed, so that none spills into lifts.
        self._row = places + 1 + len(SEGMENTS)
        any_placed = (1 << places + 1) - 1
        affordable = sum(any_placed << self._shift(lifted, 0) for lifted in range(lifts + 1))
        self._end = 2 * len(symbols)
        leaving, arriving = cache(self._leaving), cache(self._arriving)
        cells = range(len(symbols) + 1)
        self._edges = [edges for at in cells for edges in leaving(symbols[at : at + 2])]
        behind = [edges for at in cells for edges in arriving(symbols[max(at - 2, 0) : at])]
        self._forwards = _Walker(self._edges, True, affordable)
        self._backwards = _Walker(behind, False, affordable)

    def magnitudes(self, sign: str, descending: bool, leading_zeros: bool) -> Iterator[str]:
        """In order, every value that can be written after `sign`, each without leading zeros."""
        heads = zeros = self._after(sign)
        while leading_zeros and (zeros := self._forwards.writing("0", zeros)):
            heads = _either(heads, zeros)
        lengths = range(1, len(self._tails))
        for length in reversed(lengths) if descending else lengths:
            if start := _common(heads, self._tails[length]):
                yield from self._of_length(length, start, _DIGITS if descending else _DIGITS[::-1])

    def padded(self, sign: str, magnitude: str) -> str:
        """With the fewest leading zeros that a value from `magnitudes` needs."""
        heads, tails = self._after(sign), self._tails_of(magnitude, repeat("0"))
        lengths = range(len(magnitude), len(tails))
        return sign + magnitude.zfill(next(k for k in lengths if _common(heads, tails[k])))

    def edits(self, number: str) -> list[tuple[int, Respelling]] | None:
        """Each change, with its cell, on a way to `number` at the first cost that has one."""
        tails = self._tails_of(number)
        if len(tails) <= len(number):
            return None
        budgets = (1 << self._shift(*cost) for cost in self._costs)
        left = next((budget for budget in budgets if budget & tails[-1].get(0, 0)), 0)
        if not left:
            return None
        edits, node, written = [], 0, 0
        while (node, written) != (self._end, len(number)):
            writes, stride, shift, change = next(
                edge
                for edge in self._edges[node]
                if number.startswith(edge.writes, written)
                and left >> edge.shift
                & tails[-1 - written - len(edge.writes)].get(node + edge.stride, 0)
            )
            if change and change.alters:
                edits.append((node // 2, change))
            node, written, left = node + stride, written + len(writes), left >> shift
        return edits

    def _shift(self, lifted: int, placed: int) -> int:
        return lifted * self._row + placed

    def _leaving(self, ahead: str) -> tuple[tuple[_Edge, ...], tuple[_Edge, ...]]:
        """The edges from the two nodes that come before these symbols."""
        return tuple(self._changing(ahead[:1], "", ahead)), (_SECOND_ONE,)

    def _arriving(self, behind: str) -> tuple[tuple[_Edge, ...], tuple[_Edge, ...]]:
        """The edges to the two nodes that come after these symbols."""
        edges = [*self._changing(behind[-1:], "", behind)]
        whole = (_SECOND_ONE, *(edge for edge in edges if not edge.stride % 2))
        return whole, tuple(edge for edge in edges if edge.stride % 2)

    def _changing(self, *olds: str) -> Iterator[_Edge]:
        lifts, places = self._most
        for old in dict.fromkeys(olds):
            for change in self._changes.get(old, ()):
                if change.lifted <= lifts and change.placed <= places:
                    stride = 2 * len(old) + (len(change.new) == 2)
                    shift = self._shift(change.lifted, change.placed)
                    yield _Edge(change.new[:1], stride, shift, change)

    @cached_property
    def _tails(self) -> list[States]:
        """For each k, the costs at which the cells from each node on become any k digits."""
        return self._tails_of("", repeat(_ANY_DIGIT))

    def _tails_of(self, ending: str, before: Iterable[str] = ()) -> list[States]:
        """For each k, the costs at which the cells from each node on become the last k symbols."""
        tails = [self._backwards.with_vanishing({self._end: 1})]
        for symbol in chain(reversed(ending), before):
            self._effort.spend()
            if not (states := self._backwards.writing(symbol, tails[-1])):
                break
            tails.append(states)
        return tails

    def _after(self, sign: str) -> States:
        budgets = sum(1 << self._shift(*cost) for cost in self._costs)
        start = self._forwards.with_vanishing({0: budgets})
        return self._forwards.writing(sign, start) if sign else start

    def _of_length(self, length: int, start: States, worst_first: str) -> Iterator[str]:
        waiting = [(digit, start) for digit in worst_first if digit != "0" or length == 1]
        while waiting:
            digits, before = waiting.pop()
            tail = self._tails[length - len(digits)]
            if states := _common(self._forwards.writing(digits[-1], before, tail), tail):
                if len(digits) == length:
                    yield digits
                else:
                    waiting += [(digits + digit, states) for digit in worst_first]


def _common(one: States, other: States) -> States:
    return {node: both for node, costs in one.items() if (both := costs & other.get(node, 0))}


def _either(one: States, other: States) -> States:
    return one | {node: costs | one.get(node, 0) for node, costs in other.items()}
