"""The places where a stick may go in play and on paper. They give no answer away."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from math import inf

from matchwork.core.effort import Effort
from matchwork.families.figures.candidates import affordable
from matchwork.families.figures.edges import Edge, Figure, points_of
from matchwork.families.figures.grid import Grid, edges_among
from matchwork.families.figures.polygons import edges_of


@lru_cache(maxsize=16)
def reach(start: Figure, grid: Grid, lifts: int, places: int) -> Mapping[str, Edge]:
    """By name, all edges that any answer could use, whatever the target."""
    edges = start
    if not start:
        edges = _room_for(places, grid)
    elif places:
        edges |= edges_of(chain(*affordable(start, grid, lifts, places, Effort(inf))))
        edges = edges if grid.halves else edges_among(points_of(edges), grid)
    return {str(edge): edge for edge in sorted(edges)}


def _room_for(sticks: int, grid: Grid) -> Figure:
    """A patch that holds any answer `lying_flat`, since a line across one crosses two sticks."""
    if grid.shear:
        return grid.patch(0, 0, max(sticks / 2, 3), max(sticks // 3, 2))
    return grid.patch(0, 0, max(sticks // 2 - 1, 3), max(sticks // 4, 3))
