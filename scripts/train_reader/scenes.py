"""Whole training pictures: rows of sticks among scenery, as a camera or a chat app leaves them."""

import cmath
import io
import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

import colours
import layout
import numpy as np
import rarities
import scenery
import sticks
from colours import Colour, mix, showing_on
from PIL import Image, ImageDraw, ImageFilter
from scenery import Pen

from matchwork.families.row.glyphs import Cell

WIDTH, HEIGHT = 192, 96
OVERSAMPLING = 3
DIGIT_HEIGHTS = (19, 50)


class Label(NamedTuple):
    slots: Cell
    centre: complex
    height: float
    """Of a digit at this place, in pixels."""
    reach: complex
    """How far the sticks go from the centre, across and down."""


class Scene(NamedTuple):
    picture: Image.Image
    labels: list[Label]


def scene(seed: str) -> Scene:
    rng = Random(seed)
    kinds = [colours.light] * 4 + [colours.dark, colours.any_colour] * 2 + [colours.wood]
    colour = rng.choice(kinds)(rng)
    picture = scenery.ground((WIDTH, HEIGHT), colour, rng)
    picture = picture.resize(
        (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING), Image.Resampling.NEAREST
    )
    kind = rng.choices(["upright", "turned", "sideways", "blank", "print"], [78, 5, 3, 7, 7])[0]
    pen = _pen(picture, {"turned": -1, "sideways": rng.choice([1j, -1j])}.get(kind, 1), rng)
    if kind == "upright" and rng.random() < 0.04:
        kind, pen = "oversize", _magnified(pen, rng.uniform(70, 120) * OVERSAMPLING / 2 / pen.unit)
    if rng.random() < 0.13:
        scenery.ruling(pen, colour, rng)
    labels = []
    if kind == "blank":
        for _ in range(rng.randint(2, 7)):
            size = 2 ** rng.uniform(-1, 1.5)
            scenery.clutter(picture, pen, _spot(rng), size, showing_on(colour, rng), rng)
    elif kind == "print":
        print_lines(picture, pen.unit, showing_on(colour, rng, 90), rng)
    else:
        labels = _rows(picture, pen, colour, kind, rng)
    # Another view reads these; in this one their sticks must not pass for Roman letters.
    labels = [] if kind in ("sideways", "oversize") else labels
    return Scene(worn(resolved(picture, pen.unit, rng), rng), labels)


