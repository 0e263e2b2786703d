"""Whole training pictures of figures: matches, engravings, ink and plain lines among scenery."""

import cmath
import math
from random import Random
from typing import NamedTuple

import colours
import figure_layout
import figure_sticks
import scenery
import scenes
import sticks
from colours import Colour, contrast, mix, showing_on
from figure_layout import Figure
from figure_sticks import dot
from layout import Ends, Symbol
from PIL import Image, ImageDraw, ImageFilter
from scenery import Pen
from scenes import OVERSAMPLING

SIDE = 160
LENGTHS = (21, 46)
"""Of the sticks that are to be marked, in pixels. Far shorter and longer ones are not."""


class Label(NamedTuple):
    ends: Ends
    """From joint to joint, even if the stick is drawn shorter."""
    is_hollow: bool
    """A mere outline. Among solid sticks that is an empty slot, but a whole figure may be so."""


class Scene(NamedTuple):
    picture: Image.Image
    labels: list[Label]


def scene(seed: str) -> Scene:
    rng = Random(seed)
    kinds = [colours.light] * 5 + [colours.dark, colours.any_colour, colours.wood] * 2
    colour = rng.choice(kinds)(rng)
    picture = scenery.ground((SIDE, SIDE), colour, rng)
    if rng.random() < 0.2:  # a page
        picture = Image.new("RGB", picture.size, colour := colours.WHITE)
    picture = picture.resize((SIDE * OVERSAMPLING,) * 2, Image.Resampling.NEAREST)
    kind = rng.choices(["figure", "large", "small", "blank", "print"], [76, 9, 3, 7, 5])[0]
    usual = rng.triangular(*LENGTHS, 32)
    length = {"large": rng.triangular(58, 130, 64), "small": rng.uniform(9, 15)}.get(kind, usual)
    pen = _pen(picture, length * OVERSAMPLING, rng)
    if kind != "small" and rng.random() < 0.08:
        scenery.ruling(pen, colour, rng)
    elif kind != "small" and rng.random() < (0.3 if kind in ("blank", "large") else 0.07):
        _graph_paper(pen, length, colour, rng)
    laid = []
    if kind == "print":
        scenes.print_lines(
            picture, pen.unit * 2 ** rng.uniform(-4.2, 0.2), showing_on(colour, rng), rng
        )
    elif kind == "blank":
        _clutter(picture, pen, [], rng.randint(2, 7), colour, rng)
    else:
        laid = _figure(picture, pen, colour, rng)
    labels = [
        one._replace(ends=tuple(pen.to_picture(end) / OVERSAMPLING for end in one.ends))
        for one in laid
    ]
    picture = scenes.resolved(picture, pen.unit * 0.6, rng)
    if rng.random() < 0.1:  # as phones and scanners do
        picture = picture.filter(ImageFilter.UnsharpMask(rng.uniform(1, 3), rng.randint(50, 200)))
    return Scene(scenes.worn(picture, rng), labels if kind == "figure" else [])


def _pen(picture: Image.Image, unit: float, rng: Random) -> Pen:
    angle = rng.choice([0, 0, 0, rng.gauss(0, 0.05), math.pi / 4, rng.uniform(0, math.tau)])
    squeeze = rng.choice([1, 1, 1, rng.uniform(0.8, 1.15)])
    slope = rng.choice([0, 0, cmath.rect(rng.uniform(0, 0.03), rng.uniform(0, math.tau))])
    middle = complex(rng.uniform(0.4, 0.6), rng.uniform(0.4, 0.6)) * picture.width

    def to_picture(point: complex) -> complex:
        turned = point * cmath.rect(1, angle)
        depth = max(0.3, 1 + (turned * slope).real)
        return middle + complex(turned.real, turned.imag * squeeze) * unit / depth

    return Pen(ImageDraw.Draw(picture), to_picture, unit)


def _graph_paper(pen: Pen, length: float, ground: Colour, rng: Random) -> None:
    """Faint squares as large as a figure's. Unlike a figure, they have no end."""
    tint = showing_on(ground, rng, 80)
    ink = mix(ground, tint, rng.uniform(12, 45) / contrast(tint, ground))
    step, width = rng.uniform(14, 46) / length, rng.uniform(0.4, 2) / length
    start, reach = rng.random(), SIDE / length
    for line in range(-12, 12):
        for way in (1, 1j):
            pen.line(
                [((line + start) * step * 1j + end) * way for end in (-reach, reach)], ink, width
            )


