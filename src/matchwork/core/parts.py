"""The smaller parts of a family: its grading, its exam and its editor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from matchwork.core.result import A, Grade, P
from matchwork.core.scene import Point, Scene, Stick
from matchwork.core.task import Task
from matchwork.core.words import Phrase, Words

if TYPE_CHECKING:  # grading needs nothing of play
    from matchwork.core.table import Canvas


class Grading(NamedTuple, Generic[A]):
    grade: Callable[[A], Grade]
    least_level: Callable[[Task], int]
    """A level that no puzzle with this task is below."""


class Mention(NamedTuple):
    """Something in a model's reply that may be meant as an answer."""

    start: int
    end: int
    text: str
    in_passing: bool = False
    """Whether it is more likely a part of the reasoning, as the puzzle itself is."""
    by_label: bool = False


class Exam(ABC, Generic[P]):
    """How a puzzle is put to a model in a data set. It may have a range of counts."""

    takes_text = False
    """Whether an answer can be written out. If not, it is given as moves between labels."""

    @abstractmethod
    def rules_in_full(self, puzzle: P, say: Words) -> list[str]:
        """All that tells an answer from a near miss. It must not depend on the answers."""

    @abstractmethod
    def places(self, puzzle: P, width: float = inf) -> Scene:
        """The scene, with the empty places too. They must not depend on the answers."""

    @abstractmethod
    def spell(self, puzzle: P, filled: Collection[Stick]) -> str | None:
        """What `check` reads if just these of the `places` are filled; None if they are nothing."""

    def mentions(self, puzzle: P, text: str) -> Iterable[Mention]:
        """What could be a written answer, in a text that is free of markup."""
        return ()


class Illustration(NamedTuple):
    question: Phrase
    ways: Sequence[tuple[Phrase, Scene]]
    """Without the choice, and with it."""


class Start(NamedTuple):
    """A puzzle to start from, which is offered as a picture."""

    text: str
    label: Phrase
    scene: Scene


Gesture = str | Sequence[Point]
"""The slot of a piece that was tapped, or the points of a stroke over the canvas's view."""
Suggestions = Mapping[str, Sequence[tuple[Any, Phrase]]]
"""By the name of an option: values with their words. If it has none of them, it gets the first."""


class Editor:
    """Help with entering a puzzle on the page. This one gives none."""

    reads_pictures = False
    """Whether a picture of such a puzzle can be read."""

    def sketch(self, typed: str, rules: Any, width: float) -> Scene | None:
        """What can be laid of a text that cannot be read yet, as it is still being typed."""
        return None

    def canvas(self, typed: str, rules: Any, extent: object, say: Words) -> "Canvas | None":
        """For puzzles that are laid out by hand. `extent` is an earlier canvas's."""
        return None

    def after(self, typed: str, rules: Any, extent: object, gesture: Gesture) -> Mapping[str, Any]:
        """What a gesture on the canvas changes: the text, as `puzzle`, or an option."""
        return {}

    def starts(self, rules: Any) -> Sequence[Start]:
        return ()

    def suggest(self, typed: str, rules: Any) -> Suggestions:
        """For options that take any text, but are easier chosen than typed."""
        return {}

    def illustrate(self, choice: str) -> Illustration | None:
        """For a choice of an option that is easier shown than named."""
        return None
