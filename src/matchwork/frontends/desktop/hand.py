"""The board in play: what it shows, and what pressing, dragging and releasing do."""

import tkinter as tk
from collections.abc import Callable, Iterable, Iterator
from math import dist

from matchwork.core.scene import Paint, Point, Shape, Stick
from matchwork.core.table import Piece
from matchwork.draw.shapes import halo, placed_shapes
from matchwork.frontends.desktop.canvas import BoardCanvas
from matchwork.game.game import Game
from matchwork.game.hinting import follow_hint
from matchwork.game.score import Score
from matchwork.game.screen import REACH, STICK_HANDICAP, TIE, GameScreen

_A_DRAG = 0.25
"""How far the pointer must go, in the board's units, for a press to be more than a click."""


class Hand:
    """A click and a drag end in the same function."""

    def __init__(self, canvas: BoardCanvas, score: Score, changed: Callable[[], None]) -> None:
        self._canvas, self._score, self._changed = canvas, score, changed
        self._shown: tuple[Game, GameScreen] | None = None
        self._pressed: Point | None = None
        self._was_held = self._dragging = self._just_put = False
        canvas.bind("<Button-1>", self._press)
        canvas.bind("<Double-Button-1>", self._press_again)
        canvas.bind("<B1-Motion>", self._move)
        canvas.bind("<ButtonRelease-1>", self._release)

    def show(self, game: Game, screen: GameScreen) -> None:
        self._shown = game, screen
        shapes = _shapes(screen, self._dragging)
        self._canvas.show(shapes, (screen.view.width, screen.view.height))

    def let_go(self) -> None:
        """Forget the game and any drag, as the board now shows something else."""
        self._shown, self._pressed, self._dragging = None, None, False

    def _press(self, event: "tk.Event[tk.Canvas]") -> None:
        self._pressed, self._dragging, self._just_put = None, False, False
        if self._shown:
            game, screen = self._shown
            point = self._canvas.to_units(event.x, event.y)
            piece = piece_at(point, screen, screen.view.sticks)
            if piece is None:
                game.lift(None)
            elif piece.number is None:
                self._put(piece, open_gaps=True)
                self._just_put = game.held is None
            else:
                self._pressed, self._was_held = point, piece.number == screen.held
                game.lift(piece.number)
            self._changed()

    def _press_again(self, event: "tk.Event[tk.Canvas]") -> None:
        """A double click on a place must not lift the stick that it has just put there."""
        if not self._just_put:
            self._press(event)

    def _move(self, event: "tk.Event[tk.Canvas]") -> None:
        if not (self._shown and self._pressed and (held := _held(self._shown[1]))):
            return
        point = self._canvas.to_units(event.x, event.y)
        if not self._dragging and dist(point, self._pressed) > _A_DRAG:
            self._dragging = True
            self.show(*self._shown)
        if self._dragging:
            self._canvas.carry(placed_shapes(_carried(held, point, self._shown[1])))

    def _release(self, event: "tk.Event[tk.Canvas]") -> None:
        pressed, dragged, self._pressed, self._dragging = self._pressed, self._dragging, None, False
        if not (self._shown and pressed and (dragged or self._was_held)):
            return
        game, screen = self._shown
        if dragged and (place := _place_at(self._canvas.to_units(event.x, event.y), screen)):
            self._put(place, open_gaps=False)
        else:
            game.lift(None)
        self._changed()

    def _put(self, place: Piece, open_gaps: bool) -> None:
        assert self._shown
        game, screen = self._shown
        if place is screen.marked_place:
            follow_hint(game, self._score)
        elif open_gaps and place in screen.view.openings:
            game.widen(place.spot)
        else:
            game.drop(place.spot, self._score)


def piece_at(point: Point, screen: GameScreen, sticks: Iterable[Piece]) -> Piece | None:
    """A hint's mark comes before all, and with a stick in hand a place before a stick."""
    view = screen.view
    places = *view.free, *view.openings
    is_clear = all(dist(point, place.stick[:2]) > REACH / 2 for place in places)

    def yields(piece: Piece) -> bool:
        """However crowded the places are, a stick can be taken by its middle."""
        by_its_middle = is_clear and dist(point, piece.stick[:2]) < REACH / 4
        return screen.held is not None and not by_its_middle

    handicaps = [
        *([(screen.marked_place, -STICK_HANDICAP)] if screen.marked_place else []),
        *((piece, 0.0) for piece in places),
        # Where two sticks cross, a second click takes the other one.
        *((s, yields(s) * STICK_HANDICAP + (s.number == screen.held) * TIE) for s in sticks),
    ]
    near = [(piece.stick.distance(point), handicap, piece) for piece, handicap in handicaps]
    # Of places that overlap along one line, the nearest middle wins.
    scored = [
        (far + TIE * dist(point, piece.stick[:2]) + handicap, piece)
        for far, handicap, piece in near
        if far < REACH
    ]
    return min(scored, key=lambda pair: pair[0])[1] if scored else None


def _place_at(point: Point, screen: GameScreen) -> Piece | None:
    """Where a dragged stick would be put; None if it would go back."""
    piece = piece_at(point, screen, filter(None, [_held(screen)]))
    return piece if piece and piece.number is None else None


def _carried(held: Piece, point: Point, screen: GameScreen) -> Stick:
    """It turns to fit the place that it would go to, and jumps into one that is near."""
    place = _place_at(point, screen)
    if place is None or place in screen.view.openings:
        return held.stick._replace(x=point[0], y=point[1])
    x, y = place.stick[:2] if place.stick.distance(point) < REACH / 2 else point
    return held.stick._replace(x=x, y=y, angle=place.stick.angle)


def _held(screen: GameScreen) -> Piece | None:
    return next((piece for piece in screen.view.sticks if piece.number == screen.held), None)


def _shapes(screen: GameScreen, dragging: bool) -> Iterator[Shape]:
    view, held, mark = screen.view, _held(screen), screen.marked_place
    yield from view.backdrop
    haloes: tuple[tuple[Piece | None, Paint], ...] = (screen.marked_stick, "glow"), (held, "focus")
    yield from (halo(piece.stick, paint) for piece, paint in haloes if piece)
    yield from (halo(piece.stick, "focus")._replace(width=0.08) for piece in view.openings)
    yield from [halo(mark.stick, "glow"), *placed_shapes(mark.stick)] if mark else ()
    for piece in (*view.free, *view.sticks):
        lifted = dragging and piece is held
        yield from placed_shapes(piece.stick._replace(role="lifted") if lifted else piece.stick)
