"""All that is no stick: grounds, frames, print, buttons and arrows."""

import cmath
import math
import string
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import colours
import numpy as np
from colours import Colour, mix, showing_on
from layout import Symbol
from PIL import Image, ImageDraw, ImageFont

FONTS = Path("/usr/share/fonts")
"""With Debian's fonts-dejavu, fonts-liberation, fonts-urw-base35 and fonts-noto-cjk."""
FONT_FILES = ("DejaVuS*.ttf", "Liberation*.ttf", "URW*.otf", "Z003*.otf", "C059*.otf")
CHINESE_FONT_FILES = ("Noto*CJK*.ttc",)


class Pen(NamedTuple):
    draw: ImageDraw.ImageDraw
    to_picture: Callable[[complex], complex]
    unit: float
    """About how many pixels a length of 1 takes."""

    def _pixels(self, points: Iterable[complex]) -> list[tuple[float, float]]:
        return [(point.real, point.imag) for point in map(self.to_picture, points)]

    def fill(self, points: Iterable[complex], colour: Colour) -> None:
        self.draw.polygon(self._pixels(points), colour)

    def line(self, points: Iterable[complex], colour: Colour, width: float) -> None:
        self.draw.line(self._pixels(points), colour, max(1, round(width * self.unit)))


def noise(size: tuple[int, int], across: float, down: float, rng: Random) -> Image.Image:
    """Grey blotches of about that many pixels."""
    cells = (int(size[0] / across) + 2, int(size[1] / down) + 2)
    blotches = Image.frombytes("L", cells, rng.randbytes(cells[0] * cells[1]))
    return blotches.resize(size, Image.Resampling.BILINEAR)


def ground(size: tuple[int, int], colour: Colour, rng: Random) -> Image.Image:
    """Plain, or with the blotches and streaks of paper, cloth, stone and wood."""
    picture = Image.new("RGB", size, colour)
    layers = rng.choice([0, 0, 1, 2, 3])
    for _ in range(layers):
        across = 2 ** rng.uniform(0, 7)
        down = rng.choice([across, across, 2 ** rng.uniform(0, 7)])
        tint = rng.choice([colours.BLACK, colours.WHITE, colours.any_colour(rng)])
        blotches = noise(size, across, down, rng)
        if rng.random() < 0.25:  # folded into veins or rings
            folds = rng.uniform(0.03, 0.12)
            blotches = blotches.point([int(127 + 127 * math.sin(n * folds)) for n in range(256)])
        picture.paste(mix(colour, tint, rng.uniform(0.03, 0.4) / layers**0.7), mask=blotches)
    return picture


def ruling(pen: Pen, colour: Colour, rng: Random) -> None:
    """Lines at even steps, one way or two: ruled paper, planks, tiles."""
    ink = mix(colour, colours.any_colour(rng), rng.uniform(0.1, 0.5))
    step, width = 0.3 * 2 ** rng.uniform(0, 3), rng.uniform(0.01, 0.07)
    turn = rng.choice([1, 1, 1j, cmath.rect(1, rng.uniform(0, math.pi))])
    for way in [turn, turn * 1j][: rng.randint(1, 2)]:
        start = rng.random()
        for line in range(-int(12 / step), int(12 / step)):
            offset = (line + start) * step * 1j
            pen.line([(offset - 12) * way, (offset + 12) * way], ink, width)


def box(
    pen: Pen,
    corners: tuple[complex, complex],
    rounding: float,
    fill: Colour | None,
    edge: Colour | None,
    width: float,
) -> None:
    first, last = corners
    rounding = min(rounding, (last - first).real / 2, (last - first).imag / 2)
    first, last = first + rounding * (1 + 1j), last - rounding * (1 + 1j)
    hubs = [last, complex(first.real, last.imag), first, complex(last.real, first.imag)]
    outline = [
        hub + cmath.rect(rounding, (quarter + step / 3) * math.pi / 2)
        for quarter, hub in enumerate(hubs)
        for step in range(4)
    ]
    if fill:
        pen.fill(outline, fill)
    if edge:
        pen.line([*outline, outline[0]], edge, width)


def tiles(pen: Pen, symbols: Sequence[Symbol], colour: Colour, gap: float, rng: Random) -> None:
    """A box round each symbol."""
    fill = rng.choice([None, mix(colour, colours.any_colour(rng), rng.uniform(0.05, 0.3))])
    edge = mix(colour, colours.any_colour(rng), rng.uniform(0.2, 1))
    has_edge, has_signs = not fill or rng.random() < 0.6, rng.random() < 0.6
    side, top = gap * rng.uniform(0.3, 0.5), rng.uniform(1.2, 1.7)
    rounding, width = rng.choice([0, rng.uniform(0, 0.4)]), rng.uniform(0.015, 0.06)
    for symbol in symbols:
        if has_signs or not symbol.is_sign:
            corners = complex(symbol.left - side, -top), complex(symbol.right + side, top)
            box(pen, corners, rounding, fill, edge if has_edge else None, width)


