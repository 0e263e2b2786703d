"""Candidates for an order: false equations that are a few sticks away from a true one."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import isqrt
from types import MappingProxyType

from matchwork.core.errors import OptionError
from matchwork.core.making import Making, TooLarge, Unfit, Work
from matchwork.core.order import Order
from matchwork.core.result import LEVELS, Grade, Result
from matchwork.core.task import KEYWORDS, Task
from matchwork.families.equations import truth
from matchwork.families.equations.generator.true_equations import TrueEquations
from matchwork.families.equations.generator.walking import Walker
from matchwork.families.equations.puzzle import EquationPuzzle, read
from matchwork.families.equations.rules import EquationWishes, Rules

_LEVELS_BY_STICKS = {1: LEVELS[:-1], 2: LEVELS[1:], 3: LEVELS[3:]}
_TERMS_TRIED = (2, 3)
_MOST_WORK_A_SEARCH = 200_000
_MOST_ORIGIN_SYMBOLS = 2_000_000
_NEW_LAYOUT_LEVELS = 3
"""So far above its task's least level, a puzzle nearly always needs a symbol to come or go."""
_DULL_SHARE = 0.12
_NEW_SYMBOL_SHARE = 0.25
"""Gaps and signs offer more changes than digits do, so most walks must leave them out."""
_REARRANGED_SHARE, _REARRANGED_SHARE_IF_NEEDED = 0.15, 0.7
# Adding nothing, multiplying by one, or the same on both sides.
_TRIVIAL = re.compile(r"(?<![0-9])0(?![0-9]|$)|[*/]1(?![0-9])|(?<![0-9])1\*|^(.*)=\1$")
_DIVISION = re.compile(r"([0-9]+)/([0-9]+)")


class EquationMaking(Making[EquationPuzzle]):
    """A unit of work is some tens of microseconds."""

    play_defaults = MappingProxyType({"ops": "+-*", "max_number": 99})
    patience = 50_000
    spare = 6

    def tasks(self, rules: Rules) -> dict[Task, Sequence[int]]:
        usual: dict[Task, Sequence[int]] = {
            Task(action, n): levels
            for action in KEYWORDS
            for n, levels in _LEVELS_BY_STICKS.items()
        }
        return usual | {Task("remove", 1): LEVELS[:3]}  # level 4 is rare there without negatives

    def ways(self, order: Order) -> list[Order]:
        """Each has a task and a number of terms. Only a level calls for more than the first."""
        model, wishes = _model(order)
        if wishes.roman and not model.roman:
            raise OptionError("generate.from_arabic")
        if wishes.is_finite:
            if not model.already_true:
                raise OptionError("generate.from_false", equation=model.text)
            if breach := truth.breach(model.text, model.rules, divides=True):
                raise OptionError("generate.from_breach", breach=breach)
            return [order]
        ways = [
            replace(order, task=task, wishes=replace(wishes, terms=terms))
            for task in ([order.task] if order.task else [Task("move", n) for n in (1, 2, 3)])
            for terms in ([wishes.terms] if wishes.terms else _TERMS_TRIED)
        ]
        return ways if order.levels else ways[:1]

    def candidates(self, work: Work) -> Iterator[EquationPuzzle | None]:
        model, wishes = _model(work.order)
        texts = (_origins if wishes.is_finite else _throws)(model, wishes.terms, work)
        return (replace(model, text=text) if text else None for text in texts)

    def solved(self, puzzle: EquationPuzzle, work: Work) -> Result:
        order = work.order
        if (order.difficulty == "hard" or order.one_kind) and puzzle.rules.free_layout:
            # A far quicker search, under narrower rules, rules out most candidates.
            narrower = replace(puzzle, rules=replace(puzzle.rules, name="classic"))
            if len(self.search(narrower, work).answers) > 1:
                raise Unfit("unique" if order.unique or order.one_kind else "difficulty")
        return super().solved(puzzle, work)

    def search(self, puzzle: EquationPuzzle, work: Work) -> Result:
        # The search meets in the middle, so it grows as the root of the ways to touch the sticks.
        ways_a_stick = len(puzzle.text) if puzzle.rules.free_layout else len(puzzle.text) // 3
        size = isqrt(ways_a_stick ** sum(puzzle.cost))
        work.wasted += size
        if size > _MOST_WORK_A_SEARCH or not (result := super().search(puzzle, work)).complete:
            raise TooLarge
        return result

    def traits(self, graded: Grade) -> dict[Hashable, int]:
        text, answer = graded.answer.puzzle.text, graded.answer.text
        return {
            ("answer", answer): 20,
            ("left side", text.partition("=")[0]): 6,
            ("trick", frozenset(zip(text, answer, strict=False)) - {(c, c) for c in text}): 4,
            ("reasons", graded.reasons): 2,
            ("level", graded.level): 2,
            ("layout", re.sub(r"\w+", "", text)): 1,
            "dull": 8 * _is_dull(text, answer),
        }

    def order_like(self, puzzle: EquationPuzzle) -> Order:
        return Order(puzzle.rules, puzzle.task, EquationWishes(roman=puzzle.roman))


