"""How the sticks of a figure look, beyond what equations have: engravings, ink, lines, boards."""

import cmath
import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import colours
import sticks
from colours import Colour, contrast, mix, showing_on
from layout import Ends
from scenery import Pen
from sticks import Look

STYLES = {"any": 15, "match": 36, "engraved": 8, "sketched": 8, "line": 17, "ink": 6, "board": 10}
"""And how often each is drawn."""


def choose_look(style: str, ground: Colour, rng: Random) -> Look:
    between = rng.uniform
    thickness = rng.choice([between(0.015, 0.05), between(0.04, 0.09), between(0.05, 0.17)])
    has_empty_slots = rng.random() < (0.33 if style in ("any", "match") else 0.08)
    look = sticks.choose_look(rng, ground, thickness, has_empty_slots)
    while style in ("match", "engraved", "sketched") and not look.heads:
        look = sticks.choose_look(rng, ground, thickness, has_empty_slots)
    badges = rng.choice([look.badges, "", ""])
    look = replace(look, by_symbol=look.by_symbol and len(look.bodies) == 1, badges=badges)
    ink = showing_on(ground, rng, 80, rng.choice([colours.dark] * 2 + [colours.any_colour]))
    if style in ("engraved", "sketched"):
        body, head = rng.choice([ground, ground, ground, ink]), rng.choice([ink] * 4 + [ground])
        heads = [head] * (rng.random() < 0.88)
        look = replace(look, bodies=[body], heads=heads, outline=ink, band=None, empty="", halo="")
        return replace(look, outline_width=between(0.003, 0.022), thickness=max(thickness, 0.035))
    if style == "board":
        body, heads = showing_on(ground, rng, 60), look.heads * (rng.random() < 0.4)
        look = replace(look, thickness=between(0.07, 0.22), bodies=[body], heads=heads)
        look = replace(look, head_width=look.thickness * between(0.5, 0.8), band=None)
        return replace(look, outline=None, empty="", halo="", grain=0, taper=1)
    if style in ("line", "ink"):
        heads = [rng.choice([ink, colours.red(rng)])] * (style == "ink" and rng.random() < 0.6)
        inks = [ink] * 3 + [showing_on(ground, rng, 80)] * (rng.random() < 0.15)
        look = replace(look, thickness=min(thickness, between(0.02, 0.1)), bodies=inks)
        look = replace(look, halo=rng.choice(["", "", look.halo]), grain=look.grain / 2)
        return replace(look, heads=heads, outline=None, band=None, shading=0, end="flat", taper=1)
    return _match(look, ground, rng) if look.heads else look


def _match(look: Look, ground: Colour, rng: Random) -> Look:
    if look.empty and rng.random() < 0.4:  # bold slots, but with no heads
        slot = colours.grey(rng.randrange(256))
        if contrast(slot, look.bodies[0]) > 35 and contrast(look.bodies[0], ground) > 45:
            slot = mix(ground, slot, min(1, 70 / (contrast(slot, ground) + 1)))
            return replace(look, empty="solid", empty_colour=slot, empty_head=slot, by_symbol=False)
    if not look.empty and rng.random() < 0.15:  # pale wood, which its head and shadow give away
        body, head = showing_on(ground, rng, 16, colours.wood), showing_on(ground, rng, 70)
        return replace(look, bodies=[mix(body, ground, 0.25)], heads=[head], grain=0)
    if rng.random() < 0.3:  # a real match: a small dark head
        head = mix(colours.red(rng), colours.BLACK, rng.random() * 0.7)
        wide = look.thickness * rng.uniform(0.5, 0.75)
        return replace(look, heads=[head], head_width=wide, head_length=rng.uniform(0.035, 0.08))
    return look


def is_hollow(look: Look, ground: Colour) -> bool:
    """Whether nothing but its outline shows of a stick."""
    return bool(look.outline) and all(contrast(c, ground) < 12 for c in look.bodies + look.heads)


def dot(pen: Pen, middle: complex, radius: float, colour: Colour) -> None:
    pen.fill((middle + radius * point for point in sticks.CIRCLE), colour)


def by_hand(pen: Pen, ends: Ends, look: Look, rng: Random) -> None:
    """One stroke, or two if it has an outline: a little bent, with a blob for a head."""
    tail, tip = rng.sample(ends, 2)
    bow, wave = (rng.gauss(0, spread * (0.3 if look.outline else 1)) for spread in (0.025, 0.012))
    shares = [step / 6 for step in range(7)]
    bent = [t + 1j * (bow * math.sin(math.pi * t) + wave * math.sin(math.tau * t)) for t in shares]
    path = [tail + (tip - tail) * point for point in bent]
    width = look.thickness * rng.uniform(0.7, 1.2)
    if look.outline:
        side = (tip - tail) * 1j * (width + look.outline_width) / 2
        rim = [point + side for point in path] + [point - side for point in reversed(path)]
        pen.fill(rim, look.bodies[0])
        for piece in pairwise([*rim, rim[0]]):
            pen.line(piece, look.outline, (look.outline_width + 0.006) * rng.uniform(0.5, 1.7))
    else:
        pen.line(path, look.bodies[0], width)
    for head in look.heads:
        radius = width / 2 + rng.uniform(0.015, 0.05)
        for inset in (0.04, rng.uniform(0.03, 0.09)):
            middle = tip + (tail - tip) * inset + cmath.rect(0.01, rng.uniform(0, math.tau))
            dot(pen, middle, radius + 0.012, look.outline or head)
            dot(pen, middle, radius - 0.005, head)


def slots(pen: Pen, places: list[Ends], look: Look, ground: Colour, rng: Random) -> None:
    """A game's board: the outline of every place, as bold as a stick."""
    ink = rng.choice([look.bodies[0], showing_on(ground, rng, 40)])
    width, has_heads = rng.uniform(0.006, 0.03), look.heads and rng.random() < 0.5
    fill = rng.choice([None, None, mix(ground, ink, rng.uniform(0, 0.12))])
    for tail, tip in places:
        way = (tip - tail) / abs(tip - tail)
        rim = [tail + way * p for p in sticks.bar(0, abs(tip - tail), look.thickness / 2, look.end)]
        rims = [rim]
        if has_heads:
            rims.append([tip - way * 0.08 + look.head_width * p for p in sticks.CIRCLE])
        for points in rims:
            if fill:
                pen.fill(points, fill)
            pen.line([*points, points[0]], ink, width)


def dashes(pen: Pen, places: list[Ends], look: Look, rng: Random) -> None:
    """Where a book's answer has taken sticks from: broken lines in the same ink."""
    ink, count = look.outline or look.bodies[0], rng.randint(4, 8)
    width, share = min(look.thickness * 0.7, rng.uniform(0.012, 0.035)), rng.uniform(0.3, 0.6)
    sides = rng.choice([[0], [look.thickness * 0.5j, look.thickness * -0.5j]])
    for tail, tip in places:
        for side in sides if look.thickness > 0.05 else [0]:
            for at in range(count):
                dash = (side + (at + part) / count for part in (0.2, 0.2 + share))
                pen.line((tail + (tip - tail) * point for point in dash), ink, width)
