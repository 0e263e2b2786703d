"""Largest and smallest numbers as a `Family`."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from matchwork.core.moves import Move
from matchwork.core.result import Grade
from matchwork.core.table import Outcome
from matchwork.core.task import Task
from matchwork.core.words import Words
from matchwork.families.numbers import checking, describe, generating, grading, solving
from matchwork.families.numbers.notation import parse_number
from matchwork.families.numbers.puzzle import NumberAnswer, NumberPuzzle, NumberResult, read
from matchwork.families.row.family import RowFamily

_LEVELS_DEALT = {
    Task("move", 1): (1, 2, 3),
    Task("move", 2): (3, 4),
    Task("move", 3): (4, 5),
    Task("add", 1): (1, 2),
    Task("add", 2): (3,),
    Task("remove", 1): (1, 2),
    Task("remove", 2): (2, 3),
}


class Numbers(RowFamily[NumberPuzzle, NumberAnswer, NumberResult]):
    name = "numbers"
    casual: Mapping[str, Any] = MappingProxyType({})

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    check = staticmethod(checking.check)
    advise = staticmethod(describe.ladder)
    verdict = staticmethod(describe.verdict)
    generate = staticmethod(generating.generate)

    def combine(self, puzzle: NumberPuzzle, results: Sequence[NumberResult]) -> NumberResult:
        answers = [answer for result in results for answer in result.answers]
        answers.sort(key=lambda answer: puzzle.rules.rank(answer.text))
        complete = all(result.complete for result in results)
        return NumberResult(puzzle, tuple(answers[:1] if complete else ()), complete)

    def answer(self, puzzle: NumberPuzzle, text: str) -> NumberAnswer:
        return NumberAnswer(parse_number(text, signed=True), puzzle)

    def moves(self, answer: NumberAnswer) -> tuple[Move, ...]:
        moves = solving.route(answer.puzzle, answer.text, answer.puzzle.costs)
        if moves is None:
            raise ValueError(f"{answer} cannot be made from {answer.puzzle}")
        return moves

    def easiest_first(self, result: NumberResult) -> list[Grade]:
        return list(map(grading.grade, result.answers))

    def tasks_dealt(self) -> Mapping[Task, Sequence[int]]:
        return _LEVELS_DEALT

    def title_notes(self, puzzle: NumberPuzzle, say: Words) -> list[str]:
        return [say(f"number.{puzzle.rules.goal}")]

    def task(self, puzzle: NumberPuzzle, say: Words) -> str:
        task = describe.task(puzzle, say)
        return self.turned_first(puzzle, task, say) if puzzle.n else task

    def limits(self, result: NumberResult, say: Words) -> list[str]:
        return describe.limits(result.puzzle, say)

    def hints(self, answer: NumberAnswer, say: Words) -> list[str]:
        return super().hints(answer, say) or [say("number.hint_none")]

    def judge(self, table: Any, answers: Sequence[NumberAnswer]) -> Outcome:
        return checking.judge(table)


FAMILY = Numbers()