def _figure(picture: Image.Image, pen: Pen, ground: Colour, rng: Random) -> list[Label]:
    between = rng.uniform
    style = rng.choices(*zip(*figure_sticks.STYLES.items(), strict=True))[0]
    look = figure_sticks.choose_look(style, ground, rng)
    gaps = [between(-0.05, 0.04), between(0, 0.1), between(0.03, 0.19), look.thickness * 0.7]
    gap = rng.choice(gaps)
    if style == "line" and rng.random() < 0.8:
        gap = -look.thickness / 2
    elif style == "ink" and rng.random() < 0.5:
        gap = 0
    elif style == "board":
        gap = look.thickness * between(0.4, 0.9)
    # In unbroken lines, a joint at a stick's middle would look like two sticks half as long.
    figure = _centred(figure_layout.figure(rng, has_halves=bool(look.heads) or gap > 0.06))
    sway = 0 if style in ("line", "board") else rng.choice([0, 0, 0.01, 0.025, 0.045])
    laid = [_swayed(ends, sway, rng) for ends in figure.sticks]
    labels = [Label(ends, figure_sticks.is_hollow(look, ground)) for ends in laid]
    _underlay(pen, figure, ground, look, rng)
    if rng.random() < 0.4:
        _card(pen, figure, ground, look, rng)
    _clutter(picture, pen, laid, rng.choice([0, 1, 2, 3, 5]), ground, rng)
    drawn = [_shortened(ends, gap + rng.gauss(0, sway / 2)) for ends in laid]
    places = [ends for ends in figure.empty if abs(sum(ends)) < 9]
    empty = [_shortened(ends, gap) for ends in places]
    if style == "board":
        figure_sticks.slots(pen, empty + drawn * rng.randint(0, 1), look, ground, rng)
        labels += [Label(ends, is_hollow=True) for ends in places]
    elif not look.empty and rng.random() < 0.15:
        figure_sticks.dashes(pen, rng.sample(empty, min(len(empty), 6)), look, rng)
    if style in ("ink", "sketched"):
        for ends in drawn:
            figure_sticks.by_hand(pen, ends, look, rng)
    else:
        sticks.paint(picture, pen, [Symbol(frozenset(), 0, 0, 0, drawn, empty, False)], look, rng)
    _overlay(picture, pen, figure, ground, look, rng)
    return labels


def _centred(figure: Figure) -> Figure:
    middle = sum(map(sum, figure.sticks)) / len(figure.sticks) / 2
    return Figure(*([[point - middle for point in one] for one in part] for part in figure))


def _swayed(ends: Ends, sway: float, rng: Random) -> Ends:
    tail, tip = (end + complex(rng.gauss(0, sway), rng.gauss(0, sway)) for end in ends)
    return tail, tip


def _shortened(ends: Ends, gap: float) -> Ends:
    tail, tip = ends
    return tail + (tip - tail) * gap, tip - (tip - tail) * gap


def _underlay(pen: Pen, figure: Figure, ground: Colour, look: sticks.Look, rng: Random) -> None:
    """Tinted cells, or the grid's faint lines."""
    boldness = contrast(look.outline or look.bodies[0], ground)
    tint = showing_on(ground, rng)
    faint = mix(ground, tint, min(1, boldness / contrast(tint, ground)) * rng.uniform(0.1, 0.38))
    if rng.random() < 0.12:
        paint = mix(ground, showing_on(look.bodies[0], rng, 70), rng.uniform(0.2, 0.7))
        for cell in rng.sample(figure.cells, rng.randint(0, len(figure.cells))):
            pen.fill(cell, rng.choice([faint, paint]))
    elif rng.random() < 0.12:
        width = min(look.thickness * 0.6, rng.uniform(0.01, 0.04))
        for ends in figure.empty + figure.sticks:
            pen.line(ends, faint, width)


def _card(pen: Pen, figure: Figure, ground: Colour, look: sticks.Look, rng: Random) -> None:
    """The page round a picture, often close to the sticks, or a frame."""
    ends = [end for stick in figure.sticks for end in stick]
    xs, ys = [end.real for end in ends], [end.imag for end in ends]
    first, last = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    middle, room = (first + last) / 2, 0.06 + look.thickness / 2
    reach = last - middle + complex(*(room + 0.8 * rng.random() ** 2 for _ in range(2)))
    pen = scenes.shifted(pen, middle)
    tint = mix(ground, colours.any_colour(rng), rng.random())
    page = rng.choice([colours.WHITE, colours.WHITE, colours.dark(rng), tint, tint])
    if rng.random() < 0.7:
        is_margin = look.heads and rng.random() < 0.25
        scenes.border(pen, reach, rng.uniform(0.05, 0.5) if is_margin else 9, page)
    elif look.heads:  # among plain lines, a frame cannot be told from sticks
        reach, ink = reach + 0.08 + 0.08j, showing_on(ground, rng)
        scenery.box(pen, (-reach, reach), rng.random() ** 2, None, ink, rng.uniform(0.01, 0.08))


