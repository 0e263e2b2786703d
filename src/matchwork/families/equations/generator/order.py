"""What was asked for, and the judging of a candidate against it."""

import re
from collections import Counter
from dataclasses import replace
from typing import Unpack

from matchwork.core.errors import OptionError
from matchwork.families.equations import truth
from matchwork.families.equations.generator.variety import Candidate
from matchwork.families.equations.grading import grade, parse_levels
from matchwork.families.equations.puzzle import Options, Puzzle
from matchwork.families.equations.solver import DIFFICULTIES, solve, solve_fewest
from matchwork.families.row import notation
from matchwork.families.row.rules import require_choice, require_whole

MAX_TERMS = 8
_SECONDS_A_SEARCH = 3.0
_DIVIDES_BY_ZERO = re.compile(r"/0+(?![0-9])")


class TooLarge(Exception):
    """A candidate could not be solved in time. Skipping it would make a seed's puzzles vary."""


class Order:
    def __init__(
        self,
        moves: int | None = None,
        *,
        level: int | str | range | None = None,
        difficulty: str | None = None,
        unique: bool = False,
        terms: int | None = None,
        roman: bool = False,
        from_equation: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.model = Puzzle.parse(
            "0=0" if from_equation is None else from_equation, moves, **options
        )
        """Carries the task and the rules; with `from_equation`, that equation too."""
        self.equation = None if from_equation is None else self.model.text
        self.roman = self.model.roman if self.equation else roman
        self.levels = parse_levels(level)
        self._difficulty = "hard" if unique else difficulty
        self._difficulty_demand = "unique" if unique else "difficulty"
        self.terms = terms if terms is not None or self.equation else 2
        rules = self.model.rules
        self._narrower = (
            replace(self.model, rules=replace(rules, name="classic")) if rules.free_layout else None
        )
        self.rejections: Counter[str] = Counter()
        self._check(roman, difficulty)

    def _check(self, roman: bool, difficulty: str | None) -> None:
        if roman and not self.roman:
            raise OptionError("generate.from_arabic")
        if difficulty is not None:
            require_choice("difficulty", difficulty, DIFFICULTIES)
        if difficulty not in (None, self._difficulty):
            raise OptionError("generate.unique_is_hard")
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
        )

    def judge(self, text: str) -> Candidate | None:
        """Solve a presentable text. If it misses a demand, count that and return None."""
        if self._difficulty == "hard" and self._has_two_plain_answers(text):
            self.rejections[self._difficulty_demand] += 1
            return None
        result = solve_fewest(replace(self.model, text=text), _SECONDS_A_SEARCH, self.model.n)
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
            and len(solve(replace(self._narrower, text=text)).answers) > 1
        )

    def tightest_demand(self) -> str:
        """The demand that let the smallest share through, or "space" if all were mild."""
        passed, shares = self.rejections["none"], {"space": 0.1}
        for demand in ("level", "unique", "difficulty", "sticks"):  # the last to be tested first
            if failed := self.rejections[demand]:
                shares[demand] = passed / (passed + failed)
                passed += failed
        return min(shares, key=shares.__getitem__)
