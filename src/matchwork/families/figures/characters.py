"""A figure as characters. Without lifted and placed sticks, `read_drawing` reads it back."""

from collections.abc import Mapping

from matchwork.core.pictures import as_lines
from matchwork.core.scene import MARKS, Point, Role, Run
from matchwork.families.figures.edges import Edge, has_half_steps, points_of
from matchwork.families.figures.grid import Grid
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle
from matchwork.families.figures.sketches import HEIGHT, WIDTH
from matchwork.families.plane.family import PlanePictures
from matchwork.families.plane.sticks import Change

_BOLD = str.maketrans("-|/\\+", "━┃╱╲·")


class FigurePictures(PlanePictures[FigurePuzzle, FigureAnswer]):
    def characters(
        self, subject: FigurePuzzle | FigureAnswer, columns: int, unicode: bool
    ) -> list[list[Run]]:
        puzzle = subject.puzzle if isinstance(subject, FigureAnswer) else subject
        change = subject.change if isinstance(subject, FigureAnswer) else Change()
        return drawn(puzzle.grid, change.roles(puzzle.start), columns, unicode)


def drawn(grid: Grid, roles: Mapping[Edge, Role], columns: int, unicode: bool) -> list[list[Run]]:
    """With half steps it is twice as large, and cannot be read back."""
    scale = 1 + has_half_steps(roles)

    def cell(point: Point) -> tuple[int, int]:
        return round(grid.position(point)[0] * WIDTH * scale), round(point[1] * HEIGHT * scale)

    strokes = {"E": "-", "S": "\\" if grid.shear else "|", "W": "/"}
    page: dict[tuple[int, int], Run] = {}
    for edge, role in roles.items():
        (x0, y0), (x1, y1) = map(cell, edge.ends)
        steps = y1 - y0 or x1 - x0
        for step in range(1, steps):
            spot = x0 + (x1 - x0) * step // steps, y0 + (y1 - y0) * step // steps
            page[spot] = MARKS.get(role, strokes[edge.direction]), role
    for point in points_of(edge for edge, role in roles.items() if role != "lifted"):
        page[cell(point)] = "+", "empty"
    if unicode:
        page = {spot: (mark.translate(_BOLD), role) for spot, (mark, role) in page.items()}
    return as_lines(page, columns)
