"""The search: paths through the graph whose keys add up, found by meeting in the middle.

Forwards, each node learns the keys of the heads that reach it with up to half of the sticks.
Backwards, tails grow from the end, each knowing the key that its head must have. Once a tail
leaves no more than half of the sticks, it lives on only if such a head exists.
"""

from collections.abc import Iterable
from itertools import islice, product

from matchwork.core.effort import STEPS_BETWEEN_CHECKS, Effort, pieces
from matchwork.families.equations.search import graph
from matchwork.families.equations.search.graph import Graph, Node
from matchwork.families.equations.search.long_terms import LONG_NUMBER
from matchwork.families.equations.search.spelling import Budget
from matchwork.families.equations.search.terms import Key, Table, Terms

Tails = dict[Key, set[str]]
"""The texts of tails, by the key that their head must have."""

_SHORT_TEXT = 24


class Search:
    def __init__(self, text: str, budget: Budget, terms: Terms, effort: Effort) -> None:
        # Most tails are soon dropped, so only an eighth of their length counts. Long numbers count
        # in full, since their spellings were not counted when the tables were made.
        self._tail_bytes = len(text) // 8 + sum(map(len, LONG_NUMBER.findall(text)))
        self._is_long = len(text) > _SHORT_TEXT
        self._effort = effort
        self._modulus = terms.modulus
        self._width = terms.width
        self._half = sum(budget) // 2
        self._graph: Graph = graph.build(text, budget, terms, effort)
        if self._graph.nodes:
            self._learn_heads()

    def candidates(self, lifted: int, placed: int) -> set[str]:
        """Every true equation that this many sticks reach, and by rare accident a false one."""
        waiting: dict[Node, dict[int, Tails]] = {
            end: {lifted + placed: {lifted: {""}}} for end in self._graph.ends
        }
        for node in self._graph.nodes[:0:-1]:
            by_sticks = waiting.get(node)
            while by_sticks:
                sticks = max(by_sticks)
                self._retreat(node, sticks, by_sticks.pop(sticks), waiting)
        whole = waiting.get(self._graph.nodes[0], {}) if self._graph.nodes else {}
        return whole.get(0, {}).get(0, set())

    def _learn_heads(self) -> None:
        start, *others = self._graph.nodes
        start.heads = [{0}, *(set() for _ in range(self._half))]
        for node in others:
            # A long text has many new cuts, each with many heads and few tails to test on them.
            most = self._half - 1 if node.new_cut and self._is_long else self._half
            # One list after another, as a term that loops back to the node needs the earlier ones.
            for sticks in range(most + 1 if node.leads_on else 0):
                node.heads.append(self._heads(node, sticks))

    def _heads(self, node: Node, sticks: int) -> set[Key]:
        modulus = self._modulus
        heads: set[Key] = set()
        for source, tables in node.incoming:
            for touched, table in tables:
                if touched > sticks:
                    break
                if earlier := source.heads[sticks - touched]:
                    for piece in pieces(table, len(earlier)):
                        heads.update([(a + b) % modulus for a in piece for b in earlier])
                        if piece is not table or len(heads) > STEPS_BETWEEN_CHECKS:
                            self._effort.spend(pending=len(heads))
        self._effort.spend(len(heads))
        return set(islice(heads, self._width)) if self._width else heads

    def _retreat(
        self, node: Node, sticks: int, tails: Tails, waiting: dict[Node, dict[int, Tails]]
    ) -> None:
        """Put each term that ends at the node before the tails that start there."""
        if self._width and tails:
            tails = _narrowed(tails, self._width)
        start = self._graph.nodes[0]
        for source, tables in node.incoming:
            for touched, table in tables:
                left = sticks - touched
                if left < 0:
                    break
                pairs: Iterable[tuple[Key, Key]]
                if left >= len(source.heads):
                    pairs = product(tails, table) if source is not start else ()
                elif heads := source.heads[left]:
                    pairs = self._meetings(tails, table, heads)
                else:
                    continue
                if pairs:
                    longer = waiting.setdefault(source, {}).setdefault(left, {})
                    self._prepend(pairs, table, tails, longer)

    def _meetings(self, tails: Tails, table: Table, heads: set[Key]) -> list[tuple[Key, Key]]:
        """The (wanted, term) keys where head + term = wanted. A large set is only probed."""
        modulus, pairs = self._modulus, []
        terms, others = len(table), len(heads)
        if terms * others <= len(tails):
            return [(w, k) for k in table for h in heads if (w := (k + h) % modulus) in tails]
        for piece in pieces(tails, terms if terms < others else others):
            if terms > others:
                pairs += [(w, k) for w in piece for h in heads if (k := (w - h) % modulus) in table]
            else:
                pairs += [(w, k) for w in piece for k in table if (w - k) % modulus in heads]
            if piece is not tails:
                self._effort.spend(pending=len(pairs))
        return pairs

    def _prepend(
        self, pairs: Iterable[tuple[Key, Key]], table: Table, tails: Tails, longer: Tails
    ) -> None:
        made, modulus = 0, self._modulus
        for wanted, key in pairs:
            terms, ends = table[key], tails[wanted]
            made += len(ends) if isinstance(terms, str) else len(terms) * len(ends)
            if made > STEPS_BETWEEN_CHECKS:
                self._effort.spend(made, self._tail_bytes)
                made = 0
            if isinstance(terms, str):
                texts = {terms + end for end in ends}
            else:
                texts = {term + end for term in terms for end in ends}
            rest = (wanted - key) % modulus
            if rest in longer:
                longer[rest] |= texts
            else:
                longer[rest] = texts
        self._effort.spend(made, self._tail_bytes)


def _narrowed(tails: Tails, width: int) -> Tails:
    each = width // len(tails) + 1
    return {key: set(islice(ends, each)) for key, ends in islice(tails.items(), width)}
