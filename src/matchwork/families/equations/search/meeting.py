"""The search: paths through the graph whose keys add up, found by meeting in the middle.

Forwards, each node with up to half of the sticks learns the keys of the heads that reach it.
Backwards, tails grow from the end, each knowing the key that its head must have. Once a tail
leaves no more than half of the sticks, it lives on only if such a head exists.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, product

from matchwork.core.effort import STEPS_BETWEEN_CHECKS, Effort
from matchwork.families.equations.search.graph import Graph, Node
from matchwork.families.equations.search.long_terms import LONG_NUMBER
from matchwork.families.equations.search.spelling import Cost, sticks
from matchwork.families.equations.search.terms import Key, Terms, TermTable, meetings

_CHEAPER = "!"
"""Ends the tails that meet a cheaper goal, so that one search serves for all the goals."""


class Search:
    def __init__(self, text: str, terms: Terms, effort: Effort) -> None:
        # Most tails are soon dropped, so only an eighth of their length counts. Long numbers count
        # in full, since their spellings were not counted when the tables were made.
        self._tail_bytes = len(text) // 8 + sum(map(len, LONG_NUMBER.findall(text)))
        self._text, self._terms, self._effort = text, terms, effort
        self._prime, self._width = terms.prime, terms.width

    def candidates(self, goal: Cost, cheaper: Sequence[Cost]) -> set[str]:
        """The true equations that have this cost and no cheaper one, and rarely a false one."""
        graph = Graph(self._text, (goal, *cheaper), self._terms, self._effort)
        start = graph.cuts[0].nodes.get(0)
        if start is None:
            return set()
        start.heads = {0}
        near, far = self._learn_heads(graph)
        for end, cost in graph.ends:
            end.tails[0] = ["" if cost == goal else _CHEAPER]
        for node in reversed(far):
            if node.tails:
                self._retreat(node, node.incoming)
        self._retreat_over_sought(graph)
        for node in reversed(near):
            if node.tails:
                self._retreat(node, node.incoming)
                node.tails = {}
        texts = start.tails.get(0, ())
        reached_cheaper = {text[:-1] for text in texts if text[-1] == _CHEAPER}
        return {text for text in texts if text[-1] != _CHEAPER} - reached_cheaper

    def _learn_heads(self, graph: Graph) -> tuple[list[Node], list[Node]]:
        """Returns the nodes that now have heads, and the others, both in order."""
        near, far = [], []
        text, half = self._text, sum(self._terms.budget) // 2
        for cut in graph.cuts[1:]:
            # Where the puzzle has no sign, the next term takes a stick, so few tails come to test
            # the many heads that have half of the sticks.
            most = half if text.startswith(("+", "-", "="), cut.position) else half - 1
            learned = 0
            for cost in sorted(cut.nodes):
                node = cut.nodes[cost]
                if sticks(cost) > most:
                    far.append(node)
                    continue
                node.heads = self._heads(node)
                near.append(node)
                learned += len(node.heads)
            self._effort.spend(learned)
        return near, far

    def _heads(self, node: Node) -> set[Key]:
        prime = self._prime
        heads: set[Key] = set()
        for source, table in node.incoming:
            for head in self._effort.paced(source.heads or (), len(table), heads):
                if not head:
                    heads.update(table)
                    continue
                for key in table:
                    heads.add((head + key) % prime)
        return set(islice(heads, self._width)) if self._width else heads

    def _retreat_over_sought(self, graph: Graph) -> None:
        """Ask for the keys that would fit between heads and tails, and use the terms found."""
        prime = self._prime
        for source, node, sought in graph.sought:
            heads = source.heads or ()
            self._effort.spend(len(heads) * len(node.tails))
            sought.wanted.update([(w - head) % prime for w in node.tails for head in heads])
        graph.seeker.find()
        for source, node, sought in graph.sought:
            self._retreat(node, [(source, sought)])

    def _retreat(self, node: Node, edges: Iterable[tuple[Node, TermTable]]) -> None:
        """Put each term that ends at the node before the tails that start there."""
        if self._width and node.tails:
            node.tails = _narrowed(node.tails, self._width)
        tails, prime, made = node.tails, self._prime, 0
        for source, table in edges:
            longer, heads = source.tails, source.heads
            if heads is None:
                pairs: Iterable[tuple[Key, Key]] = product(tails, table)
            else:
                pairs = meetings(tails, table, heads, prime, self._effort)
            for wanted, key in pairs:
                terms, ends = table[key], tails[wanted]
                made += len(ends) if isinstance(terms, str) else len(terms) * len(ends)
                if made > STEPS_BETWEEN_CHECKS:
                    self._effort.spend(made, self._tail_bytes)
                    made = 0
                texts = longer.setdefault((wanted - key) % prime, [])
                for term in (terms,) if isinstance(terms, str) else terms:
                    for end in ends:
                        texts.append(term + end)
        self._effort.spend(made, self._tail_bytes)


def _narrowed(tails: dict[Key, list[str]], width: int) -> dict[Key, list[str]]:
    each = width // len(tails) + 1
    return {key: ends[:each] for key, ends in islice(tails.items(), width)}
