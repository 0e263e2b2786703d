"""From a puzzle to its best number, and to the moves that make a number."""

from collections.abc import Iterator, Sequence
from math import inf

from matchwork.core.effort import CutShort, Effort
from matchwork.core.moves import Move
from matchwork.families.numbers.puzzle import NumberAnswer, NumberPuzzle, NumberResult
from matchwork.families.numbers.search import Cost, DigitSearch
from matchwork.families.row.alphabet import Respelling
from matchwork.families.row.glyphs import ELEVEN
from matchwork.families.row.route import moves_for


def solve(puzzle: NumberPuzzle, seconds: float = inf) -> NumberResult:
    """The puzzle may have a range of counts."""
    try:
        best = next(best_first(puzzle, seconds), None)
    except CutShort:
        return NumberResult(puzzle, (), complete=False)
    return NumberResult(puzzle, (NumberAnswer(best, puzzle),) if best else (), complete=True)


def best_first(puzzle: NumberPuzzle, seconds: float = inf) -> Iterator[str]:
    """Every value within reach, each as its shortest text."""
    rules, largest = puzzle.rules, puzzle.rules.goal == "largest"
    search = DigitSearch(puzzle.symbols, _changes(puzzle), puzzle.costs, Effort(seconds))
    signs = ["", "-"] if rules.allows_minus else [""]
    for sign in signs if largest else reversed(signs):
        for magnitude in search.magnitudes(sign, largest != bool(sign), rules.leading_zeros):
            if sign + magnitude != "-0":
                yield search.padded(sign, magnitude) if rules.leading_zeros else sign + magnitude


def route(puzzle: NumberPuzzle, number: str, costs: Sequence[Cost]) -> tuple[Move, ...] | None:
    """Moves at the first of the costs that will do, with no 11 in one cell unless it is needed."""
    changes = _changes(puzzle)
    edits = DigitSearch(puzzle.symbols, changes, costs, Effort(inf)).edits(number)
    if edits is None:
        return None
    if any(_uses_eleven(change) for _, change in edits):
        paid = sum(change.lifted for _, change in edits), sum(change.placed for _, change in edits)
        plain = {old: [one for one in own if not _uses_eleven(one)] for old, own in changes.items()}
        edits = DigitSearch(puzzle.symbols, plain, [paid], Effort(inf)).edits(number) or edits
    return moves_for(edits)


def _uses_eleven(change: Respelling) -> bool:
    return ELEVEN.symbol in (change.old, change.new)


def _changes(puzzle: NumberPuzzle) -> dict[str, list[Respelling]]:
    olds = {"", ELEVEN.symbol, *puzzle.symbols} & puzzle.rules.starting_cells.keys()
    return {old: puzzle.alphabet.changes(old) for old in olds}
