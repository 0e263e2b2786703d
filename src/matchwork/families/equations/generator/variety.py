"""Choosing among good puzzles so that a batch does not repeat itself."""

import re
from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from matchwork.core.result import Grade
from matchwork.families.equations import truth
from matchwork.families.equations.puzzle import EquationResult

# Adding nothing, multiplying by one, or the same on both sides.
_TRIVIAL = re.compile(r"(?<![0-9])0(?![0-9]|$)|[*/]1(?![0-9])|(?<![0-9])1\*|^(.*)=\1$")
_DIVISION = re.compile(r"([0-9]+)/([0-9]+)")
_CHOICES = 12


class Candidate(NamedTuple):
    result: EquationResult
    grade: Grade


def is_dull(puzzle: str, answer: str) -> bool:
    """Whether a person would rather not set this: trivial, or odd at first sight."""
    values = [list(map(truth.numeral_value, truth.numerals(text))) for text in (puzzle, answer)]
    return (
        any(_TRIVIAL.search(text) for text in (puzzle, answer))
        or (truth.is_roman(puzzle) and (puzzle.startswith("-") or "=-" in puzzle))
        or any(int(a) % (int(b) or 1) for a, b in _DIVISION.findall(puzzle))
        or max(values[0]) > max(4 * max(values[1]), 20 if truth.is_roman(puzzle) else 99)
    )


class Pool:
    """Holds candidates, and gives out the one that is least like those given out before."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Candidate, dict[Hashable, int]]] = []
        self._used: Counter[Hashable] = Counter()

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, candidate: Candidate) -> None:
        self._waiting.append((candidate, _traits(candidate)))

    def take(self) -> EquationResult:
        def sameness(at: int) -> int:
            return sum(self._used[trait] * weight for trait, weight in self._waiting[at][1].items())

        newest = range(len(self._waiting))[-_CHOICES:]
        candidate, traits = self._waiting.pop(min(newest, key=sameness))
        self._used.update(traits.keys())
        return candidate.result


def _traits(candidate: Candidate) -> dict[Hashable, int]:
    """What makes puzzles feel alike, and how much."""
    text, grade = candidate.result.puzzle.text, candidate.grade
    answer = grade.answer.text
    return {
        ("answer", answer): 20,
        ("left side", text.partition("=")[0]): 6,
        ("trick", frozenset(zip(text, answer, strict=False)) - {(c, c) for c in text}): 4,
        ("reasons", grade.reasons): 2,
        ("level", grade.level): 2,
        ("layout", re.sub(r"\w+", "", text)): 1,
        "dull": 8 * is_dull(text, answer),
    }
