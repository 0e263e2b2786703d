"""The glyphs that one puzzle is read with, and what each symbol can become."""

from collections.abc import Iterable
from typing import NamedTuple

from matchwork.families.row.glyphs import BLANK, EMPTY, Cell, Glyph, cost
from matchwork.families.row.rules import RowRules


class Change(NamedTuple):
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
    def __init__(self, rules: RowRules, glyphs: Iterable[Glyph], roman: bool = False) -> None:
        self.rules = rules
        self.glyphs = tuple(dict.fromkeys(glyphs))
        """The plainest first. The limits of the rules are not applied."""
        self.roman = roman
        self._symbols = {slots: symbol for symbol, slots in self.glyphs} | {EMPTY: ""}
        self._changes: dict[str, list[Change]] = {}

    def read(self, cells: Iterable[Cell]) -> list[str | None]:
        """The symbol of each cell: "" for an empty one, None for sticks that are no glyph."""
        return [self._symbols.get(cell) for cell in cells]

    def changes(self, old: str) -> list[Change]:
        """All that one of the `starting_cells` may end up as in an answer, itself included."""
        if (known := self._changes.get(old)) is not None:
            return known
        rules, before = self.rules, self.rules.starting_cells[old]
        changes = self._changes[old] = [
            Change(old, new, before, after, *cost(before, after))
            for new, after in self.glyphs + ((BLANK,) if old else ())
            if rules.allows_change(old, new) and rules.allows_sign(new)
        ]
        return changes
