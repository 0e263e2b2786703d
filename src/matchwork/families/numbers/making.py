"""Candidates for an order: digits drawn by chance."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from matchwork.core.errors import OptionError
from matchwork.core.making import Making, Unfit, Work
from matchwork.core.order import Order
from matchwork.core.result import Grade
from matchwork.core.task import Task
from matchwork.families.numbers.puzzle import NumberAnswer, NumberPuzzle, NumberResult, read
from matchwork.families.numbers.rules import NumberRules, NumberWishes
from matchwork.families.numbers.solving import best_first
from matchwork.families.row.board import replay

_PLAIN_TASKS = (Task("move", 1), Task("move", 2), Task("move", 2))
_LENGTHS = (2, 3, 3, 3, 4, 4, 4, 5)
_DIGITS = "0123456789"
_DIGITS_TO_TURN = "01256689" * 2 + _DIGITS
_FEWEST_NUMBERS = 3
"""With fewer to choose from, finding any number is nearly finding the best."""
_PLAIN_SIZE = 12
"""Sticks times digits. A larger puzzle takes longer to solve, and counts as several draws."""
_DRAWS_TO_A_LONGER_NUMBER = 150


class NumberMaking(Making[NumberPuzzle]):
    """A unit of work is one draw."""

    patience = 1500
    spare = 12

    def ways(self, order: Order) -> list[Order]:
        if order.difficulty not in (None, "hard"):
            raise OptionError("number.one_answer")
        return [order]

    def tasks(self, rules: NumberRules) -> dict[Task, Sequence[int]]:
        return {
            Task("move", 1): (1, 2, 3),
            Task("move", 2): (3, 4),
            Task("move", 3): (4, 5),
            Task("add", 1): (1, 2),
            Task("add", 2): (3,),
            Task("remove", 1): (1, 2),
            Task("remove", 2): (2, 3),
        }

    def candidates(self, work: Work) -> Iterator[NumberPuzzle]:
        order, rules, wishes, chance = work.order, work.order.rules, work.order.wishes, work.chance
        assert isinstance(rules, NumberRules) and isinstance(wishes, NumberWishes)
        digits = _DIGITS_TO_TURN if rules.turn else _DIGITS
        while True:
            task = order.task or chance.pick([*self.tasks(rules)] if order.levels else _PLAIN_TASKS)
            # Many sticks need many digits, or else the best number is reached with fewer.
            longer = max(task.n - 3, 0) + chance.between(
                0, work.wasted // _DRAWS_TO_A_LONGER_NUMBER
            )
            length = wishes.terms or chance.pick(_LENGTHS) + longer
            work.wasted += max(task.n * length // _PLAIN_SIZE, 1)
            first = chance.pick(digits.replace("0", ""))
            yield read(first + "".join(chance.pick(digits) for _ in range(length - 1)), task, rules)

    def solved(self, puzzle: NumberPuzzle, work: Work) -> NumberResult:
        """It needs every stick of its task, and the answer improves on it and has rivals."""
        numbers = list(islice(best_first(puzzle), _FEWEST_NUMBERS))
        if len(numbers) >= (_FEWEST_NUMBERS if puzzle.n else 1):
            answer = NumberAnswer(numbers[0], puzzle)
            improves = puzzle.rules.rank(answer.text) < puzzle.rules.rank(puzzle.text)
            if improves and len(answer.moves) == puzzle.n:
                return NumberResult(puzzle, (answer,), complete=True)
        raise Unfit("sticks")

    def traits(self, graded: Grade) -> dict[Hashable, int]:
        answer = graded.answer
        assert isinstance(answer, NumberAnswer)
        cells = replay(answer.puzzle.board, answer.moves).cells
        changed = [cell for cell in cells if cell.before != cell.after]
        return dict.fromkeys([answer.text, graded.reasons, frozenset(changed), *changed], 1)
