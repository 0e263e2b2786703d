"""A figure as it is set to a model: its rules, its labelled places, and what they spell."""

from collections.abc import Collection

from matchwork.core.scene import Scene, Stick
from matchwork.core.words import Phrase, Words
from matchwork.families.figures import notation, table
from matchwork.families.figures.grid import Change
from matchwork.families.figures.puzzle import FigurePuzzle


def rules_in_full(puzzle: FigurePuzzle, say: Words) -> list[str]:
    rules, shapes = puzzle.rules, Phrase(f"figure.many_{puzzle.rules.goal}")
    keys = ["one_size" if rules.equal else "any_size", "loose" if rules.loose else "none_loose"]
    keys += ["joined"] if puzzle.action != "remove" else []
    return [say(f"prompt.{key}", shapes=shapes) for key in keys]


def places(puzzle: FigurePuzzle) -> Scene:
    """A row of the grid is a group."""
    start, frame = puzzle.start, table.frame(puzzle)
    sticks = tuple(
        frame.stick(edge, "resting" if edge in start else "empty")._replace(group=edge.y)
        for edge in table.reach(start, puzzle.grid, puzzle.cost[1]).values()
    )
    return Scene(frame.width, frame.height, sticks)


def spell(puzzle: FigurePuzzle, filled: Collection[Stick]) -> str | None:
    figure = frozenset(notation.edge_named(stick.slot) for stick in filled)
    return notation.change_text(Change.from_to(puzzle.start, figure)) or None
