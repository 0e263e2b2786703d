"""What a game keeps of the search, so that nothing in play has to wait for one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from matchwork.core import describe
from matchwork.core.result import Result
from matchwork.core.solving import distinct, easiest_first, grade
from matchwork.core.words import LANGUAGES, Words

ANSWERS_KEPT = 50
"""At first. A player who asks to see more of them gets as many again."""


@dataclass(frozen=True)
class Briefing:
    answers: list[str]
    """One of each of the first kinds, as `Answer.text`, in the order in which they are shown."""
    easiest: list[str]
    """In the order in which hints lead to them."""
    count: int
    """How many kinds of answer there are."""
    complete: bool
    level: int | None
    limits: dict[str, str]
    """By language."""
    warning: dict[str, str]
    """By language, for an odd puzzle: already true, unsolvable, or not searched to the end."""

    @classmethod
    def of(cls, result: Result, kept: int = ANSWERS_KEPT) -> Self:
        family, kinds = result.puzzle.family, distinct(result)
        graded = grade(result)
        odd = result.already_true or not result.answers or not result.complete
        says = [Words(lang) for lang in LANGUAGES]
        return cls(
            [answer.text for answer in kinds[:kept]],
            [answer.text for answer in easiest_first(result)],
            len(kinds),
            result.complete,
            graded.level if graded else None,
            {say.lang: say.sentences(family.wording.limits(result, say)) for say in says},
            {say.lang: describe.verdict(result, say)[0] for say in says if odd},
        )


def briefed(search: Callable[[], Result]) -> tuple[Result, Briefing]:
    """A search's result and its briefing, as one job, since the briefing searches too."""
    return (result := search()), Briefing.of(result)
