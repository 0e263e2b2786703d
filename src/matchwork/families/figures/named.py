"""The usual starts, by name: `3x3`, `grid3`, `hexagon`, `triangle of side 3`."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product

from matchwork.core.scene import Point
from matchwork.families.figures.edges import Edge, Figure, at_origin
from matchwork.families.figures.grid import SQUARES, TRIANGLES, Grid
from matchwork.families.figures.polygons import edges_of

_LARGEST = 100
"""Any larger figure has far too many sticks, and is not built."""
_FILLERS = re.compile(r"\b(an?|the|of|with|side|size)\b|边长为?|的|[\s_=:-]")
_RECTANGLE = re.compile(r"(?:grid)?(\d{1,9})(?:x|×|by|乘)(\d{1,9})(?:grid|squares?|方格|网格)?")
_SIZED = re.compile(r"(\d{0,9})(\D+)(\d{0,9})")


def rectangle(width: int, height: int) -> Figure:
    return _squares(product(range(width), range(height)))


def _squares(cells: Iterable[Point]) -> Figure:
    return edges_of(SQUARES.outlines()[0].shifted(x, y) for x, y in cells)


def _filled(reach: int, inside: Callable[[float, float, float], bool]) -> Figure:
    """The small triangles whose corners are all inside. The three coordinates add up to 0."""
    offsets = product(range(-reach, reach + 1), repeat=2)
    shapes = (unit.shifted(x, y) for x, y in offsets for unit in TRIANGLES.outlines())
    return edges_of(s for s in shapes if all(inside(x, y, -x - y) for x, y in s.corners))


@lru_cache(maxsize=1)
def star(side: int) -> Figure:
    up, down = (lambda *c: max(c) <= side), (lambda *c: min(c) >= -side)
    return at_origin(_filled(2 * side, up) | _filled(2 * side, down))


def _hexagram(side: int) -> Figure:
    """Two crossed triangles, without the lines through the middle that the star has."""
    one, other = TRIANGLES.outlines((3 * side,))
    return edges_of([one.shifted(-side, -side), other.shifted(-2 * side, side)])


def _cross(arm: int) -> Figure:
    return _squares(cell for at in range(-arm, arm + 1) for cell in ((at, 0), (0, at)))


def _stairs(steps: int) -> Figure:
    return _squares((x, y) for y in range(steps) for x in range(y + 1))


def _hash(_: int) -> Figure:
    return rectangle(3, 3).difference(SQUARES.outlines((3,))[0].edges)


def _triangle(side: int) -> Figure:
    return _filled(side, lambda x, y, z: x <= 0 and y <= side and z <= 0)


def _hexagon(side: int) -> Figure:
    return _filled(side, lambda *c: max(map(abs, c)) <= side)


def _grid(side: int) -> Figure:
    return rectangle(side, side)


# The spellings, the grid, the size if none is given (0: one must be), and whether one may be.
_NAMES: list[tuple[str, Grid, Callable[[int], Figure], int, bool]] = [
    ("grid 方格 网格", SQUARES, _grid, 0, True),
    ("square 正方形", SQUARES, _grid, 1, False),
    ("田 田字 田字格", SQUARES, _grid, 2, False),
    ("九宫格", SQUARES, _grid, 3, False),
    ("cross plus 十字", SQUARES, _cross, 1, True),
    ("stairs staircase 楼梯", SQUARES, _stairs, 3, True),
    ("hash tictactoe 井 井字", SQUARES, _hash, 1, False),
    ("triangle tri 三角形", TRIANGLES, _triangle, 1, True),
    ("hexagon hex 六边形", TRIANGLES, _hexagon, 1, True),
    ("star 六角星", TRIANGLES, star, 1, True),
    ("hexagram stardavid 六芒星 大卫星 大卫之星", TRIANGLES, _hexagram, 1, True),
]


def named(typed: str) -> tuple[Grid, frozenset[Edge]] | None:
    """None if the text is no such name. Sizes are cut down to one that is plainly too large."""
    name = _FILLERS.sub("", typed.lower())
    if sides := _RECTANGLE.fullmatch(name):
        return SQUARES, rectangle(*(min(int(side), _LARGEST) for side in sides.groups()))
    parts = _SIZED.fullmatch(name)
    if not parts or (parts[1] and parts[3]):
        return None
    size = parts[1] or parts[3]
    for spellings, grid, build, usual, sized in _NAMES:
        if parts[2] in spellings.split() and (sized if size else usual):
            return grid, at_origin(build(min(int(size or usual), _LARGEST // 4)))
    return None
