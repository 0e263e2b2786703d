"""Figures, and where their sticks lie. Points are complex, and a stick is 1 long."""

import cmath
import math
import re

from picture_styles.layout import Stick, settle, shortened

SIXTY = cmath.rect(1, math.pi / 3)
WAYS = {"squares": {"E": 1, "S": 1j}, "triangles": {"E": 1, "S": SIXTY, "W": SIXTY - 1}}
CELLS = {
    "squares": ["0,0E 0,0S 1,0S 0,1E"],
    "triangles": ["0,0E 0,0S 1,0W", "1,0W 1,0S 0,1E"],
}
OUTLINES = {
    "fish": "0,0.707@45 0,2.121@-45 0.707,1.414@45 0.707,1.414@-45 1.414,0.707@45 "
    "1.414,2.121@-45 0.707,0@45 0.707,2.828@-45",
    "house": "0,0.866@-60 0.5,0@60 0,0.866@0 0,0.866@90 1,0.866@90 0,1.866@0",
    "hut": "0,0.707@-45 0.707,0@45 0,0.707@90 1.414,0.707@90 0,1.707@45 0.707,2.414@-45 0.707,0@90",
    "cow": "1,1@0 2,1@0 1,1@90 3,1@90 1,2@0 2,2@0 1,2@60 1,2@120 3,2@60 3,2@120 3,1@-45 "
    "1,1@180 1,1@-120 0,1@-60",
}


def ends_of(name, grid=None):
    x, y, way = re.fullmatch(r"(.+),([-\d.]+)(.+)", name).groups()
    if not grid:
        tail = complex(float(x), float(y))
        return tail, tail + cmath.rect(1, math.radians(float(way[1:])))
    tail = float(x) + float(y) * WAYS[grid]["S"]
    return tail, tail + WAYS[grid][way]


def _sides(cells):
    return sorted(
        {
            f"{x + int(side[0])},{y + int(side[2])}{side[3]}"
            for x, y, sides in cells
            for side in sides.split()
        }
    )


def random_figure(rng):
    """Its sticks' names, the empty places round them, and its grid."""
    grid = rng.choice(["squares"] * 3 + ["triangles"] * 2 + [None])
    if not grid:
        return rng.choice(list(OUTLINES.values())).split(), [], None
    width, height = rng.randint(2, 4), rng.randint(2, 3)
    every = [(x, y, cell) for x in range(width) for y in range(height) for cell in CELLS[grid]]
    while True:
        names = _sides(rng.sample(every, rng.randint(3, len(every))))
        names = sorted(rng.sample(names, len(names) - rng.choice([0, 0, 1, 2, 3])))
        if _hangs_together([ends_of(name, grid) for name in names]) and len(names) > 5:
            return names, [name for name in _sides(every) if name not in names], grid


def _hangs_together(sticks):
    reached, rest = list(sticks[0]), sticks[1:]
    while near := [s for s in rest if any(abs(end - p) < 0.1 for end in s for p in reached)]:
        reached += [end for stick in near for end in stick]
        rest = [stick for stick in rest if stick not in near]
    return not rest


def lay_out_figure(names, empty, grid, style, rng):
    return [
        Stick(
            *settle(shortened(*ends_of(name, grid), style.joint_gap), style, rng),
            present=name in names,
            in_sign=False,
            cell=0,
        )
        for name in [*names, *(empty if style.ghosts else ())]
    ]


def are_congruent(one, other, within=0.05):
    """Whether two lists of ends are the same sticks after a turn and a shift."""
    if len(one) != len(other):
        return False

    def centred(sticks):
        middle = sum(map(sum, sticks)) / len(sticks) / 2
        return [(tail - middle, tip - middle) for tail, tip in sticks]

    def is_among(a, b, sticks):
        misses = (max(abs(a - c), abs(b - d)) for s in sticks for c, d in (s, s[::-1]))
        return min(misses) < within

    one, other = centred(one), centred(other)
    way = one[0][1] - one[0][0]
    turns = (sign * (tip - tail) / way for tail, tip in other for sign in (1, -1))
    return any(all(is_among(a * turn, b * turn, other) for a, b in one) for turn in turns)
