"""Which slots a few strokes of a straightened row fill, and how well they fit them.

A misfit is 0 for strokes that lie as sticks should, and about 1 where doubt begins.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matchwork.glyphs import Cell
from matchwork.vision.strokes import Stroke

FLAT = 22
"""Degrees within which a stroke counts as level."""
_MAX_POST_LEAN = 30
_BAR_SLOTS = {-1: "a", 0: "g", 1: "d"}


class Fit(NamedTuple):
    slots: Cell
    misfit: float


def is_flat(stroke: Stroke) -> bool:
    return abs(stroke.angle) < FLAT


def fits(strokes: Sequence[Stroke], roman: bool) -> Iterator[Fit]:
    """The ways in which the strokes can be one cell."""
    bars = [stroke for stroke in strokes if is_flat(stroke)]
    posts = [stroke for stroke in strokes if not is_flat(stroke)]
    match bars, posts:
        case [bar], []:
            yield _fit("g", _off_middle(bar), beyond(bar.length, 0.33, 3, 0.1))
        case [one, other], []:
            yield _equals(one, other)
        case [], [post]:
            yield from _lone_post(post, roman)
        case [], [one, other]:
            yield from _diagonals(one, other, roman)
        case [bar], [post]:
            yield _plus(bar, post)
    one_a_level = 0 < len(bars) == len({_level(bar) for bar in bars})
    if one_a_level and 0 < len(posts) <= 4 and all(abs(p.lean) < _MAX_POST_LEAN for p in posts):
        yield from _frame(bars, posts, roman)


def _fit(slots: str, *misfits: float) -> Fit:
    return Fit(frozenset(slots), sum(misfit**2 for misfit in misfits))


def beyond(value: float, low: float, high: float, step: float) -> float:
    """How many steps a value lies outside its usual range."""
    return max(low - value, value - high, 0) / step


def _off_middle(stroke: Stroke) -> float:
    return beyond(abs(stroke.centre.imag), 0, 0.25, 0.15)


def _off_upright(post: Stroke) -> float:
    return beyond(abs(post.lean), 0, 9, 8)


def _off_full_height(post: Stroke) -> float:
    return beyond(post.top, -1.25, -0.7, 0.15) + beyond(post.bottom, 0.7, 1.25, 0.15)


def _equals(one: Stroke, other: Stroke) -> Fit:
    middle = Stroke(one.centre, other.centre)
    return _fit(
        "gh",
        beyond((middle.right - middle.left) / one.length, 0, 0.2, 0.15),
        beyond(middle.bottom - middle.top, 0.1, 1.2, 0.1),
        beyond(abs(middle.centre.imag), 0, 0.35, 0.2),
        beyond(one.length / other.length, 0.75, 1.33, 0.25),
    )


def _plus(bar: Stroke, post: Stroke) -> Fit:
    apart = post.centre - bar.centre
    return _fit(
        "gv",
        _off_middle(bar),
        _off_upright(post) / 2,
        beyond(abs(apart.real) / bar.length, 0, 0.18, 0.12),
        beyond(abs(apart.imag) / post.length, 0, 0.18, 0.12),
        beyond(post.length / bar.length, 0.6, 1.7, 0.3),
    )


def _lone_post(post: Stroke, roman: bool) -> Iterator[Fit]:
    height = post.bottom - post.top
    if roman:
        yield _fit("v", _off_upright(post), _off_full_height(post))
        return
    yield _fit("bc", _off_upright(post), _off_full_height(post))
    yield _fit("v", _off_upright(post), _off_middle(post), beyond(height, 0.7, 1.25, 0.13))
    yield _fit("r", beyond(post.lean, 17, 60, 5), _off_middle(post), beyond(height, 0.4, 3, 0.1))


def _diagonals(one: Stroke, other: Stroke, roman: bool) -> Iterator[Fit]:
    falling, rising = sorted((one, other), key=lambda stroke: stroke.lean)
    unlike = beyond(falling.length / rising.length, 0.7, 1.4, 0.2)
    short = _off_full_height(falling) + _off_full_height(rising) if roman else _off_middle(rising)
    yield _fit(
        "rl",
        unlike,
        short,
        beyond(rising.lean, 12, 62, 5),
        beyond(-falling.lean, 12, 62, 5),
        beyond(abs(rising.centre - falling.centre) / rising.length, 0, 0.17, 0.08),
    )
    if roman:
        # Where the arms of a V run together their tracing stops short, so only the tops count.
        yield _fit(
            "lw",
            unlike,
            beyond(max(falling.top, rising.top), -1.25, -0.7, 0.15),
            beyond(max(falling.bottom, rising.bottom), 0.5, 1.25, 0.2),
            beyond(rising.lean, 7, 40, 4),
            beyond(-falling.lean, 7, 40, 4),
            beyond(rising.left - falling.right, -0.3, 0.45, 0.15),
        )


def _frame(bars: list[Stroke], posts: list[Stroke], roman: bool) -> Iterator[Fit]:
    """Bars with posts at their ends: a digit, an L or a C."""
    middle = sum(bar.centre.real for bar in bars) / len(bars)
    half_width = sum(bar.length for bar in bars) / len(bars) / 2
    distances = [abs(post.centre.real - middle) for post in posts]
    if max(distances) > half_width + 0.65 or min(distances) < half_width - 0.55:
        return
    slots = "".join(_BAR_SLOTS[_level(bar)] for bar in bars)
    misfits = [misfit for bar in bars for misfit in _bar_misfits(bar, middle, half_width)]
    for post in posts:
        side = post.centre.real - middle
        halves, misfit = _halves(post, "fe" if side < 0 else "bc")
        slots += "v" if roman and halves == "fe" else halves
        outset = beyond(abs(side) - half_width, -0.2, 0.3, 0.15)
        misfits += [misfit, outset, _off_upright(post)]
    # What tells an 8 from a 1 that stands close before a 3.
    misfits.append(beyond(max(distances) - max(min(distances), half_width), 0, 0.17, 0.1))
    if len(set(slots)) == len(slots):
        yield _fit(slots, *misfits)


def _level(bar: Stroke) -> int:
    return max(-1, min(1, round(bar.centre.imag)))


def _bar_misfits(bar: Stroke, middle: float, half_width: float) -> tuple[float, ...]:
    return (
        beyond(abs(bar.centre.imag - _level(bar)), 0, 0.2, 0.12),
        beyond(abs(bar.centre.real - middle), 0, 0.18, 0.15),
        beyond(bar.length / (2 * half_width), 0.72, 1.3, 0.13),
    )


def _halves(post: Stroke, slots: str) -> tuple[str, float]:
    """Which of an upper and a lower slot a post fills, and its misfit."""
    upper, lower = slots
    reaches = {upper: -post.top, lower: post.bottom}
    filled = "".join(slot for slot, reach in reaches.items() if reach > 0.5)
    misfit = sum(
        beyond(reach, 0.72, 1.25, 0.15) if slot in filled else beyond(reach, -0.35, 0.27, 0.15)
        for slot, reach in reaches.items()
    )
    return filled, misfit + beyond(post.length / max(1, len(filled)), 0.55, 9, 0.12) + 3 * (
        not filled
    )
