"""A row of symbols as the game's `Table`."""

from dataclasses import dataclass

from matchwork.core.result import Answer
from matchwork.core.table import Lead, Spot, View
from matchwork.core.words import Words
from matchwork.families.row import hinting, view
from matchwork.families.row.puzzle import RowAnswer
from matchwork.families.row.table import RowTable


@dataclass(frozen=True)
class RowInPlay(RowTable):
    def view(self, say: Words, held: Spot | None, opened: Spot | None, width: float) -> View:
        return view.view(self, say, held, opened, width)

    def leads(self, answer: Answer, say: Words, width: float) -> list[Lead]:
        assert isinstance(answer, RowAnswer)
        return hinting.leads(self, answer, say, width)
