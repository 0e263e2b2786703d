"""Sticks as characters."""

from collections.abc import Sequence

from matchwork.core.scene import MARKS, Run
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import CellChange
from matchwork.families.row.layout import roles

_SIZE = 5
_GAP = 2


def _bar(row: int, *columns: int) -> list[tuple[int, int, str]]:
    return [(row, column, "-") for column in columns or (1, 2, 3)]


def _upright(column: int, *rows: int) -> list[tuple[int, int, str]]:
    return [(row, column, "|") for row in rows]


_RISING = [(1, 3, "/"), (2, 2, "/"), (3, 1, "/")]
_FALLING = [(1, 1, "\\"), (2, 2, "\\"), (3, 3, "\\")]
_STROKES = {
    "a": _bar(0),
    "b": _upright(4, 1),
    "c": _upright(4, 3),
    "d": _bar(4),
    "e": _upright(0, 3),
    "f": _upright(0, 1),
    "g": _bar(2),
    "v": _upright(2, 1, 2, 3),
    "r": _RISING,
    "l": _FALLING,
    "g of =": _bar(1),
    "h": _bar(3),
    "r of *": _RISING,
    "l of *": _FALLING,
    "k": [(1, 2, "/"), (2, 1, "/")],
    "g of 4": _bar(3, 0, 1, 2, 4),
    "v of 4": _upright(3, 1, 2, 3, 4),
    "l of V": [(1, 0, "\\"), (2, 1, "\\"), (3, 2, "\\")],
    "w": [(1, 5, "/"), (2, 4, "/"), (3, 3, "/")],
    "v of L": _upright(0, 1, 2, 3),
    "d of L": _bar(3),
    "a of C": _bar(1),
}
_CROSSINGS = {frozenset("-|"): "+", frozenset("/\\"): "X"}
_BOLD_LINES = str.maketrans("-|+/\\X", "━┃╋╱╲╳")


def paint(
    changes: Sequence[CellChange], alphabet: Alphabet, width: int, unicode: bool
) -> list[list[Run]]:
    """The lines of the drawing, wrapped to `width` characters."""
    bands: list[list[list[Run]]] = []
    for change in changes:
        block = _block(change, alphabet, unicode)
        if not bands or len(bands[-1][0]) + _GAP + len(block[0]) > width:
            bands.append([[] for _ in range(_SIZE + 1)])
        for line, part in zip(bands[-1], block, strict=False):
            line += [(" ", None)] * _GAP + part
    lines = [_trimmed(line) for band in bands for line in band]
    drawn = [index for index, line in enumerate(lines) if line]
    return lines[drawn[0] : drawn[-1] + 1]


def _block(change: CellChange, alphabet: Alphabet, unicode: bool) -> list[list[Run]]:
    grid: dict[tuple[int, int], Run] = {}
    for slot, cell, role in roles(change):
        for row, at, stroke in _STROKES[alphabet.pose_name(slot, cell)]:
            under, under_role = grid.get((row, at), ("", None))
            if under_role == "resting":
                if role == "placed":
                    continue  # or the stick underneath would be hard to see
                stroke = _CROSSINGS.get(frozenset(under + stroke), stroke)
            grid[row, at] = MARKS.get(role, stroke), role
    if unicode:
        grid = {spot: (mark.translate(_BOLD_LINES), role) for spot, (mark, role) in grid.items()}
    span = range(min(at for _, at in grid), max(at for _, at in grid) + 1)
    return [[grid.get((row, at), (" ", None)) for at in span] for row in range(_SIZE)]


def _trimmed(line: list[Run]) -> list[Run]:
    while line and line[-1][1] is None:
        line.pop()
    return line
