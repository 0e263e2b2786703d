"""Names for the sticks and the empty places of a picture, and moves that are given by them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_uppercase

from matchwork.core.puzzle import Puzzle
from matchwork.core.scene import Scene, Stick

WRAP_AT = 16


def labelled(puzzle: Puzzle) -> tuple[Scene, dict[str, Stick]]:
    """As the puzzle is set. Each part of the board has a letter, and its places count from 0."""
    scene = puzzle.family.exam().places(puzzle, WRAP_AT)
    order = -1 if scene.turned else 1
    if scene.turned:
        turned_back = (
            s._replace(x=scene.width - s.x, y=scene.height - s.y, angle=s.angle - 180)
            for s in scene.sticks
        )
        scene = replace(scene, sticks=tuple(turned_back), turned=False)
    sticks = sorted(scene.sticks, key=lambda s: (order * s.group, round(s.y, 3), s.x, s.slot))
    parts = groupby(sticks, key=lambda stick: stick.group)
    return scene, {
        f"{_letters(rank)}{number}": stick
        for rank, (_, part) in enumerate(parts)
        for number, stick in enumerate(part)
    }


def _letters(rank: int) -> str:
    """A to Z, and then AA."""
    rounds, letter = divmod(rank, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def replayed(puzzle: Puzzle, places: dict[str, Stick], labels: Sequence[str]) -> set[Stick] | None:
    """The sticks after each named place is emptied or filled, in turn; None if the task forbids it.

    A stick must be in the hand before it is put down.
    """
    filled = {stick for stick in places.values() if stick.role != "empty"}
    lifts, puts = (0, 0)
    for label in labels:
        if label not in places:
            return None
        lifting = places[label] in filled
        lifts, puts = lifts + lifting, puts + (not lifting)
        filled ^= {places[label]}
        if puzzle.action == "move" and puts > lifts:
            return None
    most_lifts, most_puts = puzzle.cost
    allowed = lifts <= most_lifts and puts <= most_puts
    return filled if allowed and (puzzle.action != "move" or lifts == puts) else None
