"""A scene as pixels."""

import io
from collections.abc import Iterable
from itertools import groupby

from PIL import Image, ImageDraw

from matchwork.core.errors import OptionError
from matchwork.core.scene import Point, Scene, Shape
from matchwork.draw import motion
from matchwork.draw.shapes import Palette, placed_shapes, scene_shapes

_MOST_PIXELS = 30_000_000
_MOST_FILM_PIXELS = 150_000_000
_WINDOW_PIXELS = 8_000_000
_OVERSAMPLING = 4  # Pillow draws hard edges, so draw larger and shrink


def still(scene: Scene, width: int, palette: Palette, opaque: bool, kind: str) -> bytes:
    canvas = _Canvas((scene.width, scene.height), width, palette, opaque, _MOST_PIXELS)
    return _encoded(canvas.with_shapes(scene_shapes(scene)), kind)


def for_window(shapes: Iterable[Shape], frame: Point, width: int, palette: Palette) -> bytes:
    """As PPM, and quickly enough to follow a click."""
    allowance = max(_WINDOW_PIXELS, round(width * (width * frame[1] / frame[0] + 1)))
    return _encoded(_Canvas(frame, width, palette, True, allowance).with_shapes(shapes), "ppm")


def _encoded(image: Image.Image, kind: str) -> bytes:
    stream = io.BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


def film(scene: Scene, width: int, palette: Palette, opaque: bool) -> bytes:
    """A looping GIF."""
    shots = [(sticks, len(list(same))) for sticks, same in groupby(motion.frames(scene))]
    canvas = _Canvas(
        (scene.width, scene.height), width, palette, opaque, _MOST_FILM_PIXELS // len(shots)
    )
    canvas.draw(shape for stick in motion.resting(scene) for shape in placed_shapes(stick))
    first, *rest = (
        canvas.with_shapes(shape for stick in sticks for shape in placed_shapes(stick))
        for sticks, _ in shots
    )
    durations = [round(count * motion.FRAME_SECONDS * 1000) for _, count in shots]
    stream = io.BytesIO()
    first.save(
        stream, "gif", save_all=True, append_images=rest, duration=durations, loop=0,
        disposal=1 if opaque else 2,
    )  # fmt: skip
    return stream.getvalue()


class _Canvas:
    def __init__(
        self, frame: Point, width: int, palette: Palette, opaque: bool, most_pixels: int
    ) -> None:
        height = max(1, round(width * frame[1] / frame[0]))
        if width * height > most_pixels:
            raise OptionError("draw.too_large", width=width, height=height)
        self._factor = min(_OVERSAMPLING, int((most_pixels / (width * height)) ** 0.5))
        self._scale, self._palette = width * self._factor / frame[0], palette
        size = width * self._factor, height * self._factor
        self._image = (
            Image.new("RGB", size, palette["paper"]) if opaque else Image.new("RGBA", size)
        )

    def draw(self, shapes: Iterable[Shape], onto: Image.Image | None = None) -> None:
        pen = ImageDraw.Draw(onto or self._image)
        for shape in shapes:
            colour = self._palette[shape.paint]
            points = [(x * self._scale, y * self._scale) for x, y in shape.points]
            if not shape.width:
                pen.polygon(points, colour)
                continue
            radius = shape.width * self._scale / 2
            pen.line(points, colour, max(1, round(2 * radius)))
            for x, y in points:
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)

    def with_shapes(self, shapes: Iterable[Shape]) -> Image.Image:
        copy = self._image.copy()
        self.draw(shapes, copy)
        return copy.reduce(self._factor)
