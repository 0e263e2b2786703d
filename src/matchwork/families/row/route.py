"""The sticks to move to get from a puzzle to a given text."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest
from math import inf

from matchwork.core.effort import Effort
from matchwork.core.moves import Move, Place
from matchwork.families.row.alphabet import Respelling
from matchwork.families.row.glyphs import ELEVEN, in_order
from matchwork.families.row.puzzle import RowPuzzle

Edits = list[tuple[int, Respelling]]
"""Each change that alters something, and the cell at or before which it is made."""


def route(
    puzzle: RowPuzzle, text: str, lifted: int, placed: int, effort: Effort | None = None
) -> tuple[Move, ...] | None:
    """Moves that lift and place just this many sticks, with no trick unless one is needed.

    Outside `tricks`, None is certain only if no fewer sticks would do.
    """
    rules = puzzle.rules
    for attempt in (
        (replace(puzzle, rules=rules.without_tricks), puzzle) if rules.tricks else (puzzle,)
    ):
        aligner = _Aligner(attempt, text, effort or Effort(inf))
        edits = aligner.edits(0, 0, lifted, placed)
        if edits is not None:
            return moves_for(edits)
    return None


def has_shortcut(puzzle: RowPuzzle, text: str, effort: Effort) -> bool:
    """Whether fewer moves than the puzzle's reach the text."""
    fewer = min(puzzle.cost) - 1
    aligner = _Aligner(puzzle, text, effort, spare=fewer)
    return aligner.edits(0, 0, fewer, fewer) is not None


class _Aligner:
    def __init__(self, puzzle: RowPuzzle, text: str, effort: Effort, spare: int = 0) -> None:
        """Up to `spare` moves may be left over."""
        self._old, self._new, self._effort, self._spare = puzzle.symbols, text, effort, spare
        self._alphabet = puzzle.alphabet
        self._failed: set[tuple[int, int, int, int]] = set()

    def edits(self, i: int, j: int, lifts: int, places: int) -> Edits | None:
        """How the puzzle from `i` on becomes the text from `j` on, at this cost."""
        old, new = self._old, self._new
        same = _common_length(old, i, new, j)
        if i + same == len(old) and j + same == len(new) and 0 <= lifts == places <= self._spare:
            return []
        # Keeping a symbol that already matches never costs more. Under tricks it may still be
        # wrong, as a digit can take or give a stick and stay the same digit.
        for kept in range(same, -1, -1) if self._alphabet.has_variants else (same,):
            state = at, to, _, _ = i + kept, j + kept, lifts, places
            if state in self._failed:
                continue
            self._failed.add(state)
            self._effort.spend(pending=len(self._failed))
            for change in self._alphabet.alterations(old[at : at + 2], new[to : to + 2]):
                before, after, _, _, lifted, placed = change
                if lifted <= lifts and placed <= places:
                    left = lifts - lifted, places - placed
                    if (rest := self.edits(at + len(before), to + len(after), *left)) is not None:
                        return [(at, change), *rest]
        return None


def _common_length(one: str, i: int, other: str, j: int) -> int:
    same, most = 0, min(len(one) - i, len(other) - j)
    while same < most and one[i + same] == other[j + same]:
        same += 1
    return same


def moves_for(edits: Edits) -> tuple[Move, ...]:
    """Pair lifted with placed sticks: inside a cell where possible, then from left to right."""
    moves: list[Move] = []
    sources: list[Place] = []
    targets: list[Place] = []
    new_cells: Counter[int] = Counter()
    for position, change in edits:
        if change.old:
            cell = Place(slot="", cell=position, pair=change.old == ELEVEN.symbol)
        else:
            cell = Place(slot="", gap=position, index=new_cells[position])
            new_cells[position] += 1
        lifted = [replace(cell, slot=slot) for slot in in_order(change.before - change.after)]
        placed = [replace(cell, slot=slot) for slot in in_order(change.after - change.before)]
        moves += map(Move, lifted, placed)
        sources += lifted[len(placed) :]
        targets += placed[len(lifted) :]
    return (*moves, *(Move(source, target) for source, target in zip_longest(sources, targets)))
