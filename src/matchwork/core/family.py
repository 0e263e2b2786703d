"""What a kind of puzzle supplies. The rest of the program knows no more of it."""

from abc import ABC, abstractmethod
from math import inf
from typing import TYPE_CHECKING, Any, Generic

from matchwork.core import describe
from matchwork.core.editor import Editor
from matchwork.core.errors import OptionError
from matchwork.core.exam import Exam
from matchwork.core.moves import Move
from matchwork.core.pictures import Pictures
from matchwork.core.result import LEVELS, A, Advice, Answer, Check, Grade, P, Result
from matchwork.core.scene import Scene
from matchwork.core.task import Task
from matchwork.core.wording import Wording
from matchwork.core.words import Phrase, Words

if TYPE_CHECKING:  # solving loads neither
    from matchwork.core.making import Making
    from matchwork.core.table import Table


class Family(ABC, Generic[P, A]):
    """Five methods make a family. It has no state, and never meets a range of counts."""

    name: str
    """Such as "equations"."""
    wording: Wording[P, A] = Wording()
    pictures: Pictures[P, A] = Pictures()
    editor: type[Editor] = Editor
    may_waste_sticks = False
    """Whether an answer may use fewer sticks than its task has."""

    @abstractmethod
    def read(self, typed: str, task: Task, rules: Any) -> P:
        """The puzzle with its text in normal form. Raises NotationError rather than guess."""

    @abstractmethod
    def solve(self, puzzle: P, seconds: float) -> Result:
        """Every answer, the plainest first."""

    @abstractmethod
    def check(self, puzzle: P, typed: str) -> Check:
        """Judges a proposed answer. Raises NotationError if it cannot be read."""

    @abstractmethod
    def scene(self, subject: P | A, width: float = inf) -> Scene:
        """A puzzle; or an answer, with a ghost where each moved stick was. It may wrap."""

    @abstractmethod
    def title(self, puzzle: P, say: Words) -> str:
        """A name for lists, such as "6×4=4"."""

    # These work as they are, and a family may do better.

    def task(self, puzzle: P, say: Words) -> str:
        """Such as "Move 1 match to make it true.". The puzzle may have a range of counts."""
        return say("solve.task", count=describe.count(puzzle))

    def answer(self, puzzle: P, text: str) -> Answer:
        """An answer made again from its `text`, without a search."""
        return Answer(text, puzzle)

    def moves(self, answer: A) -> tuple[Move, ...]:
        return self.check(answer.puzzle, answer.text).moves or ()  # type: ignore[arg-type]

    def advise(self, result: Any) -> Advice:
        """What to say beyond the verdict, found within about two seconds."""
        return Advice()

    def least_level(self, task: Task) -> int:
        """A level that no answer is below if it uses all the sticks of this task."""
        return LEVELS[0]

    # The optional parts. Without one, what needs it is refused in plain words.

    def grade(self, answer: A) -> Grade:
        raise self._lacks("grading")

    def making(self) -> "Making[P]":
        """The source of new puzzles. A family that has it needs `grade` too."""
        raise self._lacks("making")

    def table(self, puzzle: P) -> "Table":
        """For play. Raises Refusal if the puzzle is too large to play."""
        raise self._lacks("table")

    def exam(self) -> Exam[P]:
        raise self._lacks("exam")

    def has_part(self, name: str) -> bool:
        return getattr(type(self), name) is not getattr(Family, name)

    def _lacks(self, part: str) -> OptionError:
        return OptionError("solve.lacks_part", family=self.name, use=Phrase(f"solve.use_{part}"))


AnyFamily = Family[Any, Any]
