"""Advice for a puzzle that has answers: those that looser rules would add."""

from collections.abc import Iterable
from dataclasses import replace
from time import monotonic

from matchwork.core.options import FamilyRules
from matchwork.core.result import Result
from matchwork.core.solving import distinct, solve_by
from matchwork.core.words import Phrase

SECONDS = 1.5
"""For all the searches that one puzzle's advice takes."""


def more_answers(
    result: Result, looser: Iterable[FamilyRules], deadline: float
) -> tuple[Phrase, Result] | None:
    """The further answers under the first of these rules that gives any, and a count in words."""
    known = {answer.text for answer in result.answers}
    for rules in looser:
        if monotonic() > deadline:
            break
        other = solve_by(replace(result.puzzle, rules=rules), deadline)
        if new := tuple(one for one in distinct(other) if one.text not in known):
            key = "solve.more_answers" if other.complete else "solve.at_least_more_answers"
            count = Phrase(key, n=len(new), condition=rules.condition(result.puzzle.rules))
            return count, replace(other, answers=new, repeats=0)
    return None