def _model(order: Order) -> tuple[EquationPuzzle, EquationWishes]:
    """A puzzle with the order's task, rules and alphabet. Its text is any `from_equation`."""
    rules, wishes = order.rules, order.wishes
    assert isinstance(rules, Rules) and isinstance(wishes, EquationWishes)
    sample = "I=I" if wishes.roman else "0=0"
    text = sample if wishes.from_equation is None else wishes.from_equation
    return read(text, order.task or Task(), rules), wishes


def _origins(model: EquationPuzzle, terms: int | None, work: Work) -> Iterator[str | None]:
    """Every puzzle that leads to the model's own equation."""
    origins = Walker(model).all_origins(model.text)
    texts = set(islice(origins, _MOST_ORIGIN_SYMBOLS // len(model.text)))
    fit = (text for text in texts if _is_presentable(text, model, terms))
    ordered = sorted(fit, key=lambda text: (_is_dull(text, model.text), len(text), text))
    yield from ordered if work.lists_all else work.chance.shuffled(ordered)
    if next(origins, None) is not None:
        raise TooLarge


def _throws(model: EquationPuzzle, terms: int | None, work: Work) -> Iterator[str | None]:
    chance, walker = work.chance, Walker(model)
    equations = TrueEquations(model, terms or 2, chance)
    while True:
        work.wasted += 1
        needed = work.levels[0] >= model.family.least_level(model.task) + _NEW_LAYOUT_LEVELS
        # A Roman numeral changes mostly by gaining or losing letters.
        new_symbols = 1 if needed or model.roman else _NEW_SYMBOL_SHARE
        equation = equations.draw(_REARRANGED_SHARE_IF_NEEDED if needed else _REARRANGED_SHARE)
        text = equation and walker.some_origin(equation, chance, chance.happens(new_symbols))
        if not equation or not text or not _is_presentable(text, model, terms):
            yield None
        else:  # the rarer new puzzles become, the more of the dull ones are let through
            dull = _is_dull(text, equation) and not chance.happens(_DULL_SHARE + work.misses / 1000)
            yield None if dull else text


def _is_presentable(text: str, model: EquationPuzzle, terms: int | None) -> bool:
    """Whether the text is a false equation of the right form, within the limits."""
    if not truth.is_false_within(text, model.rules) or truth.is_roman(text) != model.roman:
        return False
    left, _, right = text.partition("=")
    layout = len(truth.numerals(left)), len(truth.numerals(right))
    keeps_alphabet = not model.roman or ("/" in text) == ("/" in model.text)
    return "=" not in right and keeps_alphabet and (not terms or layout == (terms, 1))


def _is_dull(puzzle: str, answer: str) -> bool:
    """Whether a person would rather not set this: trivial, or odd at first sight."""
    values = [list(map(truth.numeral_value, truth.numerals(text))) for text in (puzzle, answer)]
    return (
        any(_TRIVIAL.search(text) for text in (puzzle, answer))
        or (truth.is_roman(puzzle) and (puzzle.startswith("-") or "=-" in puzzle))
        or any(int(a) % (int(b) or 1) for a, b in _DIVISION.findall(puzzle))
        or max(values[0]) > max(4 * max(values[1]), 20 if truth.is_roman(puzzle) else 99)
    )
