"""The puzzles that must not come again."""

from collections.abc import Iterable

from matchwork.core.puzzle import Puzzle


class UsedPuzzles:
    """The keys of some puzzles and of their boards, as `Order.avoid` takes them.

    A board of one word, such as an equation, is used up for every task.
    """

    def __init__(self, puzzles: Iterable[Puzzle] = ()) -> None:
        self._known: set[str] = set()
        for puzzle in puzzles:
            self.add(puzzle)

    def __contains__(self, key: object) -> bool:
        return key in self._known or str(key).partition(" ")[0] in self._known

    def add(self, puzzle: Puzzle) -> bool:
        """Add the puzzle, and return whether it was new."""
        new = puzzle.key not in self
        self._known |= {puzzle.key, puzzle.board_key}
        return new
