"""Traits that the second stage of training adds. They are too odd to start learning from."""

from dataclasses import replace
from random import Random

import colours
from layout import Proportions
from sticks import Look


def odd_proportions(form: Proportions, rng: Random) -> Proportions:
    between = rng.uniform
    if rng.random() < 0.15:  # the bars of = nearly touch
        thickness = max(form.thickness, 0.07)
        form = replace(form, thickness=thickness, equals_gap=thickness * between(1.2, 1.9))
    if not form.roman and rng.random() < 0.14:  # narrow digits of stubby sticks
        thickness = between(0.16, 0.3)
        form = replace(
            form,
            width=between(0.45, 0.8),
            thickness=thickness,
            joint=between(-0.08, 0.1),
            level_joint=between(-0.08, 0.03),
            spacing=between(0.7, 1.7),
            sign_spacing=between(0.7, 1.7),
            sign_length=between(0.5, 0.8),
            equals_gap=thickness + between(0.2, 0.5),
            plus_height=between(1, 2.6),
            crooked=0,
        )
    elif not form.roman and rng.random() < 0.2:  # a lopsided plus, as segment displays make it
        offset = form.sign_length * rng.choice([0, between(-0.4, 0.4), between(-0.4, 0.4)])
        form = replace(form, plus_height=between(0.8, 1.7), plus_offset=offset)
    return form


def odd_look(look: Look, form: Proportions, rng: Random) -> Look:
    if look.heads and form.thickness > 0.16 and form.spacing > 0.7 and rng.random() < 0.7:
        wide = min(0.3, form.thickness * rng.uniform(0.7, 1.2))
        head = colours.showing_on(look.bodies[0], rng, 50, colours.red)
        look = replace(look, head_width=wide, head_length=wide * rng.uniform(0.8, 1.2))
        return replace(look, heads=[head], two_heads=False, badges="", band=None)
    return look
