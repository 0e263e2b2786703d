"""Scenes and text as pixels."""

import io
from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil, floor

from PIL import Image, ImageDraw, ImageFont

from matchwork.core.errors import OptionError
from matchwork.core.scene import Point, Scene, Shape
from matchwork.draw.motion import Film
from matchwork.draw.pages import Text
from matchwork.draw.shapes import Palette
from matchwork.draw.styles import Style

_MOST_PIXELS = 30_000_000
_MOST_FILM_PIXELS = 150_000_000
_WINDOW_PIXELS = 8_000_000
_BOLD = 0.02  # the font has one weight, so letters are outlined by this share of their size
_OVERSAMPLING = 4  # Pillow draws hard edges, so draw larger and shrink


def still(scene: Scene, width: int, style: Style, opaque: bool = True, kind: str = "png") -> bytes:
    frame = scene.width, scene.height
    return encoded(_picture(style.shapes(scene), frame, width, style.palette, opaque), kind)


def for_window(shapes: Iterable[Shape], frame: Point, width: int, palette: Palette) -> bytes:
    """As PPM, and quickly enough to follow a click."""
    allowance = max(_WINDOW_PIXELS, round(width * (width * frame[1] / frame[0] + 1)))
    return encoded(_picture(shapes, frame, width, palette, True, allowance), "ppm")


def require_small(width: int, height: int, most_pixels: int = _MOST_PIXELS) -> None:
    if width * height > most_pixels:
        raise OptionError("draw.too_large", width=width, height=height)


def encoded(image: Image.Image, kind: str) -> bytes:
    stream = io.BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


def looping(film: Film, width: int, style: Style, opaque: bool) -> bytes:
    """As a GIF."""
    moments, seconds = film.loop()
    shots = [(moment, len(list(same))) for moment, same in groupby(moments)]
    allowance, images = _MOST_FILM_PIXELS // len(shots), []
    for moment, _ in shots:
        shapes, zoom = style.shapes(moment.scene(film.frame)), moment.zoom
        images.append(_picture(shapes, film.frame, width, style.palette, opaque, allowance, zoom))
    return gif(images, [count * seconds for _, count in shots], opaque)


def gif(images: Sequence[Image.Image], seconds: Sequence[float], opaque: bool = True) -> bytes:
    stream, durations = io.BytesIO(), [round(1000 * length) for length in seconds]
    images[0].save(
        stream, "gif", save_all=True, append_images=images[1:], duration=durations, loop=0,
        disposal=1 if opaque else 2,
    )  # fmt: skip
    return stream.getvalue()


def draw_onto(
    image: Image.Image, shapes: Iterable[Shape], corner: Point, scale: float, palette: Palette
) -> None:
    """With the shapes' origin at `corner`. Only the part that they cover is drawn large."""
    placed = [
        Shape(
            tuple((corner[0] + x * scale, corner[1] + y * scale) for x, y in line), paint, w * scale
        )
        for line, paint, w in shapes
    ]
    if not placed:
        return
    xs, ys = zip(*(point for shape in placed for point in shape.points), strict=True)
    edge = max(shape.width for shape in placed) / 2 + 1
    left, top = max(0, floor(min(xs) - edge)), max(0, floor(min(ys) - edge))
    right, bottom = min(image.width, ceil(max(xs) + edge)), min(image.height, ceil(max(ys) + edge))
    if left < right and top < bottom:
        factor, part = _OVERSAMPLING - 1, image.crop((left, top, right, bottom))
        large = part.resize((part.width * factor, part.height * factor), Image.Resampling.NEAREST)
        _draw(large, placed, factor, palette, (left, top))
        image.paste(large.reduce(factor), (left, top))


def write(image: Image.Image, texts: Sequence[Text], style: Style, bold: bool = False) -> None:
    """Each text is centred on its point."""
    from matchwork.draw import font

    pen, characters = ImageDraw.Draw(image), font.characters_of("".join(one.text for one in texts))
    for x, y, text, size, soft, _ in texts:
        face = ImageFont.truetype(io.BytesIO(font.true_type(characters)), size)
        ink = style.soft_ink if soft else style.ink
        stroke = int(size * _BOLD) if bold and not soft else 0
        pen.text((x, y + 0.36 * size), font.printable(text), ink, face, "ms", stroke_width=stroke)


def _picture(
    shapes: Iterable[Shape],
    frame: Point,
    width: int,
    palette: Palette,
    opaque: bool,
    most_pixels: int = _MOST_PIXELS,
    zoom: float = 1,
) -> Image.Image:
    height = max(1, round(width * frame[1] / frame[0]))
    require_small(width, height, most_pixels)
    factor = min(_OVERSAMPLING, int((most_pixels / (width * height)) ** 0.5))
    size = width * factor, height * factor
    image = Image.new("RGB", size, palette["paper"]) if opaque else Image.new("RGBA", size)
    _draw(image, shapes, zoom * width * factor / frame[0], palette)
    return image.reduce(factor)


def _draw(
    image: Image.Image, shapes: Iterable[Shape], scale: float, palette: Palette, at: Point = (0, 0)
) -> None:
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        colour = palette[shape.paint]
        points = [((x - at[0]) * scale, (y - at[1]) * scale) for x, y in shape.points]
        if not shape.width:
            pen.polygon(points, colour)
            continue
        radius = shape.width * scale / 2
        pen.line(points, colour, max(1, round(2 * radius)))
        for x, y in points:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
