"""A puzzle's picture, and where each stick lies in it."""

from math import dist
from typing import Any

from PIL import Image, ImageDraw

from matchwork.core.puzzle import Puzzle
from matchwork.core.scene import STICK_LENGTH, Point, Stick
from matchwork.draw import raster
from matchwork.draw.pages import Text, text_width
from matchwork.draw.styles import STYLES, Style
from matchwork.publish.dataset.labels import WRAP_AT, labelled

_SCALE, _SMALLEST_SCALE, _WIDEST = 130, 60, 1800
"""Pixels for the length of a stick, and for the picture, which shrinks as far as labels allow."""
_PADDING = 0.25
_LETTER = 0.16


def picture(puzzle: Puzzle, style_name: str, with_labels: bool) -> tuple[bytes, dict[str, Any]]:
    """The PNG, and its fields of the metadata."""
    style = STYLES[style_name]
    scene, places = labelled(puzzle) if with_labels else (puzzle.family.scene(puzzle, WRAP_AT), {})
    names = {stick: label for label, stick in places.items()}
    frame = scene.width + 2 * _PADDING, scene.height + 2 * _PADDING
    scale = max(_SMALLEST_SCALE, min(_SCALE, _WIDEST / max(frame)))

    def pixel(point: Point) -> tuple[int, int]:
        return round((point[0] + _PADDING) * scale), round((point[1] + _PADDING) * scale)

    size = round(frame[0] * scale), round(frame[1] * scale)
    raster.require_small(*size)
    image = Image.new("RGB", size, style.palette["paper"])
    corner = _PADDING * scale, _PADDING * scale
    raster.draw_onto(image, style.shapes(scene), corner, scale, style.palette)
    labels = [
        Text(
            *pixel(_label_point(stick, scene.sticks)), name, _LETTER * scale, stick.role == "empty"
        )
        for stick, name in names.items()
    ]
    _write(image, labels, style)
    listed: dict[str, list[object]] = {"sticks": [], "empty_slots": []}
    for stick in names or scene.sticks:
        head, tail = (pixel(stick.point(end * STICK_LENGTH / 2)) for end in (1, -1))
        entry = {"label": names.get(stick, ""), "slot": stick.slot, "head": head, "tail": tail}
        listed["empty_slots" if stick.role == "empty" else "sticks"].append(entry)
    facts = {"style": style_name, "labelled": with_labels, "width": size[0], "height": size[1]}
    return raster.encoded(image, "png"), facts | listed


def _write(image: Image.Image, labels: list[Text], style: Style) -> None:
    """Each label on a cleared patch. That of a stick has a frame."""
    pen = ImageDraw.Draw(image)
    for x, y, label, size, empty, _ in labels:
        half_width, half_height = text_width(label, size) / 2 + 2, 0.58 * size
        patch = x - half_width, y - half_height, x + half_width, y + half_height
        pen.rectangle(patch, style.palette["paper"], None if empty else style.soft_ink)
    if labels:
        raster.write(image, labels, style)


def _label_point(stick: Stick, all_sticks: tuple[Stick, ...]) -> Point:
    """The middle, or the tail where sticks cross."""
    crossed = sum(dist(stick[:2], other[:2]) < 0.1 for other in all_sticks) > 1
    return stick.point(-0.47 * crossed)
