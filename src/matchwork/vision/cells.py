"""Which slots a few strokes of a straightened row fill, and how well they fit them.

A misfit is 0 for strokes that lie as sticks should, and about 1 where doubt begins.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matchwork.families.row.glyphs import Cell
from matchwork.vision.strokes import Stroke


class Usual(NamedTuple):
    """The range that a measure usually has. Calling it counts the steps that a value is outside."""

    low: float
    high: float
    step: float

    def __call__(self, value: float) -> float:
        return max(self.low - value, value - self.high, 0) / self.step


MAX_BARS, MAX_POSTS = 3, 4

_CENTRED = Usual(-0.25, 0.25, 0.15)
_UPRIGHT = Usual(-9, 9, 8)
_FULL_REACH = Usual(0.7, 1.25, 0.15)
_LIKE_LENGTH = Usual(0.72, 1.36, 0.22)
_SIGN_LENGTH = Usual(0.36, 3, 0.1)
_SHORT_ONE_HEIGHT = Usual(0.62, 1.25, 0.11)
_SLASH_LEAN = Usual(17, 60, 5)

_EQUALS_STAGGER = Usual(0, 0.2, 0.15)
_EQUALS_SPACING = Usual(0.06, 1.2, 0.1)
_EQUALS_CENTRED = Usual(-0.35, 0.35, 0.2)
_PLUS_CROSSING = Usual(-0.18, 0.18, 0.12)
_PLUS_PROPORTION = Usual(0.6, 1.7, 0.3)
_X_LEAN = Usual(12, 62, 5)
_X_CROSSING = Usual(0, 0.17, 0.08)
_V_LEAN = Usual(7, 40, 4)
_V_FOOT = Usual(0.5, 1.25, 0.2)
"""Where the arms of a V run together, their tracing stops short."""
_V_OPENING = Usual(-0.3, 0.45, 0.15)

_BAR_SLOTS = {-1: "a", 0: "g", 1: "d"}
_BAR_LEVEL = Usual(-0.2, 0.2, 0.12)
_BAR_STAGGER = Usual(-0.18, 0.18, 0.15)
_BAR_LENGTH = Usual(0.72, 1.3, 0.13)
_MAX_POST_LEAN = 30
_POST_OUTSET = Usual(-0.2, 0.3, 0.15)
"""How far beyond the ends of the bars a post stands, in sticks."""
_MAX_OUTSET_STEPS = 2.3
_LOPSIDED = Usual(-math.inf, 0.17, 0.1)
"""How much further out one post is than another: what tells an 8 from a 1 close before a 3."""
_EMPTY_HALF_REACH = Usual(-0.35, 0.27, 0.15)
_POST_LENGTH = Usual(0.55, math.inf, 0.12)


class Fit(NamedTuple):
    slots: Cell
    misfit: float


def fits(strokes: Sequence[Stroke], roman: bool) -> Iterator[Fit]:
    """The ways in which the strokes can be one cell."""
    bars = [stroke for stroke in strokes if stroke.is_flat]
    posts = [stroke for stroke in strokes if not stroke.is_flat]
    match bars, posts:
        case [bar], []:
            slot = "r" if bar.dotted else "g"  # the glyph table divides with a slash
            yield _fit(slot, _CENTRED(bar.centre.imag), _SIGN_LENGTH(bar.length))
        case [one, other], []:
            yield _equals(one, other)
        case [], [post]:
            yield from _lone_post(post, roman)
        case [], [one, other]:
            falling, rising = sorted((one, other), key=lambda stroke: stroke.lean)
            yield _cross(falling, rising, roman)
            if roman:
                yield _vee(falling, rising)
        case [bar], [post]:
            yield _plus(bar, post)
    if not posts or not 0 < len(bars) <= MAX_BARS or len(posts) > MAX_POSTS:
        return
    levels = {_level(bar) for bar in bars}
    if len(levels) == len(bars) and not (roman and 0 in levels):  # no letter has a middle bar
        yield from _frame(bars, posts, roman)


def _fit(slots: str, *steps: float) -> Fit:
    return Fit(frozenset(slots), sum(step**2 for step in steps))


def _off_full_height(post: Stroke) -> float:
    return _FULL_REACH(-post.top) + _FULL_REACH(post.bottom)


def _equals(one: Stroke, other: Stroke) -> Fit:
    apart = one.centre - other.centre
    return _fit(
        "gh",
        _EQUALS_STAGGER(abs(apart.real) / one.length),
        _EQUALS_SPACING(abs(apart.imag)),
        _EQUALS_CENTRED((one.centre + other.centre).imag / 2),
        _LIKE_LENGTH(one.length / other.length),
    )


def _plus(bar: Stroke, post: Stroke) -> Fit:
    apart = post.centre - bar.centre
    return _fit(
        "gv",
        _CENTRED(bar.centre.imag),
        _UPRIGHT(post.lean) / 2,  # a plus stays upright among slanted digits
        _PLUS_CROSSING(apart.real / bar.length),
        _PLUS_CROSSING(apart.imag / post.length),
        _PLUS_PROPORTION(post.length / bar.length),
    )


def _lone_post(post: Stroke, roman: bool) -> Iterator[Fit]:
    yield _fit("v" if roman else "bc", _UPRIGHT(post.lean), _off_full_height(post))
    if not roman:
        off_centre = _CENTRED(post.centre.imag)
        yield _fit("v", _UPRIGHT(post.lean), off_centre, _SHORT_ONE_HEIGHT(post.height))
        yield _fit("r", _SLASH_LEAN(post.lean), off_centre, _SIGN_LENGTH(post.height))


def _cross(falling: Stroke, rising: Stroke, roman: bool) -> Fit:
    return _fit(
        "rl",
        _LIKE_LENGTH(falling.length / rising.length),
        _off_full_height(falling) + _off_full_height(rising) if roman else 0,
        _CENTRED(rising.centre.imag),
        _X_LEAN(rising.lean),
        _X_LEAN(-falling.lean),
        _X_CROSSING(abs(rising.centre - falling.centre) / rising.length),
    )


def _vee(falling: Stroke, rising: Stroke) -> Fit:
    return _fit(
        "lw",
        _LIKE_LENGTH(falling.length / rising.length),
        _FULL_REACH(-max(falling.top, rising.top)),
        _V_FOOT(max(falling.bottom, rising.bottom)),
        _V_LEAN(rising.lean),
        _V_LEAN(-falling.lean),
        _V_OPENING(rising.left - falling.right),
    )


def _frame(bars: list[Stroke], posts: list[Stroke], roman: bool) -> Iterator[Fit]:
    """Bars with posts at their ends: a digit, an L or a C."""
    middle = sum(bar.centre.real for bar in bars) / len(bars)
    width = sum(bar.length for bar in bars) / len(bars)
    stick = 2 if roman else 1
    outsets = [(abs(post.centre.real - middle) - width / 2) / stick for post in posts]
    steps = [_POST_OUTSET(outset) for outset in outsets]
    if max(steps) > _MAX_OUTSET_STEPS or any(abs(post.lean) > _MAX_POST_LEAN for post in posts):
        return
    steps.append(_LOPSIDED(max(outsets) - max(min(outsets), 0)))
    slots = "".join(_BAR_SLOTS[_level(bar)] for bar in bars)
    for bar in bars:
        steps.append(_BAR_LEVEL((bar.centre.imag - _level(bar)) / stick))
        steps += [_BAR_STAGGER((bar.centre.real - middle) / stick), _BAR_LENGTH(bar.length / width)]
    for post in posts:
        halves, off_halves = _halves(post, "fe" if post.centre.real < middle else "bc")
        slots += "v" if roman and halves == "fe" else halves
        steps += [off_halves, _UPRIGHT(post.lean)]
    if len(set(slots)) == len(slots):
        yield _fit(slots, *steps)


def _level(bar: Stroke) -> int:
    return max(-1, min(1, round(bar.centre.imag)))


def _halves(post: Stroke, slots: str) -> tuple[str, float]:
    """Which of an upper and a lower slot a post fills, and by how many steps it is off."""
    reaches = dict(zip(slots, (-post.top, post.bottom), strict=True))
    filled = "".join(slot for slot, reach in reaches.items() if reach > 1 / 2)
    if not filled:
        return "", math.inf
    off = ((_FULL_REACH if s in filled else _EMPTY_HALF_REACH)(reaches[s]) for s in slots)
    return filled, sum(off) + _POST_LENGTH(post.length / len(filled))
