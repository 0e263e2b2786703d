"""The search: paths through the graph whose keys add up, found by meeting in the middle.

1. Forwards, each node with up to half of the sticks learns the keys of the heads that reach it.
2. Backwards, each node learns the keys that a head must have to go on to a true equation. Where
   the heads are known, only their keys are kept.
3. Forwards again, the texts are written, a term at a time. Each of them leads to an equation.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from matchwork.core.effort import ENTRY_BYTES, STEPS_BETWEEN_CHECKS, Effort
from matchwork.families.equations.search.graph import Graph, Node
from matchwork.families.equations.search.spelling import Cost, sticks
from matchwork.families.equations.search.terms import Key, Pairs, Terms, TermTable, meetings

_Heads = dict[Key, list[str]]
"""The beginnings of equations, by their keys."""


class Search:
    def __init__(self, text: str, terms: Terms, effort: Effort) -> None:
        self._text, self._terms, self._effort = text, terms, effort
        self._prime, self._width = terms.prime, terms.width
        self._outgoing: dict[Node, list[tuple[Node, TermTable, Pairs]]] = defaultdict(list)
        """The edges that may lie on a true equation's path, with any meetings that are known."""

    def candidates(self, goal: Cost, cheaper: Sequence[Cost]) -> Iterator[Collection[str]]:
        """The true equations that have this cost and no cheaper one, and rarely a false one.

        Those of one term come first, then those of two, and so on.
        """
        graph = Graph(self._text, (goal, *cheaper), self._terms, self._effort)
        start = graph.cuts[0].nodes.get(0) or Node()
        start.heads = {0}
        self._learn_wanted(graph, *self._learn_heads(graph))
        return self._write(start, graph.ends, goal)

    def _learn_heads(self, graph: Graph) -> tuple[list[Node], list[Node]]:
        """Returns the nodes that now have heads, and the others, both in order."""
        near, far = [], []
        text, half = self._text, sum(self._terms.budget) // 2
        for cut in graph.cuts[1:]:
            # Where the puzzle has no sign, the next term takes a stick, so few wanted keys come
            # to test the many heads that have half of the sticks.
            most = half if text.startswith(("+", "-", "="), cut.position) else half - 1
            for cost in sorted(cut.nodes):
                node = cut.nodes[cost]
                if sticks(cost) > most:
                    far.append(node)
                    continue
                node.heads = set()
                for source, table in node.incoming:
                    self._add_sums(node.heads, table, source.heads or (), 1)
                if self._width:
                    node.heads = set(islice(node.heads, self._width))
                near.append(node)
            self._effort.spend()
        return near, far

    def _learn_wanted(self, graph: Graph, near: list[Node], far: list[Node]) -> None:
        for end in graph.ends:
            end.wanted.add(0)
        for node in reversed(far):
            if node.wanted:
                self._retreat(node, node.incoming)
        for source, node, sought in graph.sought:
            self._add_sums(sought.wanted, node.wanted, source.heads or (), -1)
        graph.seeker.find()
        for source, node, sought in graph.sought:
            self._retreat(node, [(source, sought)])
        for node in reversed(near):
            if node.wanted:
                self._retreat(node, node.incoming)

    def _retreat(self, node: Node, edges: Iterable[tuple[Node, TermTable]]) -> None:
        """Pass what the node wants back over each of these edges."""
        if self._width:
            node.wanted = set(islice(node.wanted, self._width))
        wanted, prime, effort = node.wanted, self._prime, self._effort
        for source, table in edges:
            if source.heads is None:
                self._add_sums(source.wanted, wanted, table, -1)
                self._outgoing[source].append((node, table, []))
            elif pairs := meetings(source.heads, table, wanted, prime, effort):
                effort.spend(len(pairs))
                source.wanted.update([head for head, _ in pairs])
                self._outgoing[source].append((node, table, pairs))

    def _add_sums(
        self, sums: set[Key], keys: Collection[Key], steps: Collection[Key], sign: int
    ) -> None:
        """Each key plus or minus each step."""
        prime, before = self._prime, len(sums)
        for step in self._effort.paced(steps, len(keys), sums):
            if not step:
                sums.update(keys)
                continue
            step *= sign
            for key in keys:
                sums.add((key + step) % prime)
        self._effort.stored += ENTRY_BYTES * (len(sums) - before)

    def _write(self, start: Node, ends: dict[Node, Cost], goal: Cost) -> Iterator[Collection[str]]:
        reached = {start: {0: [""]}}
        while reached := self._one_term_longer(reached):
            texts: list[str] = []
            cheaper: list[str] = []
            for node, heads in reached.items():
                if node in ends:
                    (texts if ends[node] == goal else cheaper).extend(heads.get(0, ()))
            yield texts and self._distinct(texts, cheaper)

    def _distinct(self, texts: list[str], unwanted: list[str]) -> Collection[str]:
        self._effort.spend(2 * len(texts), len(self._text) // 2)  # each, and its answer
        # A dict keeps them in the order in which they lie in memory, where a set would not.
        distinct = dict.fromkeys(self._effort.paced(texts, 1))
        for text in unwanted:
            distinct.pop(text, None)
        return distinct

    def _one_term_longer(self, reached: dict[Node, _Heads]) -> dict[Node, _Heads]:
        prime, effort = self._prime, self._effort
        longer: dict[Node, _Heads] = {}
        made = checked = 0
        for source, heads in reached.items():
            if self._width:
                each = self._width // len(heads) + 1
                heads = {key: heads[key][:each] for key in islice(heads, self._width)}
            for node, table, pairs in self._outgoing.get(source, ()):
                for head, key in pairs or meetings(heads, table, node.wanted, prime, effort):
                    if head not in heads:  # it has another number of terms
                        continue
                    terms, beginnings = table[key], heads[head]
                    texts = longer.setdefault(node, {}).setdefault((head + key) % prime, [])
                    for term in (terms,) if isinstance(terms, str) else terms:
                        made += len(beginnings)
                        if made > checked:
                            checked = made + STEPS_BETWEEN_CHECKS
                            effort.spend(0, len(self._text), pending=made)
                        for beginning in beginnings:
                            texts.append(beginning + term)
        return longer
