"""Equations as a `Family`."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from matchwork.core import describe
from matchwork.core.order import Order, Seed
from matchwork.core.result import LEVELS
from matchwork.core.scene import Scene
from matchwork.core.task import KEYWORDS, Task
from matchwork.core.words import Phrase, Words
from matchwork.families.equations import advice, checking, exam, grading, rules_line, solving, truth
from matchwork.families.equations.puzzle import EquationAnswer, EquationPuzzle, EquationResult, read
from matchwork.families.equations.rules import Rules
from matchwork.families.row import layout, notation
from matchwork.families.row.board import lay
from matchwork.families.row.family import RowFamily
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN

if TYPE_CHECKING:
    from matchwork.core.table import Outcome

_LEVELS_BY_STICKS = {1: LEVELS[:-1], 2: LEVELS[1:], 3: LEVELS[3:]}


class Equations(RowFamily[EquationPuzzle, EquationAnswer, EquationResult]):
    name = "equations"
    casual = MappingProxyType({"ops": "+-*", "max_number": 99})

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    check = staticmethod(checking.check)
    easiest_first = staticmethod(grading.easiest_first)
    advise = staticmethod(advice.advise)
    rules_in_full = staticmethod(exam.rules_in_full)
    mentions = staticmethod(exam.mentions)
    limits = staticmethod(rules_line.sentences)

    def combine(self, puzzle: EquationPuzzle, results: Sequence[EquationResult]) -> EquationResult:
        answers: dict[str, EquationAnswer] = {}
        for answer in (answer for result in results for answer in result.answers):
            answers.setdefault(answer.text, answer)
        complete = all(result.complete for result in results)
        out_of_memory = any(result.out_of_memory for result in results)
        return EquationResult(puzzle, tuple(answers.values()), complete, out_of_memory)

    def answer(self, puzzle: EquationPuzzle, text: str) -> EquationAnswer:
        return EquationAnswer(notation.parse(text), puzzle)

    def generate(self, order: Order, count: int | None, seed: Seed) -> Iterator[EquationResult]:
        from matchwork.families.equations.generator.making import make

        return make(order, count, seed)

    def order_like(self, puzzle: EquationPuzzle) -> Order:
        return Order(puzzle.rules, puzzle.task, roman=puzzle.roman)

    def tasks_dealt(self) -> Mapping[Task, Sequence[int]]:
        tasks = {Task(a, n): levels for a in KEYWORDS for n, levels in _LEVELS_BY_STICKS.items()}
        return tasks | {Task("remove", 1): LEVELS[:3]}  # level 4 is rare there without negatives

    def least_level(self, puzzle: EquationPuzzle) -> int:
        return 1 + grading.sticks_burden(puzzle.n)

    def solved_as_it_lies(self) -> Phrase:
        return Phrase("bank.true")

    def standing(self, puzzle: EquationPuzzle, say: Words) -> str:
        return say("solve.already_true" if puzzle.already_true else "bank.is_false")

    def task(self, puzzle: EquationPuzzle, say: Words) -> str:
        if not puzzle.n:
            return say("solve.task_turn")
        return self.turned_first(
            puzzle, say(f"solve.task_{puzzle.action}", n=describe.sticks(puzzle)), say
        )

    def verdict(self, result: EquationResult, say: Words) -> list[str]:
        found, task = len(result.answers), describe.count(result.puzzle)
        if not result.already_true:
            return [say("solve.answers" if found else "solve.no_solution", n=found, count=task)]
        others = "solve.other_answers" if found else "solve.no_other_answer"
        return [say("solve.already_true"), say(others, n=found, count=task)]

    def sketch(self, typed: str, rules: Rules, width: float) -> Scene | None:
        text = notation.legible_part(typed)
        if not 0 < len(text) <= MOST_SYMBOLS_SHOWN:
            return None
        return layout.board_scene(lay(text, rules), rules.alphabet(truth.is_roman(text)), width)

    def judge(self, table: Any, answers: Sequence[EquationAnswer]) -> "Outcome":
        from matchwork.families.equations.outcome import judge

        return judge(table)


FAMILY = Equations()
