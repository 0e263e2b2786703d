"""Every way to respell a stretch of cells as one term, within a budget of sticks.

A term is a number or a product, with the sign before it: `12`, `-3*4`, `=-7/2`. A small automaton
reads the cells, so only well-formed terms are ever made. The results form a trie, which terms
that begin alike share, within a puzzle and between puzzles.
"""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Any

from matchwork.core.effort import STEPS_BETWEEN_CHECKS, Effort
from matchwork.families.row.alphabet import Alphabet, RomanAlphabet
from matchwork.families.row.glyphs import ELEVEN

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
_GRAMMAR_WITHOUT_NEGATIVES = _GRAMMAR | {OPENING: _GRAMMAR[FACTOR]}
_LONGEST_ROMAN_TERM = len("=-CCCLXXXVIII")

Mode = tuple[int, int, int]
"""A state of the grammar, and the lifts and places left."""
Spellings = dict[Mode, tuple[str, ...]]
"""Tuples of strings, unlike sets, cost the garbage collector nothing."""
_Draft = dict[Mode, list[str]]
_FEW = 1000


class _Steps(dict[Mode, list[tuple[Mode, str]]]):
    """For one symbol of the puzzle ("" for a gap): what it can be spelled as, from each mode."""

    def __init__(self, symbol: str, alphabet: Alphabet) -> None:
        self._symbol, self._alphabet = symbol, alphabet
        self._grammar = _GRAMMAR if alphabet.rules.negatives else _GRAMMAR_WITHOUT_NEGATIVES

    @cached_property
    def _changes(self) -> set[tuple[str, str, int, int]]:
        return {
            (new, "digit" if new.isalnum() else new, lifted, placed)
            for _, new, _, _, lifted, placed in self._alphabet.changes(self._symbol)
        }

    def __missing__(self, mode: Mode) -> list[tuple[Mode, str]]:
        state, lifts, places = mode
        following = self._grammar[state]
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
        self.spare = most_left(spellings)


def most_left(modes: Iterable[Mode]) -> Budget | None:
    """The most lifts, and the most places, that a whole term leaves over; None without one."""
    lifts = places = -1
    for state, lifts_left, places_left in modes:
        if state == NUMBER:
            lifts = lifts_left if lifts_left > lifts else lifts
            places = places_left if places_left > places else places
    return (lifts, places) if lifts >= 0 else None


class Speller:
    """Grows the trie for one alphabet. A `width` caps the spellings kept for each mode."""

    def __init__(self, alphabet: Alphabet, width: int | None = None) -> None:
        rules = alphabet.rules
        self._width = width
        self._longest = _LONGEST_ROMAN_TERM if isinstance(alphabet, RomanAlphabet) else inf
        self._pairs_ones = rules.pairs_ones
        self._steps = {old: _Steps(old, alphabet) for old in rules.starting_cells}
        self._roots: dict[tuple[int, Budget], Stretch] = {}

    def steps(self, old: str, mode: Mode) -> list[tuple[Mode, str]]:
        """What some cells of the puzzle can be spelled as, and the mode after each spelling."""
        return self._steps[old][mode] if old in self._steps else []

    def root(self, state: int, budget: Budget, effort: Effort) -> Stretch:
        """The spellings of no cells at all: new symbols only."""
        root = self._roots.get((state, budget))
        if root is None:
            spellings = self._finished({(state, *budget): [""]}, 0, effort)
            root = self._roots[state, budget] = Stretch(budget, spellings, None, "")
        return root

    def extend(self, stretch: Stretch, symbol: str, effort: Effort) -> Stretch:
        length, shorter = stretch.length, stretch.shorter
        draft = self._advance(stretch.spellings, symbol, {}, length, effort)
        if self._pairs_ones and shorter and stretch.symbol + symbol == ELEVEN.symbol:
            self._advance(shorter.spellings, ELEVEN.symbol, draft, length, effort)
        # A cell can leave the term only by losing a stick.
        fits = length - stretch.budget[0] < self._longest
        spellings = self._finished(draft, length, effort) if draft and fits else {}
        longer = stretch.longer[symbol] = Stretch(stretch.budget, spellings, stretch, symbol)
        return longer

    def _finished(self, draft: _Draft, length: int, effort: Effort) -> Spellings:
        """With the spellings that end in new symbols: one more a round, while places last."""
        newest = draft
        while newest := self._advance(newest, "", {}, length, effort):
            for mode, texts in newest.items():
                draft[mode] = draft[mode] + texts if mode in draft else texts
        # Repeated texts are harmless, so only long lists are worth the time to remove them.
        return {
            mode: tuple(texts if len(texts) < _FEW else set(texts))[: self._width]
            for mode, texts in draft.items()
        }

    def _advance(
        self, spellings: Spellings | _Draft, symbol: str, into: _Draft, length: int, effort: Effort
    ) -> _Draft:
        steps, width, made = self._steps[symbol], self._width, 0
        for mode, texts in spellings.items():
            count = len(texts)
            for after, new in steps[mode]:
                made += count
                if made > STEPS_BETWEEN_CHECKS:
                    effort.spend(made, length)
                    made = 0
                # One text is the commonest case by far, and quicker without a comprehension.
                longer = [texts[0] + new] if count == 1 else [t + new for t in texts[:width]]
                if after in into:
                    into[after] += longer
                else:
                    into[after] = longer
        if made:
            effort.spend(made, length)
        return into
