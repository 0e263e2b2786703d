"""A figure's sticks in play. A spot of kind `grid` has the name of an edge as its slot."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Self

from matchwork.core.effort import Effort
from matchwork.core.result import Answer
from matchwork.core.scene import Role, rectangle
from matchwork.core.scene import Shape as Patch
from matchwork.core.table import Lead, Matchbox, Outcome, Piece, Refusal, Spot, Step, View
from matchwork.core.words import Phrase, Words
from matchwork.families.figures import describe
from matchwork.families.figures.candidates import affordable, possible_sizes
from matchwork.families.figures.checking import objection
from matchwork.families.figures.grid import (
    Change,
    Edge,
    Figure,
    Grid,
    edges_among,
    edges_of,
    points_of,
)
from matchwork.families.figures.layout import Frame, bounds, middle, pairs
from matchwork.families.figures.notation import change_text
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle

_WIDEST = 30
_HALO_WIDTH, _HALO_REACH = 0.3, 0.36
_AREA, _AREA_LINE = 1.7, 0.1
_MARGIN = 0.25
"""Narrow, since a phone has little height to spare."""


@lru_cache(maxsize=16)
def reach(start: Figure, grid: Grid, places: int) -> Mapping[str, Edge]:
    """By name, the edges that are in play: all among the points that any answer could use.

    They do not depend on the goal, so they give nothing away.
    """
    if not places:
        return {str(edge): edge for edge in sorted(start)}
    points = points_of(start)
    for size in possible_sizes(start, grid, places):
        points |= points_of(edges_of(affordable(start, grid, size, places, Effort(inf))))
    return {str(edge): edge for edge in sorted(edges_among(points, grid))}


def frame(puzzle: FigurePuzzle) -> Frame:
    edges = reach(puzzle.start, puzzle.grid, puzzle.cost[1]).values()
    return Frame.around(edges, puzzle.grid, _MARGIN)


def _spot(edge: Edge) -> Spot:
    return Spot("grid", 0, str(edge))


@dataclass(frozen=True)
class FigureTable:
    puzzle: FigurePuzzle
    sticks: Mapping[Edge, int]
    box: Matchbox

    @classmethod
    def set_up(cls, puzzle: FigurePuzzle) -> Self:
        left, top, right, bottom = bounds(puzzle.start, puzzle.grid)
        if max(right - left, bottom - top) > _WIDEST:
            raise Refusal("figure.too_wide_to_play", most=_WIDEST)
        sticks = {edge: number for number, edge in enumerate(sorted(puzzle.start))}
        return cls(puzzle, sticks, Matchbox.for_puzzle(puzzle, len(sticks)))

    @property
    def figure(self) -> Figure:
        return frozenset(self.sticks)

    @property
    def change(self) -> Change:
        """A stick that was moved twice counts once."""
        return Change.from_to(self.puzzle.start, self.figure)

    @property
    def moves_left(self) -> int:
        return self.puzzle.n - max(map(len, self.change))

    def after(self, step: Step) -> Self:
        source, target = self._edge(step.source), self._edge(step.target)
        sticks, box = dict(self.sticks), self.box
        number = sticks.pop(source, None) if source else box.stick_at(step.source)
        if number is None:
            raise Refusal("play.no_such_place")
        box = box if source else box.holding(step.source, None)
        if target and target not in sticks:
            sticks[target] = number
        elif box.has_place(step.target) and box.stick_at(step.target) is None:
            box = box.holding(step.target, number)
        else:
            raise Refusal("play.no_such_place")
        table = replace(self, sticks=sticks, box=box)
        if any(len(done) > most for done, most in zip(table.change, self.puzzle.cost, strict=True)):
            raise Refusal(f"play.refused_{self.puzzle.action}")
        return table

    def view(self, say: Words, held: Spot | None, opened: Spot | None, width: float) -> View:
        puzzle, shown = self.puzzle, frame(self.puzzle)
        tally = puzzle.tally(self.figure)

        def pieces(edges: list[Edge], role: Role) -> Iterator[Piece]:
            for edge in sorted(edges, key=lambda edge: middle(edge, puzzle.grid)):
                stick, label = shown.stick(edge, role), describe.label(puzzle, edge, say)
                yield Piece(_spot(edge), stick, label, round(stick.x, 2), self.sticks.get(edge))

        free = [edge for edge in self._reach.values() if held and edge not in self.sticks]
        amiss = list(pieces(list(tally.stray | tally.adrift), "resting"))
        halos = [
            Patch((stick.point(-_HALO_REACH), stick.point(_HALO_REACH)), "alarm", _HALO_WIDTH)
            for _, stick, *_ in amiss
        ]
        counted = [say(f"figure.{puzzle.rules.goal}", n=len(tally.shapes))]
        counted += [say("figure.loose_count", n=len(amiss))] if amiss else []
        view = View(
            shown.width,
            shown.height,
            tuple(pieces(list(self.sticks), "resting")),
            tuple(pieces(free, "empty")),
            backdrop=(*shown.tints(tally.shapes), *halos),
            tally=say.listing(counted),
        )
        return self.box.beside(view, say, held is not None)

    def leads(self, answer: Answer, say: Words, width: float) -> list[Lead]:
        assert isinstance(answer, FigureAnswer)
        both = list(zip(answer.change, self.change, strict=True))
        if not all(set(done) <= set(needed) for needed, done in both):
            return []
        rest = Change(*(tuple(e for e in needed if e not in done) for needed, done in both))
        return [self._lead(*pair, say) for pair in pairs(rest, self.puzzle.grid)]

    def outcome(self) -> Outcome:
        puzzle, finished = self.puzzle, not self.moves_left
        if self.moves_left == puzzle.n:
            return Outcome("playing")
        if fault := objection(puzzle, self.figure):
            return Outcome("wrong", fault) if finished else Outcome("playing")
        made = describe.shapes(puzzle, puzzle.goal.target)
        if finished:
            return Outcome("won", Phrase("figure.won", shapes=made), change_text(self.change))
        return Outcome("shortcut", Phrase("figure.shortcut", shapes=made), change_text(self.change))

    @property
    def _reach(self) -> Mapping[str, Edge]:
        return reach(self.puzzle.start, self.puzzle.grid, self.puzzle.cost[1])

    def _edge(self, spot: Spot) -> Edge | None:
        return self._reach.get(spot.slot) if spot.kind == "grid" else None

    def _lead(self, source: Edge | None, target: Edge | None, say: Words) -> Lead:
        step = Step(
            _spot(source) if source else self.box.spots(filled=True)[0],
            _spot(target) if target else self.box.spots(filled=False)[0],
        )
        look, take, put = describe.move_hints(self.puzzle, source, target, say)
        about = source or target
        assert about
        return Lead(step, look, self._area(about), take, put)

    def _area(self, edge: Edge) -> Patch:
        """Around the edge, but drawn towards the figure's middle so as not to single it out."""
        shown = frame(self.puzzle)
        stick, (across, down) = shown.stick(edge, "empty"), describe.third(self.puzzle, edge)
        left = stick.x - _AREA / 2 + 0.25 * (1 - across)
        top = stick.y - _AREA / 2 + 0.25 * (1 - down)
        right, bottom = min(left + _AREA, shown.width), min(top + _AREA, shown.height)
        left, top = max(left, 0), max(top, 0)
        corners = rectangle(left, top, right - left, bottom - top, "focus").points
        return Patch((*corners, corners[0]), "focus", _AREA_LINE)  # filled, it would hide the tints
