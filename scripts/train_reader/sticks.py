"""How sticks and empty slots look, and painting them."""

import cmath
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

import colours
from colours import BLACK, WHITE, Colour, mix, showing_on
from layout import Ends, Symbol
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from scenery import Pen, noise, write

CIRCLE = [cmath.rect(1, step * math.tau / 12) for step in range(12)]


@dataclass(frozen=True)
class Look:
    thickness: float
    bodies: list[Colour]
    """Each stick takes one of them, or each symbol if `by_symbol`."""
    by_symbol: bool
    end: str
    taper: float
    outline: Colour | None
    outline_width: float
    shading: float
    band: Colour | None
    heads: list[Colour]
    head_width: float
    head_length: float
    head_inset: float
    """From the stick's end to the middle of its head, in head lengths."""
    head_form: str
    two_heads: bool
    head_order: tuple[float, float]
    """The chance that an upright stick points the other way, and that a level one does."""
    plain_signs: Colour | None
    """Signs in another hand than the digits, as beside a segment display."""
    grain: float
    halo: str
    empty: str
    empty_colour: Colour
    empty_head: Colour
    badges: str


def choose_look(rng: Random, ground: Colour, thickness: float, has_empty_slots: bool) -> Look:
    between, chance = rng.uniform, lambda share: rng.random() < share
    is_match = chance(0.68)
    kind = colours.wood if is_match and chance(0.75) else colours.any_colour
    outline = showing_on(ground, rng, 60, colours.dark) if chance(0.22) else None
    least = 0 if outline and not has_empty_slots else 32 if is_match else 50
    body = showing_on(ground, rng, least + 15 * (thickness < 0.07), kind)
    bodies = [body]
    if chance(0.18):
        bodies = [body] * rng.choice([1, 1, 8])
        bodies += [showing_on(ground, rng, 60) for _ in range(rng.randint(1, 4))]
    head = showing_on(body, rng, 30, rng.choice([colours.red] * 3 + [colours.any_colour]))
    heads = [head] + [colours.any_colour(rng) for _ in range(3 * chance(0.07))]
    head_width = min(0.21, thickness / 2 * rng.choice([between(1, 1.6), between(1.1, 2.5)]))
    empty = rng.choice(["solid"] * 3 + ["hollow", "dashed", "dashed"]) if has_empty_slots else ""
    faint = _empty_colour(rng, ground, bodies, is_match, empty != "solid")
    sign_ink = rng.choice([body, showing_on(ground, rng, 70)])
    return Look(
        thickness=thickness,
        bodies=bodies,
        by_symbol=chance(0.5),
        end=rng.choice(["flat", "round"] + ["pointed"] * 2 * (not is_match)),
        taper=between(0.5, 1) if chance(0.1) else 1,
        outline=outline,
        outline_width=between(0.012, 0.04),
        shading=rng.choice([0, 0, between(0.1, 0.55)]),
        band=colours.any_colour(rng) if chance(0.08) else None,
        heads=heads if is_match else [],
        head_width=head_width,
        head_length=min(0.2, max(0.05, head_width * between(0.9, 1.9))),
        head_inset=rng.choice([0.8, between(0.2, 1)]),
        head_form=rng.choice(["oval"] * 4 + ["drop", "block"]),
        two_heads=chance(0.07),
        head_order=rng.choice([(0.5, 0.5)] * 4 + [(0, 0), (0, 0), (0, 1), (0, 1), (1, 0), (1, 1)]),
        plain_signs=sign_ink if chance(0.09 if is_match else 0.4) else None,
        grain=rng.choice([0, 0, 0, between(0.1, 0.6)]),
        halo=rng.choice(["", "", "", "", "shadow", "shadow", "glow"]),
        empty=empty,
        empty_colour=faint,
        empty_head=rng.choice([faint, mix(ground, head, between(0.05, 0.3))]),
        badges=rng.choice(["on", "on", "beside"]) if chance(0.3 if empty else 0.05) else "",
    )


