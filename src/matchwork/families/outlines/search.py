"""Every way to lay a model outline over some sticks, so that few of them are left uncovered.

1. If N sticks are lifted, one of any N + 1 anchors stays. An anchor is two sticks far apart, or
   just one where they are too few. Each way for the model to fall on it is a guess.
2. Each end may be off by the tolerance, so a short anchor leaves the angle in doubt. Then several
   angles are guessed, so close that one of them puts every stick that stays near its part.
3. A guess ends as soon as too many parts of the model have no stick near them.
4. Otherwise the model is fitted to the near sticks, or to each fullest set of them that it can fit.
"""

from cmath import rect
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import permutations, product
from math import asin, ceil
from typing import NamedTuple

from matchwork.core.effort import CutShort, Effort
from matchwork.core.errors import OptionError
from matchwork.core.solving import TIME_LIMIT
from matchwork.families.outlines.fitting import Fitter, Motion, Pair
from matchwork.families.outlines.geometry import TOLERANCE, Ends, Index, Outline, points_of, xy

SHIFTED = Motion(False, 1)
FACINGS = {"turned": Motion(False, -1), "mirrored": Motion(True, -1)}

_BOTH = 2 * TOLERANCE
"""How far two ends can be off against each other."""
_SWAY = 3 * TOLERANCE
"""The most that a guess's angle may misplace a stick by."""
_NEAR = _BOTH + _SWAY
_EXACT = 0.01


class Copy(NamedTuple):
    """The model, as it lies over the sticks."""

    motion: Motion
    covered: Outline
    new: tuple[Ends, ...]


def copies(
    model: Outline, sticks: Outline, facing: Motion | None, most_new: int, effort: Effort
) -> Iterator[Copy]:
    """Each copy of the model that covers a stick and needs at most `most_new` more.

    With a `facing`, the model is only shifted after that motion.
    """
    parts = [stick.ends for stick in sorted(model)]
    least = max(len(parts) - most_new, 1)
    index, near = Index(sticks), Index(sorted(sticks), _NEAR)
    settled, found = set(), set()
    for guess, on_anchor in _guesses(parts, sticks, facing, len(sticks) - least, effort):
        key = guess.mirrors, *(round(1e4 * n) for n in (*xy(guess.turn), *xy(guess.shift)))
        if key in settled:
            continue
        pairs, fitter = _near_pairs(parts, guess, near, most_new), Fitter(guess, not facing)
        exact = [pair for pair in pairs if pair.error(guess) < _EXACT]
        choices = [exact]
        if len(exact) == len(pairs):
            settled.add(key)
        elif fitter.motion(pairs):
            choices.append(pairs)
        else:
            kept = [pair for pair in pairs if (pair.part, pair.stick.ends) in on_anchor]
            others = [pair for pair in pairs if pair not in kept]
            choices += fitter.subsets(kept, others, least, effort)
        for chosen in choices:
            effort.spend()
            pairing = guess.mirrors, frozenset(chosen)
            if len(chosen) < least or pairing in found or not (motion := fitter.motion(chosen)):
                continue
            # A rough copy must not pass for one with more moves, by just missing a stick.
            missed = set() if chosen is exact else {*_near_pairs(parts, motion, near, most_new)}
            if any(fitter.motion([*chosen, pair]) for pair in missed.difference(chosen)):
                continue
            found.add(pairing)
            staying = {pair.part for pair in chosen}
            new = [(motion.of(a), motion.of(b)) for a, b in parts if (a, b) not in staying]
            if not any(index.find(*ends) for ends in new):
                yield Copy(motion, frozenset(pair.stick for pair in chosen), tuple(new))


def motions_onto(model: Outline, sticks: Outline, facing: Motion | None = None) -> Iterator[Motion]:
    """The motions that lay the model exactly on these sticks."""
    if len(model) == len(sticks):
        with whole_or_refused() as effort:
            yield from (copy.motion for copy in copies(model, sticks, facing, 0, effort))


