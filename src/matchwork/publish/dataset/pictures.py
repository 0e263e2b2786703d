"""A puzzle's picture, and where each stick lies in it."""

from collections.abc import Iterator
from math import dist
from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from matchwork.core.puzzle import Puzzle
from matchwork.core.scene import STICK_LENGTH, Point, Stick
from matchwork.draw import raster
from matchwork.draw.pages import Text, text_width
from matchwork.draw.styles import STYLES
from matchwork.publish.dataset.labels import WRAP_AT, labelled

_SCALE, _SMALLEST_SCALE, _WIDEST = 130, 60, 1800
"""Pixels for the length of a stick, and for the picture, which shrinks as far as labels allow."""
_PADDING = 0.25
_LETTER = 0.16


class Drawn(NamedTuple):
    png: bytes
    fields: dict[str, Any]


class Painter:
    def __init__(self, style: str) -> None:
        self._name, self._style = style, STYLES[style]
        self._writer = raster.Writer(ascii_uppercase + digits, self._style)

    def draw(self, puzzle: Puzzle, with_labels: bool) -> Drawn:
        if with_labels:
            scene, places = labelled(puzzle)
            names = {stick: label for label, stick in places.items()}
        else:
            scene, names = puzzle.family.scene(puzzle, WRAP_AT), {}
        frame = scene.width + 2 * _PADDING, scene.height + 2 * _PADDING
        scale = max(_SMALLEST_SCALE, min(_SCALE, _WIDEST / max(frame)))

        def pixel(point: Point) -> list[int]:
            return [round((axis + _PADDING) * scale) for axis in point]

        size = round(frame[0] * scale), round(frame[1] * scale)
        raster.require_small(*size)
        image = Image.new("RGB", size, self._style.palette["paper"])
        corner = _PADDING * scale, _PADDING * scale
        raster.draw_onto(image, self._style.shapes(scene), corner, scale, self._style.palette)
        tags = [(pixel(_label_point(s, scene.sticks)), names[s], s.role == "empty") for s in names]
        self._writer.write(image, list(self._tagged(image, tags, _LETTER * scale)))
        listed: dict[str, list[object]] = {"sticks": [], "empty_slots": []}
        for stick in names or scene.sticks:
            head, tail = (pixel(stick.point(end * STICK_LENGTH / 2)) for end in (1, -1))
            entry = {"label": names.get(stick, ""), "slot": stick.slot, "head": head, "tail": tail}
            listed["empty_slots" if stick.role == "empty" else "sticks"].append(entry)
        facts = {"style": self._name, "labelled": with_labels, "width": size[0], "height": size[1]}
        return Drawn(raster.encoded(image, "png"), facts | listed)

    def _tagged(
        self, image: Image.Image, tags: list[tuple[list[int], str, bool]], size: float
    ) -> Iterator[Text]:
        """Clears a patch for each label. That of a stick has a frame."""
        pen, style = ImageDraw.Draw(image), self._style
        for (x, y), label, empty in tags:
            half_width, half_height = text_width(label, size) / 2 + 2, 0.58 * size
            patch = x - half_width, y - half_height, x + half_width, y + half_height
            pen.rectangle(patch, style.palette["paper"], None if empty else style.soft_ink)
            yield Text(x, y + 0.36 * size, label, size, empty, "middle")


def _label_point(stick: Stick, all_sticks: tuple[Stick, ...]) -> Point:
    """The middle, or the tail where sticks cross."""
    crossed = sum(dist(stick[:2], other[:2]) < 0.1 for other in all_sticks) > 1
    return stick.point(-0.47 * crossed)
