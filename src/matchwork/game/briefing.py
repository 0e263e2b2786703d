"""What a game keeps of the search, so that nothing in play has to wait for one."""

from dataclasses import dataclass
from typing import Self

from matchwork.core import describe
from matchwork.core.result import Result
from matchwork.core.words import LANGUAGES, Words

_ANSWERS_KEPT = 50


@dataclass(frozen=True)
class Briefing:
    answers: list[str]
    """The first few, as `Answer.text`, in the order in which they are shown."""
    easiest: list[str]
    """In the order in which hints lead to them."""
    count: int
    level: int | None
    limits: dict[str, str]
    """By language."""
    warning: dict[str, str]
    """By language, for an odd puzzle: already true, unsolvable, or not searched to the end."""

    @classmethod
    def of(cls, result: Result) -> Self:
        family = result.puzzle.family
        grades = family.easiest_first(result)[:_ANSWERS_KEPT] if result.answers else []
        odd = result.already_true or not result.answers or not result.complete
        says = [Words(lang) for lang in LANGUAGES]
        return cls(
            [answer.text for answer in result.answers[:_ANSWERS_KEPT]],
            [grade.answer.text for grade in grades],
            len(result.answers),
            grades[0].level if grades and result.complete else None,
            {say.lang: say.sentences(family.limits(result, say)) for say in says},
            {say.lang: describe.verdict(result, say)[0] for say in says if odd},
        )
