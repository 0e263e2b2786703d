"""Every way to respell a stretch of cells as one term, within a budget of sticks.

A term is a number or a product, with the sign before it: `12`, `-3*4`, `=-7/2`. A small automaton
reads the cells, so only well-formed terms are ever made. The results form a trie, which terms
that begin alike share, within a puzzle and between puzzles.
"""

from typing import Any

from matchwork.glyphs import ELEVEN
from matchwork.rules import Rules
from matchwork.solver.effort import STEPS_BETWEEN_CHECKS, Effort

Budget = tuple[int, int]
"""Sticks that may be lifted, and sticks that may be placed."""

# What comes next: + or -; an =; a number or a minus; a number; more of the term or its end.
JOINING, EQUATING, OPENING, FACTOR, NUMBER = range(5)
_GRAMMAR = {
    JOINING: {"+": FACTOR, "-": FACTOR},
    EQUATING: {"=": OPENING},
    OPENING: {"-": FACTOR, "digit": NUMBER, "": OPENING},
    FACTOR: {"digit": NUMBER, "": FACTOR},
    NUMBER: {"digit": NUMBER, "*": FACTOR, "/": FACTOR, "": NUMBER},
}

Mode = tuple[int, int, int]
"""A state of the grammar, and the lifts and places left."""
Spellings = dict[Mode, tuple[str, ...]]
"""Tuples of strings, unlike sets, cost the garbage collector nothing."""


class _Steps(dict[Mode, list[tuple[Mode, str]]]):
    """For one symbol of the puzzle ("" for a gap): what it can be spelled as, from each mode."""

    def __init__(self, symbol: str, rules: Rules, roman: bool) -> None:
        self._changes = {
            (new, "digit" if new.isalnum() else new, lifted, placed)
            for _, new, _, _, lifted, placed in rules.changes(symbol, roman)
        }

    def __missing__(self, mode: Mode) -> list[tuple[Mode, str]]:
        state, lifts, places = mode
        following = _GRAMMAR[state]
        self[mode] = steps = [
            ((following[kind], lifts - lifted, places - placed), new)
            for new, kind, lifted, placed in self._changes
            if lifted <= lifts and placed <= places and kind in following
        ]
        return steps


class Stretch:
    """The spellings of some cells, begun in one mode."""

    __slots__ = ("budget", "keyed", "length", "longer", "shorter", "spare", "spellings", "symbol")

    def __init__(
        self, budget: Budget, spellings: Spellings, shorter: "Stretch | None", symbol: str
    ) -> None:
        self.budget = budget
        self.spellings = spellings
        self.shorter = shorter
        self.symbol = symbol
        self.length: int = shorter.length + 1 if shorter else 0
        self.longer: dict[str, Stretch] = {}
        self.keyed: dict[object, Any] = {}
        lifts = places = -1
        for state, lifts_left, places_left in spellings:
            if state == NUMBER:
                lifts = lifts_left if lifts_left > lifts else lifts
                places = places_left if places_left > places else places
        self.spare: Budget | None = (lifts, places) if lifts >= 0 else None
        """The most lifts, and the most places, that a whole term leaves over."""


class Speller:
    """Grows the trie for one set of rules. A `width` caps the spellings kept for each mode."""

    def __init__(self, rules: Rules, roman: bool, width: int | None = None) -> None:
        self._rules, self._roman, self._width = rules, roman, width
        self._pairs_ones = rules.pairs_ones
        self._free_layout = rules.free_layout
        self._steps: dict[str, _Steps] = {}
        self._roots: dict[tuple[int, Budget], Stretch] = {}

    def root(self, state: int, budget: Budget, effort: Effort) -> Stretch:
        """The spellings of no cells at all: new symbols only."""
        root = self._roots.get((state, budget))
        if root is None:
            spellings: Spellings = {(state, *budget): ("",)}
            self._insert(spellings, 0, effort)
            root = self._roots[state, budget] = Stretch(budget, spellings, None, "")
        return root

    def extend(self, stretch: Stretch, symbol: str, effort: Effort) -> Stretch:
        length, shorter = stretch.length, stretch.shorter
        spellings: Spellings = {}
        self._advance(stretch.spellings, symbol, spellings, length, effort)
        if self._pairs_ones and shorter and stretch.symbol + symbol == ELEVEN.symbol:
            self._advance(shorter.spellings, ELEVEN.symbol, spellings, length, effort)
        self._insert(spellings, length, effort)
        longer = stretch.longer[symbol] = Stretch(stretch.budget, spellings, stretch, symbol)
        return longer

    def _insert(self, spellings: Spellings, length: int, effort: Effort) -> None:
        """Add the spellings that end in new symbols. Each takes places, so the richest go first."""
        if not self._free_layout or not spellings:
            return
        for places in range(max([mode[2] for mode in spellings]), 0, -1):
            ready = {mode: texts for mode, texts in spellings.items() if mode[2] == places}
            if ready:
                self._advance(ready, "", spellings, length, effort)

    def _advance(
        self, spellings: Spellings, symbol: str, into: Spellings, length: int, effort: Effort
    ) -> None:
        steps = self._steps.get(symbol)
        if steps is None:
            steps = self._steps[symbol] = _Steps(symbol, self._rules, self._roman)
        made = 0
        for mode, texts in spellings.items():
            if self._width:
                texts = texts[: self._width]
            for after, new in steps[mode]:
                made += len(texts)
                if made > STEPS_BETWEEN_CHECKS:
                    effort.spend(made, length)
                    made = 0
                longer = [text + new for text in texts]
                into[after] = tuple({*into[after], *longer} if after in into else longer)
        effort.spend(made, length)
