"""Further pictures of a puzzle, worked out from its family's scenes."""

from dataclasses import replace
from math import inf
from typing import Generic

from matchwork.core.result import A, Answer, P
from matchwork.core.scene import MARKS, Point, Run, Scene, Transition

_COLUMNS_A_STICK, _LINES_A_STICK, _MOST_LINES = 8, 4, 100
_STROKES = {"level": "-━", "upright": "|┃", "rising": "/╱", "falling": "\\╲"}


class Pictures(Generic[P, A]):
    """The default pictures. They suit a family in which a slot's name says where a stick lies."""

    def transition(self, answer: A, width: float = inf) -> Transition:
        family = answer.puzzle.family
        before, marked = family.scene(answer.puzzle, width), family.scene(answer, width)
        was = {stick.slot: stick for stick in before.sticks}
        now = {s.slot: s._replace(role="resting") for s in marked.sticks if s.role != "lifted"}
        return Transition(
            before,
            replace(marked, sticks=tuple(now.values()), journeys=()),
            tuple((was[s.slot], now[s.slot]) for s in marked.sticks if s.role == "resting"),
            tuple((a and was[a.slot], b and now[b.slot]) for a, b in marked.journeys),
        )

    def characters(self, subject: P | A, columns: int, unicode: bool) -> list[list[Run]]:
        """The lines of a drawing for a terminal; none if it would be too large."""
        puzzle = subject.puzzle if isinstance(subject, Answer) else subject
        page: dict[tuple[int, int], Run] = {}
        scene = puzzle.family.scene(subject)
        for shape in scene.backdrop:
            if shape.paint == "cherry":
                page[_character_at(shape.points[0])] = "o", None
        for stick in scene.sticks:
            mark = MARKS.get(stick.role, _STROKES[stick.lie][unicode])
            steps = range(-3, 4) if stick.lie == "level" else (-2, 0, 2)
            for step in steps:
                page[_character_at(stick.point(step / _COLUMNS_A_STICK))] = mark, stick.role
        return as_lines(page, columns)

    def legend(self, puzzle: P) -> list[tuple[str, Scene]]:
        """How the symbols that a player may use are laid."""
        return []

    def places(self, puzzle: P) -> Scene:
        """Where the sticks of an answer could lie. On paper, their ends are dots."""
        return puzzle.family.scene(puzzle)


def _character_at(point: Point) -> tuple[int, int]:
    return int(point[0] * _COLUMNS_A_STICK + 0.51), int(point[1] * _LINES_A_STICK + 0.51)


def as_lines(page: dict[tuple[int, int], Run], columns: int) -> list[list[Run]]:
    """Characters at (column, line) as indented lines; none if they do not fit."""
    if not page:
        return []
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*page, strict=True))
    if len(xs) + 2 > columns or len(ys) > _MOST_LINES:
        return []
    ends = {y: max((x for x in xs if (x, y) in page), default=xs[0] - 3) for y in ys}
    return [[page.get((x, y), (" ", None)) for x in range(xs[0] - 2, ends[y] + 1)] for y in ys]
