"""Figures and where their sticks lie. Points are complex, and a stick is 1 long."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from layout import Ends

SIXTY = cmath.rect(1, math.pi / 3)
_REACH = range(-3, 4)


class Figure(NamedTuple):
    sticks: list[Ends]
    empty: list[Ends]
    """The other places of its board, if it has one."""
    cells: list[list[complex]]
    """The corners of some squares or triangles that the sticks enclose."""


def figure(rng: Random, has_halves: bool) -> Figure:
    kinds = {"squares": 40, "triangles": 20, "leaning": 3, "free": 21, "apart": 7, "crossed": 9}
    kind = rng.choices(*zip(*kinds.items(), strict=True))[0]
    if kind == "crossed" and has_halves:
        return Figure(_crossed(rng), [], [])
    if kind == "apart":
        return _apart(rng, has_halves)
    if kind in ("free", "crossed"):
        count = rng.randint(3, rng.choice([6, 14]))
        return Figure(_grown([(0, 1)], count, rng, has_halves), [], [])
    down = {"squares": 1j, "triangles": SIXTY, "leaning": cmath.rect(1, rng.uniform(0.8, 1.5))}
    every = [
        cell
        for x in _REACH
        for y in _REACH
        for cell in _cells(x + y * down[kind], down[kind], kind == "triangles")
    ]
    cells = _chosen(every, rng)
    sticks, places = _sides(cells), _sides(every)
    board = rng.choice([places, sticks, sticks, _sides(cells + _chosen(every, rng))])
    if rng.random() < 0.3:  # large shapes with little inside
        keys = [_key(side) for side in _all_sides(cells)]
        sticks = [one for one in sticks if keys.count(_key(one)) == 1 or rng.random() < 0.25]
    gaps = rng.choice([0, 0, 0, 0.1, 0.2, 0.35, 0.6])
    sticks = [one for one in sticks if rng.random() >= gaps] or sticks
    if rng.random() < 0.35:
        ends = [end for stick in sticks for end in stick]
        beside = [one for one in places if any(abs(one[0] - end) < 0.1 for end in ends)]
        sticks = _unique(sticks + rng.sample(beside, min(len(beside), rng.randint(1, 4))))
    if kind == "squares" and has_halves and rng.random() < 0.35:
        sticks = _with_halves(sticks, rng)
    elif rng.random() < 0.15:
        sticks = _grown(sticks, rng.randint(1, 4), rng, has_halves)
    taken = set(map(_key, sticks))
    return Figure(sticks, [one for one in board if _key(one) not in taken], cells)


def _apart(rng: Random, shows_joints: bool) -> Figure:
    """Regular polygons side by side, some with spokes, as in a series of growing patterns."""
    sticks, cells, left = [], [], 0.0
    counts = rng.choice([[3], [4], [3, 4, 5, 6], [6, 8]])
    gap = rng.uniform(0.22, 0.9)
    for _ in range(rng.randint(1, 3)):
        count, long = rng.choice(counts), rng.choice([1, 1, 1, 1 + shows_joints])
        steps = [cmath.rect(1, -math.tau * at / count) for at in range(count)]
        cell = list(accumulate(step for step in steps for _ in range(long if count < 5 else 1)))
        shift = left - min(corner.real for corner in cell)
        cells.append([corner + shift for corner in cell])
        left = max(corner.real for corner in cells[-1]) + gap
        if count == 6 and rng.random() < 0.5:
            sticks += [(sum(cells[-1]) / 6, corner) for corner in cells[-1][:: rng.randint(1, 2)]]
    if rng.random() < 0.4:
        down = 1j * (gap - min(corner.imag for cell in cells for corner in cell))
        cells += [[corner + down for corner in cell] for cell in cells]
    return Figure(sticks + _all_sides(cells), [], cells)


def _crossed(rng: Random) -> list[Ends]:
    """Sticks that lie over each other, as in a star, a fence or overlapping squares."""
    count = rng.choice([3, 3, 4, 4, 5])
    if count == 5:
        corners = [*accumulate(cmath.rect(1, 0.4 * math.tau * at) for at in range(5))]
        return _all_sides([corners])
    if count == 4 and rng.random() < 0.5:
        step = rng.choice([1 / 2, 1 / 2, 1 / 3])
        rails = [(x + y * 1j, x + 1 + y * 1j) for x in range(rng.randint(1, 3)) for y in (0, 1)]
        posts = [(at * step, at * step + 1j) for at in range(round(len(rails) / 2 / step) + 1)]
        return rails + posts + [(0.5j, 1 + 0.5j)] * rng.randint(0, 1)
    radius = 0.5 / math.sin(math.pi / count)
    cell = [cmath.rect(radius, math.tau * (at + 0.5) / count) for at in range(count)]
    turned = [corner * cmath.rect(1, math.pi / count) for corner in cell]
    shift = rng.choice([cell[0], cell[1] - cell[0] / 2])
    shifted = [[corner + shift * at for corner in cell] for at in range(1, rng.randint(2, 3))]
    sticks = _all_sides([cell])
    for stick in _all_sides(rng.choice([[turned], shifted])):
        sticks += [stick] * _has_room(stick, sticks)
    return sticks


def _cells(corner: complex, down: complex, are_triangles: bool) -> list[list[complex]]:
    a, b, c, d = corner, corner + 1, corner + 1 + down, corner + down
    return [[a, b, d], [b, c, d]] if are_triangles else [[a, b, c, d]]


def _chosen(every: Sequence[list[complex]], rng: Random) -> list[list[complex]]:
    """A patch of cells round the origin, whole or with holes."""
    width, height = rng.uniform(0.6, 2.4), rng.uniform(0.6, 2.4)
    share, hub = rng.choice([1, 1, 0.7, 0.45]), complex(rng.random(), rng.random())
    middles = [sum(cell) / len(cell) - hub for cell in every]
    chosen = [
        cell
        for cell, middle in zip(every, middles, strict=True)
        if abs(middle.real) < width and abs(middle.imag) < height and rng.random() < share
    ]
    return chosen or [every[len(every) // 2]]


def _key(stick: Ends) -> tuple[int, int]:
    middle = sum(stick) * 10 + 0.123 + 0.123j
    return round(middle.real), round(middle.imag)


def _unique(sticks: Iterable[Ends]) -> list[Ends]:
    return list({_key(stick): stick for stick in sticks}.values())


def _all_sides(cells: Iterable[list[complex]]) -> list[Ends]:
    return [(cell[at - 1], corner) for cell in cells for at, corner in enumerate(cell)]


def _sides(cells: Iterable[list[complex]]) -> list[Ends]:
    return _unique(_all_sides(cells))


def _with_halves(sticks: list[Ends], rng: Random) -> list[Ends]:
    sticks = list(sticks)
    level = rng.choice([sticks, [one for one in sticks if one[0].imag == one[1].imag] or sticks])
    for _ in range(rng.randint(1, 12)):
        tail, tip = rng.choice(level)
        across = (tip - tail) * rng.choice([1j, -1j])
        start = (tail + tip) / 2 - across * rng.choice([0, 0, 0, 0.5])
        if _has_room((start, start + across), sticks):
            sticks.append((start, start + across))
    return sticks


def _grown(sticks: list[Ends], count: int, rng: Random, has_halves: bool) -> list[Ends]:
    """With more sticks that start where another lies, and often go straight on."""
    sticks, step = list(sticks), math.radians(rng.choice([90, 45, 45, 30, 30, 36, 1, 1]))
    for _ in range(2 * count):
        tail, tip = rng.choice([sticks[-1], rng.choice(sticks)])
        start = rng.choice([tip, tip, tip, tail])
        if has_halves and rng.random() < 0.25:
            start = tail + (tip - tail) * rng.choice([0.5, 0.5, rng.uniform(0.2, 0.8)])
        way = rng.choice([tip - tail, *[cmath.rect(1, step * rng.randrange(360))] * 3])
        if rng.random() < 0.15:  # splayed, as legs are
            start, way = tail, (tip - tail) * cmath.rect(1, rng.uniform(0.42, 0.7))
        elif rng.random() < 0.08:
            start += cmath.rect(rng.uniform(0.3, 1.2), rng.uniform(0, math.tau))
        elif has_halves and rng.random() < 0.1:
            start -= way / 2
        if count and abs(start) < 2.8 and _has_room((start, start + way), sticks):
            sticks.append((start, start + way))
            count -= 1
    return sticks


def _has_room(stick: Ends, others: Iterable[Ends]) -> bool:
    """Whether no other stick lies close along it."""
    tail, tip = stick
    for start, stop in others:
        apart = (start + stop - tail - tip) / 2 / (tip - tail)
        is_parallel = abs(((stop - start) / (tip - tail)).imag) < 0.4
        if is_parallel and abs(apart.real) < 0.9 and abs(apart.imag) < 0.28:
            return False
    return True
