"""Equations, and where their sticks lie. Points are complex; a digit spans y = -1 to 1."""

import cmath
import math
from typing import NamedTuple

from matchwork.families.row import glyphs

TENS = ["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC", "C"]
ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


class Stick(NamedTuple):
    tail: complex
    tip: complex
    present: bool
    in_sign: bool
    cell: int
    is_dot: bool = False


def random_equation(rng, roman):
    """An equation, true or not, and the shapes that show in it."""
    sides = [_side(rng, rng.choice(terms), roman) for terms in ([2, 2, 2, 2, 3], [1] * 6 + [2])]
    text = "=".join(sides if rng.random() < 0.85 else reversed(sides))
    if not set(text) & set("023456789VXLC"):  # bare uprights are ones and I's alike
        return random_equation(rng, roman)
    shown = [name for name, glyph in sorted(glyphs.SHAPES.items()) if glyph.symbol in text]
    return text, tuple(name for name in shown if rng.random() < 0.25)


def _side(rng, terms, roman):
    text = "-" * (not roman and rng.random() < 0.07) + _number(rng, roman)
    for _ in range(terms - 1):
        text += rng.choice("+-" if roman else "+++---*/") + _number(rng, roman)
    return text


def _number(rng, roman):
    if roman:
        tens, ones = divmod(rng.randint(1, rng.choice([12, 12, 20, 109])), 10)
        return TENS[tens] + ONES[ones]
    return str(rng.randint(0, rng.choice([9, 9, 9, 9, 99, 99, 300])))


def lay_out(text, shapes, style, rng):
    cells = glyphs.USUAL | dict(glyphs.SHAPES[name] for name in shapes)
    sticks, x = [], 0
    for cell, symbol in enumerate(text):
        is_dotted = symbol == "/" and style.dotted_division
        symbol = "-" if is_dotted else symbol
        filled, in_sign = cells[symbol], glyphs.is_sign(symbol)
        places = _places(symbol, filled, style)
        left = min(point.real for ends in places.values() for point in ends)
        right = max(point.real for ends in places.values() for point in ends)
        for slot, ends in places.items():
            if slot in filled or style.ghosts:
                tail, tip = settle([end + x - left for end in ends], style, rng)
                sticks.append(Stick(tail, tip, slot in filled, in_sign, cell))
        if is_dotted:
            sticks += _dots(x + (right - left) / 2, cell, style)
        x += right - left + style.spacing
    return sticks


def _dots(x, cell, style):
    """Those of a division sign."""
    spots = (complex(x, side * (0.15 + 1.5 * style.thickness)) for side in (-1, 1))
    return [Stick(spot - 0.01, spot + 0.01, True, True, cell, is_dot=True) for spot in spots]


def _places(symbol, filled, style):
    """The two ends of each slot that the symbol's cell has."""
    if glyphs.is_sign(symbol):
        every = _sign_places("+", filled, style) | _sign_places("*", glyphs.USUAL["*"], style)
        return {slot: every[slot] for slot in style.sign_slots} | _sign_places(
            symbol, filled, style
        )
    if style.roman:
        places = _letter_places(symbol, style.letter_height)
        return {slot: places[slot] for slot in glyphs.in_order(filled)}
    if "v" in filled:
        return {"v": shortened(0.5j, -0.5j, style.joint_gap)}
    w = style.width
    frame = {
        "a": (-1j, w - 1j),
        "b": (w, w - 1j),
        "c": (w + 1j, w),
        "d": (1j, w + 1j),
        "e": (1j, 0),
        "f": (0, -1j),
        "g": (0, w),
    }
    slots = glyphs.in_order(filled) if symbol == "1" and style.narrow_one else frame
    return {slot: shortened(*frame[slot], style.joint_gap) for slot in slots}


def _sign_places(symbol, filled, style):
    half = style.sign_length * (1 - min(style.joint_gap, 0.1)) / 2
    if symbol == "=":
        upper, lower = (1j * (style.equals_drop + y * style.equals_gap) for y in (-0.5, 0.5))
        return {"g": (upper - half, upper + half), "h": (lower - half, lower + half)}
    if symbol in "+-":
        return {"g": (-half, half), "v": (half * 1j, -half * 1j)}
    tall = symbol == "/" and style.tall_slash
    tip = 0.4 - 0.85j if tall else cmath.rect(half * 1.05, -math.pi / 4)
    diagonals = {"r": (-tip, tip), "l": (tip.conjugate(), -tip.conjugate())}
    return {slot: diagonals[slot] for slot in glyphs.in_order(filled)}


def _letter_places(symbol, height):
    top, foot, arm = -0.5j * height, 0.5j * height, 0.32 * height
    if symbol == "V":
        return {"l": (foot - 0.04, top - arm), "w": (foot + 0.04, top + arm)}
    return {
        "v": (foot, top),
        "r": (foot - arm, top + arm),
        "l": (foot + arm, top - arm),
        "d": (foot + 0.08, foot + 0.85),
        "a": (top + 0.08, top + 0.85),
    }


def shortened(tail, tip, gap):
    step = (tip - tail) / abs(tip - tail) * gap
    return tail + step, tip - step


def settle(ends, style, rng):
    """Slants a stick, lays it a little crooked, and points it either way."""
    tail, tip = (end - math.tan(math.radians(style.slant)) * end.imag for end in ends)
    nudge = complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * style.crooked / 140
    turn = cmath.rect(rng.choice([1, 1, -1]), math.radians(style.crooked * rng.uniform(-1, 1)))
    middle, half = (tail + tip) / 2 + nudge, (tip - tail) / 2 * turn
    if style.uneven:
        half *= 1 - rng.uniform(0, style.uneven)
    return middle - half, middle + half
