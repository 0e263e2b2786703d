"""The glyphs that one puzzle is read with, and what each symbol can become."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from matchwork.families.row.glyphs import BLANK, EMPTY, SEGMENTS, USUAL, Cell, Glyph, Slot, cost
from matchwork.families.row.rules import RowRules


class Respelling(NamedTuple):
    """What becomes of a cell. `old` is "" for a new cell, and `new` for one that vanishes."""

    old: str
    new: str
    before: Cell
    after: Cell
    lifted: int
    placed: int

    @property
    def alters(self) -> bool:
        return self.old != self.new or self.before != self.after


class Alphabet:
    """Arabic digits, and the signs that go with them."""

    plain_slot = "g"
    """Where a stick goes that is just dropped into a gap."""
    leans_on: Mapping[Slot, str] = {"h": "g", "v": "g", "k": "gv", "l": "r"}
    """Slots that overlap are offered one after another: the bar of a +, and then its upright."""
    second_poses: Mapping[Slot, Mapping[Slot, str]] = {
        "g": {"k": "g of 4", "h": "g of ="},
        "v": {"k": "v of 4"},
        "r": {"l": "r of *"},
        "l": {"r": "l of *"},
    }
    """The pose of a slot when another slot of its cell is filled."""
    digit_slots = frozenset(SEGMENTS)
    """A cell with one of them, other than the minus, has the room of a digit."""
    slim_cells: Collection[Cell] = ()
    """They need less room in play, as they cannot grow wide."""
    squeeze = 0.0
    """How much closer than digits the symbols of a numeral stand, on each side."""

    def __init__(self, rules: RowRules, glyphs: Iterable[Glyph]) -> None:
        self.rules = rules
        self.glyphs = tuple(dict.fromkeys(glyphs))
        """The plainest first. The limits of the rules are not applied."""
        self.has_variants = len(dict(self.glyphs)) < len(self.glyphs)
        """Whether some symbol can be laid in more than one way."""
        self._symbols = {slots: symbol for symbol, slots in self.glyphs} | {EMPTY: ""}
        self._changes: dict[str, list[Respelling]] = {}
        self._alterations: dict[tuple[str, str], list[Respelling]] = {}

    def pose_name(self, slot: Slot, cell: Cell) -> str:
        """The pose of the stick in this slot, given the other sticks of its cell."""
        poses = self.second_poses.get(slot, {}).items()
        return next((name for other, name in poses if other in cell or other == slot), slot)

    def is_digit_like(self, cell: Cell) -> bool:
        return bool(cell & self.digit_slots - USUAL["-"])

    def read(self, cells: Iterable[Cell]) -> list[str | None]:
        """The symbol of each cell: "" for an empty one, None for sticks that are no glyph."""
        return [self._symbols.get(cell) for cell in cells]

    def changes(self, old: str) -> list[Respelling]:
        """All that one of the `starting_cells` may end up as in an answer, itself included."""
        if (known := self._changes.get(old)) is not None:
            return known
        rules, before = self.rules, self.rules.starting_cells[old]
        changes = self._changes[old] = [
            Respelling(old, new, before, after, *cost(before, after))
            for new, after in self.glyphs + ((BLANK,) if old else ())
            if rules.allows_change(old, new) and rules.allows_sign(new)
        ]
        return changes

    def alterations(self, olds: str, news: str) -> list[Respelling]:
        """The changes that turn the start of two symbols into the start of two others."""
        # Only two 1s can be one cell, so any other second symbol makes no difference.
        key = olds if olds == "11" else olds[:1], news if news == "11" else news[:1]
        if (known := self._alterations.get(key)) is None:
            known = self._alterations[key] = [
                change
                for old in dict.fromkeys((olds[:1], "", olds))
                if old in self.rules.starting_cells
                for change in self.changes(old)
                if news.startswith(change.new) and change.alters
            ]
        return known


class RomanAlphabet(Alphabet):
    plain_slot = "v"
    leans_on: Mapping[Slot, str] = {**Alphabet.leans_on, "d": "v", "a": "v", "w": "l"}
    second_poses: Mapping[Slot, Mapping[Slot, str]] = {
        "g": {"h": "g of ="},
        "l": {"w": "l of V"},
        "v": {"a": "v of L", "d": "v of L"},
        "d": {"d": "d of L"},
        "a": {"a": "a of C"},
    }
    digit_slots = EMPTY
    slim_cells = tuple(USUAL[letter] for letter in "IVX")
    squeeze = 0.12
