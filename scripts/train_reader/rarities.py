"""Traits that come only together, and so would hardly ever be drawn by chance."""

from dataclasses import replace
from random import Random

import colours
from colours import Colour, contrast
from layout import Proportions
from sticks import Look


def odd_proportions(form: Proportions, rng: Random) -> Proportions:
    between = rng.uniform
    if rng.random() < 0.15:  # the bars of = nearly touch
        thickness = max(form.thickness, 0.07)
        form = replace(form, thickness=thickness, equals_gap=thickness * between(1.2, 1.9))
    if not form.roman and rng.random() < 0.12:  # narrow digits of stubby sticks
        thickness = between(0.15, 0.28)
        form = replace(
            form,
            width=between(0.45, 0.85),
            thickness=thickness,
            joint=between(-0.08, 0.1),
            level_joint=between(-0.08, 0.03),
            spacing=between(0.7, 1.7),
            sign_spacing=between(0.7, 1.7),
            sign_length=between(0.45, 0.85),
            equals_gap=thickness + between(0.2, 0.6),
            plus_height=between(1, 3),
            crooked=0,
        )
    elif not form.roman and rng.random() < 0.25:  # signs squeezed in between the digits
        offset = form.sign_length * rng.choice([0, between(-0.35, 0.35), between(-0.35, 0.35)])
        gap = rng.choice([form.sign_spacing, form.thickness * between(0.3, 1.5)])
        form = replace(form, plus_height=between(0.8, 1.8), plus_offset=offset, sign_spacing=gap)
    return form


def odd_look(look: Look, form: Proportions, ground: Colour, rng: Random) -> Look:
    if look.heads and form.thickness > 0.15 and form.spacing > 0.7 and rng.random() < 0.7:
        wide = min(0.27, form.width * 0.45, form.thickness * rng.uniform(0.7, 1.3))  # large heads
        head = colours.showing_on(look.bodies[0], rng, 50, colours.red)
        look = replace(look, head_width=wide, head_length=wide * rng.uniform(0.8, 1.2))
        look = replace(look, head_inset=rng.uniform(0, 0.8), head_form="oval")
        return replace(look, heads=[head], two_heads=False, badges="", band=None)
    if look.heads and look.empty == "solid" and rng.random() < 0.4:  # bold empty slots
        slot = colours.mix(ground, colours.BLACK, rng.uniform(0.3, 0.9))
        if min(contrast(slot, part) for part in [*look.bodies, *look.heads]) > 70:
            return replace(look, empty_colour=slot, empty_head=slot, plain_signs=None)
    return look
