"""Outlines solved the slow way, sharing nothing with the solver. Angles are steps of 15°."""

from itertools import combinations, product
from math import cos, dist, radians, sin


def ends(name):
    x, y, angle = map(float, name.replace("@", ",").split(","))
    return (x, y), (x + cos(radians(angle)), y + sin(radians(angle)))


def same(one, other):
    return any(max(map(dist, one, way)) <= 0.05 for way in (other, other[::-1]))


def without(sticks, others):
    return [stick for stick in sticks if not any(same(stick, other) for other in others)]


def equal(sticks, others):
    return len(sticks) == len(others) and not without(sticks, others)


def inside(dot, sticks):
    """A line through two ends that has all the ends on one side is an edge of the hull."""
    points = [point for stick in sticks for point in stick]
    for (ax, ay), (bx, by) in combinations(points, 2):
        if (length := dist((ax, ay), (bx, by))) > 0.1:
            *sides, own = (
                ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / length for x, y in [*points, dot]
            )
            if (min(sides) > -0.01 and own <= 0.05) or (max(sides) < 0.01 and own >= -0.05):
                return False
    return True


def layings(model, start, degrees, flip):
    """The model after a mirror and a turn, with one of its sticks shifted onto one of `start`."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    turned = [[(flip * x * c - y * s, flip * x * s + y * c) for x, y in stick] for stick in model]
    for part, stick in product(turned, start):
        for x0, y0 in stick:
            dx, dy = x0 - part[0][0], y0 - part[0][1]
            if same([(x + dx, y + dy) for x, y in part], stick):
                yield [[(x + dx, y + dy) for x, y in one] for one in turned]


def finished_outlines(names, into, dot, lifts, places):
    start, found = [ends(name) for name in names], []
    model = start if isinstance(into, str) else [ends(name) for name in into]
    every_way = list(product(range(0, 360, 15), (1, -1)))
    ways = {"turned": [(180, 1)], "mirrored": [(0, -1)]}.get(str(into), every_way)
    out = list(layings(start, start, 0, 1)) if into == "other" else []
    for laid in (laid for way in ways for laid in layings(model, start, *way)):
        if (len(without(start, laid)), len(without(laid, start))) != (lifts, places):
            continue
        if dot and inside(dot, laid) == inside(dot, start):
            continue
        if not any(equal(laid, other) for other in (*found, *out)):
            found.append(laid)
    return found
