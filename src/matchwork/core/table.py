"""The sticks of one puzzle in play, as the game sees them in every family."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Literal, NamedTuple, Protocol, Self

from matchwork.core.errors import MatchworkError
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer
from matchwork.core.scene import LEFT, STICK_LENGTH, UP, Scene, Shape, Stick, rectangle
from matchwork.core.words import Phrase, Words

_BOX_STEP, _BOX_HEIGHT, _BOX_COLUMN = 0.55, 1.5, 1.1


class Refusal(MatchworkError):
    """A step that the task does not allow, or a puzzle that is too large to play."""


@dataclass(frozen=True)
class Spot:
    """Where a stick can lie now. Kind `box` is the matchbox; families name the other kinds."""

    kind: str
    index: int
    slot: str = ""


@dataclass(frozen=True)
class Step:
    source: Spot
    target: Spot

    @classmethod
    def saying(cls, number: int) -> Self:
        """The step of giving a number as the answer."""
        return cls(Spot("number", 0), Spot("number", number))


class Piece(NamedTuple):
    """Something on the table that can be tapped."""

    spot: Spot
    stick: Stick
    label: str
    """For a screen reader."""
    order: float
    """Left and right arrows go by this; up and down go among the pieces that share it."""
    number: int | None = None
    """A real stick keeps its number wherever it goes. A free place and an opening have none."""


@dataclass(frozen=True)
class View:
    width: float
    height: float
    sticks: tuple[Piece, ...]
    free: tuple[Piece, ...] = ()
    """Where the held stick can go."""
    openings: tuple[Piece, ...] = ()
    """Gaps that can open for the held stick. Each spot's slot is the one for a plain drop."""
    backdrop: tuple[Shape, ...] = ()
    """Under the sticks: the matchbox, what is amiss, whole shapes."""
    tally: str = ""
    """What the sticks amount to so far, such as "3 squares"."""
    turned: bool = False
    asks_number: bool = False
    """Whether the answer is a number to give, rather than sticks to move. See `Step.saying`."""


class Outcome(NamedTuple):
    state: Literal["playing", "wrong", "shortcut", "won"]
    message: Phrase | None = None
    answer: str | None = None
    """The `Answer.text` of a win or a shortcut."""


class Lead(NamedTuple):
    """A step towards an answer, in three hints that each give away a little more."""

    step: Step
    look: str
    area: Shape | None
    """What `look` speaks of, while no gap is open."""
    take: str | None
    """None if the stick comes from the box."""
    put: str | None
    """None if it goes into the box."""


class Table(Protocol):
    """It never changes: a step makes a new one. So undo is replaying fewer steps."""

    @property
    def moves_left(self) -> int: ...

    def after(self, step: Step) -> Self:
        """Raises Refusal."""

    def view(self, say: Words, held: Spot | None, opened: Spot | None, width: float) -> View:
        """The table laid out within `width`. Only opening a gap may shift the sticks."""

    def leads(self, answer: Answer, say: Words, width: float) -> list[Lead]:
        """One for each stick that can go next, the best first; empty if it has gone astray."""

    def outcome(self) -> Outcome:
        """What the sticks amount to. It needs no search."""

    def showing(self, answer: Answer, width: float) -> Scene:
        """The answer's scene, laid out as the table is."""


class Matchbox(NamedTuple):
    """Holds the sticks that are still to be added, or that have been taken away."""

    places: tuple[int | None, ...]

    @classmethod
    def for_puzzle(cls, puzzle: Puzzle, first_number: int) -> Self:
        numbers = range(first_number, first_number + (puzzle.action != "move") * puzzle.n)
        return cls(tuple(number if puzzle.action == "add" else None for number in numbers))

    def has_place(self, spot: Spot) -> bool:
        return spot.kind == "box" and 0 <= spot.index < len(self.places)

    def stick_at(self, spot: Spot) -> int | None:
        return self.places[spot.index] if self.has_place(spot) else None

    def holding(self, spot: Spot, stick: int | None) -> Self:
        return type(self)((*self.places[: spot.index], stick, *self.places[spot.index + 1 :]))

    def spots(self, filled: bool) -> list[Spot]:
        return [Spot("box", at) for at, n in enumerate(self.places) if (n is not None) == filled]

    def below(self, view: View, say: Words, holding: bool) -> View:
        """The view with the box added under it, for a board that is wide."""
        if not self.places:
            return view
        count, y = len(self.places), view.height + 0.22 + STICK_LENGTH / 2
        width, box_width = max(view.width, (count + 2) * _BOX_STEP), (count + 1.5) * _BOX_STEP
        sticks = [
            Stick(width / 2 + (at - (count - 1) / 2) * _BOX_STEP, y, UP) for at in range(count)
        ]
        box = rectangle((width - box_width) / 2, view.height, box_width, _BOX_HEIGHT - 0.2, "box")
        grown = replace(view, width=width, height=view.height + _BOX_HEIGHT)
        return self._added(grown, box, sticks, say, holding)

    def beside(self, view: View, say: Words, holding: bool) -> View:
        """The view with the box added to its right, for a board that is tall."""
        if not self.places:
            return view
        rows = min(len(self.places), max(int(view.height / _BOX_STEP - 0.5), 2))
        width, height = ceil(len(self.places) / rows) * _BOX_COLUMN + 0.2, (rows + 0.5) * _BOX_STEP
        left, top = view.width + 0.3, max(view.height - height, 0) / 2
        sticks = [
            Stick(left + 0.1 + (column + 0.5) * _BOX_COLUMN, top + (row + 0.75) * _BOX_STEP, LEFT)
            for column, row in (divmod(at, rows) for at in range(len(self.places)))
        ]
        grown = replace(view, width=left + width + 0.3, height=max(view.height, height))
        return self._added(grown, rectangle(left, top, width, height, "box"), sticks, say, holding)

    def _added(
        self, view: View, box: Shape, sticks: list[Stick], say: Words, holding: bool
    ) -> View:
        order, pieces = max((p.order for p in view.sticks + view.free), default=0) + 1, []
        for index, (stick, number) in enumerate(zip(sticks, self.places, strict=True)):
            shown = stick._replace(role="empty") if number is None else stick
            label = say("play.box", position=index + 1)
            pieces.append(Piece(Spot("box", index), shown, label, order, number))
        return replace(
            view,
            sticks=(*view.sticks, *(piece for piece in pieces if piece.number is not None)),
            free=(*view.free, *(piece for piece in pieces if piece.number is None and holding)),
            backdrop=(*view.backdrop, box),
        )
