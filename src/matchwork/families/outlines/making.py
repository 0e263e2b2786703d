"""New outlines to turn round: creatures grown on a lattice, most of them with two like sides."""

from cmath import rect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import radians

from matchwork.core.chance import SeededRandom
from matchwork.core.errors import OptionError
from matchwork.core.making import Making, Work
from matchwork.core.order import Order
from matchwork.core.task import Task
from matchwork.families.outlines.geometry import PLANE, Outline, Segment
from matchwork.families.outlines.puzzle import OutlinePuzzle
from matchwork.families.outlines.rules import OutlineRules
from matchwork.families.plane.sticks import bounds, names

_BODIES = ((0, 90), (45, 135), (45, 135), (0, 60, 120), (30, 90, 150))
"""The directions of each lattice."""
_MOST_MOVES = 6
_WIDEST = 4.1


class OutlineMaking(Making[OutlinePuzzle]):
    patience = 3_000

    def tasks(self, rules: OutlineRules) -> dict[Task, Sequence[int]]:
        return {Task("move", n): (n, n + 1) for n in range(1, 5)}

    def ways(self, order: Order) -> list[Order]:
        rules, task = order.rules, order.task
        assert isinstance(rules, OutlineRules)
        if rules.dot or rules.into not in (None, "turned", "mirrored", "other"):
            raise OptionError("outline.makes_turns")
        if task and (task.action != "move" or task.n > _MOST_MOVES):
            raise OptionError("outline.makes_moves", most=_MOST_MOVES)
        return [order]

    def candidates(self, work: Work) -> Iterator[OutlinePuzzle | None]:
        rules = work.order.rules
        assert isinstance(rules, OutlineRules)
        rules = replace(rules, into=rules.into or "turned")
        while True:
            task = work.order.task or work.chance.pick(list(self.tasks(rules)))
            sticks = _grown(work.chance, work.chance.between(task.n + 5, 2 * task.n + 6))
            left, top, right, bottom = bounds(sticks, PLANE)
            fits = max(right - left, bottom - top) < _WIDEST
            yield OutlinePuzzle(names(sticks), "move", task.n, rules) if fits else None


def _grown(chance: SeededRandom, size: int) -> Outline:
    """A closed body, and then limbs, each from an end that is there."""
    angles = chance.pick(_BODIES)
    steps = [rect(1, radians(angle)) * way for way in (1, -1) for angle in angles]
    first, second = steps[:2]
    corners = [0, first, *([first + second] if len(angles) == 2 else []), second]
    limbs = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    centre, axis = sum(corners) / len(corners), _axis(chance, corners)
    while len(sticks := {Segment.between(*limb) for limb in limbs}) < size:
        joint = chance.pick([end for limb in limbs for end in limb])
        limb = joint, joint + chance.pick(steps)
        limbs.append(limb)
        if axis:
            a, b = (centre + (end - centre).conjugate() * axis for end in limb)
            limbs.append((a, b))
    return frozenset(sticks)


def _axis(chance: SeededRandom, corners: list[complex]) -> int:
    """1 to mirror top and bottom, -1 for left and right, as the body allows; or 0 for neither."""
    centre = sum(corners) / len(corners)
    body = [corner - centre for corner in corners]
    axes = [
        axis
        for axis in (1, -1)
        if all(min(abs(a.conjugate() * axis - b) for b in body) < 0.01 for a in body)
    ]
    return chance.pick(axes) if chance.happens(0.8) else 0