def resolved(picture: Image.Image, unit: float, rng: Random) -> Image.Image:
    """At its final size. Some were tiny pictures, which a close look has enlarged."""
    zoom = rng.uniform(17, 32) / (2 * unit)
    if rng.random() < 0.85 or zoom * OVERSAMPLING > 1:
        return picture.reduce(OVERSAMPLING)
    tiny = round(picture.width * zoom), round(picture.height * zoom)
    small = picture.resize(tiny, Image.Resampling.BOX)
    return small.resize([side // OVERSAMPLING for side in picture.size], Image.Resampling.BILINEAR)


def print_lines(picture: Image.Image, unit: float, ink: Colour, rng: Random) -> None:
    """Lines of type, about as high as digits of sticks."""
    kind, height = rng.choice(["sum", "sum", "words", "chinese"]), unit * rng.uniform(1, 2.1)
    y, sideways = height * rng.random(), rng.random() < 0.2
    while y < (picture.width if sideways else picture.height):
        middle = complex(y, picture.height / 2) if sideways else complex(picture.width / 2, y)
        scenery.write(picture, kind, middle, height, ink, rng, sideways=sideways)
        y += height * rng.uniform(1.25, 2)


def _spot(rng: Random) -> complex:
    return complex(rng.uniform(-5, 5), rng.uniform(-2, 2))


def _pen(picture: Image.Image, turn: complex, rng: Random) -> Pen:
    """Sees the row at some size, tilt, slant, squeeze and perspective."""
    unit = rng.triangular(*DIGIT_HEIGHTS, 41) / 2 * OVERSAMPLING
    tilt = turn * cmath.rect(unit, rng.choice([0, rng.gauss(0, 0.03), rng.gauss(0, 0.14)]))
    slant = rng.choice([0, 0, rng.gauss(0, 0.07), rng.uniform(-0.15, 0.27)])
    squeeze = rng.choice([1, 1, 1, rng.uniform(0.8, 1.25), rng.uniform(0.5, 1.1)])
    across, down = rng.choice([(0, 0), (rng.uniform(-0.02, 0.02), rng.uniform(-0.04, 0.04))])
    middle = complex(picture.width / 2, picture.height * rng.uniform(0.36, 0.64))

    def to_picture(point: complex) -> complex:
        x, y = point.real, point.imag
        depth = max(0.3, 1 + across * x + down * y)
        return middle + complex((x - slant * y) * squeeze, y) * tilt / depth

    return Pen(ImageDraw.Draw(picture), to_picture, unit)


def shifted(pen: Pen, shift: complex) -> Pen:
    return pen._replace(to_picture=lambda point: pen.to_picture(point + shift))


def _magnified(pen: Pen, factor: float) -> Pen:
    return Pen(pen.draw, lambda point: pen.to_picture(point * factor), pen.unit * factor)


def _rows(picture: Image.Image, pen: Pen, colour: Colour, kind: str, rng: Random) -> list[Label]:
    has_empty_slots, turned = rng.random() < 0.27, kind == "turned"
    form = rarities.odd_proportions(layout.proportions(rng, has_empty_slots), rng)
    if kind == "oversize":
        form = replace(form, roman=False)
    look = sticks.choose_look(rng, colour, form.thickness, has_empty_slots)
    look = rarities.odd_look(look, form, colour, rng)
    span = picture.width / abs(pen.to_picture(0.5) - pen.to_picture(-0.5))

    def laid_out(length: float, short_chance: float) -> list[layout.Symbol]:
        if not form.roman and rng.random() < short_chance:
            return layout.lay_out_short(rng, form, turned)
        return layout.lay_out(rng, form, length, turned)

    symbols = laid_out(span * rng.uniform(0.4, 0.95), 0.08)
    half = symbols[-1].right / 2
    pen = shifted(pen, rng.uniform(-0.1, 0.1) * span)
    rows = [(shifted(pen, -half), symbols)]
    if rng.random() < 0.13:
        shift = complex(rng.uniform(-1, 1) - half, rng.choice([-1, 1]) * rng.uniform(2.45, 3.6))
        rows.append((shifted(pen, shift), laid_out(span * rng.uniform(0.4, 0.95), 0.2)))
    else:
        _surroundings(picture, pen, half, colour, look, rng)
    for row_pen, row in rows:
        if rng.random() < 0.2 and min(form.spacing, form.sign_spacing) > form.thickness + 0.3:
            scenery.tiles(row_pen, row, colour, min(form.spacing, form.sign_spacing), rng)
        sticks.paint(picture, row_pen, row, look, rng)
    if rng.random() < 0.15:
        ink = showing_on(look.bodies[0], rng, 60, rng.choice([colours.red, colours.any_colour]))
        start, stop = _spot(rng), _spot(rng)
        scenery.arrow(pen, start, rng.choice([stop, complex(stop.real, start.imag)]), ink, rng)
    if rng.random() < 0.08:
        at, height = pen.to_picture(_spot(rng)), pen.unit * rng.uniform(0.4, 1.6)
        kind, ink = rng.choice(["words", "chinese"]), colours.any_colour(rng)
        scenery.write(picture, kind, at, height, ink, rng, rng.uniform(0.15, 0.55))
    if len(rows) == 1 and rng.random() < 0.1:  # cropped close, as the reader fills in a view
        reach = complex(half + rng.uniform(0.03, 0.4), rng.uniform(1.03, 1.35))
        border(pen, reach, 9, mix(colour, look.bodies[0], rng.uniform(0, 0.35)))
    return [_label(row_pen, symbol) for row_pen, row in rows for symbol in row if symbol.sticks]


def border(pen: Pen, reach: complex, width: float, colour: Colour) -> None:
    for way, edge in ((1, reach.real), (1j, reach.imag)):
        band = [edge - 12j, edge + 12j, edge + width + 12j, edge + width - 12j]
        for side in (way, -way):
            pen.fill((point * side for point in band), colour)


def _surroundings(
    picture: Image.Image, pen: Pen, half: float, colour: Colour, look: sticks.Look, rng: Random
) -> None:
    """Faint things behind the row, bold ones round it, and the edge of its card."""
    faintest = min(colours.contrast(body, colour) for body in look.bodies)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        ink = showing_on(colour, rng)
        ink = mix(
            colour, ink, min(1, faintest / colours.contrast(ink, colour)) * rng.random() * 0.4
        )
        spots = [_spot(rng) for _ in range(rng.randint(3, 4))]
        if rng.random() < 0.5:
            pen.fill(spots, ink)
        else:
            pen.line([spots[0], (spots[0] + spots[1]) / 2], ink, rng.uniform(0.05, 0.5))
    if rng.random() < 0.4:
        reach = complex(half + rng.uniform(0.15, 1.5), 1.1 + rng.random() ** 2 * 1.6)
        if rng.random() < 0.6:
            outside = mix(colour, colours.any_colour(rng), rng.choice([1, rng.random() ** 2]))
            border(pen, reach, rng.choice([9, 9, rng.uniform(0.1, 1)]), outside)
        else:
            ink = rng.choice([look.bodies[0], showing_on(colour, rng), showing_on(colour, rng)])
            reach += 0.2 + 0.2j
            scenery.box(pen, (-reach, reach), rng.random() ** 2, None, ink, rng.uniform(0.02, 0.14))
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        size = 2 ** rng.uniform(-1.7, 0.8)
        down = rng.choice([-1, 1]) * (1.25 + size / 2 + rng.random())
        at = complex(rng.uniform(-4, 4), down)
        scenery.clutter(picture, pen, at, size, showing_on(colour, rng), rng)
    if rng.random() < 0.3:
        size, ink = rng.uniform(0.25, 1.3), showing_on(colour, rng)
        across = rng.choice([-1, 1]) * (half + size + rng.uniform(0.25, 1.2))
        at = pen.to_picture(complex(across, rng.uniform(-0.7, 0.7)))
        kind = rng.choice(["label", "icon", "words", "chinese"])
        sideways = kind in ("words", "chinese")
        scenery.write(picture, kind, at, size * pen.unit, ink, rng, sideways=sideways)


def _label(pen: Pen, symbol: layout.Symbol) -> Label:
    def pixel(point: complex) -> complex:
        return pen.to_picture(point) / OVERSAMPLING

    centre = pixel(symbol.centre)
    ends = [pixel(end) - centre for stick in symbol.sticks for end in stick]
    reach = complex(max(abs(end.real) for end in ends), max(abs(end.imag) for end in ends))
    height = abs(pixel(symbol.centre + 1j) - pixel(symbol.centre - 1j))
    return Label(symbol.slots, centre, height, reach)


def recoloured(pixels: np.ndarray, rng: Random) -> np.ndarray:
    if rng.random() < 0.35:
        pixels = pixels[..., rng.sample(range(3), 3)]
    if rng.random() < 0.15:
        pixels = 255 - pixels
    if rng.random() < 0.05:
        pixels = pixels[..., [1, 1, 1]] // 2 + pixels[..., [0, 0, 0]] // 2
    return pixels


def worn(picture: Image.Image, rng: Random) -> Image.Image:
    """Unevenly lit, blurred, grainy and compressed."""
    size = picture.size
    if rng.random() < 0.25:
        depth, patch = rng.uniform(0.1, 0.5), rng.uniform(40, 200)
        shade = scenery.noise(size, patch, patch, rng).point([int(n * depth) for n in range(256)])
        picture.paste(rng.choice([colours.BLACK, colours.BLACK, colours.WHITE]), mask=shade)
    if rng.random() < 0.35:
        picture = picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.2, 0.85)))
    if rng.random() < 0.2:
        grain = np.random.default_rng(rng.getrandbits(32)).normal(size=(*size[::-1], 1))
        grainy = np.asarray(picture) + grain * math.exp(rng.uniform(0, 2))
        picture = Image.fromarray(grainy.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.35:
        zoom, file = rng.choice([1, 2]), io.BytesIO()
        picture = picture.resize([side * zoom for side in size], Image.Resampling.NEAREST)
        picture.save(file, "JPEG", quality=rng.randint(45 // zoom, 92))
        picture = Image.open(file).reduce(zoom)
    return picture
