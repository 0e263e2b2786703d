"""Every way to respell a stretch of cells as one term, within a budget of sticks.

A term is a number or a product, with the sign before it: `12`, `-3*4`, `=-7/2`. A small automaton
reads the cells, so only well-formed terms are ever made. It first finds what they can cost, which
is cheap, and writes out the texts of one cost only when they are asked for.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import islice
from typing import Generic, TypeVar

from matchwork.core.effort import Effort
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.glyphs import ELEVEN

K = TypeVar("K")
V = TypeVar("V")

Cost = int
"""`lifted * LIFT + placed`, so that costs add. A difference that borrows fits no budget."""
Costs = frozenset[Cost]
LIFT = 64

Mode = int
"""A state of the grammar, plus a mark, plus the cost so far. That of a whole term is its cost."""
STATE = LIFT * LIFT

# What comes next: more of the term or its end; a number; a number or a minus; + or -; =; * or /.
NUMBER, FACTOR, OPENING, JOINING, EQUATING, MULTIPLYING = range(0, 6 * STATE, STATE)
_MARK = 8 * STATE
# The last cell vanished; it was the first of two 1s that count as one cell.
_VANISHED, _PAIRED = _MARK, 2 * _MARK

_DEEPEST_RECURSION = 100
_FEW_CHARACTERS = 2000


def sticks(cost: Cost) -> int:
    """Those lifted plus those placed."""
    return cost // LIFT + cost % LIFT


@cache
def within(lifts: int, places: int) -> Costs:
    return frozenset(up * LIFT + down for up in range(lifts + 1) for down in range(places + 1))


class Memo(dict[K, V], Generic[K, V]):
    """A cache that costs no more than a subscript when it hits."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        self[key] = value = self._compute(key)
        return value


class Reach:
    """The modes that some cells can leave the automaton in."""

    __slots__ = ("costs", "longer", "modes")

    def __init__(self, modes: frozenset[Mode], affordable: Costs) -> None:
        self.modes = modes
        self.costs = modes & affordable
        """Those of whole terms."""
        self.longer: dict[str, Reach] = {}


class Stretch:
    """Some cells, read from one state. Those that begin alike share a trie, between puzzles too."""

    __slots__ = ("cells", "lines", "longer", "reach", "shorter")

    def __init__(self, cells: str, reach: Reach, shorter: "Stretch | None") -> None:
        self.cells, self.reach, self.shorter = cells, reach, shorter
        self.longer: dict[str, Stretch] = {}
        self.lines: dict[Mode, str] = {}
        """The texts, one a line, so that a single `replace` adds a symbol to them all."""


