"""Makes whole bars and posts from the pieces that labels, heads and joints break them into."""

from itertools import combinations

from matchwork.vision.strokes import Stroke, acute

_MAX_KINK = 20
_MAX_BREAK = 0.5
_IN_LINE = 0.16
_SAME_CREST = 0.06
"""Strokes that run beside each other are two sticks, unless they are closer than this."""
_LONGEST_BAR = 1.2
"""In sticks. Anything longer would join the bars of two symbols."""


def joined(pieces: list[Stroke], sign_length: float) -> list[Stroke]:
    """The whole strokes, from left to right."""
    whole: list[Stroke] = []
    for piece in sorted(pieces, key=lambda stroke: -stroke.length):
        for index, stroke in enumerate(whole):
            if both := _join(stroke, piece, _LONGEST_BAR * max(sign_length, 1)):
                whole[index] = both
                break
        else:
            whole.append(piece)
    if len(whole) < len(pieces):
        return joined(whole, sign_length)
    return sorted(whole, key=lambda stroke: stroke.centre.real)


def _join(long: Stroke, short: Stroke, longest_bar: float) -> Stroke | None:
    total = long.length + short.length
    if abs(long.centre - short.centre) > total / 2 + _MAX_BREAK:
        return None
    if abs(acute(long.angle - short.angle)) > _MAX_KINK:
        return None
    ends = (long.start, long.end, short.start, short.end)
    start, end = max(combinations(ends, 2), key=lambda pair: abs(pair[0] - pair[1]))
    strength = (long.strength * long.length + short.strength * short.length) / total
    both = Stroke(start, end, strength, min(long.oddness, short.oddness), long.dotted)
    gap = both.length - total
    step = min(_aside(short.start, long), _aside(short.end, long))
    is_apart = (
        gap > min(_MAX_BREAK, short.length)
        or step > (_SAME_CREST if gap < -short.length / 2 else _IN_LINE)
        or any(_aside(point, both) > _IN_LINE for point in ends)
        or (both.is_flat and gap > 0 and both.length > longest_bar)
    )
    return None if is_apart else both


def _aside(point: complex, stroke: Stroke) -> float:
    """How far a point is from the line of a stroke."""
    return abs(((point - stroke.start) / stroke.way).imag)
