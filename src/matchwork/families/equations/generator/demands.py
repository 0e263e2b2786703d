"""What was asked for, and the judging of a candidate against it."""

from collections import Counter
from dataclasses import replace
from math import inf, isqrt

from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.order import Order
from matchwork.core.result import LEVELS
from matchwork.core.solving import grade
from matchwork.core.task import Task
from matchwork.families.equations import truth
from matchwork.families.equations.generator.variety import Candidate
from matchwork.families.equations.grading import sticks_burden
from matchwork.families.equations.puzzle import EquationPuzzle, EquationResult, read
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.solving import solve

MAX_TERMS = 8
_NEW_LAYOUT_LEVEL = 4
_MOST_WORK_A_SEARCH = 200_000


class TooLarge(Exception):
    """A candidate is too large to solve. Others of its kind would be too."""


class Demands:
    def __init__(self, order: Order) -> None:
        assert isinstance(order.rules, Rules)
        asked = order.from_equation
        sample = "I=I" if order.roman else "0=0"
        self.model = read(sample if asked is None else asked, order.task or Task(), order.rules)
        """Carries the task, the rules and the alphabet; with `from_equation`, that equation too."""
        self.equation = None if asked is None else self.model.text
        self.levels, self._avoid = order.levels or LEVELS, order.avoid
        self._difficulty = "hard" if order.one_kind else order.difficulty
        self._difficulty_demand = "unique" if order.unique or order.one_kind else "difficulty"
        self.terms = order.terms
        rules = self.model.rules
        self._narrower = (
            replace(self.model, rules=replace(rules, name="classic")) if rules.free_layout else None
        )
        self.rejections: Counter[str] = Counter()
        self.work = 0
        """Done so far, as estimated from the puzzles alone. A unit is some tens of microseconds."""
        if order.roman and not self.model.roman:
            raise OptionError("generate.from_arabic")
        self._check()

    def _check(self) -> None:
        if self.terms is not None:
            require_whole("terms", self.terms, 1, MAX_TERMS)
        if self.equation and not truth.is_true(self.equation):
            raise OptionError("generate.from_false", equation=self.equation)
        if self.equation and (breach := truth.breach(self.equation, self.model.rules, True)):
            raise OptionError("generate.from_breach", breach=breach)

    @property
    def needs_new_layout(self) -> bool:
        """Whether the level is hardly reached unless a symbol comes or goes, or the = moves."""
        return self.levels[0] >= sticks_burden(self.model.n) + _NEW_LAYOUT_LEVEL

    def is_presentable(self, text: str) -> bool:
        """Whether the text is a false equation of the right form, within the limits."""
        if not truth.is_false_within(text, self.model.rules):
            return False
        left, _, right = text.partition("=")
        layout = len(truth.numerals(left)), len(truth.numerals(right))
        return not (
            truth.is_roman(text) != self.model.roman
            or (self.terms and layout != (self.terms, 1))
            or "=" in right
            or replace(self.model, text=text).key in self._avoid
        )

    def judge(self, text: str) -> Candidate | None:
        """Solve a presentable text. If it misses a demand, count that and return None."""
        if self._difficulty == "hard" and self._has_two_plain_answers(text):
            self.rejections[self._difficulty_demand] += 1
            return None
        for n in range(self.model.rules.fewest_sticks, self.model.n + 1):
            if (result := self._solve(replace(self.model, text=text, n=n))).answers:
                break
        if result.puzzle.n < self.model.n or not result.answers:
            demand = "sticks"
        elif self._difficulty not in (None, result.difficulty):
            demand = self._difficulty_demand
        elif (graded := grade(result)) is None or graded.level not in self.levels:
            demand = "level"
        else:
            self.rejections["none"] += 1
            return Candidate(result, graded)
        self.rejections[demand] += 1
        return None

    def _has_two_plain_answers(self, text: str) -> bool:
        """A far quicker search, under narrower rules, that rules out most candidates."""
        return (
            self._narrower is not None
            and len(self._solve(replace(self._narrower, text=text)).answers) > 1
        )

    def _solve(self, puzzle: EquationPuzzle) -> EquationResult:
        work = _work(puzzle)
        self.work += work
        if work > _MOST_WORK_A_SEARCH or not (result := solve(puzzle, inf)).complete:
            raise TooLarge
        return result


def _work(puzzle: EquationPuzzle) -> int:
    """The search meets in the middle, so it grows as the root of the ways to touch the sticks."""
    ways_a_stick = len(puzzle.text) if puzzle.rules.free_layout else len(puzzle.text) // 3
    return 1 + isqrt(ways_a_stick ** sum(puzzle.cost))
