"""What a search finds, and what is said of it: answers, grades, checks and advice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from matchwork.core.errors import OptionError
from matchwork.core.moves import Move
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import Count, parse_range
from matchwork.core.words import Phrase, joined

Difficulty = Literal["hard", "medium", "easy"]
DIFFICULTIES: tuple[Difficulty, ...] = ("hard", "medium", "easy")
"""For one answer, for two, and for more."""
LEVELS = range(1, 6)
ANSWERS_WEIGHED, _LETTERS_WEIGHED = 50, 10_000


@dataclass(frozen=True)
class Answer:
    """A family may have a subclass, with names of its own for `text`."""

    text_field: ClassVar[str] = "text"
    """The field of JSON that holds the text."""

    text: str
    """Tells it from the puzzle's other answers, and is enough to make it again."""
    puzzle: Puzzle = field(repr=False)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """One shortest way to get there, worked out when first asked for."""
        return self.puzzle.family.moves(self)

    @property
    def kind(self) -> str:
        """The same for answers that a person would call the same, such as mirror images."""
        return self.text

    def beats(self, other: "Answer") -> bool:
        """Whether it is worth showing after the other: new, and better if answers can be."""
        return self.kind != other.kind

    def to_json(self) -> dict[str, Any]:
        return {self.text_field: self.text, "moves": [move.to_json() for move in self.moves]}

    def __str__(self) -> str:
        return self.text


P = TypeVar("P", bound=Puzzle)
A = TypeVar("A", bound=Answer)


@dataclass(frozen=True, slots=True)
class Result:
    """If `complete` is false, the search was cut short and there may be more answers."""

    puzzle: Puzzle
    answers: tuple[Answer, ...]
    complete: bool
    out_of_memory: bool = field(default=False, compare=False, repr=False)
    """Whether it was the memory bound that cut it short, so that more time would not help."""
    repeats: int = field(default=0, repr=False)
    """How many answers, all at the end, are of the same kind as an earlier one."""

    @property
    def already_true(self) -> bool:
        return self.puzzle.already_true

    @property
    def distinct(self) -> int:
        """How many kinds of answer there are. The answers begin with one of each."""
        return len(self.answers) - self.repeats

    @property
    def difficulty(self) -> Difficulty | None:
        if len(self.answers) >= len(DIFFICULTIES):
            return DIFFICULTIES[-1]
        return DIFFICULTIES[len(self.answers) - 1] if self.answers and self.complete else None

    @property
    def level(self) -> int | None:
        graded = easiest_grade(self)
        return graded.level if graded else None

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        return {
            **self.puzzle.to_json(),
            "already_true": self.already_true,
            "complete": self.complete,
            "count": len(self.answers),
            "difficulty": self.difficulty,
            "answers": [answer.to_json() for answer in self.answers[:limit]],
        }


@dataclass(frozen=True)
class Grade:
    level: int
    reasons: tuple[str, ...]
    """Each names an entry of the catalogue's section on grades."""
    answer: Answer
    """The easiest answer, which sets the level."""


def easiest_grade(result: Result) -> Grade | None:
    """None without an answer, or if the search was cut short and may have missed an easy one."""
    if not result.answers or not result.complete or not result.puzzle.family.has_part("grade"):
        return None
    return grades(result)[0]


def grades(result: Result) -> list[Grade]:
    """From easy to hard."""
    # The plainest answers come first, and among thousands the easiest is one of them.
    weighed = min(ANSWERS_WEIGHED, _LETTERS_WEIGHED // (len(result.puzzle.text) + 1) + 1)
    graded = map(result.puzzle.family.grade, result.answers[:weighed])
    return sorted(graded, key=lambda one: one.level)


@dataclass(frozen=True)
class Check:
    """True if the answer is right. `moves` is how it is reached, even if in the wrong number."""

    _phrase: Phrase
    moves: tuple[Move, ...] | None = None
    allowed_by: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """For an answer that is turned down: the options that would make it right, if there are any."""
    _condition: Phrase | None = field(default=None, repr=False)

    @property
    def reason(self) -> str:
        return self._phrase.key.partition(".")[2]

    @property
    def ok(self) -> bool:
        return self.reason == "correct"

    def message(self, lang: str = "en") -> str:
        return self.phrase.text(lang)

    @property
    def phrase(self) -> Phrase:
        if self._condition is None:
            return self._phrase
        both = self._phrase, Phrase("check.allowed", condition=self._condition)
        return joined(both, "input.between_sentences")

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.message()


class Alternative(NamedTuple):
    """A sentence on the puzzle under another task or other rules, and the answers that it means."""

    sentence: Phrase
    result: Result
    pictured: bool = False
    """Whether its first answer is to be drawn beside the sentence."""


class Advice(NamedTuple):
    """What goes with a verdict: other ways to set the puzzle, and then closing remarks."""

    alternatives: tuple[Alternative, ...] = ()
    remarks: tuple[Phrase, ...] = ()

    def to_json(self, asked: Puzzle, lang: str, limit: int | None) -> list[dict[str, Any]]:
        """`options` has the fields in which an alternative differs from the puzzle."""
        own = asked.to_json()
        alternatives = [
            {
                "message": sentence.text(lang),
                "options": {k: v for k, v in result.puzzle.to_json().items() if own.get(k) != v},
                "complete": result.complete,
                "count": len(result.answers),
                "answers": [answer.to_json() for answer in result.answers[:limit]],
            }
            for sentence, result, _ in self.alternatives
        ]
        return alternatives + [{"message": remark.text(lang)} for remark in self.remarks]


def parse_levels(levels: Count | None) -> range:
    """One level, or a range of them typed as `2-4`. None means all."""
    chosen = LEVELS if levels is None else parse_range(levels)
    if not chosen or chosen[0] not in LEVELS or chosen[-1] not in LEVELS:
        raise OptionError("grade.bad_level", value=levels)
    return chosen
