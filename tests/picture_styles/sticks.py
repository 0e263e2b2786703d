"""Paints a row of sticks on a transparent sheet."""

import cmath
import math
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from picture_styles.styles import BLACK, WHITE, distance, mix

OVERSAMPLING = 2
RIM = 0.06
GREY = (128, 128, 128)


@cache
def font(size):
    return ImageFont.load_default(max(6, round(size)))


class Pen:
    """Draws along one stick: x runs from its tail to its tip, and y across, both in pixels."""

    def __init__(self, sheet, tail, tip, thickness):
        self.draw = ImageDraw.Draw(sheet)
        self.tail, self.length = tail, abs(tip - tail)
        self.way = (tip - tail) / self.length
        self.half = thickness / 2

    def at(self, point):
        place = self.tail + point * self.way
        return place.real, place.imag

    def polygon(self, points, fill, outline=None):
        corners = [self.at(point) for point in points]
        if fill:
            self.draw.polygon(corners, fill)
        if outline:
            self.draw.line(corners + corners[:2], outline, max(2, round(self.half / 2.6)), "curve")

    def box(self, fill, outline=None, along=(0, 1), across=(-1, 1)):
        (x0, x1), (y0, y1) = [x * self.length for x in along], [y * self.half for y in across]
        corners = [complex(x0, y0), complex(x1, y0), complex(x1, y1), complex(x0, y1)]
        self.polygon(corners, fill, outline)

    def oval(self, x, long, wide, fill, outline=None):
        circle = [cmath.rect(1, math.tau * step / 20) for step in range(20)]
        self.polygon([complex(x + long * p.real, wide * p.imag) for p in circle], fill, outline)


def _plain(pen, fill, style, rng):
    pen.box(fill, style.outline)


def _round(pen, fill, style, rng):
    pen.box(mix(fill, BLACK, 0.3))
    pen.box(fill, across=(-0.8, 0.5))
    pen.box(mix(fill, WHITE, 0.35), across=(-0.5, -0.1))


def _bevelled(pen, fill, style, rng):
    half, length = pen.half, pen.length
    side = [complex(half, half), complex(length - half, half)]
    pen.polygon([0, *side, length, *(point.conjugate() for point in reversed(side))], fill)


def _swab(pen, fill, style, rng):
    pen.box(fill)
    for x in (0.09, 0.91):
        pen.oval(x * pen.length, 0.09 * pen.length, 2 * pen.half, mix(fill, WHITE, 0.5))


def _striped(pen, fill, style, rng):
    pen.box(fill)
    for step in range(1, 10, 2):
        pen.box(mix(fill, WHITE, 0.6), along=(step / 11, (step + 1) / 11))


def _chalk(pen, fill, style, rng):
    for _ in range(170):
        spot = complex(rng.uniform(0, pen.length), rng.uniform(-0.8, 0.8) * pen.half)
        grain = [spot + corner * pen.half * 0.45 for corner in (1, 1j, -1, -1j)]
        pen.polygon(grain, mix(fill, style.ground, rng.uniform(0, 0.45)))


def _pencil(pen, fill, style, rng):
    pen.box((235, 130, 150), along=(0, 0.1))
    pen.box(fill, along=(0.1, 0.82))
    pen.box(mix(fill, BLACK, 0.3), along=(0.1, 0.82), across=(0.3, 1))
    shoulder = complex(0.82 * pen.length, pen.half)
    pen.polygon([shoulder, pen.length, shoulder.conjugate()], (215, 180, 130))


def _toothpick(pen, fill, style, rng):
    pen.oval(pen.length / 2, pen.length / 2, pen.half, fill)


def _capsule(pen, fill, style, rng):
    cap = pen.half / pen.length
    pen.box(fill, along=(cap, 1 - cap))
    for x in (pen.half, pen.length - pen.half):
        pen.oval(x, pen.half, pen.half, fill)


def _burnt(pen, fill, style, rng):
    for step in range(12):
        pen.box(mix(fill, (50, 35, 25), (step / 12) ** 3), along=(step / 12, (step + 1) / 12))


def _extruded(pen, fill, style, rng):
    depth = (1 + 1j) * pen.half / pen.way
    corners = (
        -1j * pen.half,
        1j * pen.half,
        pen.length + 1j * pen.half,
        pen.length - 1j * pen.half,
    )
    pen.polygon([corner + depth for corner in corners], mix(fill, BLACK, 0.5))
    pen.box(fill)


def _bent(pen, fill, style, rng):
    bow = rng.uniform(-0.045, 0.045)
    line = [pen.length * complex(x / 8, bow * math.sin(math.pi * x / 8)) for x in range(9)]
    pen.draw.line([pen.at(point) for point in line], fill, round(2 * pen.half), "curve")


