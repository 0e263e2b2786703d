"""The goal, and what a number may be written with."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from matchwork.core.errors import NotationError
from matchwork.core.options import Wishes, option, require_whole
from matchwork.core.task import means_empty
from matchwork.core.words import Phrase
from matchwork.families.numbers.notation import parse_number
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.glyphs import ELEVEN, USUAL, Glyph
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN
from matchwork.families.row.rules import RowRules

GOALS = ("largest", "smallest")


class NumberAlphabet(Alphabet):
    plain_slot = "b"


@dataclass(frozen=True)
class NumberWishes(Wishes):
    section = "number"

    terms: int | None = option("whole", None)

    def __post_init__(self) -> None:
        if self.terms is not None:
            require_whole("terms", self.terms, 1, MOST_SYMBOLS_SHOWN)


@dataclass(frozen=True)
class NumberRules(RowRules):
    section = "number"
    wishes = NumberWishes
    most_added = 200

    _: KW_ONLY
    goal: str = option("choice", "largest", GOALS)

    @classmethod
    def offer(cls, typed: str) -> Phrase | None:
        if means_empty(typed):
            return Phrase("number.which_goal_empty")
        try:
            parse_number(typed)
        except NotationError:
            return None
        return Phrase("number.which_goal")

    @property
    def allows_minus(self) -> bool:
        return self.tricks and self.negatives

    @cached_property
    def alphabet(self) -> Alphabet:
        eleven = [ELEVEN] if self.tricks else []
        minus = [Glyph("-", USUAL["-"])] if self.allows_minus else []
        return NumberAlphabet(self, [*self.digits, *eleven, *minus])

    def rank(self, number: str) -> tuple[int, int]:
        """Sorts the best number first. Of two texts with one value, that is the shorter."""
        return -int(number) if self.goal == "largest" else int(number), len(number)
