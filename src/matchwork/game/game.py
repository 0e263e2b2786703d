"""One puzzle being played: the hand, the steps made, hints, and the answers found and shown."""

from dataclasses import asdict, dataclass, field
from functools import lru_cache, reduce
from math import inf
from typing import Any, Literal, Self

from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer
from matchwork.core.table import Outcome, Refusal, Spot, Step, Table
from matchwork.core.words import Words
from matchwork.game import hinting
from matchwork.game.briefing import Briefing
from matchwork.game.score import Score

Earning = Literal["counted", "shown", "again", "before"]
"""What the latest win earned, or why it earned nothing."""


@dataclass
class Game:
    puzzle: Puzzle
    briefing: Briefing | None = None
    """None only in a game that an earlier release stored."""
    steps: list[Step] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    result: Literal["won", "revealed"] | None = None
    """How it was first decided."""
    day: str | None = None
    earning: Earning | None = None
    hints_taken: int = 0
    held: Spot | None = None
    stick_in_hand: int | None = None
    """The number of the stick that lies at `held`."""
    opened: Spot | None = None
    hint: int = hinting.NONE
    showing: int | None = None
    """The rank of the answer that is on the board in place of the table."""
    refusal: str | None = None

    @property
    def table(self) -> Table:
        return _table_after(self.puzzle, tuple(self.steps))

    @property
    def outcome(self) -> Outcome:
        return self.puzzle.family.judge(self.table, self.easiest)

    @property
    def easiest(self) -> list[Answer]:
        return [self.answer(text) for text in (self.briefing.easiest if self.briefing else ())]

    def answer(self, text: str) -> Answer:
        return _answer(self.puzzle, text)

    def lift(self, stick: int | None) -> None:
        """Take the stick with this number in hand, or with None put it back. A hint stays."""
        sticks = self.table.view(Words(), None, None, inf).sticks if stick is not None else ()
        self.held = next((piece.spot for piece in sticks if piece.number == stick), None)
        self.stick_in_hand = stick if self.held else None
        self.opened = self.showing = self.refusal = None

    def widen(self, opening: Spot) -> None:
        """Open a gap for the stick in hand."""
        self.opened = opening if self.held else None

    def drop(self, target: Spot, score: Score) -> None:
        if self.held:
            self._make(Step(self.held, target), score)

    def _make(self, step: Step, score: Score) -> None:
        self.lift(None)
        try:
            self.table.after(step)
        except Refusal as refusal:
            self.refusal = refusal.code
            return
        self.steps.append(step)
        self.hint = hinting.NONE
        if (outcome := self.outcome).answer is not None:
            self._credit(outcome.answer, outcome.state == "won", score)

    def follow_hint(self, score: Score) -> None:
        """Make the step whose target the hint has marked, whatever is in the hand."""
        if self.hint == hinting.PUT and (lead := hinting.best_lead(self)):
            self._make(lead.step, score)

    def undo(self) -> None:
        """Take back the last step. While an answer is shown, only go back to the table."""
        self._go_back(len(self.steps) - (self.showing is None))

    def reset(self) -> None:
        self._go_back(0)

    def next_hint(self) -> None:
        self.showing = self.refusal = None
        before, self.hint = self.hint, hinting.next_stage(self)
        self.hints_taken += self.hint != before and self.result is None

    def reveal(self, score: Score) -> None:
        """Show the first answer, or the next."""
        if not self.briefing or not (answers := self.briefing.answers):
            return
        rank = 0 if self.showing is None else (self.showing + 1) % len(answers)
        self.lift(None)
        self.showing, self.hint = rank, hinting.NONE
        if answers[rank] not in self.found + self.shown:
            self.shown.append(answers[rank])
        self.result = self.result or "revealed"
        score.give_up(self.puzzle)

    def note_answers_seen(self, score: Score) -> None:
        """For answers seen outside the game: the streak stays, but a win will not add to it."""
        self.lift(None)
        score.spend(self.puzzle)

    def _go_back(self, steps: int) -> None:
        self.lift(None)
        del self.steps[max(steps, 0) :]
        self.hint, self.earning = hinting.NONE, None

    def _credit(self, answer: str, exact: bool, score: Score) -> None:
        if exact and answer not in self.found + self.shown:
            self.found.append(answer)
        if answer in self.shown or self.result == "revealed":
            self.earning = "shown"
        elif score.win(self.puzzle):
            self.earning = "counted"
        else:
            self.earning = "again" if self.result else "before"
        self.result = self.result or "won"

    def to_json(self) -> dict[str, Any]:
        plain = {name: value for name, value in vars(self).items() if name != "puzzle"}
        spots = {name: plain[name] and asdict(plain[name]) for name in ("held", "opened")}
        return plain | spots | {
            "task": self.puzzle.to_json(),
            "briefing": self.briefing and vars(self.briefing),
            "steps": [asdict(step) for step in self.steps],
        }  # fmt: skip

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        known = {name: stored[name] for name in cls.__dataclass_fields__ if name in stored}
        known |= {name: known.get(name) and Spot(**known[name]) for name in ("held", "opened")}
        known["briefing"] = known.get("briefing") and Briefing(**known["briefing"])
        known["steps"] = [_step(step) for step in known.get("steps", ())]
        return cls(Puzzle.from_json(stored["task"]), **known)


def _step(stored: dict[str, Any]) -> Step:
    return Step(Spot(**stored["source"]), Spot(**stored["target"]))


@lru_cache(maxsize=16)
def _table_after(puzzle: Puzzle, steps: tuple[Step, ...]) -> Table:
    return reduce(lambda table, step: table.after(step), steps, puzzle.family.table(puzzle))


@lru_cache(maxsize=256)
def _answer(puzzle: Puzzle, text: str) -> Answer:
    """Cached for the sake of its moves, which each hint and each tap under a hint asks for."""
    answer: Answer = puzzle.family.answer(puzzle, text)
    return answer
