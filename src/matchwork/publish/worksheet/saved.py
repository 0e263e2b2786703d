"""Reading back the worked examples that `Worksheets.as_list` saves."""

from contextlib import suppress

from matchwork.core.errors import MatchworkError
from matchwork.core.puzzle import Puzzle
from matchwork.storage.lists import Line


def example_in(line: Line) -> Puzzle | None:
    """The line's worked example. Another program's list may use the field for something else."""
    if isinstance(fields := line.fields.get("example"), dict):
        with suppress(MatchworkError):
            return Puzzle.from_json(fields)
    return None


def puzzles_in(line: Line) -> list[Puzzle]:
    """All that the class has seen of this line: its puzzle and its worked example."""
    return [puzzle for puzzle in (line.puzzle, example_in(line)) if puzzle]
