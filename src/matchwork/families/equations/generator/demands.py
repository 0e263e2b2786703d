"""What was asked for, and the judging of a candidate against it."""

import re
from collections import Counter
from dataclasses import replace

from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.order import Order
from matchwork.core.result import LEVELS
from matchwork.core.solving import grade, solve_fewest
from matchwork.core.task import Task
from matchwork.families.equations import truth
from matchwork.families.equations.generator.variety import Candidate
from matchwork.families.equations.puzzle import EquationResult, read
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.solving import solve
from matchwork.families.row import notation

MAX_TERMS = 8
_SECONDS_A_SEARCH = 3.0
_DIVIDES_BY_ZERO = re.compile(r"/0+(?![0-9])")


class TooLarge(Exception):
    """A candidate could not be solved in time. Skipping it would make a seed's puzzles vary."""


class Demands:
    def __init__(self, order: Order) -> None:
        assert isinstance(order.rules, Rules)
        asked = order.from_equation
        self.model = read("0=0" if asked is None else asked, order.task or Task(), order.rules)
        """Carries the task and the rules; with `from_equation`, that equation too."""
        self.equation = None if asked is None else self.model.text
        self.roman = self.model.roman if self.equation else order.roman
        self.levels, self._avoid = order.levels or LEVELS, order.avoid
        self._difficulty = order.difficulty
        self._difficulty_demand = "unique" if order.unique else "difficulty"
        self.terms = order.terms if order.terms is not None or self.equation else 2
        rules = self.model.rules
        self._narrower = (
            replace(self.model, rules=replace(rules, name="classic")) if rules.free_layout else None
        )
        self.rejections: Counter[str] = Counter()
        self._check(order.roman)

    def _check(self, roman: bool) -> None:
        if roman and not self.roman:
            raise OptionError("generate.from_arabic")
        if self.terms is not None:
            require_whole("terms", self.terms, 1, MAX_TERMS)
        if self.equation and not truth.is_true(self.equation):
            raise OptionError("generate.from_false", equation=self.equation)
        if self.equation and (breach := truth.breach(self.equation, self.model.rules)):
            raise OptionError("generate.from_breach", breach=breach)

    def is_presentable(self, text: str) -> bool:
        """Whether the text is a false equation of the right form, within the limits."""
        if not notation.is_normal(text) or truth.is_roman(text) != self.roman:
            return False
        left, _, right = text.partition("=")
        layout = len(truth.numerals(left)), len(truth.numerals(right))
        return not (
            (self.terms and layout != (self.terms, 1))
            or "=" in right
            or _DIVIDES_BY_ZERO.search(text)
            or truth.breach(text, self.model.rules)
            or truth.is_true(text)
            or replace(self.model, text=text).key in self._avoid
        )

    def judge(self, text: str) -> Candidate | None:
        """Solve a presentable text. If it misses a demand, count that and return None."""
        if self._difficulty == "hard" and self._has_two_plain_answers(text):
            self.rejections[self._difficulty_demand] += 1
            return None
        result = solve_fewest(replace(self.model, text=text), _SECONDS_A_SEARCH, self.model.n)
        assert isinstance(result, EquationResult)
        if not result.complete:
            raise TooLarge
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
            and len(solve(replace(self._narrower, text=text), _SECONDS_A_SEARCH).answers) > 1
        )

    def tightest_demand(self) -> str:
        """The demand that let the smallest share through, or "space" if all were mild."""
        passed, shares = self.rejections["none"], {"space": 0.1}
        for demand in ("level", "unique", "difficulty", "sticks"):  # the last to be tested first
            if failed := self.rejections[demand]:
                shares[demand] = passed / (passed + failed)
                passed += failed
        return min(shares, key=shares.__getitem__)
