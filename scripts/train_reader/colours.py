"""Random colours, and how well one shows on another."""

import colorsys
from collections.abc import Callable
from random import Random

Colour = tuple[int, ...]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def _colour(hue: float, saturation: float, value: float) -> Colour:
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def any_colour(rng: Random) -> Colour:
    if rng.random() < 0.25:
        return grey(rng.choice([0, 255, rng.randrange(256)]))
    return _colour(rng.random(), rng.random(), rng.random() ** 0.6)


def grey(level: int) -> Colour:
    return (level,) * 3


def wood(rng: Random) -> Colour:
    return _colour(rng.uniform(0.06, 0.15), rng.uniform(0.2, 0.85), rng.uniform(0.6, 1))


def red(rng: Random) -> Colour:
    return _colour(rng.uniform(-0.04, 0.04), rng.uniform(0.65, 1), rng.uniform(0.35, 1))


def light(rng: Random) -> Colour:
    return _colour(rng.random(), rng.uniform(0, 0.2) * rng.random(), rng.uniform(0.85, 1))


def dark(rng: Random) -> Colour:
    return _colour(rng.random(), rng.random(), rng.uniform(0, 0.35))


def mix(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def contrast(one: Colour, other: Colour) -> float:
    r, g, b = (a - b for a, b in zip(one, other, strict=True))
    lightness = 0.3 * r + 0.59 * g + 0.11 * b
    return float((lightness**2 + 0.2 * (r - lightness) ** 2 + 0.2 * (b - lightness) ** 2) ** 0.5)


def showing_on(
    ground: Colour, rng: Random, least: float = 50, kind: Callable[[Random], Colour] = any_colour
) -> Colour:
    """A colour of the kind that stands out from the ground; of any kind, if those are rare."""
    for _ in range(6):
        if contrast(colour := kind(rng), ground) > least:
            return colour
    return showing_on(ground, rng, least)
