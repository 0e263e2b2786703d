"""The numbers in a model's reply."""

import re
from collections.abc import Iterator

from matchwork.core.result import Mention
from matchwork.families.numbers.puzzle import NumberPuzzle

_NUMBER = re.compile(
    r"(?<![0-9A-Za-z^√])(?<![0-9]\.)-?(?:[0-9]{1,3}(?:,[0-9]{3})++|[0-9]++)"
    r"(?![0-9A-Za-z^]|\.[0-9]| *(?:match|stick|move|segment|digit|根|步|位))"
)


def mentions(puzzle: NumberPuzzle, text: str) -> Iterator[Mention]:
    """A lone digit is mostly one of the puzzle's, as in "turn the 5 into a 9"."""
    for found in _NUMBER.finditer(text):
        number = found[0].replace(",", "")
        in_passing = number == puzzle.text or len(number) == 1 < len(puzzle.text)
        yield Mention(*found.span(), number, in_passing)
