"""Figures as a `Family`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf
from types import MappingProxyType
from typing import Any

from matchwork.core.family import Family
from matchwork.core.moves import Move
from matchwork.core.order import Order, Seed
from matchwork.core.scene import Run, Scene
from matchwork.core.table import Canvas, Outcome
from matchwork.core.task import Task
from matchwork.core.words import Words
from matchwork.families.figures import (
    advice,
    characters,
    checking,
    describe,
    exam,
    grading,
    layout,
    notation,
    solving,
    table,
)
from matchwork.families.figures.canvas import canvas
from matchwork.families.figures.grid import GRIDS, Change
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle, FigureResult, read
from matchwork.families.figures.symmetry import canonical

_UNCHANGED = Change((), ())


class Figures(Family[FigurePuzzle, FigureAnswer, FigureResult]):
    name = "figures"
    casual: Mapping[str, Any] = MappingProxyType({})

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    combine = staticmethod(solving.combine)
    check = staticmethod(checking.check)
    advise = staticmethod(advice.advise)
    easiest_first = staticmethod(grading.easiest_first)
    rules_in_full = staticmethod(exam.rules_in_full)
    spell = staticmethod(exam.spell)
    title = staticmethod(describe.title)
    standing = staticmethod(describe.standing)
    limits = staticmethod(describe.limits)
    verdict = staticmethod(describe.verdict)
    answer_title = staticmethod(describe.answer_title)
    move_words = staticmethod(describe.move_words)
    hints = staticmethod(describe.hints)

    def answer(self, puzzle: FigurePuzzle, text: str) -> FigureAnswer:
        change = notation.parse_answer(text, puzzle.grid)
        if not isinstance(change, Change):
            change = Change.from_to(puzzle.start, change)
        return FigureAnswer(notation.change_text(change), puzzle)

    def kind(self, answer: FigureAnswer) -> str:
        puzzle = answer.puzzle
        return notation.names(canonical(answer.change.applied_to(puzzle.start), puzzle.grid))

    def moves(self, answer: FigureAnswer) -> tuple[Move, ...]:
        return layout.moves(answer.change, answer.puzzle.grid)

    def least_level(self, puzzle: FigurePuzzle) -> int:
        return grading.least_level(puzzle.task, len(puzzle.start))

    def generate(self, order: Order, count: int | None, seed: Seed) -> Iterator[FigureResult]:
        from matchwork.families.figures import making  # solving needs none of it

        return making.make(order, count, seed)

    def order_like(self, puzzle: FigurePuzzle) -> Order:
        return Order(replace(puzzle.rules, target=None), puzzle.task)

    def tasks_dealt(self) -> Mapping[Task, Sequence[int]]:
        return grading.TASKS

    def task(self, puzzle: FigurePuzzle, say: Words) -> str:
        return describe.task(puzzle).text(say.lang)

    def scene(self, puzzle: FigurePuzzle, width: float = inf) -> Scene:
        return layout.Frame.around(puzzle.start, puzzle.grid).scene(puzzle.start, _UNCHANGED)

    def answer_scene(
        self, answer: FigureAnswer, width: float = inf, in_play: bool = False
    ) -> Scene:
        puzzle, change = answer.puzzle, answer.change
        close = layout.Frame.around(puzzle.start.union(change.placed), puzzle.grid)
        frame = table.frame(puzzle) if in_play else close
        return frame.scene(puzzle.start, change, answer.tally.shapes)

    def characters(
        self, subject: FigurePuzzle | FigureAnswer, columns: int, unicode: bool
    ) -> list[list[Run]]:
        if isinstance(subject, FigureAnswer):
            puzzle, change = subject.puzzle, subject.change
        else:
            puzzle, change = subject, _UNCHANGED
        return characters.paint(layout.roles(puzzle.start, change), puzzle.grid, columns, unicode)

    def canvas(self, typed: str, goal: str, extent: object, say: Words) -> Canvas | None:
        return canvas(typed, GRIDS[goal], extent, say)

    def places(self, puzzle: FigurePuzzle, width: float = inf) -> Scene:
        return exam.places(puzzle)

    def table(self, puzzle: FigurePuzzle) -> "table.FigureTable":
        return table.FigureTable.set_up(puzzle)

    def judge(self, table: Any, answers: Sequence[FigureAnswer]) -> Outcome:
        outcome: Outcome = table.outcome()
        return outcome


FAMILY = Figures()
