"""Blocks poured into the columns of pages."""

from collections.abc import Sequence
from typing import NamedTuple

from matchwork.core.scene import MARGIN, Point, Scene
from matchwork.core.words import Words
from matchwork.draw.pages import Box, Item, PlacedScene, Text, text_width, wrapped

TITLE, BODY, SMALL = 20, 12, 10
WRAP_AT = 24
"""A longer row of symbols takes several lines."""
DIGIT_HEIGHT = 2 + 2 * MARGIN
_EDGE = 40
_FOOTER = 18
_GUTTER = 16
_NARROWEST_COLUMN = 200
_LEADING = 1.4


class PageBlock(NamedTuple):
    """Items that stay together, placed from their own top left."""

    height: float
    items: list[Item]

    def at(self, x: float, y: float) -> list[Item]:
        return [item._replace(x=item.x + x, y=item.y + y) for item in self.items]


def joined(blocks: Sequence[PageBlock]) -> PageBlock:
    items, height = [], 0.0
    for block in blocks:
        items += block.at(0, height)
        height += block.height
    return PageBlock(height, items)


def beside(left: PageBlock, right: PageBlock, indent: float) -> PageBlock:
    height = max(left.height, right.height)
    first, second = ((height - block.height) / 2 for block in (left, right))
    return PageBlock(height, left.at(0, first) + right.at(indent, second))


def space(height: float) -> PageBlock:
    return PageBlock(height, [])


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def trimmed(scene: Scene) -> Scene:
    """The scene without the spare room above and below letters that are one stick high."""
    ends = [stick.point(end)[1] for stick in scene.sticks for end in (-0.5, 0.5)]
    if scene.backdrop or not ends:
        return scene
    sticks = tuple(stick._replace(y=stick.y - min(ends) + MARGIN) for stick in scene.sticks)
    return Scene(scene.width, max(ends) - min(ends) + 2 * MARGIN, sticks)


def enlargement(scene: Scene) -> float:
    """The factor that brings a low scene up to the height of a digit."""
    return max(1, DIGIT_HEIGHT / scene.height)


def picture(scene: Scene, scale: float, width: float) -> PageBlock:
    """A block with the scene, shrunk if it is too wide."""
    scale = min(scale, width / scene.width)
    return PageBlock(scene.height * scale, [PlacedScene(0, 0, scene, scale)])


def paragraph(text: str, size: float, width: float, soft: bool = False) -> PageBlock:
    lines = wrapped(text, size, width)
    return joined([PageBlock(size * _LEADING, [Text(0, size, line, size, soft)]) for line in lines])


def blank(label: str, width: float) -> PageBlock:
    """A line to write on."""
    start = text_width(label, SMALL) + 3
    return PageBlock(22, [Text(0, 14, label, SMALL, soft=True), Box(start, 15, width - start)])


class Flow:
    """Lays blocks out on pages. Large print uses a smaller paper, then enlarged by `zoom`."""

    def __init__(self, paper: Point, zoom: float) -> None:
        self._zoom, self._margin = zoom, _EDGE / zoom
        self.width = paper[0] / zoom - 2 * self._margin
        self.columns = int((self.width + _GUTTER) // (_NARROWEST_COLUMN + _GUTTER))
        self.column_width = (self.width + _GUTTER) / self.columns - _GUTTER
        self._bottom = (paper[1] - _EDGE + 8) / zoom - _FOOTER
        self.height = self._bottom - self._margin
        self._pages: list[list[Item]] = []
        self.new_page()

    @property
    def room(self) -> float:
        return self._bottom - self._y

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def new_page(self) -> None:
        self._pages.append([])
        self._top = self._y = self._margin
        self._column = 0

    def across(self, *blocks: PageBlock) -> None:
        """Side by side; a single one may span the page."""
        height = max(block.height for block in blocks)
        if height > self.room + 0.01 and self._pages[-1]:
            self.new_page()
        for column, block in enumerate(blocks):
            self._pages[-1] += block.at(self._left(column), self._y)
        self._top = self._y = self._y + height

    def down(self, block: PageBlock) -> None:
        """Down the first column, then down the next."""
        if block.height > self.room:
            if not block.items:
                return
            if self._column + 1 < self.columns and block.height <= self._bottom - self._top:
                self._column, self._y = self._column + 1, self._top
            else:
                self.new_page()
        self._pages[-1] += block.at(self._left(self._column), self._y)
        self._y += block.height

    def finished(self, say: Words, footer: str, name: str = "") -> list[list[Item]]:
        """`footer` is the entry of the catalogue that numbers the pages."""
        x, y = self._margin + self.width / 2, self._bottom + _FOOTER
        for number, page in enumerate(self._pages, 1):
            text = dotted(name, say(footer, page=number, pages=len(self._pages)))
            page.append(Text(x, y, text, SMALL, True, "middle"))
        return [[item.scaled(self._zoom) for item in page] for page in self._pages]

    def _left(self, column: int) -> float:
        return self._margin + column * (self.column_width + _GUTTER)
