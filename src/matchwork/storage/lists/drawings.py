"""Puzzles that are drawn over several lines."""

import re
from collections.abc import Iterator

_is_drawn = re.compile(r"[\WoO_]+").fullmatch


def join_drawings(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each drawing as one text that ends in a line break; other lines as they are.

    A drawing may have one blank line between its parts. More, or any words, end it.
    """
    first, drawing = 0, list[str]()
    for number, line in lines:
        drawn = bool(line.strip() and _is_drawn(line)) and line.lstrip()[:1] not in "#`{["
        if drawn or (drawing and not line.strip() and drawing[-1].strip()):
            first = first if drawing else number
            drawing.append(line)
            continue
        if drawing:
            yield first, _joined(drawing)
            drawing = []
        yield number, line
    if drawing:
        yield first, _joined(drawing)


def _joined(drawing: list[str]) -> str:
    return "\n".join(drawing).rstrip().lstrip("\ufeff") + "\n"
