"""Whether a picture holds an equation or a figure."""

from matchwork.families.row.glyphs import USUAL
from matchwork.vision import reader
from matchwork.vision.crops import Look
from matchwork.vision.figures import reader as figure_reader
from matchwork.vision.reading import FigureReading, Reading


async def read(
    width: int, height: int, for_symbols: Look, for_sticks: Look
) -> Reading | FigureReading:
    """An empty `Reading` if it holds neither."""
    row = await reader.read(width, height, for_symbols)
    if row.equation and not row.doubts:
        return row
    seen = await figure_reader.read(width, height, for_sticks)
    if not seen.figure:
        return row
    # Every equation is a figure of sorts, but its symbols stand apart, and on no grid.
    if not row.text or (seen.sure and seen.grid):
        return seen
    spelled = sum(len(USUAL.get(symbol, "")) for symbol in row.text)
    return seen if row.number and seen.grid and len(seen.figure) > spelled + 1 else row
