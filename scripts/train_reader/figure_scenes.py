"""Whole training pictures of figures: matches, engravings, ink and plain lines among scenery."""

import cmath
import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

import colours
import figure_layout
import scenery
import scenes
import sticks
from colours import Colour, contrast, mix, showing_on
from figure_layout import Figure
from layout import Ends, Symbol
from PIL import Image, ImageDraw
from scenery import Pen
from scenes import OVERSAMPLING

SIDE = 160
LENGTHS = (21, 46)
"""Of the sticks that are to be marked, in pixels. Far shorter and longer ones are not."""


class Scene(NamedTuple):
    picture: Image.Image
    labels: list[Ends]
    """Each stick from joint to joint, even if it is drawn shorter."""


def scene(seed: str) -> Scene:
    rng = Random(seed)
    kinds = [colours.light] * 5 + [colours.dark, colours.any_colour, colours.wood] * 2
    colour = rng.choice(kinds)(rng)
    picture = scenery.ground((SIDE, SIDE), colour, rng)
    picture = picture.resize((SIDE * OVERSAMPLING,) * 2, Image.Resampling.NEAREST)
    kind = rng.choices(["figure", "large", "small", "blank", "print"], [72, 8, 4, 8, 8])[0]
    usual = rng.triangular(*LENGTHS, 32)
    length = {"large": rng.triangular(56, 130, 58), "small": rng.uniform(9, 16)}.get(kind, usual)
    pen = _pen(picture, length * OVERSAMPLING, rng)
    if kind != "small" and rng.random() < 0.08:
        scenery.ruling(pen, colour, rng)
    elif kind != "small" and rng.random() < (0.3 if kind in ("blank", "large") else 0.07):
        _graph_paper(pen, length, colour, rng)
    laid = []
    if kind == "print":
        scenes.print_lines(
            picture, pen.unit * 2 ** rng.uniform(-3, 0.2), showing_on(colour, rng), rng
        )
    elif kind == "blank":
        _clutter(picture, pen, [], rng.randint(2, 7), colour, rng)
    else:
        laid = _figure(picture, pen, colour, rng)
    labels = [tuple(pen.to_picture(end) / OVERSAMPLING for end in ends) for ends in laid]
    worn = scenes.worn(scenes.resolved(picture, pen.unit * 0.6, rng), rng)
    return Scene(worn, labels if kind == "figure" else [])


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


def _figure(picture: Image.Image, pen: Pen, ground: Colour, rng: Random) -> list[Ends]:
    between = rng.uniform
    style = rng.choices(
        ["any", "match", "engraved", "line", "ink", "board"], [24, 31, 14, 12, 7, 12]
    )[0]
    thickness = rng.choice([between(0.015, 0.05), between(0.04, 0.09), between(0.05, 0.17)])
    has_empty_slots = rng.random() < (0.36 if style in ("any", "match") else 0.08)
    look = _look(style, ground, thickness, has_empty_slots, rng)
    gap = rng.choice([between(-0.02, 0.04), between(0, 0.1), between(0.03, 0.17), thickness * 0.7])
    if style == "line" or (style == "ink" and rng.random() < 0.5):
        gap = -thickness / 2 * (style == "line")
    elif style == "board":
        gap = look.thickness * between(0.4, 0.9)
    # In unbroken lines, a joint at a stick's middle would look like two sticks half as long.
    figure = _centred(figure_layout.figure(rng, has_halves=bool(look.heads) or gap > 0.06))
    sway = 0 if style in ("line", "board") else rng.choice([0, 0, 0.01, 0.025, 0.045])
    laid = [_swayed(ends, sway, rng) for ends in figure.sticks]
    _underlay(pen, figure, ground, look, rng)
    _clutter(picture, pen, laid, rng.choice([0, 1, 2, 3, 5]), ground, rng)
    drawn = [_shortened(ends, gap + rng.gauss(0, sway / 2)) for ends in laid]
    if style == "board":
        _slots(pen, [_shortened(ends, gap) for ends in figure.empty + laid], look, rng)
    if style == "ink":
        for ends in drawn:
            _stroke(pen, ends, look, rng)
    else:
        empty = [_shortened(ends, gap) for ends in figure.empty if abs(sum(ends)) < 7]
        sticks.paint(picture, pen, [Symbol(frozenset(), 0, 0, 0, drawn, empty, False)], look, rng)
    _overlay(picture, pen, figure, ground, look, rng)
    return laid


def _look(
    style: str, ground: Colour, thickness: float, has_empty_slots: bool, rng: Random
) -> sticks.Look:
    look = sticks.choose_look(rng, ground, thickness, has_empty_slots)
    while style in ("match", "engraved") and not look.heads:
        look = sticks.choose_look(rng, ground, thickness, has_empty_slots)
    badges = rng.choice([look.badges, "", ""])
    look = replace(look, by_symbol=look.by_symbol and len(look.bodies) == 1, badges=badges)
    ink = showing_on(ground, rng, 80, rng.choice([colours.dark] * 2 + [colours.any_colour]))
    if style == "match" and look.empty and rng.random() < 0.4:  # bold slots, but with no heads
        slot = colours.grey(rng.randrange(256))
        if contrast(slot, look.bodies[0]) > 35 and contrast(look.bodies[0], ground) > 45:
            slot = mix(ground, slot, min(1, 70 / (contrast(slot, ground) + 1)))
            return replace(look, empty="solid", empty_colour=slot, empty_head=slot, by_symbol=False)
    if style == "engraved":
        body = rng.choice([ground, ground, ink])
        look = replace(look, bodies=[body], heads=[rng.choice([ink, ink, ground])], outline=ink)
        return replace(look, outline_width=rng.uniform(0.003, 0.02), band=None, empty="", halo="")
    if style == "board":
        body, heads = showing_on(ground, rng, 70), look.heads * (rng.random() < 0.3)
        look = replace(look, thickness=rng.uniform(0.09, 0.2), bodies=[body], heads=heads)
        return replace(look, outline=None, empty="", halo="", grain=0, taper=1)
    if style in ("line", "ink"):
        heads = [rng.choice([ink, colours.red(rng)])] * (style == "ink" and rng.random() < 0.6)
        look = replace(look, thickness=min(thickness, rng.uniform(0.03, 0.1)), bodies=[ink])
        return replace(look, heads=heads, outline=None, band=None, shading=0, end="flat", taper=1)
    return look


