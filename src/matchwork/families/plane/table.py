"""Loose sticks in play. A spot of kind `grid` has the name of a site as its slot."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from matchwork.core.result import Answer
from matchwork.core.scene import Role, Scene, Shape, Stick, rectangle
from matchwork.core.table import Lead, Matchbox, Outcome, Piece, Refusal, Spot, Step, View
from matchwork.core.wording import Compass
from matchwork.core.words import Phrase, Words
from matchwork.families.plane.frame import Frame
from matchwork.families.plane.puzzle import PlaneAnswer, PlanePuzzle
from matchwork.families.plane.sticks import Change, Site, Sticks, bounds, middle

_WIDEST = 30
_HALO_WIDTH, _HALO_REACH = 0.3, 0.36
_AREA, _AREA_LINE = 1.7, 0.1


def pieces(
    sites: Iterable[Site], role: Role, frame: Frame, compass: Compass, say: Words
) -> Iterator[tuple[Site, Piece]]:
    """Each site as something to tap, from left to right."""
    for site in sorted(sites, key=lambda site: middle(site, frame.plane)):
        stick = frame.stick(site, role)
        label = compass.phrase("move.label", stick).text(say.lang)
        yield site, Piece(_spot(site), stick, label, round(stick.x, 2))


def _spot(site: Site) -> Spot:
    return Spot("grid", 0, str(site))


@dataclass(frozen=True)
class PlaneTable:
    """A family's subclass may supply `progress` and `in_the_way`."""

    puzzle: PlanePuzzle
    sticks: Mapping[Site, int]
    box: Matchbox

    def progress(self, say: Words) -> tuple[str, Sticks]:
        """What the sticks amount to so far, and those of them that break a rule."""
        return "", frozenset()

    def in_the_way(self, site: Site) -> list[Site]:
        """The sticks that keep another from being laid at an empty site."""
        return []

    @classmethod
    def set_up(cls, puzzle: PlanePuzzle) -> Self:
        left, top, right, bottom = bounds(puzzle.start or puzzle.reach.values(), puzzle.plane)
        if max(right - left, bottom - top) > _WIDEST:
            raise Refusal("figure.too_wide_to_play", most=_WIDEST)
        sticks = {site: number for number, site in enumerate(sorted(puzzle.start))}
        return cls(puzzle, sticks, Matchbox.for_puzzle(puzzle, len(sticks)))

    @property
    def figure(self) -> Sticks:
        return frozenset(self.sticks)

    @property
    def change(self) -> Change:
        """A stick that was moved twice counts once."""
        return Change.from_to(self.puzzle.start, self.figure)

    @property
    def moves_left(self) -> int:
        return self.puzzle.n - max(map(len, self.change))

    def after(self, step: Step) -> Self:
        source, target = self._site(step.source), self._site(step.target)
        sticks, box = dict(self.sticks), self.box
        number = sticks.pop(source, None) if source else box.stick_at(step.source)
        if number is None:
            raise Refusal("play.no_such_place")
        box = box if source else box.holding(step.source, None)
        if target and target not in sticks:
            if any(other != source for other in self.in_the_way(target)):
                raise Refusal("figure.in_the_way")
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
        puzzle, frame = self.puzzle, self.puzzle.frame_in_play
        compass, (tally, amiss) = puzzle.compass(frame), self.progress(say)
        lying = pieces(self.sticks, "resting", frame, compass, say)
        empty = (site for site in puzzle.reach.values() if held and site not in self.sticks)
        free = [site for site in empty if all(_spot(s) == held for s in self.in_the_way(site))]
        # Until a stick is touched the table is painted as the puzzle is, which gives nothing away.
        painted = puzzle.backdrop(self.figure if any(self.change) else None, frame)
        halos = [
            Shape((stick.point(-_HALO_REACH), stick.point(_HALO_REACH)), "alarm", _HALO_WIDTH)
            for stick in map(frame.stick, sorted(amiss))
        ]
        view = View(
            frame.width,
            frame.height,
            tuple(piece._replace(number=self.sticks[site]) for site, piece in lying),
            tuple(piece for _, piece in pieces(free, "empty", frame, compass, say)),
            backdrop=(*painted, *halos),
            tally=tally,
        )
        return self.box.beside(view, say, held is not None)

    def showing(self, answer: Answer, width: float) -> Scene:
        assert isinstance(answer, PlaneAnswer)
        return self.puzzle.scene(answer.change, self.puzzle.frame_in_play)

    def leads(self, answer: Answer, say: Words, width: float) -> list[Lead]:
        assert isinstance(answer, PlaneAnswer)
        both = list(zip(answer.change, self.change, strict=True))
        if not all(set(done) <= set(needed) for needed, done in both):
            return []
        rest = Change(*(tuple(s for s in needed if s not in done) for needed, done in both))
        leads = []
        for source, target in rest.pairs(self.puzzle.plane):
            # If one stick is in the way, it is the one to move there. With more, others go first.
            first, *others = (target and self.in_the_way(target)) or [source]
            leads += [] if others else [self._lead(first, target, say)]
        return leads

    def outcome(self) -> Outcome:
        finished = not self.moves_left
        if self.moves_left == self.puzzle.n:
            return Outcome("playing")
        if fault := self.puzzle.fault(self.figure):
            return Outcome("wrong", fault) if finished else Outcome("playing")
        state: Literal["won", "shortcut"] = "won" if finished else "shortcut"
        praise = Phrase(f"{self.puzzle.rules.section}.{state}", wanted=self.puzzle.wanted)
        return Outcome(state, praise, str(self.change))

    def _site(self, spot: Spot) -> Site | None:
        return self.puzzle.reach.get(spot.slot) if spot.kind == "grid" else None

    def _lead(self, source: Site | None, target: Site | None, say: Words) -> Lead:
        step = Step(
            _spot(source) if source else self.box.spots(filled=True)[0],
            _spot(target) if target else self.box.spots(filled=False)[0],
        )
        frame = self.puzzle.frame_in_play
        compass = self.puzzle.compass(frame)
        words = compass.move(source and frame.stick(source), target and frame.stick(target), say)
        look, take, put = words.hints(say)
        return Lead(step, look, _area(frame.stick(source or target), frame, compass), take, put)


def _area(stick: Stick, frame: Frame, compass: Compass) -> Shape:
    """Around the stick, but drawn towards the figure's middle so as not to single it out."""
    across, down = compass.third(stick)
    left = stick.x - _AREA / 2 + 0.25 * (1 - across)
    top = stick.y - _AREA / 2 + 0.25 * (1 - down)
    right, bottom = min(left + _AREA, frame.width), min(top + _AREA, frame.height)
    left, top = max(left, 0), max(top, 0)
    corners = rectangle(left, top, right - left, bottom - top, "focus").points
    return Shape((*corners, corners[0]), "focus", _AREA_LINE)  # filled, it would hide the tints
