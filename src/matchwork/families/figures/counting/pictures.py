"""A count in pictures: the figure, and beside it copies in which its shapes are marked."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, sqrt

from matchwork.core.pictures import Pictures
from matchwork.core.scene import STICK_LENGTH, Paint, Point, Run, Scene, Shape, Stick
from matchwork.families.figures.characters import FigurePictures
from matchwork.families.figures.counting.puzzle import Count, CountPuzzle
from matchwork.families.figures.edges import Edge
from matchwork.families.figures.polygons import Polygon
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle
from matchwork.families.figures.rules import FigureRules
from matchwork.families.figures.tints import tints
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.sticks import Change
from matchwork.families.row.glyphs import DIGITS
from matchwork.families.row.poses import POSES

_ASPECT = 1.6
"""Width to height, about as boards have it."""
_COLOURS: tuple[tuple[Paint, Paint], ...] = (
    ("tint1", "ink1"),
    ("tint2", "ink3"),
    ("tint3", "ink2"),
    ("tint4", "ink4"),
)
_MOST_COPIES = 19
_STICK_WIDTH = 0.06
_DIGIT_SHARE = 0.07
"""The width of a digit, as a share of the figure's longer side."""


def size_by_size(puzzle: CountPuzzle) -> Scene:
    """Each size has a colour, and as many copies as keep its shapes apart, if there is room.

    The copies are part of the backdrop, as they give the answer away.
    """
    figure, frame = puzzle.scene(), Frame.around(puzzle.start, puzzle.grid)
    sizes = list(enumerate(puzzle.by_size.values()))
    apart = [(rank, some) for rank, shapes in sizes for some in _apart(shapes)]
    if not (groups := apart if len(apart) <= _MOST_COPIES else sizes):
        return figure
    digit = _DIGIT_SHARE * max(figure.width, figure.height)
    across, down, cells = figure.width, figure.height + 2.6 * digit, len(groups) + 1
    rows = min(max(round(sqrt(cells * across / down / _ASPECT)), 1), cells)
    columns = ceil(cells / rows)
    backdrop: list[Shape] = []
    for cell, (rank, shapes) in enumerate(groups, start=1):
        row, column = divmod(cell, columns)
        copy = frame._replace(left=frame.left - column * across, top=frame.top - row * down)
        tint, ink = _COLOURS[rank % len(_COLOURS)]
        marks = list(tints(shapes, puzzle.grid, copy))
        patches = [mark.points for mark in marks if not mark.width]
        backdrop += (Shape(points, tint) for points in patches)
        backdrop += map(_outline, map(copy.stick, sorted(puzzle.start)))
        backdrop += (Shape((*points, points[0]), ink, _STICK_WIDTH) for points in patches)
        backdrop += (ring for ring in marks if ring.width)
        below = (column + 0.5) * across, row * down + figure.height - 0.15
        backdrop += _number(len(shapes), below, digit, ink)
    return replace(figure, width=columns * across, height=rows * down, backdrop=tuple(backdrop))


def _apart(shapes: list[Polygon]) -> list[list[Polygon]]:
    """The shapes in a few groups, so that none overlaps another of its group."""
    groups: list[list[Polygon]] = []
    for shape in shapes:
        if group := next((one for one in groups if not any(map(shape.overlaps, one))), None):
            group.append(shape)
        else:
            groups.append([shape])
    return groups


def _outline(stick: Stick) -> Shape:
    ends = stick.point(-STICK_LENGTH / 2), stick.point(STICK_LENGTH / 2)
    return Shape(ends, "ghost", _STICK_WIDTH)


def _number(number: int, top: Point, scale: float, ink: Paint) -> Iterator[Shape]:
    """In the strokes of match digits, since a scene holds no text."""
    digits = str(number)
    for rank, digit in enumerate(digits):
        across = 1.6 * (rank - (len(digits) - 1) / 2)
        for slot in sorted(DIGITS[int(digit)].slots):
            ends = (Stick(*POSES[slot]).point(end) for end in (-0.5, 0.5))
            points = tuple((top[0] + (x + across) * scale, top[1] + y * scale) for x, y in ends)
            yield Shape(points, ink, 0.26 * scale)


class CountPictures(Pictures[CountPuzzle, Count]):
    def characters(
        self, subject: CountPuzzle | Count, columns: int, unicode: bool
    ) -> list[list[Run]]:
        """A terminal has no room for the copies. `marking` draws them one by one."""
        return [] if isinstance(subject, Count) else marking(subject, (), columns, unicode)


def marking(
    puzzle: CountPuzzle, edges: tuple[Edge, ...], columns: int, unicode: bool
) -> list[list[Run]]:
    """The figure in characters, with these edges marked as if they had just been placed."""
    rules = FigureRules(puzzle.rules.shape, halves=puzzle.rules.halves)
    figure = FigurePuzzle(puzzle.text, "add", len(edges), rules)
    return FigurePictures().characters(
        FigureAnswer(str(Change((), edges)), figure), columns, unicode
    )
