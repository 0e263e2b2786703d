"""Every way to cut a board into terms, as a graph.

A node is a gap between two terms, on one side of the equation. An edge is a stretch of cells
respelled as one term. A path from the start to an end spells an equation.
"""

from functools import cache, cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.families.equations.search.long_terms import LONG_NUMBER, LongStretch, LongTerms
from matchwork.families.equations.search.spelling import EQUATING, JOINING, OPENING, Budget, Stretch
from matchwork.families.equations.search.terms import Key, Tables, Terms


class Side(NamedTuple):
    """A side of the equation. Its terms are multiplied by `weight`, and the weights of all the
    sides sum to zero, so that equal sides cancel: 1 and -1 when there are two."""

    rank: int
    last: bool
    weight: int
    weight_so_far: int


_FIRST_SIDE = Side(0, False, 1, 1)
_CHAIN_RATIO = 1_000_003


class Node:
    __slots__ = ("heads", "incoming", "leads_on", "needed", "new_cut", "spare")

    def __init__(self, spare: Budget, new_cut: bool) -> None:
        self.new_cut = new_cut
        """Whether the puzzle has no sign here, so that the next term must spend a stick on one."""
        self.spare = spare
        """The most that can be left of the budget on arrival."""
        self.needed: Budget | None = None
        """The least that it takes to reach an end from here."""
        self.incoming: list[tuple[Node, Tables]] = []
        self.leads_on = False
        self.heads: list[set[Key]] = []


class Graph(NamedTuple):
    nodes: list[Node]
    """From the start onwards; edges lead to later nodes, or back to their own."""
    ends: list[Node]


_Edge = tuple[Node, Node, Stretch | LongStretch, int]


def build(text: str, budget: Budget, terms: Terms, effort: Effort) -> Graph:
    """The graph, without the parts that no path within the budget can use."""
    explored = _Explorer(text, budget, terms, effort)
    for end in explored.ends:
        end.needed = 0, 0
    # Backwards, so that a node's needs are known before any edge into it, its own loop included.
    for source, target, stretch, weight in reversed(explored.edges):
        if target.needed is None or stretch.spare is None:
            continue
        lifts, places = target.needed[0] - stretch.spare[0], target.needed[1] - stretch.spare[1]
        if lifts > 0 or places > 0:
            continue
        lifts, places = lifts + source.spare[0], places + source.spare[1]
        if source.needed:
            lifts, places = min(lifts, source.needed[0]), min(places, source.needed[1])
        source.needed = lifts, places
        if isinstance(stretch, Stretch):
            tables = terms.tables(stretch, target.needed, weight, effort)
        else:
            tables = explored.long_terms.tables(stretch, target.needed, weight)
        source.leads_on = True
        target.incoming.append((source, tables))
    return Graph([node for node in explored.nodes if node.needed], explored.ends)


class _Explorer:
    """Finds every node that the budget reaches from the start, from left to right."""

    def __init__(self, text: str, budget: Budget, terms: Terms, effort: Effort) -> None:
        self._text, self._speller, self._effort = text, terms.speller, effort
        self._terms = terms
        self._next_long = _next_long_numbers(text)
        self._found: dict[tuple[int, Side], Node] = {}
        self._waiting: list[tuple[int, Side]] = []
        self.nodes = [Node(budget, new_cut=False)]
        self.ends: list[Node] = []
        self.edges = self._spread(self.nodes[0], 0, OPENING, _FIRST_SIDE)
        while self._waiting:
            position, side = heappop(self._waiting)
            node = self._found[position, side]
            self.nodes.append(node)
            self.edges += self._spread(node, position, JOINING, side)
            if not side.last:
                for following in _sides_after(side, terms.rules.tricks, terms.prime):
                    self.edges += self._spread(node, position, EQUATING, following)
            elif position == len(text):
                self.ends.append(node)

    @cached_property
    def long_terms(self) -> LongTerms:
        return LongTerms(self._text, self._terms, self._effort)

    def _spread(self, source: Node, start: int, state: int, side: Side) -> list[_Edge]:
        """The terms that begin at the node, the shortest first."""
        text, speller, effort = self._text, self._speller, self._effort
        edges: list[_Edge] = []
        stop = len(text)
        if not side.last and not speller.root(EQUATING, source.spare, effort).spare:
            stop -= 1  # too few sticks for a whole new side, so a cell must be left for it
        position, short_stop = start, min(stop, self._next_long[start])
        stretch = speller.root(state, source.spare, effort)
        while stretch.spellings:
            if spare := stretch.spare:
                target = self._found.get((position, side))
                if target is None or target.spare != spare:
                    target = self._reach(position, side, spare)
                edges.append((source, target, stretch, side.weight))
            if position >= short_stop:
                if position < stop:
                    mode, modes = (state, *source.spare), frozenset(stretch.spellings)
                    edges += [
                        (source, self._reach(long.end, side, long.spare), long, side.weight)
                        for long in self.long_terms.stretches(start, mode, position, modes)
                    ]
                break
            symbol = text[position]
            stretch = stretch.longer.get(symbol) or speller.extend(stretch, symbol, effort)
            position += 1
        return edges

    def _reach(self, position: int, side: Side, spare: Budget) -> Node:
        """The node at this position, now that a term arrives there with `spare` left."""
        node = self._found.get((position, side))
        if node is None:
            new_cut = self._text[position : position + 1] not in ("+", "-", "=")
            node = self._found[position, side] = Node(spare, new_cut)
            heappush(self._waiting, (position, side))
        else:
            node.spare = max(spare[0], node.spare[0]), max(spare[1], node.spare[1])
        return node


def _next_long_numbers(text: str) -> list[int]:
    """For each position, the first from there on that lies in a long number, or else the end."""
    positions: list[int] = []
    for number in LONG_NUMBER.finditer(text):
        positions += [number.start()] * (number.start() - len(positions))
        positions += range(*number.span())
    return positions + [len(text)] * (len(text) + 1 - len(positions))


@cache
def _sides_after(side: Side, chains: bool, prime: int) -> list[Side]:
    sides = [Side(side.rank + 1, True, -side.weight_so_far, 0)]
    if chains:
        weight = side.weight * _CHAIN_RATIO % prime
        sides.append(Side(side.rank + 1, False, weight, side.weight_so_far + weight))
    return sides
