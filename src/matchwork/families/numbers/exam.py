"""A number puzzle as it is set to a model: its rules, and the numbers in a reply."""

import re
from collections.abc import Iterator

from matchwork.core.exam import Mention
from matchwork.core.words import Words
from matchwork.families.numbers.puzzle import NumberPuzzle
from matchwork.families.numbers.wording import limits
from matchwork.families.row.exam import RowExam, digit_shapes

_NUMBER = re.compile(
    r"(?<![0-9A-Za-z^√])(?<![0-9]\.)-?(?:[0-9]{1,3}(?:,[0-9]{3})++|[0-9]++)"
    r"(?![0-9A-Za-z^]|\.[0-9]| *(?:match|stick|move|segment|digit|根|步|位))"
)


class NumberExam(RowExam[NumberPuzzle]):
    def rules_in_full(self, puzzle: NumberPuzzle, say: Words) -> list[str]:
        return [digit_shapes(puzzle, say), *limits(puzzle, say)]

    def mentions(self, puzzle: NumberPuzzle, text: str) -> Iterator[Mention]:
        """A lone digit is mostly one of the puzzle's, as in "turn the 5 into a 9"."""
        for found in _NUMBER.finditer(text):
            number = found[0].replace(",", "")
            in_passing = number == puzzle.text or len(number) == 1 < len(puzzle.as_set)
            yield Mention(*found.span(), number, in_passing)
