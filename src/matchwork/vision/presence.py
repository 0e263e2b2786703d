"""Tells sticks from the faint outlines of empty slots."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from matchwork.vision.spelling import spell
from matchwork.vision.strokes import FOREIGN, Stroke

_SPLIT = 0.45
"""A stroke with less than this share of a stick's ink is likelier an empty slot."""
_CUTOFFS = (0.6, _SPLIT, 0.32)
_FAINT_COST = 5

_DIGIT_REACH = 0.7
_TWO_STICKS = 1.5
_NEIGHBOURHOOD = 1.8
_DIMMEST_ROW = 0.3
_DIMMEST_PART = 0.62
_BRIGHTEST_PART = 1.1

_SHORTEST_SLOT = 0.5
_FEWEST_SLOTS = 2
_MIN_STEP = 1.22
_PLAIN_STEP = 1.4
"""Ratios of a stick's ink to an empty slot's: where one is suspected, and where it is plain."""
_SUSPECTED_SLOT = 0.42
_PLAIN_SLOT = 0.25


def selections(
    placed: list[Stroke], sign_length: float
) -> Iterator[tuple[list[Stroke], list[Stroke]]]:
    """The ways to divide the strokes into sticks and others."""
    strokes = _with_slots_dimmed(_evened(placed), sign_length)
    strokes.sort(key=lambda stroke: -stroke.strength)
    for count in {sum(stroke.strength > cutoff for stroke in strokes) for cutoff in _CUTOFFS}:
        yield strokes[:count], strokes[count:]


def faintness(sticks: list[Stroke]) -> float:
    """The cost of taking these for sticks. At the split, a stroke costs as much as it explains."""
    return sum(s.length * max(0, 1 - _FAINT_COST * (s.strength - _SPLIT)) for s in sticks)


def _evened(strokes: list[Stroke]) -> list[Stroke]:
    """With each strength as a share of the clear strokes nearby, which undoes uneven light."""
    # Signs set no standard, as they may be of another colour.
    sticks = [s for s in strokes if s.reach > _DIGIT_REACH and s.oddness < FOREIGN]
    sticks += [stroke for stroke in sticks if stroke.length > _TWO_STICKS]
    floor = _DIMMEST_PART * min(1, _strongest(sticks, rank=3, least=_DIMMEST_ROW))

    def standard(stroke: Stroke) -> float:
        near = [s for s in sticks if abs(s.centre.real - stroke.centre.real) < _NEIGHBOURHOOD]
        return min(_strongest(near, rank=2, least=floor), _BRIGHTEST_PART)

    return [replace(stroke, strength=stroke.strength / standard(stroke)) for stroke in strokes]


def _strongest(strokes: list[Stroke], rank: int, least: float) -> float:
    return sorted([least] * rank + [stroke.strength for stroke in strokes])[-rank]


def _with_slots_dimmed(strokes: list[Stroke], sign_length: float) -> list[Stroke]:
    """If all strokes together spell 8s, the fainter kind are empty slots, however clear."""
    spelling = spell(strokes, sign_length, roman=False)
    if not spelling.is_all_eights:
        return strokes
    eights = [symbol for symbol in spelling.symbols if symbol.glyph.symbol == "8"]
    strengths = sorted(
        stroke.strength
        for stroke in strokes
        if stroke.length > _SHORTEST_SLOT
        and any(eight.left <= stroke.centre.real <= eight.right for eight in eights)
    )
    steps = pairwise(strengths[_FEWEST_SLOTS - 1 :])
    slot, stick = max(steps, key=lambda step: step[1] - step[0], default=(1, 1))
    if stick < _MIN_STEP * slot:
        return strokes
    dimming = min(1, (_PLAIN_SLOT if stick > _PLAIN_STEP * slot else _SUSPECTED_SLOT) / slot)
    return [
        replace(s, strength=s.strength * dimming) if s.strength < (slot + stick) / 2 else s
        for s in strokes
    ]
