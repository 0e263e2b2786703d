"""A row of symbols as the game's `Table`, with hints that go on from wherever the player is."""

from dataclasses import replace
from itertools import zip_longest

from matchwork.core.moves import Move, Place
from matchwork.core.result import Answer
from matchwork.core.scene import Scene
from matchwork.core.table import Lead, Spot, Step, View
from matchwork.core.words import Words
from matchwork.families.row import layout, view
from matchwork.families.row.puzzle import RowAnswer
from matchwork.families.row.table import RowTable

_FIRST_OFFERED = "gvrl"


class RowInPlay(RowTable):
    """A family's subclass adds `outcome`."""

    def view(self, say: Words, held: Spot | None, opened: Spot | None, width: float) -> View:
        return view.view(self, say, held, opened, width)

    def showing(self, answer: Answer, width: float) -> Scene:
        assert isinstance(answer, RowAnswer)
        return layout.answer_scene(answer, width, in_play=True)

    def leads(self, answer: Answer, say: Words, width: float) -> list[Lead]:
        return [self._lead(answer, move, say, width) for move in _next_moves(self, answer)]

    def _lead(self, answer: Answer, move: Move, say: Words, width: float) -> Lead:
        source = _spot(self, move.source) if move.source else self.box.spots(filled=True)[0]
        target = _spot(self, move.target) if move.target else self.box.spots(filled=False)[0]
        look, take, put = answer.puzzle.family.wording.move(answer, move, say).hints(say)
        about = source if move.source else target
        area = None if about.kind == "gap" else view.cell_area(self, about.index, width)
        return Lead(Step(source, target), look, area, take, put)


def _next_moves(table: RowTable, answer: Answer) -> list[Move]:
    """A move for each stick still to go, if all that was done so far leads to this answer."""
    sources = _remaining([move.source for move in answer.moves if move.source], table.lifted)
    targets = _remaining([move.target for move in answer.moves if move.target], table.placed)
    if sources is None or targets is None:
        return []
    # Within a symbol, only the stick that the table offers first can go next.
    cells = [replace(target, slot="") for target in targets]
    first: dict[Place, Place] = {}
    for target in sorted(targets, key=lambda t: (_FIRST_OFFERED + t.slot).index(t.slot)):
        first.setdefault(replace(target, slot=""), target)
    return [Move(source, cell and first[cell]) for source, cell in zip_longest(sources, cells)]


def _remaining(needed: list[Place], done: list[Place]) -> list[Place] | None:
    for place in done:
        same = next((one for one in needed if replace(one, index=0) == place), None)
        if same is None:
            return None
        needed.remove(same)
    return needed


def _spot(table: RowTable, place: Place) -> Spot:
    homes = [table.place_of(index, place.slot) for index in range(len(table.cells))]
    same = [index for index, home in enumerate(homes) if home == replace(place, index=0)]
    if place.index < len(same):
        return Spot("cell", same[place.index], place.slot)
    origin = place.gap if place.cell is None else place.cell
    index = next((at for at, home in enumerate(homes) if home.cell == origin), len(homes))
    if not place.pair:
        return Spot("gap", index, place.slot)
    return table.in_unjoined_pair(index, place.slot)
