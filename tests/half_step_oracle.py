"""The rules for all four goals, half steps and `empty`, slowly. It shares nothing with the product.

Lengths are in half sticks. A stick is its three points, and a stretch is two neighbouring points.
"""

import operator
from collections import Counter, defaultdict
from functools import cache, reduce
from itertools import combinations, pairwise, product

STEPS = {"E": (1, 0), "S": (0, 1), "W": (-1, 1)}
WAYS = {"squares": "ES", "rectangles": "ES", "triangles": "ESW", "rhombi": "ESW"}


def walk(point, way, length):
    return point[0] + length * STEPS[way][0], point[1] + length * STEPS[way][1]


def stick(name):
    first = tuple(round(2 * float(number)) for number in name[:-1].split(","))
    return tuple(walk(first, name[-1], length) for length in range(3))


@cache
def line(point, way, length):
    return frozenset(pairwise(walk(point, way, at) for at in range(length + 1)))


def stretches(sticks):
    return [stretch for one in sticks for stretch in pairwise(one)]


def shapes(sticks, goal, step):
    """The outlines, by size. Each is found from its top corner, where two of its sides begin."""
    lying, found = set(stretches(sticks)), defaultdict(list)

    def lengths(point, way):
        return [n for n in range(step, len(lying) // 2, step) if line(point, way, n) <= lying]

    for point, (one, other) in product({p for p, _ in lying}, combinations(WAYS[goal], 2)):
        if not line(point, one, 1) | line(point, other, 1) <= lying:
            continue
        for a, b in product(lengths(point, one), lengths(point, other)):
            near, far = walk(point, one, a), walk(point, other, b)
            if goal != "triangles":
                closing = line(near, other, b) | line(far, one, a)
            elif one + other == "EW":
                continue
            else:
                closing = line(near, "W", a) if one == "E" else line(far, "E", a)
            if closing <= lying and (a == b or goal == "rectangles"):
                found[min(a, b), max(a, b)].append(
                    line(point, one, a) | line(point, other, b) | closing
                )
    return found


def touching(sticks, goal, step):
    points = {point for one in sticks for point in one[::step]}
    return {
        tuple(walk(point, way, at - back) for at in range(3))
        for point, way, back in product(points, WAYS[goal], range(0, 3, step))
    }


def figures(start, lifts, places, goal, step):
    """Lifts any sticks, and places one after another wherever it touches the figure."""
    found = {start.difference(lifted) for lifted in combinations(start, lifts)}
    for _ in range(places):
        found = {f | {one} for f in found for one in touching(f, goal, step) - start - f}
    for figure in found:
        meeting = Counter(point for one in figure for point in one)
        closed = all(meeting[one[0]] > 1 < meeting[one[2]] for one in figure - start)
        if closed and len(set(stretches(figure))) == 2 * len(figure):
            yield figure


def answers(start, lifts, places, goal, halves):
    """The figures that answer each task, by its (target, equal, loose)."""
    step, found = 2 - halves, defaultdict(set)
    for figure in figures(start, lifts, places, goal, step):
        by_size = list(shapes(figure, goal, step).values())
        choices = [(True, alike) for alike in by_size] + [
            (False, reduce(operator.iadd, by_size, []))
        ]
        for (equal, counted), loose in product(choices, (False, True)):
            if set(stretches(figure - start if loose else figure)) <= set().union(*counted):
                found[len(counted), equal, loose].add(figure)
    return found


def kind(sticks, goal):
    """The same for figures that differ only by a turn, a mirror or a shift."""
    slant = len(WAYS[goal]) - 2
    image, forms = list(sticks), set()
    for _ in range(6):
        image = [[(-y, x + slant * y) for x, y in one] for one in image]
        for form in image, [[(y, x) for x, y in one] for one in image]:
            left, top = min(point for one in form for point in one)
            forms.add(frozenset(frozenset((x - left, y - top) for x, y in one) for one in form))
    return frozenset(forms)
