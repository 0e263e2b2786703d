"""Advice in words, and the answers that looser rules would add."""

from collections.abc import Iterable
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from matchwork.core.options import FamilyRules
from matchwork.core.result import Result
from matchwork.core.solving import PuzzleLike, distinct, result_of, solve_by
from matchwork.core.words import Phrase

SECONDS = 1.5
"""For all the searches that one puzzle's advice takes."""


class Tip(NamedTuple):
    message: str
    result: Result | None = None
    """Under the task or the rules that the message names. A closing remark has none."""


def advise(result: PuzzleLike, lang: str = "en") -> list[Tip]:
    """What `matchwork solve` says below its verdict, such as what other rules would give."""
    result = result_of(result)
    advice = result.puzzle.family.advise(result)
    tips = [Tip(one.sentence.text(lang), one.result) for one in advice.alternatives]
    return tips + [Tip(remark.text(lang)) for remark in advice.remarks]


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
