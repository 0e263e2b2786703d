"""Hints: where to look, what to take, where to put it. They go on from the stick in hand."""

from math import inf
from typing import NamedTuple

from matchwork.core.scene import Shape
from matchwork.core.table import Lead, Piece, Spot, Step, View
from matchwork.core.words import Words
from matchwork.game.game import LOOK, NO_HINT, PUT, TAKE, Game
from matchwork.game.score import Score

_ANY_WORDS = Words()


class ShownHint(NamedTuple):
    """A hint's words, and what they are about."""

    text: str
    area: Shape | None = None
    source: Piece | None = None
    target: Piece | None = None


def best_lead(game: Game, say: Words = _ANY_WORDS, width: float = inf) -> Lead | None:
    """The next step to the easiest answer not yet found, or to one that the held stick suits."""
    first, held, table = None, game.held, game.table
    for answer in sorted(game.easiest, key=lambda answer: game.is_among(answer.text, game.found)):
        for lead in table.leads(answer, say, width):
            if held is None:
                return lead
            if held == lead.step.source or held.kind == lead.step.source.kind == "box":
                return lead._replace(step=Step(held, lead.step.target))
            first = first or lead
    return first


def next_hint(game: Game) -> None:
    if game.asks_number and game.outcome.state == "wrong":
        game.reset()
    game.showing = game.refusal = None
    before, lead = game.hint, best_lead(game)
    game.hint = _next_stage(game, lead)
    game.hints_taken += game.hint != before and game.result is None
    game.most_help = max(game.most_help, _given_away(game, lead))


def _given_away(game: Game, lead: Lead | None) -> int:
    if lead is None:  # the hint is to undo, or else to turn the board
        return LOOK if game.steps else PUT
    # Where a stick only goes into the box, to name it is to tell all.
    return PUT if game.hint == TAKE and lead.put is None else game.hint


def guide(game: Game, say: Words, width: float) -> tuple[Piece, Piece] | None:
    """The stick and the place that a hand points out to a new player, at no cost in stars."""
    if game.steps or game.hint or game.result or not (lead := best_lead(game, say, width)):
        return None
    view = game.table.view(say, lead.step.source, None, width)
    source, target = _at(view.sticks, lead.step.source), _place(view, lead.step.target)
    return (source, target) if source and target else None


def follow_hint(game: Game, score: Score) -> None:
    """Make the step whose target the hint has marked, whatever is in the hand."""
    if game.hint == PUT and (lead := best_lead(game)):
        game.make(lead.step, score)


def _next_stage(game: Game, lead: Lead | None) -> int:
    if lead is None or game.held == lead.step.source:
        return PUT
    stage = max(game.hint + 1, TAKE if game.held else LOOK)
    return PUT if stage == TAKE and lead.take is None else min(stage, PUT)


def shown_hint(game: Game, say: Words, width: float) -> ShownHint | None:
    if game.hint == NO_HINT:
        return None
    if (lead := best_lead(game, say, width)) is None:
        if not game.steps and game.easiest:  # an answer that moves no stick
            return ShownHint(game.puzzle.family.wording.hints(game.easiest[0], say)[0])
        return ShownHint(say("play.hint_undo" if game.outcome.answer is None else "play.hint_done"))
    if game.hint == LOOK:
        return ShownHint(lead.look, None if game.opened else lead.area)
    if game.asks_number:
        return ShownHint((lead.put if game.hint == PUT else None) or lead.take or lead.look)
    source, target = lead.step.source, lead.step.target
    in_hand = game.held == source
    if game.hint == TAKE and in_hand:
        return None
    # As it would look with the stick in hand, since only then are there free places.
    view = game.table.view(say, source, game.opened, width)
    words = [] if in_hand or not game.held else [say("play.hint_other_stick")]
    words += [] if in_hand else [lead.take or say("play.hint_from_box")]
    words += [lead.put or say("play.hint_into_box")] if game.hint == PUT else []
    return ShownHint(
        say.sentences(words),
        source=None if in_hand else _at(view.sticks, source),
        target=_place(view, target) if game.hint == PUT else None,
    )


def _place(view: View, spot: Spot) -> Piece | None:
    """The free place, or else the gap that has to open for it."""
    gaps = (p for p in view.openings if (p.spot.kind, p.spot.index) == (spot.kind, spot.index))
    return _at(view.free, spot) or next(gaps, None)


def _at(pieces: tuple[Piece, ...], spot: Spot) -> Piece | None:
    return next((piece for piece in pieces if piece.spot == spot), None)
