"""Every way to lay a model outline over some sticks, so that few of them are left uncovered.

1. A stick that stays is some stick of the model. That fixes where the whole model lies, but for
   which end is which, and whether it is mirrored.
2. Of any N + 1 sticks one stays if N are lifted, so only that many need trying as the anchor.
3. A try ends as soon as too many of the model's sticks have fallen on empty places.
4. Where sticks are laid roughly, the anchor is a little off. So if more sticks nearly fit than fit,
   the model is moved to where it suits all of those best.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.core.task import MAX_STICKS
from matchwork.families.outlines.geometry import TOLERANCE, Ends, Index, Outline, Segment, xy

_ANCHORS = MAX_STICKS + 4
"""More than step 2 needs: where sticks are laid roughly, one anchor fits better than another."""
_NEARLY = 5 * TOLERANCE
_ROUNDS = 100


class Motion(NamedTuple):
    """A mirror in the x axis or none, then a turn about the origin, then a shift."""

    mirrors: bool
    turn: complex
    shift: complex = 0

    def of(self, point: complex) -> complex:
        return (point.conjugate() if self.mirrors else point) * self.turn + self.shift

    @property
    def rounded(self) -> tuple[int, ...]:
        """The same for motions that differ only by the errors of arithmetic."""
        return self.mirrors, *(round(1e4 * n) for n in (*xy(self.turn), *xy(self.shift)))


SHIFTED = Motion(False, 1)
FACINGS = {"turned": Motion(False, -1), "mirrored": Motion(True, -1)}


class Copy(NamedTuple):
    """The model, as it lies over the sticks."""

    motion: Motion
    covered: Outline
    new: tuple[Ends, ...]


def copies(
    model: Outline, sticks: Sequence[Segment], facing: Motion | None, most_new: int, effort: Effort
) -> Iterator[Copy]:
    """Those that cover a stick and need at most `most_new` more. One may come several times.

    With a `facing`, the model is only shifted after that motion. The first sticks are the anchors.
    """
    index, near = Index(sticks), Index(sticks, _NEARLY)
    parts, tried, fitted = [stick.ends for stick in sorted(model)], set(), set()
    for anchor, part in product(sticks[:_ANCHORS], parts):
        effort.spend()
        for motion in _motions(part, anchor.ends, facing):
            if (key := motion.rounded) in tried:
                continue
            tried.add(key)
            if not (nearly := _partners(parts, motion, near, most_new)):
                continue
            fits = [(motion, exactly := _partners(parts, motion, index, most_new))]
            if len(exactly) < len(nearly):
                best = _best_fit(nearly, motion, may_turn=not facing)
                fits.append((best, _partners(parts, best, index, most_new)))
            for fit, partners in fits:
                covered, pairing = frozenset(partners.values()), frozenset(_pairs(partners, fit))
                if 0 < len(covered) == len(partners) and (fit.mirrors, pairing) not in fitted:
                    fitted.add((fit.mirrors, pairing))
                    new = ((fit.of(a), fit.of(b)) for a, b in parts if (a, b) not in partners)
                    yield Copy(fit, covered, tuple(new))


def _partners(
    parts: list[Ends], motion: Motion, index: Index, most_new: int
) -> dict[Ends, Segment]:
    """The stick that each part of the model falls on. Empty if too many fall on none."""
    partners = {}
    for count, part in enumerate(parts, 1):
        if stick := index.find(motion.of(part[0]), motion.of(part[1])):
            partners[part] = stick
        elif count - len(partners) > most_new:
            return {}
    return partners


def _pairs(partners: dict[Ends, Segment], motion: Motion) -> Iterator[Ends]:
    """Each end in the model, with the end that it falls on."""
    for part, stick in partners.items():
        a, b = stick.ends
        head = motion.of(part[0])
        yield from zip(part, (a, b) if abs(head - a) < abs(head - b) else (b, a), strict=True)


def _best_fit(partners: dict[Ends, Segment], motion: Motion, may_turn: bool) -> Motion:
    """Least squares, weighing the worst ends more each round until all fit (Lawson's method)."""
    pairs = [*_pairs(partners, motion)]
    weights = [1 / len(pairs)] * len(pairs)
    for _ in range(_ROUNDS):
        weighed = [(w, motion.of(a), b) for w, (a, b) in zip(weights, pairs, strict=True)]
        here, there = sum(w * a for w, a, _ in weighed), sum(w * b for w, _, b in weighed)
        twist = sum(w * (b - there) * (a - here).conjugate() for w, a, b in weighed)
        turn = twist / abs(twist) if may_turn and twist else 1
        motion = Motion(motion.mirrors, motion.turn * turn, (motion.shift - here) * turn + there)
        errors = [abs(motion.of(a) - b) for a, b in pairs]
        weights = [w * error for w, error in zip(weights, errors, strict=True)]
        mean_error = sum(weights)
        if max(errors) <= TOLERANCE or not 0 < mean_error <= TOLERANCE:  # done, or hopeless
            break
        weights = [w / mean_error for w in weights]
    return motion


def motions_onto(
    model: Outline, sticks: Sequence[Segment], facing: Motion | None = None
) -> Iterator[Motion]:
    """Those that make the model just these sticks."""
    if len(model) == len(sticks):
        yield from (copy.motion for copy in copies(model, sticks, facing, 0, Effort(inf)))


def _motions(part: Ends, anchor: Ends, facing: Motion | None) -> Iterator[Motion]:
    """Those that lay one stick of the model on the anchor, middle on middle."""
    along, middle = anchor[1] - anchor[0], sum(anchor) / 2
    if facing:
        faced = facing.of(part[1] - part[0])
        turns = [facing] if min(abs(faced - along), abs(faced + along)) <= 2 * TOLERANCE else []
    else:
        turns = [
            Motion(mirrors, way * along / Motion(mirrors, 1).of(part[1] - part[0]))
            for mirrors, way in product((False, True), (1, -1))
        ]
    return (Motion(one.mirrors, one.turn, middle - one.of(sum(part) / 2)) for one in turns)
