"""A figure as characters. Without lifted and placed sticks, `read_drawing` reads it back."""

from matchwork.core.pictures import as_lines
from matchwork.core.scene import MARKS, Point, Run
from matchwork.families.figures.edges import has_half_steps, points_of
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle
from matchwork.families.figures.sketches import HEIGHT, WIDTH
from matchwork.families.plane.family import PlanePictures
from matchwork.families.plane.sticks import Change

_BOLD = str.maketrans("-|/\\+", "━┃╱╲·")


class FigurePictures(PlanePictures[FigurePuzzle, FigureAnswer]):
    def characters(
        self, subject: FigurePuzzle | FigureAnswer, columns: int, unicode: bool
    ) -> list[list[Run]]:
        if isinstance(subject, FigureAnswer):
            grid, roles = subject.puzzle.grid, subject.change.roles(subject.puzzle.start)
        else:
            grid, roles = subject.grid, Change().roles(subject.start)
        if has_half_steps(roles):
            return super().characters(subject, columns, unicode)

        def cell(point: Point) -> tuple[int, int]:
            return round(grid.position(point)[0] * WIDTH), round(point[1] * HEIGHT)

        strokes = {"E": "-", "S": "\\" if grid.shear else "|", "W": "/"}
        page: dict[tuple[int, int], Run] = {}
        for edge, role in roles.items():
            (x0, y0), (x1, y1) = map(cell, edge.ends)
            middle = (x0 + x1) // 2, (y0 + y1) // 2
            spots = [(x, y0) for x in range(x0 + 1, x1)] if edge.direction == "E" else [middle]
            page |= dict.fromkeys(spots, (MARKS.get(role, strokes[edge.direction]), role))
        for point in points_of(edge for edge, role in roles.items() if role != "lifted"):
            page[cell(point)] = "+", "empty"
        if unicode:
            page = {spot: (mark.translate(_BOLD), role) for spot, (mark, role) in page.items()}
        return as_lines(page, columns)