class Speller:
    """The automaton for one alphabet and budget. A `width` caps the texts kept for each mode."""

    def __init__(
        self, alphabet: Alphabet, affordable: Costs, width: int | None, *, products: bool
    ) -> None:
        self._alphabet, self._affordable, self._width = alphabet, affordable, width
        factor = {symbol: NUMBER for symbol, _ in alphabet.glyphs if symbol.isalnum()}
        operators = {"*": FACTOR, "/": FACTOR}
        grammar = {
            NUMBER: factor | operators if products else factor,
            FACTOR: factor,
            OPENING: factor | {"-": FACTOR} if alphabet.rules.negatives else factor,
            JOINING: {"+": FACTOR, "-": FACTOR},
            EQUATING: {"=": OPENING},
            MULTIPLYING: operators,
        }
        self._following = {state: to | {"": state + _VANISHED} for state, to in grammar.items()}
        self._changes = Memo[tuple[str, int], list[tuple[int, Cost, str]]](
            lambda key: self._changes_in(*key)
        )
        self.steps: dict[str, dict[Mode, list[tuple[Mode, str]]]] = Memo(
            lambda old: Memo(partial(self._steps_from, old))
        )
        """By symbol ("" for a gap) and by mode: each mode that can follow, and the text for it."""
        self._steps_to: dict[str, dict[Mode, dict[Mode, list[str]]]] = Memo(
            lambda _: defaultdict(dict)
        )
        """The same from the other end: each mode that can come before, and the lines' new ends."""
        self._reaches = Memo(self._with_new_symbols)
        self.starts: dict[int, dict[Costs, Reach]] = Memo(
            lambda state: Memo(partial(self._start, state))
        )
        """By state, and by the costs of what came before: the reach of no cells at all."""
        self._roots = Memo(self._root)

    def read(self, reach: Reach, symbol: str) -> Reach:
        """The reach after one more cell."""
        longer = reach.longer[symbol] = self._reaches[self._after(reach.modes, symbol)]
        return longer

    def stretch(self, state: int, cells: str) -> Stretch:
        stretch = self._roots[state]
        for symbol in cells:
            longer = stretch.longer.get(symbol)
            if longer is None:
                reach = stretch.reach.longer.get(symbol) or self.read(stretch.reach, symbol)
                longer = stretch.longer[symbol] = Stretch(stretch.cells + symbol, reach, stretch)
            stretch = longer
        return stretch

    def texts(self, stretch: Stretch, mode: Mode, effort: Effort) -> list[str]:
        """Those that end in this mode. Given a cost, they are the whole terms that have it."""
        if len(stretch.cells) > _DEEPEST_RECURSION:
            self._spell_beginnings(stretch, mode % STATE, effort)
        return (stretch.lines.get(mode) or self._spell(stretch, mode, effort)).splitlines()

    def _spell(self, stretch: Stretch, mode: Mode, effort: Effort) -> str:
        lines = ""
        # A text ends with what the last cell became, or with a new symbol after it.
        for source, old in (stretch.shorter, stretch.cells[-1:]), (stretch, ""):
            if source:
                steps = self._steps_to[old][mode]
                for before in source.reach.modes.intersection(steps):
                    earlier = source.lines.get(before) or self._spell(source, before, effort)
                    for end in steps[before]:
                        lines += earlier.replace("\n", end)
        # Repeated texts are harmless, so only many are worth the time to remove them.
        if len(lines) > _FEW_CHARACTERS or self._width:
            texts = lines.splitlines(keepends=True)
            effort.spend(pending=len(texts))
            lines = "".join(islice(dict.fromkeys(texts), self._width))
        effort.stored += 2 * len(lines)  # here, and again in a table
        stretch.lines[mode] = lines
        return lines

    def _spell_beginnings(self, stretch: Stretch, cost: Cost, effort: Effort) -> None:
        """Spell a long stretch in stages from the left, so that the recursion stays shallow."""
        beginnings = [stretch]
        while shorter := beginnings[-1].shorter:
            beginnings.append(shorter)
        for beginning in beginnings[:0:-_DEEPEST_RECURSION]:
            for mode in beginning.reach.modes - beginning.lines.keys():
                if cost - mode % STATE in self._affordable:
                    self._spell(beginning, mode, effort)

    def _root(self, state: int) -> Stretch:
        root = Stretch("", self.starts[state][within(0, 0)], None)
        root.lines[state] = "\n"
        return root

    def _start(self, state: int, spent: Costs) -> Reach:
        return self._reaches[frozenset([state + cost for cost in spent])]

    def _with_new_symbols(self, modes: frozenset[Mode]) -> Reach:
        newest = modes
        while newest := self._after(newest, "") - modes:
            modes |= newest
        return Reach(modes, self._affordable)

    def _after(self, modes: Iterable[Mode], symbol: str) -> frozenset[Mode]:
        steps = self.steps[symbol]
        return frozenset([after for mode in modes for after, _ in steps[mode]])

    def _steps_from(self, old: str, mode: Mode) -> list[tuple[Mode, str]]:
        spent, steps, steps_to = mode % STATE, [], self._steps_to[old]
        for state, cost, new in self._changes[old, mode - spent]:
            if spent + cost in self._affordable:
                steps.append((after := state + spent + cost, new))
                steps_to[after].setdefault(mode, []).append(new + "\n")
        return steps

    def _changes_in(self, old: str, state: int) -> list[tuple[int, Cost, str]]:
        """What a cell or gap may become in a marked state: the next state, the cost, the text."""
        if state >= _PAIRED:
            return [(state - _PAIRED, 0, "")] if old == "1" else []
        if state >= _VANISHED:
            # No new symbol follows, as changing the vanished cell into it never costs more.
            return self._changes[old, state - _VANISHED] if old else []
        following = self._following[state]
        changes = self._alphabet.changes(old)
        if old == "1" and self._alphabet.rules.pairs_ones:
            changes = changes + [c for c in self._alphabet.changes(ELEVEN.symbol) if c.alters]
        return [
            (following[new] + (0 if cells == old else _PAIRED), cost, new)
            for cells, new, _, _, lifted, placed in changes
            if new in following and (cost := lifted * LIFT + placed) in self._affordable
        ]
