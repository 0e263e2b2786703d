"""Every way to cut a board into terms, as a graph.

A node is a gap between two terms, on one side of the equation. An edge is a stretch of cells
respelled as one term. A path from the start to an end spells an equation.
"""

from heapq import heappop, heappush
from typing import NamedTuple

from matchwork.solver.effort import Effort
from matchwork.solver.spelling import EQUATING, JOINING, OPENING, Budget, Stretch
from matchwork.solver.terms import Key, Tables, Terms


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
    __slots__ = ("heads", "incoming", "needed", "outgoing", "spare")

    def __init__(self, spare: Budget) -> None:
        self.spare = spare
        """The most that can be left of the budget on arrival."""
        self.needed: Budget | None = None
        """The least that it takes to reach an end from here."""
        self.incoming: list[tuple[Node, Tables]] = []
        self.outgoing: list[tuple[Node, Tables]] = []
        self.heads: list[set[Key]] = []


class Graph(NamedTuple):
    nodes: list[Node]
    """From the start onwards; edges lead to later nodes, or back to their own."""
    ends: list[Node]


_Edge = tuple[Node, Node, Stretch, int]


def build(text: str, budget: Budget, terms: Terms, effort: Effort) -> Graph:
    """The graph, without the parts that no path within the budget can use."""
    nodes, ends, edges = _explore(text, budget, terms, effort)
    for end in ends:
        end.needed = 0, 0
    for source, target, stretch, weight in reversed(edges):
        if target.needed is None or stretch.spare is None:
            continue
        lifts, places = target.needed[0] - stretch.spare[0], target.needed[1] - stretch.spare[1]
        if lifts > 0 or places > 0:
            continue
        lifts, places = lifts + source.spare[0], places + source.spare[1]
        if source.needed:
            lifts, places = min(lifts, source.needed[0]), min(places, source.needed[1])
        source.needed = lifts, places
        tables = terms.tables(stretch, target.needed, weight, effort)
        source.outgoing.append((target, tables))
        target.incoming.append((source, tables))
    return Graph([node for node in nodes if node.needed], ends)


def _explore(
    text: str, budget: Budget, terms: Terms, effort: Effort
) -> tuple[list[Node], list[Node], list[_Edge]]:
    speller = terms.speller
    found: dict[tuple[int, Side], Node] = {}
    waiting: list[tuple[int, Side]] = []
    edges: list[_Edge] = []

    def spread(source: Node, position: int, state: int, side: Side) -> None:
        stretch = speller.root(state, source.spare, effort)
        while stretch.spellings:
            if spare := stretch.spare:
                target = found.get((position, side))
                if target is None:
                    target = found[position, side] = Node(spare)
                    heappush(waiting, (position, side))
                elif target.spare != spare:
                    target.spare = max(spare[0], target.spare[0]), max(spare[1], target.spare[1])
                # A loop goes first, so that `build` meets it once the node's needs are known.
                edges.insert(first_edge if target is source else len(edges),
                             (source, target, stretch, side.weight))  # fmt: skip
            if position == len(text):
                return
            symbol = text[position]
            stretch = stretch.longer.get(symbol) or speller.extend(stretch, symbol, effort)
            position += 1

    nodes, ends, first_edge = [Node(budget)], [], 0
    spread(nodes[0], 0, OPENING, _FIRST_SIDE)
    while waiting:
        position, side = heappop(waiting)
        node, first_edge = found[position, side], len(edges)
        nodes.append(node)
        spread(node, position, JOINING, side)
        if not side.last:
            for following in _sides_after(side, terms):
                spread(node, position, EQUATING, following)
        elif position == len(text):
            ends.append(node)
        effort.spend(len(edges) - first_edge)
    return nodes, ends, edges


def _sides_after(side: Side, terms: Terms) -> list[Side]:
    sides = [Side(side.rank + 1, True, -side.weight_so_far, 0)]
    if terms.rules.tricks:
        weight = side.weight * _CHAIN_RATIO % terms.prime
        sides.append(Side(side.rank + 1, False, weight, side.weight_so_far + weight))
    return sides
