"""A figure as characters. Without lifted and placed sticks, `read_drawing` reads it back."""

from collections.abc import Mapping

from matchwork.core.scene import MARKS, Role, Run
from matchwork.families.figures.drawing import HEIGHT, WIDTH
from matchwork.families.figures.grid import SQUARES, Edge, Grid, Point, points_of

_MOST_LINES = 100
_BOLD = str.maketrans("-|/\\+", "━┃╱╲·")


def paint(roles: Mapping[Edge, Role], grid: Grid, columns: int, unicode: bool) -> list[list[Run]]:
    """No lines if it does not fit."""

    def cell(point: Point) -> Point:
        return round(grid.position(point)[0] * WIDTH), point[1] * HEIGHT

    strokes = {"E": "-", "S": "|" if grid is SQUARES else "\\", "W": "/"}
    page: dict[Point, Run] = {}
    for edge, role in roles.items():
        (x0, y0), (x1, y1) = map(cell, edge.ends)
        middle = (x0 + x1) // 2, (y0 + y1) // 2
        spots = [(x, y0) for x in range(x0 + 1, x1)] if edge.direction == "E" else [middle]
        page |= dict.fromkeys(spots, (MARKS.get(role, strokes[edge.direction]), role))
    for point in points_of(edge for edge, role in roles.items() if role != "lifted"):
        page[cell(point)] = "+", "empty"
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*page, strict=True))
    if len(xs) + 2 > columns or len(ys) > _MOST_LINES:
        return []
    if unicode:
        page = {spot: (mark.translate(_BOLD), role) for spot, (mark, role) in page.items()}
    ends = {y: max((x for x in xs if (x, y) in page), default=xs[0] - 3) for y in ys}
    return [[page.get((x, y), (" ", None)) for x in range(xs[0] - 2, ends[y] + 1)] for y in ys]