def _centred(figure: Figure) -> Figure:
    middle = sum(map(sum, figure.sticks)) / len(figure.sticks) / 2
    return Figure(*([[point - middle for point in one] for one in part] for part in figure))


def _swayed(ends: Ends, sway: float, rng: Random) -> Ends:
    tail, tip = (end + complex(rng.gauss(0, sway), rng.gauss(0, sway)) for end in ends)
    return tail, tip


def _shortened(ends: Ends, gap: float) -> Ends:
    tail, tip = ends
    return tail + (tip - tail) * gap, tip - (tip - tail) * gap


def _stroke(pen: Pen, ends: Ends, look: sticks.Look, rng: Random) -> None:
    """A stick drawn by hand: a little bent, with a blob for a head."""
    tail, tip = rng.sample(ends, 2)
    bow, wave = rng.gauss(0, 0.025), rng.gauss(0, 0.012)
    shares = [step / 6 for step in range(7)]
    path = [t + 1j * (bow * math.sin(math.pi * t) + wave * math.sin(math.tau * t)) for t in shares]
    width = look.thickness * rng.uniform(0.7, 1.2)
    pen.line((tail + (tip - tail) * point for point in path), look.bodies[0], width)
    for head in look.heads:
        _dot(pen, tip + (tail - tip) * 0.05, width / 2 + rng.uniform(0.025, 0.06), head)


def _slots(pen: Pen, places: list[Ends], look: sticks.Look, rng: Random) -> None:
    """A game's board: the outline of every place, as bold as a stick."""
    ink, width = (
        rng.choice([look.bodies[0]] * 2 + [colours.any_colour(rng)]),
        rng.uniform(0.008, 0.035),
    )
    for tail, tip in places:
        side = (tip - tail) / abs(tip - tail) * look.thickness * 0.5j
        pen.line([tail - side, tip - side, tip + side, tail + side, tail - side], ink, width)


def _dot(pen: Pen, middle: complex, radius: float, colour: Colour) -> None:
    pen.fill((middle + radius * point for point in sticks.CIRCLE), colour)


def _underlay(pen: Pen, figure: Figure, ground: Colour, look: sticks.Look, rng: Random) -> None:
    """Tinted cells, the grid's faint lines, and the edge of a card."""
    boldness = contrast(look.outline or look.bodies[0], ground)
    tint = showing_on(ground, rng)
    faint = mix(ground, tint, min(1, boldness / contrast(tint, ground)) * rng.uniform(0.1, 0.38))
    if rng.random() < 0.12:
        for cell in rng.sample(figure.cells, rng.randint(0, len(figure.cells))):
            pen.fill(cell, faint)
    elif rng.random() < 0.12:
        width = min(look.thickness * 0.6, rng.uniform(0.01, 0.04))
        for ends in figure.empty + figure.sticks:
            pen.line(ends, faint, width)
    if rng.random() < 0.3:
        ends = [end for stick in figure.sticks for end in stick]
        reach = complex(max(abs(end.real) for end in ends), max(abs(end.imag) for end in ends))
        reach += complex(rng.uniform(0.15, 0.9), rng.uniform(0.15, 0.9))
        if rng.random() < 0.6:
            scenes.border(pen, reach, 9, mix(ground, colours.any_colour(rng), rng.random()))
        elif look.heads:  # among plain lines, a frame cannot be told from sticks
            width = rng.uniform(0.01, 0.08)
            scenery.box(pen, (-reach, reach), rng.random() ** 2, None, tint, width)


def _overlay(
    picture: Image.Image, pen: Pen, figure: Figure, ground: Colour, look: sticks.Look, rng: Random
) -> None:
    """Dots at the grid's points, labels and cherries in the cells, arrows and watermarks."""
    ink = rng.choice([look.outline or look.bodies[0], showing_on(ground, rng, 30)])
    if rng.random() < 0.15:
        radius = rng.uniform(0.025, 0.11)
        for point in {
            end for one in figure.sticks + figure.empty * rng.randint(0, 1) for end in one
        }:
            _dot(pen, point, radius, ink)
    if rng.random() < 0.15:
        size, is_dot = rng.uniform(0.15, 0.4), rng.random() < 0.4
        for cell in figure.cells[:: rng.randint(1, 3)]:
            middle = sum(cell) / len(cell)
            if is_dot:
                _dot(pen, middle, size / 2, ink)
            else:
                scenery.write(picture, "label", pen.to_picture(middle), size * pen.unit, ink, rng)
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
    """Captions and buttons, above or below the sticks."""
    levels = [end.imag for stick in laid for end in stick]
    for _ in range(count):
        size, at = 2 ** rng.uniform(-2.6, 0.3 if laid else 1), _spot(rng)
        if laid:
            room = size / 2 + rng.uniform(0.2, 0.8)
            at = complex(at.real, rng.choice([min(levels) - room, max(levels) + room]))
        ink = showing_on(ground, rng)
        if rng.random() < 0.25:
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
