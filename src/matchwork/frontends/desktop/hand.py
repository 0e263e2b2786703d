"""The board in play: what it shows, and what pressing, dragging and releasing do."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from math import dist

from matchwork.core.scene import Paint, Point, Scene, Shape, Stick
from matchwork.core.table import Piece
from matchwork.draw.shapes import arrow_shapes, halo, placed_shapes
from matchwork.frontends.desktop.canvas import BoardCanvas
from matchwork.frontends.desktop.desk import Desk
from matchwork.game.game import Game
from matchwork.game.hinting import follow_hint
from matchwork.game.screen import REACH, STICK_HANDICAP, TIE, GameScreen

_A_DRAG = 0.25
"""How far the pointer must go, in the board's units, for a press to be more than a click."""


class Hand:
    """A click and a drag end in the same function."""

    def __init__(self, canvas: BoardCanvas, desk: Desk) -> None:
        self._canvas, self._desk = canvas, desk
        self._screen: GameScreen | None = None
        self._pressed: Point | None = None
        self._was_held = self._dragging = self._just_put = False
        self._bind("<Button-1>", self._press)
        self._bind("<Double-Button-1>", self._press_again)
        self._bind("<ButtonRelease-1>", self._release)
        canvas.bind("<B1-Motion>", self._move)

    def see(self, screen: GameScreen | None) -> None:
        """With None, the board is about to show something else, and any drag is forgotten."""
        self._screen = screen
        if screen:
            self._canvas.show(
                _shapes(screen, self._dragging), (screen.view.width, screen.view.height)
            )
        else:
            self._pressed, self._dragging = None, False

    def _bind(self, name: str, gesture: Callable[[Game, GameScreen, Point], None]) -> None:
        def made(event: "tk.Event[tk.Canvas]") -> None:
            if (game := self._desk.game) and self._screen and not game.asks_number:
                self._desk.do(gesture, game, self._screen, self._canvas.to_units(event.x, event.y))

        self._canvas.bind(name, made)

    def _press(self, game: Game, screen: GameScreen, point: Point) -> None:
        self._pressed, self._dragging, self._just_put = None, False, False
        piece = piece_at(point, screen, screen.view.sticks)
        if piece is None:
            game.lift(None)
        elif piece.number is not None:
            self._pressed, self._was_held = point, piece.number == screen.held
            game.lift(piece.number)
        elif piece in screen.view.openings and piece is not screen.marked_place:
            game.widen(piece.spot)
        else:
            self._just_put = True
            self._put(game, screen, piece)

    def _press_again(self, game: Game, screen: GameScreen, point: Point) -> None:
        """A double click on a place must not lift the stick that it has just put there."""
        if not self._just_put:
            self._press(game, screen, point)

    def _move(self, event: "tk.Event[tk.Canvas]") -> None:
        if not ((screen := self._screen) and self._pressed and (held := _held(screen))):
            return
        point = self._canvas.to_units(event.x, event.y)
        if not self._dragging and dist(point, self._pressed) > _A_DRAG:
            self._dragging = True
            self.see(screen)
        if self._dragging:
            self._canvas.carry(placed_shapes(_carried(held, point, screen)))

    def _release(self, game: Game, screen: GameScreen, point: Point) -> None:
        pressed, dragged, self._pressed, self._dragging = self._pressed, self._dragging, None, False
        if dragged and (place := _place_at(point, screen)):
            self._put(game, screen, place)
        elif pressed and (dragged or self._was_held):
            game.lift(None)

    def _put(self, game: Game, screen: GameScreen, place: Piece) -> None:
        if place is screen.marked_place:
            follow_hint(game, self._desk.session.score)
        else:
            game.drop(place.spot, self._desk.session.score)


def piece_at(point: Point, screen: GameScreen, sticks: Sequence[Piece]) -> Piece | None:
    """A hint's mark comes before all, and with a stick in hand a place before a stick."""
    view = screen.view
    places = *view.free, *view.openings
    is_clear = all(dist(point, place.stick[:2]) > REACH / 2 for place in places)

    def yields(piece: Piece) -> bool:
        """However crowded the places are, a stick can be taken by its middle."""
        by_its_middle = is_clear and dist(point, piece.stick[:2]) < REACH / 4
        return screen.held is not None and not by_its_middle

    marks = [screen.marked_place, screen.marked_stick if screen.marked_stick in sticks else None]
    handicaps = [
        *((mark, -STICK_HANDICAP) for mark in marks if mark),
        *((piece, 0.0) for piece in places),
        # Where two sticks cross, a click takes the one on top, and a second click the other.
        *((s, yields(s) * STICK_HANDICAP + (s.number == screen.held) * TIE) for s in sticks[::-1]),
    ]
    near = [(piece.stick.distance(point), handicap, piece) for piece, handicap in handicaps]
    # All that the point lies on are equally near. Of those, the nearest middle wins.
    scored = [
        (round(max(far, TIE) + TIE * dist(point, piece.stick[:2]) + handicap, 6), piece)
        for far, handicap, piece in near
        if far < REACH
    ]
    return min(scored, key=lambda pair: pair[0])[1] if scored else None


def _place_at(point: Point, screen: GameScreen) -> Piece | None:
    """Where a dragged stick would be put; None if it would go back."""
    piece = piece_at(point, screen, [held] if (held := _held(screen)) else [])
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
    if screen.guide:  # an arrow shows a new player the move, as the page's hand does
        source, target = (piece.stick for piece in screen.guide)
        yield from (halo(source, "glow"), halo(target, "glow"))
        yield from arrow_shapes(Scene(view.width, view.height, (), ((source, target),)))
    haloes: tuple[tuple[Piece | None, Paint], ...] = (screen.marked_stick, "glow"), (held, "focus")
    yield from (halo(piece.stick, paint) for piece, paint in haloes if piece)
    yield from (halo(piece.stick, "focus")._replace(width=0.08) for piece in view.openings)
    yield from [halo(mark.stick, "glow"), *placed_shapes(mark.stick)] if mark else ()
    for piece in (*view.free, *view.sticks):
        lifted = dragging and piece is held
        yield from placed_shapes(piece.stick._replace(role="lifted") if lifted else piece.stick)
