"""Hints that go on from wherever the player has got to."""

from dataclasses import replace
from itertools import zip_longest

from matchwork.core.moves import Move, Place
from matchwork.core.table import Lead, Spot, Step
from matchwork.core.words import Words
from matchwork.families.row import describe
from matchwork.families.row.puzzle import RowAnswer
from matchwork.families.row.table import RowTable
from matchwork.families.row.view import cell_area

_FIRST_OFFERED = "gvrl"


def leads(table: RowTable, answer: RowAnswer, say: Words, width: float) -> list[Lead]:
    def lead(move: Move) -> Lead:
        source = _spot(table, move.source) if move.source else table.box.spots(filled=True)[0]
        target = _spot(table, move.target) if move.target else table.box.spots(filled=False)[0]
        look, take, put = describe.hints(answer, move, say)
        about = source if move.source else target
        area = None if about.kind == "gap" else cell_area(table, about.index, width)
        return Lead(Step(source, target), look, area, take, put)

    return list(map(lead, _next_moves(table, answer)))


def _next_moves(table: RowTable, answer: RowAnswer) -> list[Move]:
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
