"""The optional part of a family that helps with entering a puzzle on the page."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from matchwork.core.scene import Point, Scene
from matchwork.core.words import Phrase, Words

if TYPE_CHECKING:  # solving needs nothing of play
    from matchwork.core.table import View


class Canvas(NamedTuple):
    """What a puzzle is laid out on by hand. Its `free` places are those that a tap can fill."""

    view: "View"
    extent: list[int]
    """Which places these are. Only the family looks inside."""
    larger: list[int] | None
    doubted: list[str]
    """The slots of the pieces to compare with a picture. A stick that may be missing is free."""
    origin: Point
    """Where the point 0,0 of the sticks' names lies in the view."""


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
    """Helps to enter a puzzle under one set of rules. This base class offers nothing."""

    reads_pictures = False
    """Whether a picture of such a puzzle can be read."""
    traces = False
    """Whether its text is the sticks of a picture, which can then lie under the canvas."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules

    @property
    def cells(self) -> str | None:
        """`squares` or `triangles` if the sticks have to lie on such a grid."""
        return None

    def usual_task(self, typed: str) -> Mapping[str, Any]:
        """If traced sticks are those of a well-known puzzle: its `moves` and its options."""
        return {}

    def sketch(self, typed: str, width: float) -> Scene | None:
        """What can be laid of a text that cannot be read yet, as it is still being typed."""
        return None

    def canvas(
        self, typed: str, extent: object, doubts: Sequence[str], say: Words
    ) -> Canvas | None:
        """`extent` is an earlier canvas's. `doubts` name the sticks that a picture left unclear."""
        return None

    def after(self, typed: str, extent: object, gesture: Gesture) -> Mapping[str, Any]:
        """What a gesture on the canvas changes: the text, as `puzzle`, or an option."""
        return {}

    def starts(self) -> Sequence[Start]:
        return ()

    def suggest(self, typed: str) -> Suggestions:
        """Choices to offer for options that take any text."""
        return {}

    @staticmethod
    def illustrate(choice: str) -> Illustration | None:
        """A picture that explains one choice of an option."""
        return None
