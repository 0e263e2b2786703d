"""Blocks poured into the columns of pages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from matchwork.draw import font
from matchwork.draw.pdf import INK, Item, Text

MARGIN = 44
_FOOTER = 26
_GUTTER = 28
_LEADING = 1.45
# A line may break at a space, or around a Chinese character unless punctuation follows.
_UNBREAKABLE = re.compile(
    r"（?[\u2e80-\u9fff][，。、；：）]*\s*|（?[^\s（\u2e80-\u9fff]+[、。]?\s*|（|\s+"
)


class Block(NamedTuple):
    """Items that stay together, placed from their own top left."""

    height: float
    items: list[Item]

    def at(self, x: float, y: float) -> list[Item]:
        return [item._replace(x=item.x + x, y=item.y + y) for item in self.items]


def joined(blocks: list[Block]) -> Block:
    items, height = [], 0.0
    for block in blocks:
        items += block.at(0, height)
        height += block.height
    return Block(height, items)


def space(height: float) -> Block:
    return Block(height, [])


def paragraph(text: str, size: float, width: float, colour: str = INK) -> list[Block]:
    """One block a line."""
    lines = _wrapped(font.printable(text), size, width)
    return [Block(size * _LEADING, [Text(0, size, line, size, colour)]) for line in lines]


def _wrapped(text: str, size: float, width: float) -> Iterator[str]:
    line = ""
    for word in _UNBREAKABLE.findall(text):
        for piece in [word] if font.text_width(word.rstrip(), size) <= width else word:
            if line and font.text_width(line + piece.rstrip(), size) > width:
                yield line.rstrip()
                line = ""
            line += piece
    yield line.rstrip()


class Flow:
    def __init__(self, paper: tuple[float, float]) -> None:
        self.width = paper[0] - 2 * MARGIN
        self.column_width = (self.width - _GUTTER) / 2
        self.pages: list[list[Item]] = []
        self._bottom = paper[1] - MARGIN - _FOOTER / 2
        self._top = self._y = float(MARGIN)
        self._second_column = False

    def new_page(self) -> None:
        self.pages.append([])
        self._top = self._y = MARGIN
        self._second_column = False

    def across(self, *blocks: Block) -> None:
        """Side by side if there are two; a single one may span the page."""
        height = max(block.height for block in blocks)
        if self._y + height > self._bottom:
            self.new_page()
        for rank, block in enumerate(blocks):
            self.pages[-1] += block.at(self._left(rank), self._y)
        self._top = self._y = self._y + height

    def down(self, block: Block) -> None:
        """Down the first column, then down the second."""
        if self._y + block.height > self._bottom:
            if not block.items:
                return
            if self._second_column:
                self.new_page()
            else:
                self._second_column, self._y = True, self._top
        self.pages[-1] += block.at(self._left(self._second_column), self._y)
        self._y += block.height

    def footer(self, page: int, text: str, size: float, colour: str) -> None:
        x = MARGIN + (self.width - font.text_width(text, size)) / 2
        self.pages[page].append(Text(x, self._bottom + _FOOTER, text, size, colour))

    def _left(self, column: int) -> float:
        return MARGIN + column * (self.column_width + _GUTTER)