def _overlay(
    picture: Image.Image, pen: Pen, figure: Figure, ground: Colour, look: sticks.Look, rng: Random
) -> None:
    """Dots at the grid's points, labels and cherries in the cells, arrows and watermarks."""
    ink = rng.choice([look.outline or look.bodies[0], showing_on(ground, rng, 30)])
    if rng.random() < (0.1 if look.heads else 0.25):
        radius = rng.uniform(0.025, 0.11)
        for point in {
            end for one in figure.sticks + figure.empty * rng.randint(0, 1) for end in one
        }:
            dot(pen, point, radius, ink)
    if rng.random() < 0.15:
        size, is_dot = rng.uniform(0.15, 0.4), rng.random() < 0.4
        for cell in figure.cells[:: rng.randint(1, 3)]:
            middle = sum(cell) / len(cell)
            if is_dot:
                dot(pen, middle, size / 2, ink)
            else:
                scenery.write(picture, "label", pen.to_picture(middle), size * pen.unit, ink, rng)
    if rng.random() < 0.06:  # letters at the corners
        size, away = rng.uniform(0.15, 0.3), cmath.rect(0.27, rng.choice([-2.4, -0.8, 0.8]))
        for corner, _ in figure.sticks[::2]:
            scenery.write(
                picture, "label", pen.to_picture(corner + away), size * pen.unit, ink, rng
            )
    if rng.random() < 0.08:
        scenery.arrow(pen, _spot(rng), _spot(rng), showing_on(look.bodies[0], rng, 70), rng)
    if rng.random() < 0.08:
        at, height = pen.to_picture(_spot(rng)), pen.unit * rng.uniform(0.2, 0.9)
        kind = rng.choice(["words", "chinese"])
        scenery.write(
            picture, kind, at, height, colours.any_colour(rng), rng, rng.uniform(0.1, 0.5)
        )


def _spot(rng: Random) -> complex:
    return complex(rng.uniform(-2.6, 2.6), rng.uniform(-2.6, 2.6))


def _clutter(
    picture: Image.Image, pen: Pen, laid: list[Ends], count: int, ground: Colour, rng: Random
) -> None:
    """Captions and buttons above or below the sticks, and signs and arrows beside them."""
    ends = [end for stick in laid for end in stick]
    if laid and rng.random() < 0.2:
        side, size = rng.choice([-1, 1]), rng.uniform(0.25, 0.9)
        at = complex(side * (max(end.real for end in ends) + 0.2 + size), rng.uniform(-1, 1))
        if rng.random() < 0.5:
            tail, tip = rng.sample([at - side * size * 0.8, at + side * size * 0.8], 2)
            scenery.arrow(pen, tail, tip, showing_on(ground, rng), rng)
        else:
            kind, ink = rng.choice(["label", "icon"]), showing_on(ground, rng)
            scenery.write(picture, kind, pen.to_picture(at), size * pen.unit, ink, rng)
    levels = [end.imag for end in ends]
    for _ in range(count):
        size, at = 2 ** rng.uniform(-3.8, 0.3 if laid else 1), _spot(rng)
        if laid:
            room = size / 2 + rng.uniform(0.12, 0.8)
            at = complex(at.real, rng.choice([min(levels) - room, max(levels) + room]))
        ink = showing_on(ground, rng)
        if size < 0.16:  # from afar, a few words are a bar as well
            scenery.write(picture, "words", pen.to_picture(at), size * pen.unit * 1.3, ink, rng)
        elif rng.random() < 0.25:
            _button(picture, pen, at, size, ink, rng)
        else:
            scenery.clutter(picture, pen, at, size, ink, rng)


def _button(
    picture: Image.Image, pen: Pen, at: complex, size: float, ink: Colour, rng: Random
) -> None:
    half = complex(rng.uniform(1.2, 4), 1) * size / 2
    scenery.box(
        pen,
        (at - half, at + half),
        size * rng.uniform(0.1, 0.4),
        None,
        ink,
        rng.uniform(0.015, 0.05),
    )
    scenery.write(picture, "label", pen.to_picture(at), size * pen.unit * 0.45, ink, rng)
