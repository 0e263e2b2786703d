"""Finding the rows of symbols: a scan of the whole picture at several sizes, then a close look."""

from collections.abc import Iterable, Sequence

from matchwork.families.row.notation import is_normal
from matchwork.vision.crops import Crop, Look
from matchwork.vision.marks import SymbolMark, consensus, marks_in
from matchwork.vision.rows import OFF_LINE, WIDEST_STEP, Row, are_alike, rows_among
from matchwork.vision.spelling import likeliest

# The network knows digits from 19 to 50 pixels high.
_FAR_TOO_CLOSE = 105
_CLOSE_LOOKS = ((40, 1.0), (34, 1.15), (46, 1.0), (43, 1.25), (37, 0.92))
"""For each look at a row: a digit's height in pixels, and how much the row is widened."""
_STRIP_HEIGHT = 80
_MOST_ROWS = 30
_MOST_GROWTH = 3
_LARGEST_WHOLE = 3.5
"""A row that is this much higher than another is not made of its sticks: it is a frame round it."""
_LEAST_WEIGHT = 1.5
_LEAST_SCORE = 0.75


async def scan(size: complex, direction: complex, levels: Iterable[float], look: Look) -> list[Row]:
    """Zooms in no further than is needed for rivals of a clear equation, a third of its size."""
    glimpses: list[Row] = []
    for zoom in sorted(levels):
        if any(row.height * zoom > _FAR_TOO_CLOSE and _is_clear(row) for row in glimpses):
            break
        glimpses += await _glimpses(size, direction, zoom, look)
    return glimpses


def _is_clear(row: Row) -> bool:
    spelling = likeliest(row.marks)
    return len(spelling.text) > 4 and bool(is_normal(spelling.text)) and not spelling.doubts


async def _glimpses(size: complex, direction: complex, zoom: float, look: Look) -> list[Row]:
    """The rows that run in about that direction, as far as one crop shows them."""
    crop = Crop.covering(size / 2, size, direction, zoom)
    return rows_among(await marks_in(crop, look), direction)


async def confirmed(glimpses: Sequence[Row], look: Look) -> list[Row]:
    """The glimpsed rows that bear a close look, each once, the best first."""
    rows: list[Row] = []
    tried: list[Row] = []
    for glimpse in sorted(glimpses, key=lambda row: -row.extent):
        if len(tried) == _MOST_ROWS:
            break
        if _is_part(glimpse, [*rows, *tried]) or (tried and _is_stray(glimpse, rows)):
            continue
        tried.append(glimpse)
        if (row := await close_look(glimpse, look)) and not _is_part(row, rows):
            rows = [other for other in rows if not _is_part(other, [row])] + [row]
    return rows


def _is_stray(glimpse: Row, rows: Sequence[Row]) -> bool:
    """Too slight to be worth a close look, unless it could be the end of a wrapped row."""
    return glimpse.weight < _LEAST_WEIGHT and not any(glimpse.is_under(row) for row in rows)


def _is_part(row: Row, others: Sequence[Row]) -> bool:
    """Whether it lies in a row of more extent: it is that one again, or pieces of it."""
    return any(
        other.extent >= 0.9 * row.extent
        and other.height < _LARGEST_WHOLE * row.height
        and sum(other.covers(mark.centre) for mark in row.marks) > 0.7 * len(row.marks)
        for other in others
    )


async def close_look(glimpse: Row, look: Look) -> Row | None:
    """The row again, level and at the best size, with its unlikely marks too."""
    row = glimpse
    for _ in range(_MOST_GROWTH):
        marks = await marks_in(_strip(row, *_CLOSE_LOOKS[0]), look)
        before, found = row, _continuing(row, marks)
        if not found:
            return None
        row = found
        if len(row.marks) <= len(before.marks) and are_alike(row.height**3, before.height**3):
            break
    if row.score < _LEAST_SCORE:
        return None
    sightings = [await marks_in(_strip(row, *how), look) for how in _CLOSE_LOOKS]
    marks = consensus(sightings, row.direction)
    if not (found := _continuing(row, marks)):
        return None
    return Row.through([mark for mark in marks if _may_belong(mark, found)], found.direction)


def _strip(row: Row, height: float, widening: float) -> Crop:
    step = row.direction * row.height / height
    length = (row.length + 2 * WIDEST_STEP + 1) * height * widening
    return Crop.around(row.middle, complex(length, _STRIP_HEIGHT), step / widening, step * 1j)


def _continuing(row: Row, marks: Sequence[SymbolMark]) -> Row | None:
    def shared(other: Row) -> float:
        return sum(mark.score for mark in other.marks if row.covers(mark.centre))

    return max(filter(shared, rows_among(marks, row.direction)), key=shared, default=None)


def _may_belong(mark: SymbolMark, row: Row) -> bool:
    place = row.place(mark.centre)
    is_near = abs(place.imag) < OFF_LINE and abs(place.real) < row.length / 2 + WIDEST_STEP
    return mark in row.marks or (
        is_near and mark.score > 0.1 and are_alike(mark.height, row.height)
    )