BODIES = {
    "chalk": _chalk,
    "pencil": _pencil,
    "toothpick": _toothpick,
    "capsule": _capsule,
    "burnt": _burnt,
    "extruded": _extruded,
    "bent": _bent,
    "plain": _plain,
    "round": _round,
    "bevelled": _bevelled,
    "swab": _swab,
    "striped": _striped,
}


def paint_row(sticks, style, rng):
    scale = style.pixels * OVERSAMPLING
    ends = [end for stick in sticks for end in stick[:2]]
    rim = (style.thickness + style.shadow + RIM + 0.2 * (style.glow or style.tiles)) * (1 + 1j)
    low = complex(min(end.real for end in ends), min(end.imag for end in ends)) - rim
    high = complex(max(end.real for end in ends), max(end.imag for end in ends)) + rim
    size = (high - low) * scale
    sheet = Image.new("RGBA", (round(size.real), round(size.imag)))
    pens = [
        (Pen(sheet, (s.tail - low) * scale, (s.tip - low) * scale, style.thickness * scale), s)
        for s in sorted(sticks, key=lambda stick: stick.present)
    ]
    if style.tiles:
        _tiles(sheet, pens, style, scale)
    faintness = rng.uniform(0.08, 0.24)
    for pen, stick in pens:
        if stick.present:
            _stick(pen, stick, style, rng)
        else:
            _ghost(pen, style, faintness)
    if style.labels:
        for number, (pen, _) in enumerate(pens):
            _label(pen, f"{'ABCDEFG'[number % 7]}{number % 10}", style, scale)
    sheet = sheet.reduce(OVERSAMPLING)
    if style.glow:
        halo = sheet.convert("RGBa").filter(ImageFilter.GaussianBlur(0.09 * style.pixels))
        sheet = Image.alpha_composite(halo.convert("RGBA"), sheet)
    return _shadowed(sheet, style.shadow * style.pixels) if style.shadow else sheet


def _tiles(sheet, pens, style, scale):
    """A card behind each digit."""
    for cell in {stick.cell for _, stick in pens if not stick.in_sign}:
        xs = [pen.at(x)[0] for pen, s in pens if s.cell == cell for x in (0, pen.length)]
        box = (min(xs) - 0.24 * scale, 0, max(xs) + 0.24 * scale, sheet.height)
        ImageDraw.Draw(sheet).rounded_rectangle(box, 0.1 * scale, mix(style.ground, GREY, 0.2))


def _stick(pen, stick, style, rng):
    fill = (stick.in_sign and style.sign_body) or rng.choice(style.bodies)
    if style.colouring == "symbol":
        fill = style.bodies[stick.cell % len(style.bodies)]
    if stick.is_dot:
        pen.oval(pen.length / 2, 1.3 * pen.half, 1.3 * pen.half, fill, style.outline)
        return
    BODIES[style.body](pen, fill, style, rng)
    if style.head:
        wide = pen.half * style.head_size + 0.008 * pen.length
        long = min(1.4 * wide, style.head_share / 2 * pen.length)
        pen.oval(pen.length - 0.85 * long, long, wide, style.head, style.outline)


def _ghost(pen, style, faintness):
    """An empty slot, with a small share of the contrast that a stick has."""
    grey = BLACK if sum(style.ground) > 380 else WHITE
    share = faintness * distance(style.bodies[0], style.ground) / distance(grey, style.ground)
    line = mix(style.ground, grey, min(1, 2.2 * share))
    if style.ghosts == "faint":
        BODIES[style.body](pen, mix(style.ground, style.bodies[0], faintness), style, None)
    elif style.ghosts == "grey":
        pen.box(mix(style.ground, grey, min(1, 1.7 * share)))
    elif style.ghosts == "dotted":
        for step in range(1, 8):
            pen.oval(pen.length * step / 8, pen.half / 2, pen.half / 2, line)
    elif style.ghosts == "outline":
        pen.box(None, line)
    else:
        for step in range(8):
            for edge in ((-1, -0.6), (0.6, 1)):
                pen.box(line, along=(step / 8, (step + 0.6) / 8), across=edge)


def _label(pen, text, style, scale):
    radius = style.label_size * scale
    if style.labels == "disc":
        fill, rim = style.label_colours
        pen.oval(pen.length / 2, radius, radius, fill, rim)
        ink = BLACK if sum(fill) > 380 else WHITE
        pen.draw.text(pen.at(pen.length / 2), text, ink, font(1.2 * radius), "mm")
    else:
        ink = BLACK if sum(style.ground) > 380 else WHITE
        place = pen.at(complex(pen.length / 2, pen.half + 1.3 * radius))
        pen.draw.text(place, text[1], ink, font(2 * radius), "mm")


def _shadowed(sheet, offset):
    alpha = ImageChops.offset(sheet.getchannel("A"), round(0.7 * offset), round(offset))
    shadow = Image.new("RGBA", sheet.size)
    shadow.putalpha(alpha.filter(ImageFilter.GaussianBlur(offset / 2)).point(lambda a: a * 0.45))
    return Image.alpha_composite(shadow, sheet)