def arrow(pen: Pen, start: complex, stop: complex, colour: Colour, rng: Random) -> None:
    bend, width = (stop - start) * 1j * rng.choice([0, rng.uniform(-1, 1)]), rng.uniform(0.03, 0.1)
    path = [start + (stop - start) * t / 10 + bend * t * (10 - t) / 100 for t in range(11)]
    pen.line(path, colour, width)
    back = (path[-2] - stop) / abs(path[-2] - stop) * rng.uniform(0.15, 0.35)
    barbs = [stop + back * (1 + 0.6j), stop, stop + back * (1 - 0.6j)]
    if rng.random() < 0.5:
        pen.fill(barbs, colour)
    pen.line(barbs, colour, width)


def clutter(
    picture: Image.Image, pen: Pen, at: complex, size: float, ink: Colour, rng: Random
) -> None:
    """One thing about `size` high, such as screens and desks are full of."""
    kind, width = rng.random(), rng.uniform(0.02, 0.16)
    if kind < 0.45:
        text = rng.choice(["words", "sum", "sum", "chinese"])
        write(picture, text, pen.to_picture(at), size * pen.unit, ink, rng)
    elif kind < 0.72:  # buttons, fields and icons
        half = complex(rng.choice([1, rng.uniform(0.4, 1), rng.uniform(1, 4)]), 1) * size / 2
        fill = rng.choice([None, colours.any_colour(rng)])
        rounding, text = rng.choice([0, size * rng.random() / 2]), rng.choice(["label", "", "icon"])
        step = 2 * half.real + size * rng.uniform(0, 0.6)
        for middle in (at + step * n for n in range(-rng.randint(0, 2), rng.randint(1, 3))):
            box(pen, (middle - half, middle + half), rounding, fill, ink, width / 2)
            if text:
                label = showing_on(fill, rng) if fill else ink
                write(picture, text, pen.to_picture(middle), size * pen.unit * 0.55, label, rng)
    elif kind < 0.8:
        way = rng.choice([1, 1, 1j * size / 12]) * rng.uniform(2, 6)
        pen.line([at - way, at + way], ink, width)
    else:  # leaves, scribbles and blobs
        for _ in range(rng.randint(1, 9)):
            hub = at + complex(rng.uniform(-2, 2) * size, 0)
            spots = [hub + cmath.rect(size / 2 * rng.random(), rng.uniform(0, 7)) for _ in range(5)]
            shade = mix(ink, colours.any_colour(rng), 0.3)
            if kind < 0.9:
                pen.fill(spots, shade)
            else:
                pen.line(spots[: rng.randint(2, 5)], shade, width)


def write(
    picture: Image.Image,
    kind: str,
    middle: complex,
    height: float,
    ink: Colour,
    rng: Random,
    opacity: float = 1,
    sideways: bool = False,
) -> None:
    mask = _text(kind, rng.randrange(700))
    size = max(1, round(mask.width * height / mask.height)), max(1, round(height))
    mask = mask.resize(size, Image.Resampling.NEAREST)
    if sideways:
        mask = mask.rotate(rng.choice([90, 270]), expand=True)
    if opacity < 1:
        mask = Image.fromarray((np.asarray(mask) * np.float32(opacity)).astype(np.uint8))
    corner = middle - complex(*mask.size) / 2
    picture.paste(ink, (round(corner.real), round(corner.imag)), mask)


@cache
def _fonts(patterns: tuple[str, ...]) -> list[ImageFont.FreeTypeFont]:
    paths = sorted(path for pattern in patterns for path in FONTS.rglob(pattern))
    return [ImageFont.truetype(path, 64) for path in paths]


@cache
def _text(kind: str, number: int) -> Image.Image:
    """Setting type is slow, so a stock of texts is set once."""
    rng = Random(f"{kind} {number}")
    letters, length = {
        "words": (rng.choice([string.ascii_lowercase, string.ascii_uppercase]) + "IlLVX   ", 14),
        "sum": (string.digits * 2 + "+-=" * 3 + "×÷/:?x  ", 10),
        "chinese": ([chr(rng.randrange(0x4E00, 0x9FA0)) for _ in range(30)] + [*"一二十日口，"], 8),
        "label": (string.digits + "ABCDEFG", 2),
        "icon": ("+−×=≡<>?←→✓★○□#!‖", 1),
    }[kind]
    text = "".join(rng.choices(letters, k=rng.randint((length + 1) // 2, length))).strip() or "?"
    if kind == "sum" and number % 3:
        terms = [str(rng.randrange(rng.choice([10, 100]))) for _ in range(3)]
        text = rng.choice(["", " "]).join([terms[0], rng.choice("++-−×"), terms[1], "=", terms[2]])
    is_chinese = kind in ("chinese", "icon") or number % 5 == 0
    font = rng.choice(_fonts(CHINESE_FONT_FILES if is_chinese else FONT_FILES))
    mask = Image.new("L", (80 * len(text) + 20, 110))
    ImageDraw.Draw(mask).text((10, 5), text, 255, font)
    left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
    spare = max(0, 44 - (bottom - top)) // 2
    return mask.crop((left, top - spare, right, bottom + spare))
