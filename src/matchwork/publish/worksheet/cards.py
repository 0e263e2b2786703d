"""A puzzle in its frame. Its picture grows with the room that it is given."""

from collections.abc import Sequence
from typing import NamedTuple

from matchwork.core.result import LEVELS, Result
from matchwork.core.scene import Scene, Shape
from matchwork.core.words import Words
from matchwork.draw.pages import Box, Item, PlacedScene, Text, text_width
from matchwork.publish.worksheet import flow
from matchwork.publish.worksheet.choosing import level_of
from matchwork.publish.worksheet.flow import BODY, SMALL, PageBlock, joined, paragraph

PADDING, GAP = 8, 6
_SYMBOL_SCALES, _FIGURE_SCALES = (16, 25), (19, 44)
"""The least and the most points for the length of a stick."""
_TALLEST_WHEN_TIGHT, _TALLEST = 125, 300
_DOT, _LARGE_DOT, _AROUND_DOTS = 0.09, 0.16, 0.3


class Card(NamedTuple):
    width: float
    top: PageBlock
    scenes: Sequence[Scene]
    """Side by side, or one above the other if that makes them larger."""
    scales: tuple[float, float]
    bottom: PageBlock

    @property
    def least_height(self) -> float:
        scale = min(self.scales[0], self._scale(_TALLEST_WHEN_TIGHT, stacked=False))
        return self._taken + scale * self._extent(stacked=False)[1]

    @property
    def most_height(self) -> float:
        """The height beyond which the picture grows no more."""
        stacked = self._stacks(_TALLEST)
        return self._taken + self._scale(_TALLEST, stacked) * self._extent(stacked)[1]

    def framed(self, height: float) -> PageBlock:
        items = [Box(0, 0, self.width, height - GAP), *self.top.at(PADDING, 0)]
        items += self._pictures(height - self._taken).at(PADDING, self.top.height)
        items += self.bottom.at(PADDING, height - GAP - self.bottom.height)
        return PageBlock(height, items)

    @property
    def _taken(self) -> float:
        return self.top.height + self.bottom.height + GAP

    def _extent(self, stacked: bool) -> tuple[float, float]:
        widths, heights = [one.width for one in self.scenes], [one.height for one in self.scenes]
        return (max(widths), sum(heights)) if stacked else (sum(widths), max(heights))

    def _scale(self, room: float, stacked: bool) -> float:
        width, height = self._extent(stacked)
        return min(self.scales[1], (self.width - 2 * PADDING) / width, room / height)

    def _stacks(self, room: float) -> bool:
        return self._scale(room, stacked=True) > self._scale(room, stacked=False)

    def _pictures(self, room: float) -> PageBlock:
        stacked, inner = self._stacks(room), self.width - 2 * PADDING
        scale, (width, height) = self._scale(room, stacked), self._extent(stacked)
        spare = room - height * scale if stacked else inner - width * scale
        along = between = spare / (len(self.scenes) + 1)
        items: list[Item] = []
        for scene in self.scenes:
            across, down = scene.width * scale, scene.height * scale
            x, y = ((inner - across) / 2, along) if stacked else (along, (room - down) / 2)
            items.append(PlacedScene(x, y, scene, scale))
            along += between + (down if stacked else across)
        return PageBlock(room, items)


def card_for(rank: int, result: Result, words: str, width: float, say: Words) -> Card:
    """`words` stand beside the number: a caption, or a task that not all of the sheet shares."""
    puzzle, family, inner = result.puzzle, result.puzzle.family, width - 2 * PADDING
    top, scene = _top(rank, level_of(result), words, inner, say), family.scene(puzzle, flow.WRAP_AT)
    if not family.wording.written(result.answers[0]):
        scenes = [scene] if scene.sticks else []
        scenes.append(_dots(family.pictures.places(puzzle)))
        return Card(width, top, scenes, _FIGURE_SCALES, flow.space(2))
    line = flow.blank(say("sheet.answer"), inner)
    if not family.wording.written(puzzle):
        return Card(width, top, [scene], _FIGURE_SCALES, line)
    scene = flow.trimmed(scene)
    least, most = (scale * flow.enlargement(scene) for scale in _SYMBOL_SCALES)
    return Card(width, top, [scene], (least, most), line)


def _top(rank: int, level: int, words: str, width: float, say: Words) -> PageBlock:
    number, stars = f"{rank}.", "★" * level + "☆" * (LEVELS[-1] - level)
    stars = stars if words else say("sheet.level", level=level, stars=stars)
    size, indent = SMALL - (3 if words else 1), text_width(number, BODY) + 4
    beside = paragraph(words, SMALL, width - indent - text_width(stars, size) - 2)
    text = joined([flow.space(4), beside])
    labels = [Text(0, 14, number, BODY), Text(width, 14, stars, size, True, "end")]
    return PageBlock(max(15, text.height - 2), [*labels, *text.at(indent, 0)])


def _dots(places: Scene) -> Scene:
    """To draw on: a dot wherever a stick of an answer could end, and any cherry.

    The dots are larger where the puzzle's own sticks end, so that a child finds the figure again.
    """
    sizes = {
        (round(x, 2), round(y, 2)): _DOT if stick.role == "empty" else _LARGE_DOT
        for stick in sorted(places.sticks, key=lambda stick: stick.role != "empty")
        for x, y in map(stick.point, (-0.5, 0.5))
    }
    shapes = [Shape(((x, y), (x, y + 0.01)), "ghost", size) for (x, y), size in sizes.items()]
    shapes += (shape for shape in places.backdrop if shape.paint == "cherry")
    xs, ys = zip(*(point for shape in shapes for point in shape.points), strict=True)
    left, top = min(xs) - _AROUND_DOTS, min(ys) - _AROUND_DOTS
    moved = (
        shape._replace(points=tuple((x - left, y - top) for x, y in shape.points))
        for shape in shapes
    )
    width, height = max(xs) + _AROUND_DOTS - left, max(ys) + _AROUND_DOTS - top
    return Scene(width, height, (), backdrop=tuple(moved))
