"""Hints that go on from wherever the player has got to."""

from collections.abc import Collection
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from matchwork.core.words import Words
from matchwork.draw.scene import Stick
from matchwork.families.equations import describe
from matchwork.families.equations.grading import easiest_first
from matchwork.families.equations.outcome import judge
from matchwork.families.equations.solver import Answer, Result
from matchwork.families.row.board import Move, Place
from matchwork.families.row.table import Spot, Table
from matchwork.families.row.view import Area, view

_FIRST_OFFERED = "gvrl"


class Pointer(NamedTuple):
    """A hint's words, and the square or the spot that they are about."""

    text: str
    square: int | None = None
    stick: Spot | None = None
    target: Spot | None = None


def hint(table: Table, result: Result, found: Collection[str], given: int, say: Words) -> Pointer:
    """The hint that follows `given` others since the table last changed."""
    if not result.answers:
        return Pointer(describe.verdict(result, say))
    answers = [graded.answer for graded in easiest_first(result)]
    for answer in sorted(answers, key=lambda answer: answer.equation in found):
        if move := _next_move(table, answer):
            hints = list(describe.move_hints(answer, move, say))
            step, place, text = hints[min(given, len(hints) - 1)]
            source = move.source and _spot(table, move.source)
            spot = _spot(table, place)
            if step == "symbol":
                return Pointer(text, square=spot.index if spot.kind != "gap" else None)
            target = spot if step == "target" else None
            return Pointer(text, stick=source or _spare(table), target=target)
    return Pointer(say("play.hint_done" if judge(table).equation else "play.hint_undo"))


def pointed_at(table: Table, pointer: Pointer, max_width: float) -> tuple[Area | None, list[Stick]]:
    """The square to frame and the places to mark, in the view with no stick held."""
    seen = view(table, Words(), pointer.stick, max_width=max_width)
    wanted = {pointer.stick, pointer.target}
    marks = [piece.stick for piece in (*seen.sticks, *seen.free) if piece.spot in wanted]
    if target := pointer.target:
        opening = replace(target, slot="")
        marks += [one.stick for one in seen.openings if replace(one.spot, slot="") == opening]
    return None if pointer.square is None else seen.squares[pointer.square], marks


def _next_move(table: Table, answer: Answer) -> Move | None:
    """The first move that is still to make, if all that was done so far leads to this answer."""
    sources = _remaining([move.source for move in answer.moves if move.source], table.lifted)
    targets = _remaining([move.target for move in answer.moves if move.target], table.placed)
    if sources is None or targets is None:
        return None
    # Within a symbol, begin with the sticks that the table offers first.
    cells = [replace(target, slot="") for target in targets]
    targets.sort(
        key=lambda t: (cells.index(replace(t, slot="")), (_FIRST_OFFERED + t.slot).index(t.slot))
    )
    return next((Move(*ends) for ends in zip_longest(sources, targets)), None)


def _remaining(needed: list[Place], done: list[Place]) -> list[Place] | None:
    for place in done:
        same = next((one for one in needed if replace(one, index=0) == place), None)
        if same is None:
            return None
        needed.remove(same)
    return needed


def _spot(table: Table, place: Place) -> Spot:
    homes = [table.place_of(index, place.slot) for index in range(len(table.squares))]
    same = [index for index, home in enumerate(homes) if home == replace(place, index=0)]
    if place.index < len(same):
        return Spot("cell", same[place.index], place.slot)
    origin = place.gap if place.cell is None else place.cell
    index = next((at for at, home in enumerate(homes) if home.cell == origin), len(homes))
    if not place.pair:
        return Spot("gap", index, place.slot)
    return table.in_unjoined_pair(index, place.slot)


def _spare(table: Table) -> Spot | None:
    return next((Spot("box", at) for at, stick in enumerate(table.box) if stick is not None), None)