def _empty_colour(
    rng: Random, ground: Colour, bodies: list[Colour], is_match: bool, is_thin: bool
) -> Colour:
    """Clearly fainter than a stick; less so when heads or dashes tell the two apart."""
    stick = min(colours.contrast(body, ground) for body in bodies)
    towards = rng.choice([bodies[0], colours.grey(128), BLACK, WHITE])
    most = 0.33 if towards == bodies[0] or not is_match else 0.6
    wanted = stick * rng.uniform(0.08, most) * (1.6 if is_thin else 1)
    return mix(ground, towards, min(1, wanted / (colours.contrast(towards, ground) + 1)))


def paint(picture: Image.Image, pen: Pen, symbols: list[Symbol], look: Look, rng: Random) -> None:
    """`pen` draws on the picture, in the row's own coordinates."""
    empty = [ends for symbol in symbols for ends in symbol.empty] if look.empty else []
    if rng.random() < 0.15:  # only where a stick was taken from
        empty = rng.sample(empty, min(len(empty), 2))
    for ends in empty:
        _empty_slot(pen, ends, look)
    layer = Image.new("RGBA", picture.size)
    on_layer = pen._replace(draw=ImageDraw.Draw(layer))
    sign_weight = rng.choice([rng.uniform(0.3, 1), rng.uniform(0.8, 1.8)])
    for symbol in symbols:
        body = rng.choice(look.bodies)
        for tail, tip in rng.sample(symbol.sticks, len(symbol.sticks)):
            body = body if look.by_symbol else rng.choice(look.bodies)
            if abs(tip - tail) < 0.25:
                on_layer.fill((tail + point * look.thickness * 0.8 for point in CIRCLE), body)
            elif look.plain_signs and symbol.is_sign:
                on_layer.line([tail, tip], look.plain_signs, look.thickness * sign_weight)
            else:
                is_level = abs((tip - tail).imag) < 0.25
                ends = (tip, tail) if rng.random() < look.head_order[is_level] else (tail, tip)
                _stick(on_layer, ends, look, body, rng)
    cover = layer.getchannel("A")
    if look.halo:
        _halo(picture, cover, look, pen.unit, rng)
    if look.grain:
        size = rng.uniform(2, 10)
        wear = noise(picture.size, size, size, rng).point(lambda level: int(level * look.grain))
        cover = ImageChops.subtract(cover, wear)
    picture.paste(layer, mask=cover)
    if look.badges:
        _badges(picture, pen, empty + [ends for s in symbols for ends in s.sticks], look, rng)


def _along(pen: Pen, ends: Ends) -> Callable[[Iterable[complex], Colour], None]:
    """Fills shapes given with the stick's tail at 0 and its length along the real axis."""
    tail, tip = ends
    direction = (tip - tail) / abs(tip - tail)
    return lambda points, colour: pen.fill((tail + p * direction for p in points), colour)


def bar(start: float, stop: float, half: float, end: str, taper: float = 1) -> list[complex]:
    inset = {"flat": 0, "round": half * 0.7, "pointed": half}[end]
    nose = {"flat": 1, "round": 0.55, "pointed": 0}[end]
    side = [
        complex(start, half * nose * taper),
        complex(start + inset, half * taper),
        complex(stop - inset, half),
        complex(stop, half * nose),
    ]
    return side + [point.conjugate() for point in reversed(side)]


