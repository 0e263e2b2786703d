"""Every way to cut a board into terms and to share the sticks among them, as a graph.

A cut is a gap between two terms, on one side of the equation. A node is a cut and the exact cost
of all before it. An edge is a table of terms. A path from the start to an end spells an equation.
"""

from collections.abc import Iterable
from functools import cached_property
from string import digits

from matchwork.core.effort import Effort
from matchwork.families.equations.search.long_terms import LONG_NUMBER, LongTerms
from matchwork.families.equations.search.seeking import Seeker, Sought
from matchwork.families.equations.search.spelling import (
    EQUATING,
    JOINING,
    LIFT,
    OPENING,
    Cost,
    Costs,
    Memo,
    Reach,
    within,
)
from matchwork.families.equations.search.terms import Key, Terms, TermTable
from matchwork.families.row.alphabet import RomanAlphabet
from matchwork.families.row.board import stick_count

_CHAIN_RATIO = 1_000_003
_LONGEST_ROMAN_FACTOR = len("=-CCCLXXXVIII")
_LONG_TERM = 20
"""Cells. Past this many, it pays to skip idle digits, and to look at the clock."""


class Node:
    __slots__ = ("heads", "incoming", "wanted")

    def __init__(self) -> None:
        self.incoming: list[tuple[Node, TermTable]] = []
        self.heads: set[Key] | None = None
        """The keys of all that can come before it, if they are few enough to collect."""
        self.wanted: set[Key] = set()
        """The keys with which a true equation can go on from here."""


class Cut:
    __slots__ = ("costs", "nodes", "position")

    def __init__(self, position: int, costs: Costs) -> None:
        self.position = position
        self.costs = costs
        """All that the cells before it can cost."""
        self.nodes: dict[Cost, Node] = {}
        """Only those from which an end can be reached."""


_Span = tuple[Cut, Cut, int, int, Costs]
"""Where a term begins and ends, the state that it begins in, its weight, and the costs after it."""


