"""The readings that one map of ink allows, each with its merit and its weak spots."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from matchwork.vision.cells import Usual
from matchwork.vision.clutter import placed_with_oddness, without_flanks
from matchwork.vision.doubts import weak_spots
from matchwork.vision.ink import Ink
from matchwork.vision.presence import faintness, selections
from matchwork.vision.row import Row, find_rows, is_in_row
from matchwork.vision.signs import too_thick, with_signs_redrawn
from matchwork.vision.spelling import Spelling, equation_in, spell
from matchwork.vision.strokes import Stroke
from matchwork.vision.tracing import blots, trace

_CONVINCING_MERIT = 9
_FEWEST_STROKES = 4
_MOST_STROKES = 150
_FEW_STROKES = 25
_GLANCE = 16
_GLANCE_STRENGTHS = (0.55, 0.25)
_MAX_GLANCE_COST = 0.9
_LONGEST_BAR = 2.6

# Heights of a row, in bars of its equals sign. They are all that tells 11 from II.
_DIGIT_HEIGHT = Usual(1.6, math.inf, 0.15)
_LETTER_HEIGHT = Usual(0, 1.3, 0.15)
_MAX_HEIGHT_COST = 2.5


@dataclass(frozen=True)
class Attempt:
    spelling: Spelling
    doubts: frozenset[int]
    merit: float
    """The length of the sticks that it explains, less the cost of all that does not fit."""
    height: float
    """Of its row, in bars of the equals sign."""

    @property
    def is_convincing(self) -> bool:
        return self.merit > _CONVINCING_MERIT


def attempts(ink: Ink) -> Iterator[Attempt]:
    strokes = trace(ink)
    for row in find_rows(strokes, ink.equals):
        found = list(_in_row(row, ink, strokes))
        yield from found
        if any(attempt.is_convincing for attempt in found):
            return


def _in_row(row: Row, ink: Ink, strokes: list[Stroke]) -> Iterator[Attempt]:
    if not _is_worth_reading([s for s in map(row.place, strokes) if _is_member(s, row)], row):
        return
    strokes = with_signs_redrawn(strokes, ink, row)
    spots = blots(ink, strokes)
    placed = placed_with_oddness(strokes, ink, row)
    members = without_flanks([stroke for stroke in placed if _is_member(stroke, row)])
    others = [s for s in placed if not _is_member(s, row)] + [row.place(spot) for spot in spots]
    for sticks, faint in selections(members, row.sign_length):
        yield from _spelled(sticks, faint + others, ink, row)


def _is_worth_reading(members: list[Stroke], row: Row) -> bool:
    """A quick look beside the sign, as most candidates stand in print or in a pattern."""
    if not _FEWEST_STROKES <= len(members) <= _MOST_STROKES:
        return False
    if len(members) < _FEW_STROKES:
        return True
    nearest = sorted(members, key=lambda stroke: abs(stroke.centre.real))
    glances = (
        spell([s for s in nearest if s.strength > least][:_GLANCE], row.sign_length, roman)
        for least, roman in product(_GLANCE_STRENGTHS, (False, True))
    )
    return any(glance.cost < _MAX_GLANCE_COST * glance.length for glance in glances)


def _is_member(placed: Stroke, row: Row) -> bool:
    is_rule = placed.is_flat and placed.length > _LONGEST_BAR * max(1, row.sign_length / 1.5)
    return is_in_row(placed) and not is_rule


def _spelled(sticks: list[Stroke], unused: list[Stroke], ink: Ink, row: Row) -> Iterator[Attempt]:
    """The sticks read as digits, and as Roman letters."""
    height = 2 / row.sign_length
    for roman, usual_height in ((False, _DIGIT_HEIGHT), (True, _LETTER_HEIGHT)):
        if spelling := equation_in(spell(sticks, row.sign_length, roman)):
            cost = spelling.cost + faintness(sticks) + min(_MAX_HEIGHT_COST, usual_height(height))
            doubts = weak_spots(spelling, unused, row.sign_length).union(
                too_thick(spelling, ink, row)
            )
            yield Attempt(spelling, doubts, spelling.length - cost, height)
