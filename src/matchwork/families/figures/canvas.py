"""The piece of the grid on which a figure is laid out by tapping."""

from contextlib import suppress
from math import ceil, floor

from matchwork.core.errors import NotationError
from matchwork.core.parts import Editor
from matchwork.core.table import Canvas, View
from matchwork.core.wording import Compass
from matchwork.core.words import Phrase, Words
from matchwork.families.figures import notation
from matchwork.families.figures.grid import GRIDS, Figure, Grid, edges_among
from matchwork.families.figures.tints import tints
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.sticks import bounds
from matchwork.families.plane.table import pieces

_LEAST_COLUMNS, _LEAST_ROWS = 6, 4
_MOST_LINES = 14


class FigureEditor(Editor):
    def canvas(self, typed: str, goal: str, extent: object, say: Words) -> Canvas | None:
        """The extent is the left and right edge in lengths of a stick, and the top and bottom row.

        It stays as it is while it holds the figure, so that nothing moves under the finger.
        """
        grid, figure = GRIDS[goal], Figure()
        with suppress(NotationError):
            figure = notation.parse_any_size(typed, grid)
        laid_by_tapping = not figure or notation.lists_sticks(typed)
        kept = _sides(extent) if laid_by_tapping else None
        sides = kept if kept and figure <= _edges(kept, grid) else _sides(_around(figure, grid))
        if not sides:
            return None
        left, top, right, bottom = sides
        larger = _sides([left - 1, top - 1, right + 1, bottom + 1])
        return Canvas(_view(figure, _edges(sides, grid), grid, say), sides, larger)


def _sides(extent: object) -> list[int] | None:
    """The extent, if it is one and is small enough to tap."""
    match extent:
        case [int(left), int(top), int(right), int(bottom)] if (
            1 < right - left <= _MOST_LINES and 1 < bottom - top <= _MOST_LINES
        ):
            return [left, top, right, bottom]
    return None


def _around(figure: Figure, grid: Grid) -> list[int]:
    left, top, right, bottom = bounds(figure, grid) if figure else (1, 1, 3, 1)
    left, right = _widened(floor(left), ceil(right), _LEAST_COLUMNS)
    top, bottom = _widened(
        round(top / grid.row_height), round(bottom / grid.row_height), _LEAST_ROWS
    )
    return [left, top, right, bottom]


def _widened(low: int, high: int, least: int) -> tuple[int, int]:
    spare = max(least - (high - low), 0)
    return low - spare // 2, high + spare - spare // 2


def _edges(sides: list[int], grid: Grid) -> Figure:
    left, top, right, bottom = sides
    points = {
        (x, y)
        for y in range(top, bottom + 1)
        for x in range(ceil(left - y * grid.shear), floor(right - y * grid.shear) + 1)
    }
    return edges_among(points, grid)


def _view(figure: Figure, edges: Figure, grid: Grid, say: Words) -> View:
    frame, shapes = Frame.around(edges, grid), grid.shapes_in(figure)

    compass = Compass.among(map(frame.stick, edges))
    made = Phrase(f"figure.{grid.goal}", n=len(shapes))
    return View(
        frame.width,
        frame.height,
        tuple(piece for _, piece in pieces(figure, "resting", frame, compass, say)),
        tuple(piece for _, piece in pieces(edges - figure, "empty", frame, compass, say)),
        backdrop=tuple(tints(shapes, grid, frame)),
        tally=say("figure.laid", n=len(figure), shapes=made) if figure else "",
    )