@contextmanager
def whole_or_refused() -> Iterator[Effort]:
    """The effort for a search that has no way to say that it was cut short."""
    try:
        yield Effort(TIME_LIMIT)
    except CutShort:
        raise OptionError("outline.too_rough") from None


def _near_pairs(parts: list[Ends], motion: Motion, near: Index, most_new: int) -> list[Pair]:
    """Each part with each stick near it, in the sticks' order. Empty if too many have none."""
    pairs: list[Pair] = []
    for part in parts:
        if sticks := near.find(motion.of(part[0]), motion.of(part[1])):
            pairs += [Pair(stick, ends, part) for stick, ends in sticks]
        elif (most_new := most_new - 1) < 0:
            return []
    return sorted(pairs, key=lambda pair: pair.stick)


def _guesses(
    parts: list[Ends], sticks: Outline, facing: Motion | None, lifts: int, effort: Effort
) -> Iterator[tuple[Motion, list[tuple[Ends, Ends]]]]:
    """Each with the parts that it lays on the anchor's sticks."""
    middles = [((a + b) / 2, (a, b)) for a, b in parts]
    singles = [(1.0, p, q, part, part) for part in parts for p, q in permutations(part)]
    doubles = [(abs(q - p), p, q, one, other) for (p, one), (q, other) in permutations(middles, 2)]
    points, mirrorings = points_of(sticks), [facing.mirrors] if facing else [False, True]
    for first, second in _anchors(sticks, lifts):
        effort.spend()
        a, b = first if first == second else (sum(first) / 2, sum(second) / 2)
        middle, length = (a + b) / 2, abs(b - a)
        doubt = asin(_BOTH / length)
        step = 2 * _SWAY / (max(abs(point - middle) for point in points) + TOLERANCE)
        steps = ceil(doubt / step - 0.5)
        sways = [rect(1, step * at) for at in sorted(range(-steps, steps + 1), key=abs)]
        lines = singles if first == second else doubles
        shortest, longest, most_askew = length - _BOTH, length + _BOTH, _BOTH + doubt
        alike = [line for line in lines if shortest <= line[0] <= longest]
        for mirrors, (own_length, p, q, one, other) in product(mirrorings, alike):
            turn = (b - a) / _mirrored(q - p, mirrors) * own_length / length
            if (
                (facing and abs(turn - facing.turn) > doubt)
                or _askew(one, mirrors, turn, first) > most_askew
                or _askew(other, mirrors, turn, second) > most_askew
            ):
                continue
            for swayed in [facing.turn] if facing else [turn * sway for sway in sways]:
                effort.spend()
                shift = middle - _mirrored((p + q) / 2, mirrors) * swayed
                yield Motion(mirrors, swayed, shift), [(one, first), (other, second)]


def _anchors(sticks: Outline, lifts: int) -> Iterator[tuple[Ends, Ends]]:
    """One more than are lifted, and no two share a stick. Each is two sticks, or one twice."""
    middles = {stick.ends: sum(stick.ends) / 2 for stick in sorted(sticks)}

    def furthest(point: complex) -> Ends:
        return max(middles, key=lambda ends: abs(middles[ends] - point))

    for later in range(lifts, -1, -1):
        one = furthest(next(iter(middles.values())))
        other = furthest(middles[one])
        if len(middles) - 2 < later or abs(middles[other] - middles[one]) <= 1:
            other = one
        yield one, other
        for ends in {one, other}:
            del middles[ends]


def _mirrored(point: complex, mirrors: bool) -> complex:
    return point.conjugate() if mirrors else point


def _askew(part: Ends, mirrors: bool, turn: complex, stick: Ends) -> float:
    """The sine of the angle between them."""
    return abs((_mirrored(part[1] - part[0], mirrors) * turn / (stick[1] - stick[0])).imag)
