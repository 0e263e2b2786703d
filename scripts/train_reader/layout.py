"""Rows of symbols, and where their sticks lie. Points are complex; a digit spans y = -1 to 1."""

import cmath
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from matchwork.families.row import glyphs
from matchwork.vision.spelling import DOTTED_DIVISION

Ends = tuple[complex, complex]

LETTER_HEIGHT = 1.6
"""A Roman letter is four fifths as high as a digit."""
NO_GLYPH = frozenset("w")
"""The label of a symbol that the slots cannot describe, such as a V on its head."""


class Symbol(NamedTuple):
    slots: glyphs.Cell
    centre: complex
    """Of its sticks; that of a 1 lies on the upright."""
    left: float
    right: float
    """The edges of its cell, empty slots included."""
    sticks: list[Ends]
    empty: list[Ends]
    is_sign: bool


@dataclass(frozen=True)
class Proportions:
    roman: bool
    width: float
    thickness: float
    joint: float
    """How far a stick stops short of a corner; sticks overlap if it is negative."""
    level_joint: float
    """The same for the level sticks of a digit."""
    spacing: float
    sign_spacing: float
    sign_length: float
    sign_drop: float
    equals_gap: float
    equals_drop: float
    slash: complex
    cross: complex
    letter_width: float
    narrow_one: bool
    even_cells: bool
    dotted_division: bool
    double_uprights: bool
    crooked: float
    empty_in_signs: str
    plus_height: float = 1
    """The upright of a plus, in lengths of its bar."""
    plus_offset: float = 0


def proportions(rng: Random, has_empty_slots: bool) -> Proportions:
    between = rng.uniform
    roman = rng.random() < 0.17
    thickness = rng.choice([between(0.035, 0.1), between(0.07, 0.16), between(0.07, 0.28)])
    width = rng.choice([1, 1, between(0.7, 1.25), between(0.6, 1.1)])
    if rng.random() < 0.06:  # stubby
        thickness, width = between(0.17, 0.3), between(0.55, 0.95)
    thickness = min(thickness, width / 3)
    joint = rng.choice([between(0, 0.12), between(-0.07, 0.2), thickness * between(0.1, 0.9)])
    spacing = 1.5 * thickness + rng.choice([between(0, 0.4), between(0.2, 0.7), between(0.3, 1.1)])
    sign = rng.choice([1 - 2 * max(joint, 0), between(0.5, 1.15)])
    sign = max(sign, 2.5 * thickness)
    if roman:
        sign, spacing = rng.choice([between(1.4, 1.6), between(0.7, 1.6)]), max(spacing, 0.36)
        spacing *= between(1, 1.3)
    diagonal = cmath.rect(sign * between(0.48, 0.62), -between(0.7, 1.05))
    return Proportions(
        roman=roman,
        width=width,
        thickness=thickness,
        joint=joint,
        level_joint=rng.choice([joint, joint, between(-0.05, 0.16)]) * width,
        spacing=spacing,
        sign_spacing=rng.choice([spacing, spacing, thickness + between(0.05, 1.1)]),
        sign_length=sign,
        sign_drop=rng.choice([0, 0, 0, between(-0.15, 0.15)]),
        equals_gap=thickness * 1.25 + between(0.08, 0.45) * (1.4 if roman else 1),
        equals_drop=rng.choice([0, 0, 0, between(-0.25, 0.25)]),
        slash=rng.choice([diagonal, complex(between(0.2, 0.55), -between(0.5, 1))]),
        cross=diagonal,
        letter_width=between(0.3, 0.72),
        narrow_one=rng.random() < 0.5 and not has_empty_slots,
        even_cells=rng.random() < 0.2,
        dotted_division=rng.random() < 0.25,
        double_uprights=rng.random() < 0.12,
        crooked=rng.choice([0, 0, 0.015, 0.03, 0.06]),
        empty_in_signs=rng.choice(["", "v", "v", "vh", "vrl", "vhrl"]),
    )


def lay_out(rng: Random, form: Proportions, length: float, turned: bool) -> list[Symbol]:
    """Random symbols from x = 0, until the row is `length` long."""
    symbols: list[Symbol] = []
    x, is_sign = 0.0, rng.random() < 0.15
    sign_chance = rng.choice([0.65, 0.65, 0.65, 0.45, 0.1]) * (0.7 if form.roman else 1)
    while x < length:
        slots, places = _sign(rng, form) if is_sign else _numeral(rng, form, turned)
        symbols.append(_placed(rng, form, slots, places, x, is_sign, turned))
        if not is_sign and not form.roman and rng.random() < 0.03:  # a cell with no stick in it
            last = symbols[-1]
            symbols[-1] = last._replace(sticks=[], empty=last.sticks + last.empty)
        was_sign, is_sign = is_sign, rng.random() < (0.04 if is_sign else sign_chance)
        gap = form.sign_spacing if was_sign or is_sign else form.spacing
        x = symbols[-1].right + gap * rng.uniform(0.92, 1.2)
    return symbols


def lay_out_short(rng: Random, form: Proportions, turned: bool) -> list[Symbol]:
    """A symbol or two, as where an equation wraps. A lone stick or two would be mere clutter."""
    while True:
        symbols = lay_out(rng, form, rng.choice([0.1, 0.1, 2]), turned)
        if any(len(symbol.sticks) > 2 and not symbol.is_sign for symbol in symbols):
            return symbols


