"""Mending a puzzle that was read from a picture, on a canvas that lies over that picture."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from matchwork.core.parts import Editor
from matchwork.core.scene import Point
from matchwork.core.words import Words

if TYPE_CHECKING:
    from matchwork.core.table import Canvas


class Tracing(NamedTuple):
    canvas: "Canvas"
    """A stick that may have been missed is one of its free places."""
    doubted: list[str]
    """The slots of the pieces to compare with the picture."""
    origin: Point
    """Where the point 0,0 of the sticks' names lies on the canvas."""


class TracingEditor(Editor, ABC):
    """For puzzles whose text is the sticks that a picture shows."""

    reads_pictures = True

    def cells(self, rules: Any) -> str | None:
        """`squares` or `triangles` if the sticks have to lie on such a grid."""
        return None

    def usual_task(self, typed: str) -> Mapping[str, Any]:
        """If the sticks are those of a well-known puzzle: its `moves` and its options."""
        return {}

    @abstractmethod
    def tracing(
        self, typed: str, rules: Any, extent: object, say: Words, doubts: Sequence[str]
    ) -> Tracing | None:
        """As `canvas`, with the names of the sticks that are in doubt."""
