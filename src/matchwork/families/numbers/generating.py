"""Making number puzzles to order: draw digits, solve, and keep what is worth setting."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from matchwork.core.chance import SeededRandom
from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.order import DEFAULT_COUNT, Order, Seed, Shortfall
from matchwork.core.result import LEVELS, Grade
from matchwork.core.task import Task
from matchwork.core.words import Phrase
from matchwork.families.numbers.grading import grade
from matchwork.families.numbers.puzzle import NumberAnswer, NumberPuzzle, NumberResult, read
from matchwork.families.numbers.rules import NumberRules
from matchwork.families.numbers.solving import best_first
from matchwork.families.row.board import replay
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN

_PLAIN_TASKS = (Task("move", 1), Task("move", 2), Task("move", 2))
_OTHER_TASKS = (
    Task("move", 3),
    Task("add", 1),
    Task("remove", 1),
    Task("add", 2),
    Task("remove", 2),
)
_LENGTHS = (2, 3, 3, 3, 4, 4, 4, 5)
_DIGITS = "0123456789"
_DIGITS_TO_TURN = "01256689" * 2 + _DIGITS
_FEWEST_NUMBERS = 3
"""With fewer to choose from, finding any number is nearly finding the best."""
_PATIENCE = 1500
"""Draws in a row without a puzzle. Counted, not timed, so that a seed means the same anywhere."""
_PLAIN_SIZE = 12
"""Sticks times digits. A larger puzzle takes longer to solve, and counts as several draws."""
_DRAWS_TO_A_LONGER_NUMBER = 150
_CHOICES = 3
_MOST_CHOSEN_WITH_CARE = 100


class _Candidate(NamedTuple):
    result: NumberResult
    traits: list[Hashable]


def generate(order: Order, count: int | None, seed: Seed) -> Iterator[NumberResult]:
    if order.roman or order.from_equation is not None:
        raise OptionError("number.for_equations", option="roman" if order.roman else "from")
    if order.difficulty not in (None, "hard"):
        raise OptionError("number.one_answer")
    if order.terms is not None:
        require_whole("terms", order.terms, 1, MOST_SYMBOLS_SHOWN)
    count, supply = count or DEFAULT_COUNT, _candidates(order, SeededRandom(seed))
    used: Counter[Hashable] = Counter()
    waiting: list[_Candidate] = []
    for given in range(count):
        # Of the newest few, take the least like those given. The others wait for a shortage.
        waiting += islice(supply, _CHOICES if given < _MOST_CHOSEN_WITH_CARE else 1)
        if not waiting:
            cause = Phrase("number.too_tight")
            raise Shortfall("generate.shortfall", n=given, count=count, cause=cause)
        newest = waiting[-_CHOICES:]
        chosen = min(newest, key=lambda one: sum(used[trait] for trait in one.traits))
        del waiting[newest.index(chosen) - len(newest)]
        used.update(chosen.traits)
        yield chosen.result


def _candidates(order: Order, chance: SeededRandom) -> Iterator[_Candidate]:
    seen: set[str] = set()
    in_vain = 0
    while in_vain < _PATIENCE:
        puzzle = _draw(order, chance, in_vain // _DRAWS_TO_A_LONGER_NUMBER)
        in_vain += max(puzzle.n * len(puzzle.text) // _PLAIN_SIZE, 1)
        if puzzle.key in seen or puzzle.key in order.avoid:
            continue
        seen.add(puzzle.key)
        graded = _graded_if_worth_setting(puzzle)
        if graded and graded.level in (order.levels or LEVELS):
            in_vain = 0
            yield _Candidate(NumberResult(puzzle, (graded.answer,), complete=True), _traits(graded))


def _draw(order: Order, chance: SeededRandom, longer: int) -> NumberPuzzle:
    rules = order.rules
    assert isinstance(rules, NumberRules)
    task = order.task or chance.pick(_PLAIN_TASKS + (_OTHER_TASKS if order.levels else ()))
    # Many sticks need many digits, or else the best number is reached with fewer.
    length = order.terms or chance.pick(_LENGTHS) + max(task.n - 3, 0) + chance.between(0, longer)
    digits = _DIGITS_TO_TURN if rules.turn else _DIGITS
    first = chance.pick(digits.replace("0", ""))
    return read(first + "".join(chance.pick(digits) for _ in range(length - 1)), task, rules)


def _graded_if_worth_setting(puzzle: NumberPuzzle) -> Grade | None:
    """It needs every stick of its task, and the answer improves on it and has rivals."""
    numbers = list(islice(best_first(puzzle), _FEWEST_NUMBERS))
    if len(numbers) < (_FEWEST_NUMBERS if puzzle.n else 1):
        return None
    answer = NumberAnswer(numbers[0], puzzle)
    improves = puzzle.rules.rank(answer.text) < puzzle.rules.rank(puzzle.text)
    return grade(answer) if improves and len(answer.moves) == puzzle.n else None


def _traits(graded: Grade) -> list[Hashable]:
    """What makes puzzles feel alike."""
    answer = graded.answer
    assert isinstance(answer, NumberAnswer)
    cells = replay(answer.puzzle.board, answer.moves).cells
    changed = [cell for cell in cells if cell.before != cell.after]
    return [answer.text, answer.puzzle.text, graded.reasons, frozenset(changed), *changed]