class Graph:
    def __init__(self, text: str, goals: Iterable[Cost], terms: Terms, effort: Effort) -> None:
        self._text, self._terms, self._effort = text, terms, effort
        self._longest_term = _longest_term(text, terms)
        self._spans: list[_Span] = []
        self.seeker = Seeker(terms, effort)
        self.cuts = [Cut(0, within(0, 0))]
        """From the start onwards; edges lead to later cuts, or to a higher cost at their own."""
        self.ends: dict[Node, Cost] = {}
        """Each with the goal that it meets."""
        self.sought: list[tuple[Node, Node, Sought]] = []
        """The edges whose terms are too many to list. They are in no node's `incoming`."""
        for cut in self._explore():
            self._add_ends(cut, goals)
        self._connect()

    def _explore(self) -> list[Cut]:
        """Find every cut that the budget reaches. Returns those on a last side.

        Each side has a weight for its terms. The weights sum to zero, so that equal sides cancel.
        """
        weight = weights = 1
        before, final = self._side(self.cuts[:1], OPENING, weight), []
        while before:
            final += self._side(before, EQUATING, -weights)
            weight = weight * _CHAIN_RATIO % self._terms.prime
            weights += weight
            before = self._side(before, EQUATING, weight) if self._terms.rules.tricks else []
        return final

    def _side(self, starts: list[Cut], state: int, weight: int) -> list[Cut]:
        """The cuts of a side that begins at one of the starts, from left to right."""
        cuts: dict[int, Cut] = {}
        for start in starts:
            self._spread(start, state, cuts, weight)
        found = []
        for position in range(starts[0].position, len(self._text) + 1):
            if cut := cuts.get(position):
                found.append(cut)
                self._spread(cut, JOINING, cuts, weight)
        self.cuts += found
        return found

    def _spread(self, source: Cut, state: int, cuts: dict[int, Cut], weight: int) -> None:
        """Follow the terms that begin at a cut, and note each cut at which one can end."""
        text, speller, before_cut = self._text, self._terms.speller, self._terms.costs_before_cut
        position = start = source.position
        spans = len(self._spans)
        stop = min(len(text), start + self._longest_term)
        reach = speller.starts[state][source.costs]
        while state == JOINING and not reach.costs <= source.costs:  # terms of new symbols only
            source.costs |= reach.costs
            reach = speller.starts[state][source.costs]
        while reach.modes:
            symbol = text[position : position + 1]
            if costs := reach.costs & before_cut[symbol] if symbol else reach.costs:
                if target := cuts.get(position):
                    target.costs |= costs
                else:
                    target = cuts[position] = Cut(position, costs)
                self._spans.append((source, target, state, weight, costs))
            if position >= stop:
                break
            if not costs and position - start > _LONG_TERM and symbol in self._idle[reach]:
                position = len(text) - len(text[position:].lstrip(self._idle[reach]))
                continue
            reach = reach.longer.get(symbol) or self._read(reach, symbol)
            position += 1
        if position - start > _LONG_TERM:
            self._effort.spend(len(self._spans) - spans)

    def _read(self, reach: Reach, symbol: str) -> Reach:
        self._effort.spend(len(reach.modes))
        return self._terms.speller.read(reach, symbol)

    @cached_property
    def _idle(self) -> dict[Reach, str]:
        """For each reach, the digits that neither change it nor allow a cut."""
        return Memo(
            lambda reach: "".join(
                digit
                for digit in digits
                if self._read(reach, digit).modes == reach.modes
                and reach.costs.isdisjoint(self._terms.costs_before_cut[digit])
            )
        )

    def _add_ends(self, cut: Cut, goals: Iterable[Cost]) -> None:
        """An equation ends at a cut if the cells after it vanish."""
        rules, rest = self._terms.rules, len(self._text) - cut.position
        if rest <= (self._terms.budget[0] if rules.free_layout else 0):
            vanishing = rest and stick_count(self._text[cut.position :], rules) * LIFT
            for goal in goals:
                if goal - vanishing in cut.costs:
                    node = cut.nodes[goal - vanishing] = Node()
                    self.ends[node] = goal

    def _connect(self) -> None:
        """Make the nodes and edges, backwards, so that only those that lead to an end are made."""
        text, whole, table_of = self._text, self._terms.whole, self.seeker.table
        has_long_number = LONG_NUMBER.search(text)
        for source, target, state, weight, costs in reversed(self._spans):
            if costs.isdisjoint(target.nodes):
                continue
            cells = text[source.position : target.position]
            if has_long_number and LONG_NUMBER.search(cells):
                self._connect_long(source, target, state, cells, weight)
                continue
            term, nodes, sources = whole[state, cells, weight], target.nodes, source.nodes
            possible, tables = term.costs, term.tables
            # A term of new symbols only adds cheaper nodes to the very cut that it ends at.
            for total in sorted(costs, reverse=True) if source is target else nodes:
                if node := nodes.get(total):
                    for before in source.costs:
                        if (cost := total - before) in possible:
                            table = tables.get(cost) or table_of(term, cost)
                            earlier = sources.get(before) or sources.setdefault(before, Node())
                            if table:
                                node.incoming.append((earlier, table))
                            elif isinstance(table, Sought):
                                self.sought.append((earlier, node, table))
            self._effort.spend(len(nodes) * len(sources) // 4)

    def _connect_long(self, source: Cut, target: Cut, state: int, cells: str, weight: int) -> None:
        useful = self._terms.affordable & {
            total - before for total in target.nodes for before in source.costs
        }
        for cost, table in self._long_terms.tables(state, cells, weight, useful):
            for total, node in target.nodes.items():
                if total - cost in source.costs:
                    node.incoming.append((source.nodes.setdefault(total - cost, Node()), table))

    @cached_property
    def _long_terms(self) -> LongTerms:
        return LongTerms(self._terms, len(self._text), self._effort)


def _longest_term(text: str, terms: Terms) -> int:
    """The most cells that one term can take up. Only Roman numerals have a limit."""
    if not isinstance(terms.alphabet, RomanAlphabet):
        return len(text)
    factors = 1
    if any(glyph.symbol == "/" for glyph in terms.alphabet.glyphs):
        factors += text.count("/") + sum(terms.budget)
    return factors * _LONGEST_ROMAN_FACTOR + terms.budget[0]  # a cell vanishes only by a lift