def _placed(
    rng: Random,
    form: Proportions,
    slots: glyphs.Cell,
    places: dict[str, Ends],
    x: float,
    is_sign: bool,
    turned: bool,
) -> Symbol:
    """`places` has a capital letter for each empty slot."""
    reach = [end.real for ends in places.values() for end in ends]
    spare = max(0, form.width - max(reach) + min(reach)) / 2 * (form.even_cells and is_sign)
    shift = x + spare - min(reach)
    laid = {name: _crooked(rng, form, ends, shift) for name, ends in places.items()}
    sticks = [ends for name, ends in laid.items() if not name.isupper()]
    empty = [ends for name, ends in laid.items() if name.isupper()]
    xs, ys = zip(*((end.real, end.imag) for ends in sticks for end in ends), strict=True)
    centre = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    if turned and form.roman and not is_sign and slots & set("wd"):
        slots = NO_GLYPH
    elif turned and not is_sign and not form.roman and slots != glyphs.USUAL["1"]:
        slots = frozenset("".join(slots).translate(str.maketrans("abcdef", "defabc")))
    return Symbol(slots, centre, x, max(reach) + shift + spare, sticks, empty, is_sign)


def _crooked(rng: Random, form: Proportions, ends: Ends, shift: float) -> Ends:
    tail, tip = (
        end + shift + complex(rng.gauss(0, form.crooked), rng.gauss(0, form.crooked))
        for end in ends
    )
    return tail, tip


def _sign(rng: Random, form: Proportions) -> tuple[glyphs.Cell, dict[str, Ends]]:
    symbol = rng.choice("++--==" if form.roman else "+++---====**//")
    slots, half = glyphs.USUAL[symbol], form.sign_length / 2
    gap = form.equals_gap * 1j
    level = 1j * form.equals_drop - gap / 2 if symbol == "=" else 0
    top = 1j * half * form.plus_height
    rising = form.slash if symbol == "/" else form.cross
    every = {
        "g": (level - half, level + half),
        "h": (level + gap - half, level + gap + half),
        "v": (form.plus_offset + top, form.plus_offset - top),
        "r": (-rising, rising),
        "l": (-form.cross.conjugate(), form.cross.conjugate()),
    }
    places = {slot: every[slot] for slot in glyphs.in_order(slots)}
    if symbol == "/" and form.dotted_division:
        dot = 1j * (form.thickness * 1.3 + rng.uniform(0.1, 0.25))
        slots = DOTTED_DIVISION.slots
        places = {"g": every["g"], "dot": (dot, dot + 0.01), "other": (-dot, 0.01 - dot)}
    if symbol == "+" and form.double_uprights:
        (foot, head), gap = every["v"], form.thickness * rng.uniform(0.3, 1) * 1j
        places |= {"v": (foot, foot.real + gap), "upper": (head.real - gap, head)}
    places |= {slot.upper(): every[slot] for slot in form.empty_in_signs if slot not in slots}
    drop = 1j * form.sign_drop
    return slots, {name: (tail + drop, tip + drop) for name, (tail, tip) in places.items()}


def _numeral(rng: Random, form: Proportions, turned: bool) -> tuple[glyphs.Cell, dict[str, Ends]]:
    if form.roman:
        return _letter(rng, form)
    slots = rng.choice([*glyphs.DIGITS * 2, glyphs.DIGITS[1], *glyphs.SHAPES.values()]).slots
    if "v" in slots:
        half = rng.uniform(0.42, 0.55)
        return slots, {"v": (half * 1j, -half * 1j)}
    if rng.random() < 0.07:
        slots = _broken_digit(rng)
    w = form.width
    upright = {"b": (w, w - 1j), "c": (w + 1j, w), "e": (1j, 0j), "f": (0j, -1j)}
    level = {"a": (-1j, w - 1j), "d": (1j, w + 1j), "g": (0j, w)}
    frame = {slot: _shortened(ends, form.joint) for slot, ends in upright.items()}
    frame |= {slot: _shortened(ends, form.level_joint) for slot, ends in level.items()}
    if slots == glyphs.USUAL["1"] and form.narrow_one:
        return slots, {"b": frame["b"], "c": frame["c"]}
    shown = frozenset("ef") if slots == glyphs.USUAL["1"] and rng.random() < 0.1 else slots
    return slots, {slot if slot in shown else slot.upper(): ends for slot, ends in frame.items()}


def _broken_digit(rng: Random) -> glyphs.Cell:
    """Any segments that fill a digit's frame, so that each slot has to be looked at."""
    while True:
        slots = frozenset(slot for slot in glyphs.SEGMENTS if rng.random() < 0.65)
        if len(slots) > 3 and all(slots & set(part) for part in ("bf", "ce", "adg")):
            return slots


def _letter(rng: Random, form: Proportions) -> tuple[glyphs.Cell, dict[str, Ends]]:
    symbol = rng.choice("IIIIIVVVXXXLC")
    foot, arm = 0.5j * LETTER_HEIGHT, form.letter_width
    bar, joint = arm * rng.uniform(1.6, 2.6), max(form.joint, 0)
    every = {
        "v": (foot, -foot),
        "r": (foot - arm, arm - foot),
        "l": (foot - joint / 2 if symbol == "V" else foot + arm, -foot - arm),
        "w": (foot + joint / 2, arm - foot),
        "d": (foot + joint, foot + bar),
        "a": (joint - foot, bar - foot),
    }
    slots = glyphs.USUAL[symbol]
    places = {slot: every[slot] for slot in glyphs.in_order(slots)}
    if form.double_uprights and "v" in places:
        places |= {"v": _shortened((foot, 0j), joint), "upper": _shortened((0j, -foot), joint)}
    return slots, places


def _shortened(ends: Ends, gap: float) -> Ends:
    tail, tip = ends
    step = (tip - tail) / abs(tip - tail) * gap
    return tail + step, tip - step
