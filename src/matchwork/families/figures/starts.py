"""Figures that look as if somebody had laid them on purpose."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from matchwork.core.chance import SeededRandom
from matchwork.families.figures.edges import Edge, Figure, points_of
from matchwork.families.figures.grid import Grid, Symmetry
from matchwork.families.figures.polygons import edges_of
from matchwork.families.figures.symmetry import images, symmetry_count
from matchwork.families.plane.sticks import bounds, middle

_LARGE_CELL = 0.08
_BY_A_CORNER = 0.15
_MOST_LOOSE = 0.27
_LONGEST_ORBIT = 6
FITS_A_PHONE, _LOW = 32, 3.5
"""The most sticks, and the greatest height, that are easy to tap on a small screen."""


def lay(grid: Grid, cells: int, gaps: int, chance: SeededRandom, symmetric: bool) -> Figure | None:
    """About so many whole shapes, less about `gaps` sticks. None if it came out badly."""
    unchanged, *others = grid.symmetries()
    symmetry = _near_origin(chance.pick(others), chance) if symmetric else unchanged
    figure = _orbit(chance.pick(grid.outlines()).edges, symmetry)
    if not figure:
        return None
    while len(grid.shapes_in(figure)) < cells:
        figure |= _orbit(_next_cell(figure, grid, chance), symmetry)
    whole = len(figure)
    while whole - len(figure) < gaps and figure:
        figure -= _orbit([chance.pick(sorted(figure))], symmetry)
    return figure if figure and is_presentable(figure, grid) else None


def scatter(grid: Grid, cells: int, chance: SeededRandom) -> Figure:
    """Small shapes near each other, which need not touch."""
    spots = chance.shuffled(list(product(grid.outlines(), range(3), range(3))))[:cells]
    return frozenset(edge for outline, x, y in spots for edge in outline.shifted(x, y).edges)


def _near_origin(image: Symmetry, chance: SeededRandom) -> Symmetry:
    """The same turn about a point near the origin, or the same mirror in a line near it."""
    dx, dy = chance.between(-1, 2), chance.between(-1, 2)
    return lambda edge: image(edge).shifted(dx, dy)


def _orbit(edges: Iterable[Edge], symmetry: Symmetry) -> Figure:
    """The edges with all their images. Empty for a mirror that also slides, and never returns."""
    first = image = orbit = frozenset(edges)
    for _ in range(_LONGEST_ORBIT):
        image = frozenset(map(symmetry, image))
        if image == first:
            return orbit
        orbit |= image
    return frozenset()


def _next_cell(figure: Figure, grid: Grid, chance: SeededRandom) -> tuple[Edge, ...]:
    """Mostly a small shape that shares a side, and the more sides the likelier."""
    size, by_a_corner = 1 + chance.happens(_LARGE_CELL), chance.happens(_BY_A_CORNER)
    touching = {
        (outline, x - dx, y - dy)
        for outline in grid.outlines((size,) * grid.lengths)
        for (x, y), (dx, dy) in product(points_of(figure), outline.corners)
    }
    weighted = [
        edges
        for edges in sorted(outline.shifted(x, y).edges for outline, x, y in touching)
        if (shared := len(figure.intersection(edges))) < len(edges)
        for _ in range(shared**2 or by_a_corner)
    ]
    return chance.pick(weighted)


def is_presentable(figure: Figure, grid: Grid, choosy: bool = True) -> bool:
    """In one piece, compact, mostly whole shapes, and with no stick that pokes out by itself."""
    free_ends = list(Counter(end for edge in figure for end in edge.ends).values()).count(1)
    if choosy and free_ends == 1:
        return False
    left, top, right, bottom = bounds(figure, grid)
    return (
        max(right - left, bottom - top) <= min(2.5 + len(figure) / 10, max(4.5, len(figure) / 6))
        and (len(figure) > FITS_A_PHONE or min(right - left, bottom - top) <= _LOW)
        and len(figure - edges_of(grid.shapes_in(figure))) <= _MOST_LOOSE * len(figure)
        and grid.joined_to([min(figure)], figure) == figure
        and (not choosy or not free_ends or symmetry_count(figure, grid) > 1)
        and not _is_pinwheel(figure, grid)
    )


def _is_pinwheel(figure: Figure, grid: Grid) -> bool:
    """Four bent arms look like a swastika."""
    if grid.shear or len(figure) % 4:
        return False
    unchanged, mirrored, quarter_turned, *_ = images(figure, grid)
    return quarter_turned == unchanged != mirrored


def upright(figure: Figure, grid: Grid) -> Figure:
    """Turned so that it is low, its own mirror image left to right, and heavy side down."""

    def awkwardness(image: Figure) -> tuple[bool, bool, int, int, list[Edge]]:
        left, top, right, bottom = bounds(image, grid)
        middles = [middle(edge, grid) for edge in image]
        # In quarters of a stick, which are whole numbers, so that every machine agrees.
        spots = {(round(4 * (2 * x - left - right)), round(4 * y)) for x, y in middles}
        lopsided = spots != {(-x, y) for x, y in spots}
        lightness = sum(round(4 * (top + bottom - 2 * y) / grid.row_height) for _, y in middles)
        rows = round((bottom - top) / grid.row_height)
        return bottom - top > _LOW, lopsided, rows, lightness, sorted(image)

    return min(images(figure, grid), key=awkwardness)
