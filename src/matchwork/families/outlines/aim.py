"""What the sticks have to become, and all the ways to get there."""

from collections.abc import Iterator
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.families.outlines.fitting import Motion
from matchwork.families.outlines.geometry import (
    WAYS,
    Index,
    Outline,
    Segment,
    is_inside,
    outline_of,
)
from matchwork.families.outlines.search import FACINGS, SHIFTED, copies, motions_onto
from matchwork.families.plane.sticks import Change


class Aim(NamedTuple):
    start: Outline
    into: str
    dot: complex | None

    @property
    def model(self) -> Outline:
        return self.start if self.into in WAYS else outline_of(self.into)

    def is_copy(self, sticks: Outline, facing: Motion | None) -> bool:
        return any(motions_onto(self.model, sticks, facing))

    def only_shifts(self, sticks: Outline) -> bool:
        return self.into == "other" and self.is_copy(sticks, SHIFTED)

    def keeps_dot(self, sticks: Outline) -> bool:
        """Whether there is a dot, and it is on the side where it began."""
        dot = self.dot
        return dot is not None and is_inside(dot, sticks) == is_inside(dot, self.start)

    def changes(self, lifts: int, places: int, effort: Effort) -> Iterator[Change]:
        """Each answer once. A place has one name in all of them."""
        start, model = self.start, self.model
        if len(model) != len(start) - lifts + places:
            return
        known, seen = Index(), set()
        for copy in copies(model, start, FACINGS.get(self.into), places, effort):
            if len(copy.new) < places:
                continue
            placed = sorted(known.known_as(Segment.between(*ends)) for ends in copy.new)
            change = Change(tuple(sorted(start - copy.covered)), tuple(placed))
            if change not in seen:
                seen.add(change)
                sticks = change.applied_to(start)
                if not self.keeps_dot(sticks) and not self.only_shifts(sticks):
                    yield change
