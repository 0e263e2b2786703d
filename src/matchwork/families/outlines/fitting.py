"""Fitting a model to sticks that may be laid roughly, so that each end is within the tolerance."""

from collections.abc import Iterator
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.families.outlines.geometry import TOLERANCE, Ends, Segment

_ROUNDS = 200


class Motion(NamedTuple):
    """A mirror in the x axis or none, then a turn about the origin, then a shift."""

    mirrors: bool
    turn: complex
    shift: complex = 0

    def of(self, point: complex) -> complex:
        return (point.conjugate() if self.mirrors else point) * self.turn + self.shift


class Pair(NamedTuple):
    """A stick, and the part of the model that may fall on it."""

    stick: Segment
    ends: Ends
    """The stick's, in the order of the part's."""
    part: Ends

    def error(self, motion: Motion) -> float:
        (a, b), (head, foot) = self.ends, self.part
        return max(abs(motion.of(head) - a), abs(motion.of(foot) - b))


class Fitter(NamedTuple):
    guess: Motion
    may_turn: bool

    def motion(self, pairs: list[Pair]) -> Motion | None:
        """A motion that lays each part on a stick of its own; None if there is none."""
        if _matched(pairs) < len(pairs):
            return None
        # Laid by one stick, an exact outline keeps its round angles.
        motion = self._least_squares([*zip(pairs[0].part, pairs[0].ends, strict=True)], [1, 1])
        if all(pair.error(motion) <= TOLERANCE for pair in pairs):
            return motion
        # Lawson's method: least squares, weighing the worst ends more each round.
        points = _points(pairs)
        weights = [1.0] * len(points)
        for _ in range(_ROUNDS):
            motion = self._least_squares(points, weights)
            errors = [abs(motion.of(a) - b) for a, b in points]
            if max(errors) <= TOLERANCE:
                return motion
            total = sum(weights)
            weights = [w * error / total for w, error in zip(weights, errors, strict=True)]
            if sum(w * error for w, error in zip(weights, errors, strict=True)) > TOLERANCE**2:
                break  # no motion has a smaller mean square
        return None

    def subsets(
        self, kept: list[Pair], others: list[Pair], least: int, effort: Effort
    ) -> Iterator[list[Pair]]:
        """Lists of `least` or more pairs that fit and hold the kept ones: all the fullest."""
        others = [pair for pair in others if self.motion([*kept, pair])]
        while _matched(pairs := kept + others) >= least:
            effort.spend()
            if self.motion(pairs):
                yield pairs
                return
            if not others:
                return
            mean = self._least_squares(_points(pairs), [1.0] * 2 * len(pairs))
            others.sort(key=lambda pair: pair.error(mean))
            worst = others.pop()
            yield from self.subsets([*kept, worst], others, least, effort)

    def _least_squares(self, points: list[Ends], weights: list[float]) -> Motion:
        guess, total = self.guess, sum(weights)
        weighed = [(w / total, guess.of(a), b) for w, (a, b) in zip(weights, points, strict=True)]
        here, there = sum(w * a for w, a, _ in weighed), sum(w * b for w, _, b in weighed)
        twist = sum(w * (b - there) * (a - here).conjugate() for w, a, b in weighed)
        turn = twist / abs(twist) if self.may_turn and twist else 1
        return Motion(guess.mirrors, guess.turn * turn, (guess.shift - here) * turn + there)


def _points(pairs: list[Pair]) -> list[Ends]:
    """Each end in the model, with the end that it is to fall on."""
    return [ends for pair in pairs for ends in zip(pair.part, pair.ends, strict=True)]


def _matched(pairs: list[Pair]) -> int:
    """At most so many of the pairs can hold at once."""
    return min(len({pair.stick for pair in pairs}), len({pair.part for pair in pairs}))
