"""An equation's verdict, and the rules that a child needs for it."""

from collections.abc import Iterator
from dataclasses import replace

from matchwork.core import describe
from matchwork.core.result import ANSWERS_WEIGHED, Result
from matchwork.core.solving import solve
from matchwork.core.words import Listing, Phrase, Words
from matchwork.families.equations import truth
from matchwork.families.equations.checking import keeps_layout
from matchwork.families.equations.grading import techniques
from matchwork.families.equations.puzzle import EquationAnswer, EquationPuzzle, EquationResult
from matchwork.families.row.glyphs import OPERATORS
from matchwork.families.row.notation import has_leading_zero, pretty
from matchwork.families.row.wording import RowWording

_SECONDS_FOR_NEAR_MISSES = 2.0
_LAYOUT_TECHNIQUES = {"moved_equals", "new_symbol", "vanished_symbol"}


class EquationWording(RowWording[EquationPuzzle, EquationAnswer]):
    solved = Phrase("bank.true")

    def standing(self, puzzle: EquationPuzzle, say: Words) -> str:
        return say("solve.already_true" if puzzle.already_true else "bank.is_false")

    def verdict(self, result: Result, say: Words) -> list[str]:
        found, task = len(result.answers), describe.count(result.puzzle)
        if not result.already_true:
            return [say("solve.answers" if found else "equations.no_solution", n=found, count=task)]
        others = "solve.other_answers" if found else "solve.no_other_answer"
        return [say("solve.already_true"), say(others, n=found, count=task)]

    def limits(self, result: Result, say: Words) -> list[str]:
        """What the answers take the liberty to do, and the limits that rule out a near miss."""
        assert isinstance(result, EquationResult)
        puzzle, rules = result.puzzle, result.puzzle.rules
        signs = Listing([*map(pretty, puzzle.signs), "="], "limits.between_signs")
        names = *_permissions(result), *_limits(puzzle)
        lines = [say(f"limits.{name}", signs=signs, most=rules.max_number) for name in names]
        if puzzle.roman:
            return [*lines, say("limits.roman")]
        shapes = (say(f"row.shapes_is_{name}") for name in rules.shapes)
        return lines + [say("limits.shape", shape=shape) for shape in shapes]


def _permissions(result: EquationResult) -> Iterator[str]:
    """Each is broad enough not to give an answer away."""
    answers = result.answers[:ANSWERS_WEIGHED]
    texts = [answer.text for answer in answers]
    used = {technique for answer in answers for technique in techniques(answer)}
    if used & _LAYOUT_TECHNIQUES:
        yield "may_appear"
    if "trick" in used:
        yield "may_trick"
    if any("/" in text for text in (result.puzzle.text, *texts)):
        yield "slash"
    if any(map(truth.goes_negative, texts)):
        yield "may_be_negative"
    if any(map(has_leading_zero, texts)):
        yield "may_lead_with_zero"


def _limits(puzzle: EquationPuzzle) -> list[str]:
    """Few limits that together rule out every near miss."""
    in_force = _limits_in_force(puzzle)
    loose = replace(
        puzzle.rules, leading_zeros=True, ops=OPERATORS, max_number=None, negatives=True
    )
    loose = loose if loose.free_layout else replace(loose, name="standard")
    reached = solve(replace(puzzle, rules=loose), time_limit=_SECONDS_FOR_NEAR_MISSES)
    if not reached.complete:
        return in_force
    misses = [broken for one in reached.answers if (broken := _broken_by(one.text, puzzle))]
    needed = set()
    while misses:
        limit = max(in_force, key=lambda one: sum(one in broken for broken in misses))
        needed.add(limit)
        misses = [broken for broken in misses if limit not in broken]
    return [limit for limit in in_force if limit in needed]


def _limits_in_force(puzzle: EquationPuzzle) -> list[str]:
    rules = puzzle.rules
    applies = {
        rules.name: not rules.free_layout,
        "negative": not rules.negatives,
        "sign": rules.ops != OPERATORS,
        "max_number": rules.max_number is not None,
        "leading_zero": not rules.leading_zeros and not puzzle.roman,
    }
    return [limit for limit, is_set in applies.items() if is_set]


def _broken_by(equation: str, puzzle: EquationPuzzle) -> set[str]:
    breaches = truth.breaches(equation, puzzle.rules, "/" in puzzle.text)
    broken = {one.key.removeprefix("check.") for one in breaches}
    return broken if keeps_layout(puzzle, equation) else {*broken, puzzle.rules.name}
