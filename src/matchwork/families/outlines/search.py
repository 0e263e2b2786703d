"""Every way to lay a model outline over some sticks, so that few of them are left uncovered.

1. A stick that stays is some stick of the model. That fixes where the whole model lies, but for
   which end is which, and whether it is mirrored.
2. Of any N + 1 sticks one stays if N are lifted, so only that many need trying as the anchor.
3. A try ends as soon as too many of the model's sticks have fallen on empty places.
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
    index, parts = Index(sticks), [stick.ends for stick in sorted(model)]
    tried = set()
    for anchor, part in product(sticks[:_ANCHORS], parts):
        effort.spend()
        for motion in _motions(part, anchor.ends, facing):
            if (key := motion.rounded) in tried:
                continue
            tried.add(key)
            covered, new = set(), []
            for first, second in parts:
                ends = motion.of(first), motion.of(second)
                if stick := index.find(*ends):
                    covered.add(stick)
                    continue
                new.append(ends)
                if len(new) > most_new:
                    break
            else:
                if len(covered) + len(new) == len(parts):
                    yield Copy(motion, frozenset(covered), tuple(new))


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
