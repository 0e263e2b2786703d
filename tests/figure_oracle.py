"""The rules of figures, followed to the letter and slowly. It shares nothing with the product.

A stick is (x, y, direction), and an answer is the set of its sticks.
"""

from functools import cache
from itertools import combinations, product

STEPS = {"E": (1, 0), "S": (0, 1), "W": (-1, 1)}
WAYS = {"squares": "ES", "triangles": "ESW"}


def stick(name):
    x, y = name[:-1].split(",")
    return int(x), int(y), name[-1]


def name(stick):
    return "{},{}{}".format(*stick)


@cache
def ends(stick):
    x, y, way = stick
    return frozenset({(x, y), (x + STEPS[way][0], y + STEPS[way][1])})


def points(sticks):
    return set().union(*map(ends, sticks))


def line(x, y, way, length):
    dx, dy = STEPS[way]
    return frozenset((x + i * dx, y + i * dy, way) for i in range(length))


@cache
def outlines(goal, x, y, size):
    """The shapes whose level side, or upper level side, starts at this point."""
    level = line(x, y, "E", size)
    if goal == "squares":
        sides = line(x, y, "S", size) | line(x + size, y, "S", size)
        return [level | sides | line(x, y + size, "E", size)]
    down = line(x, y, "S", size) | line(x + size, y, "W", size)
    up = line(x + size, y - size, "S", size) | line(x + size, y - size, "W", size)
    return [level | down, level | up]


def shapes(sticks, goal):
    return [
        outline
        for x, y, way in sticks
        if way == "E"
        for size in range(1, len(sticks) // 3 + 1)
        if (x + size - 1, y, "E") in sticks
        for outline in outlines(goal, x, y, size)
        if outline <= sticks
    ]


def is_joined(stayed, placed):
    while placed:
        reached = points(stayed)
        touching = {one for one in placed if ends(one) & reached}
        if not touching:
            return False
        stayed, placed = stayed | touching, placed - touching
    return True


def is_answer(start, sticks, goal, target, equal, loose):
    whole = shapes(sticks, goal)
    by_size = [[one for one in whole if len(one) == size] for size in set(map(len, whole))]
    bound = sticks - start if loose else sticks
    return any(
        len(counted) == target and bound <= set().union(*counted)
        for counted in (by_size if equal else [whole])
    ) and is_joined(sticks & start, sticks - start)


def by_every_move(start, lifts, places, goal, **task):
    """Lifts any sticks, and then places one after another wherever it touches the figure."""
    figures = {start.difference(lifted) for lifted in combinations(start, lifts)}
    for _ in range(places):
        figures = {figure | {one} for figure in figures for one in touching(figure, goal) - start}
    return {
        figure
        for figure in figures
        if len(figure - start) == places and is_answer(start, figure, goal, **task)
    }


def touching(sticks, goal):
    return {
        (x - back * STEPS[way][0], y - back * STEPS[way][1], way)
        for (x, y), way, back in product(points(sticks), WAYS[goal], (0, 1))
    }


def by_every_shape(start, lifts, places, goal, **task):
    """For many new sticks and few shapes: tries every set of shapes in a wide window."""
    xs, ys = (range(min(a) - places, max(a) + places + 1) for a in zip(*points(start), strict=True))
    sizes = range(1, (len(start) + places) // 3 + 1)
    window = [
        outline
        for x, y, size in product(xs, ys, sizes)
        for outline in outlines(goal, x, y, size)
        if len(outline - start) <= places
    ]
    placements = {frozenset()}
    for _ in range(task["target"]):
        grown = (placed | (one - start) for placed in placements for one in window)
        placements = {placed for placed in grown if len(placed) <= places}
    figures = (
        start.difference(lifted) | placed
        for placed in placements
        if len(placed) == places and is_joined(start, placed)
        for lifted in combinations(start, lifts)
    )
    return {figure for figure in figures if is_answer(start, figure, goal, **task)}


def kind(sticks, goal):
    """The same for figures that differ only by a turn, a mirror or a shift."""
    turn = (lambda x, y: (-y, x)) if goal == "squares" else (lambda x, y: (-y, x + y))
    image, forms = [sorted(ends(one)) for one in sticks], set()
    for _ in range(6):
        image = [[turn(*point) for point in pair] for pair in image]
        for form in image, [[(y, x) for x, y in pair] for pair in image]:
            left, top = min((point for pair in form for point in pair), default=(0, 0))
            forms.add(frozenset(frozenset((x - left, y - top) for x, y in pair) for pair in form))
    return frozenset(forms)
