"""The optional part of a family that puts its puzzles to a model, in a data set."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from math import inf
from typing import Generic, NamedTuple

from matchwork.core.result import P
from matchwork.core.scene import Scene, Stick
from matchwork.core.words import Words


class Mention(NamedTuple):
    """Something in a model's reply that may be meant as an answer."""

    start: int
    end: int
    text: str
    in_passing: bool = False
    """Whether it is more likely a part of the reasoning, as the puzzle itself is."""
    by_label: bool = False


class Exam(ABC, Generic[P]):
    """How a family's puzzles are put to a model. They may have a range of counts."""

    takes_text = False
    """Whether an answer can be written out. If not, it is given as moves between labels."""

    @abstractmethod
    def rules_in_full(self, puzzle: P, say: Words) -> list[str]:
        """Every rule that an answer has to meet. They must not depend on the answers."""

    @abstractmethod
    def places(self, puzzle: P, width: float = inf) -> Scene:
        """The scene, with the empty places too. They must not depend on the answers."""

    @abstractmethod
    def spell(self, puzzle: P, filled: Collection[Stick]) -> str | None:
        """The text for `check` when just these `places` are filled; None if they form none."""

    def mentions(self, puzzle: P, text: str) -> Iterable[Mention]:
        """What could be a written answer, in a text that is free of markup."""
        return ()
