"""Verdicts, moves and hints in words, worked out from a family's scenes."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, Self

from matchwork.core import describe
from matchwork.core.moves import Move, Place
from matchwork.core.result import A, P, Result
from matchwork.core.scene import Stick
from matchwork.core.words import Phrase, Words


class MoveWords(NamedTuple):
    look: str
    """The first hint: where to look."""
    stick: str | None
    """Such as "the upright of the +". None for a stick that is added."""
    place: str | None
    """Such as "at the top right of the 6". None for a stick that is taken away."""

    def clause(self, say: Words) -> str:
        key = "move" if self.stick and self.place else "remove" if self.stick else "add"
        return say(f"move.{key}", stick=self.stick, where=self.place)

    def hints(self, say: Words) -> tuple[str, str | None, str | None]:
        """Where to look, what to take, and where to put it."""
        take = self.stick and say("move.hint_stick", stick=self.stick)
        return self.look, take, self.place and say("move.hint_target", where=self.place)

    def with_names(self, move: Move, say: Words) -> Self:
        """For readers who see no picture: a place that has a name of its own is given it."""

        def named(words: str | None, place: Place | None) -> str | None:
            if place and place.cell is None and place.gap is None:
                return say("move.noted", text=words, notes=place.slot)
            return words

        return self._replace(
            stick=named(self.stick, move.source), place=named(self.place, move.target)
        )


class Compass(NamedTuple):
    """Tells where a stick lies among others, as in "the level match at the top left"."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def among(cls, sticks: Iterable[Stick]) -> Self:
        ends = [stick.point(end) for stick in sticks for end in (-0.5, 0.5)]
        xs, ys = zip(*ends or [(0, 0)], strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    def third(self, stick: Stick) -> tuple[int, int]:
        """In which third the stick lies, across and down. Outside is the nearest third."""

        def along(at: float, low: float, high: float) -> int:
            off_centre, sixth = at - (low + high) / 2, (high - low) / 6 + 0.01
            return 1 + (off_centre > sixth) - (off_centre < -sixth)

        return along(stick.x, self.left, self.right), along(stick.y, self.top, self.bottom)

    def phrase(self, key: str, stick: Stick) -> Phrase:
        across, down = self.third(stick)
        row, column = ("top", "middle", "bottom")[down], ("left", "centre", "right")[across]
        where, lie = Phrase(f"move.in_{row}_{column}"), Phrase(f"move.{stick.lie}")
        return Phrase(key, where=where, lie=lie, name=stick.slot)

    def move(self, source: Stick | None, target: Stick | None, say: Words) -> MoveWords:
        about = source or target
        assert about
        return MoveWords(
            self.phrase("move.hint_look", about).text(say.lang),
            self.phrase("move.source", source).text(say.lang) if source else None,
            self.phrase("move.target", target).text(say.lang) if target else None,
        )


class Wording(Generic[P, A]):
    """The default words, which a family may improve on. A puzzle may have a range of counts."""

    solved = Phrase("bank.solved")
    """What a puzzle is called whose sticks meet the goal as they lie, as in "already true"."""

    def written(self, subject: P | A) -> str | None:
        """The puzzle or the answer as a person writes it down; None if it has to be drawn."""
        return None

    def answer_title(self, answer: A, say: Words) -> str:
        return self.written(answer) or answer.text

    def standing(self, puzzle: P, say: Words) -> str:
        """What there is to say of the sticks as they lie, such as "The equation is false."."""
        return say("bank.as_it_lies", state=self.solved) if puzzle.already_true else ""

    def limits(self, result: Result, say: Words) -> list[str]:
        """The rules that a child needs for this puzzle, a short sentence each."""
        return []

    def verdict(self, result: Result, say: Words) -> list[str]:
        """For a complete search: what it found, the headline first."""
        if not result.answers:
            lines = [say("solve.no_solution", count=describe.count(result.puzzle))]
        elif result.repeats:
            in_all = say("solve.with_repeats", count=len(result.answers))
            lines = [say("solve.distinct_answers", n=result.distinct), in_all]
        else:
            lines = [say("solve.answers", n=result.distinct)]
        standing = self.standing(result.puzzle, say)  # type: ignore[arg-type]
        return [*lines, standing] if standing else lines

    def move(self, answer: A, move: Move, say: Words) -> MoveWords:
        sticks = answer.puzzle.family.scene(answer).sticks
        named = {stick.slot: stick for stick in sticks}
        source, target = (named[end.slot] if end else None for end in (move.source, move.target))
        return Compass.among(s for s in sticks if s.role != "placed").move(source, target, say)

    def moves(self, answer: A, say: Words, with_names: bool = False) -> list[str]:
        """Each move as a clause, such as "take the upright of the + and put it…"."""
        return [one.clause(say) for one in self._each_move(answer, say, with_names)]

    def hints(self, answer: A, say: Words, with_names: bool = False) -> list[str]:
        """Steps towards the answer, each giving away a little more."""
        steps = (one.hints(say) for one in self._each_move(answer, say, with_names))
        return [hint for step in steps for hint in step if hint]

    def _each_move(self, answer: A, say: Words, with_names: bool) -> list[MoveWords]:
        said = ((move, self.move(answer, move, say)) for move in answer.moves)
        return [words.with_names(move, say) if with_names else words for move, words in said]
