"""Largest and smallest numbers as a `Family`."""

from collections.abc import Mapping, Sequence
from math import inf
from types import MappingProxyType
from typing import Any

from matchwork.core.moves import Move
from matchwork.core.result import Check, Grade
from matchwork.core.table import Outcome
from matchwork.core.task import Task
from matchwork.core.words import Phrase, Words
from matchwork.families.numbers import checking, describe, exam, generating, grading, solving
from matchwork.families.numbers.notation import parse_number
from matchwork.families.numbers.puzzle import NumberAnswer, NumberPuzzle, NumberResult, read
from matchwork.families.row.exam import digit_shapes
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
    mentions = staticmethod(exam.mentions)
    advise = staticmethod(describe.ladder)
    verdict = staticmethod(describe.verdict)
    generate = staticmethod(generating.generate)

    def combine(self, puzzle: NumberPuzzle, results: Sequence[NumberResult]) -> NumberResult:
        answers = [answer for result in results for answer in result.answers]
        answers.sort(key=lambda answer: puzzle.rules.rank(answer.text))
        complete = all(result.complete for result in results)
        return NumberResult(puzzle, tuple(answers[:1] if complete else ()), complete)

    def check_range(self, puzzle: NumberPuzzle, typed: str) -> Check:
        """The best for one count may not be the best for them all."""
        checked = super().check_range(puzzle, typed)
        results = [solving.solve(one, inf) for one in puzzle.each_count()] if checked else []
        number = parse_number(typed, signed=True)
        if checked and self.combine(puzzle, results).answers[0].text != number:
            return Check(checking.not_best(puzzle, number), checked.moves)
        return checked

    def rules_in_full(self, puzzle: NumberPuzzle, say: Words) -> list[str]:
        return [digit_shapes(puzzle, say), *describe.limits(puzzle, say)]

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

    def solved_as_it_lies(self) -> Phrase:
        return Phrase("bank.best")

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
