"""Streaks. A puzzle counts once, and not at all after its answer was seen."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from matchwork.core.puzzle import Puzzle

_REMEMBERED = 2000
_LONGEST_KEY = 40


def short_key(key: str) -> str:
    """The key, or a digest of a long one, as the browser's storage is small."""
    return key if len(key) <= _LONGEST_KEY else hashlib.sha256(key.encode()).hexdigest()[:12]


class ShortKeySet:
    """A set of short keys, in which a full `Puzzle.key` can be looked up."""

    def __init__(self, short_keys: Iterable[str]) -> None:
        self._keys = set(short_keys)

    def __contains__(self, key: object) -> bool:
        return short_key(str(key)) in self._keys


@dataclass
class Score:
    streak: int = 0
    best: int = 0
    solved: int = 0
    spent: list[str] = field(default_factory=list)
    """The puzzles that can earn nothing more."""

    def spend(self, puzzle: Puzzle) -> bool:
        """Mark the puzzle as one that can earn nothing more. False if it was so already."""
        if (key := short_key(puzzle.key)) in self.spent:
            return False
        self.remember([key])
        return True

    def remember(self, short_keys: Iterable[str]) -> None:
        self.spent = list(dict.fromkeys([*self.spent, *short_keys]))[-_REMEMBERED:]

    def win(self, puzzle: Puzzle, feeds_streak: bool) -> bool:
        """Count a win, unless the puzzle is spent. True if it counted."""
        if counted := self.spend(puzzle):
            self.solved += 1
            self.streak += feeds_streak
            self.best = max(self.best, self.streak)
        return counted

    def give_up(self, puzzle: Puzzle) -> None:
        if self.spend(puzzle):
            self.streak = 0