def _stick(pen: Pen, ends: Ends, look: Look, body: Colour, rng: Random) -> None:
    fill, length, half = _along(pen, ends), abs(ends[1] - ends[0]), look.thickness / 2
    rim = look.outline_width
    if look.outline:
        fill(bar(-rim, length + rim, half + rim, look.end, look.taper), look.outline)
    body = mix(body, rng.choice([BLACK, WHITE]), rng.random() * look.shading * 0.2)
    fill(bar(0, length, half, look.end, look.taper), body)
    if look.shading:
        stripe = bar(half, length - half, half / 3, "flat")
        fill((p + half * 0.66j for p in stripe), mix(body, BLACK, look.shading))
        fill((p - half * 0.2j for p in stripe), mix(body, WHITE, look.shading))
    if look.band:
        for start in (0.15, 0.42, 0.7):
            fill(bar(start * length, (start + 0.1) * length, half, "flat"), look.band)
    if not look.heads:
        return
    head, long, wide = rng.choice(look.heads), look.head_length, look.head_width
    inset = long * look.head_inset
    for middle in [length - inset] + [inset] * look.two_heads:
        if look.outline:
            fill((middle + p for p in _head(look.head_form, long + rim, wide + rim)), look.outline)
        fill((middle + p for p in _head(look.head_form, long, wide)), head)
        if look.shading:
            gleam = _head("oval", long * 0.4, wide * 0.3)
            fill((middle + p - wide * 0.3j for p in gleam), mix(head, WHITE, look.shading))


def _head(form: str, long: float, wide: float) -> list[complex]:
    if form == "block":
        return bar(-long, long, wide, "round")
    lean = 0.35 if form == "drop" else 0
    return [complex(p.real * long, p.imag * wide * (1 + lean * p.real)) for p in CIRCLE]


def _empty_slot(pen: Pen, ends: Ends, look: Look) -> None:
    fill, length, half = _along(pen, ends), abs(ends[1] - ends[0]), look.thickness / 2
    colour = look.empty_colour
    if look.empty == "solid":
        fill(bar(0, length, half, look.end), colour)
        if look.heads and look.by_symbol:
            head = _head("oval", look.head_length, look.head_width)
            fill((length - look.head_length + point for point in head), look.empty_head)
        return
    pieces = 1 if look.empty == "hollow" else 4 + round(look.outline_width * 120)
    step = length / pieces
    sides = (-half * 1j, half * 1j) if look.empty == "hollow" or look.by_symbol else (0,)
    for piece in range(pieces):
        stop = (piece + (1 if pieces == 1 else 0.55)) * step
        dash = bar(piece * step, stop, 0.01 if len(sides) == 2 else half * 0.6, "flat")
        for side in sides:
            fill((point + side for point in dash), colour)


def _halo(picture: Image.Image, cover: Image.Image, look: Look, unit: float, rng: Random) -> None:
    is_glow = look.halo == "glow"
    blur = unit * (rng.uniform(0.05, 0.2) if is_glow else rng.uniform(0, 0.08))
    strength = rng.uniform(0.6, 2) if is_glow else rng.uniform(0.15, 0.75)
    soft = cover.reduce(3).filter(ImageFilter.BoxBlur(blur / 3))
    soft = soft.point(lambda level: min(200, int(level * strength)))
    away = cmath.rect(0 if is_glow else unit * rng.uniform(0.02, 0.14), rng.uniform(0, math.tau))
    colour = rng.choice([look.bodies[0], colours.any_colour(rng)]) if is_glow else BLACK
    soft = soft.resize(picture.size, Image.Resampling.NEAREST)
    picture.paste(colour, (round(away.real), round(away.imag)), soft)


def _badges(picture: Image.Image, pen: Pen, slots: list[Ends], look: Look, rng: Random) -> None:
    """A small label on, or beside, every stick and empty slot."""
    radius, disc = rng.uniform(0.07, 0.17), rng.choice([WHITE, colours.any_colour(rng)])
    ink, has_rim = showing_on(disc, rng, 90), rng.random() < 0.6
    for tail, tip in slots:
        middle = (tail + tip) / 2
        if look.badges == "beside":
            middle += (tip - tail) * 0.22j
        else:
            if has_rim:
                pen.fill((middle + point * (radius + 0.015) for point in CIRCLE), ink)
            pen.fill((middle + point * radius for point in CIRCLE), disc)
        write(picture, "label", pen.to_picture(middle), radius * 1.1 * pen.unit, ink, rng)
