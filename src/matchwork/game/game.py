"""One puzzle being played: the hand, the steps made, hints, and the answers found and shown."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import lru_cache, reduce
from math import inf
from typing import Any, Literal, Self

from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer
from matchwork.core.table import Outcome, Refusal, Spot, Step, Table
from matchwork.core.words import Words
from matchwork.game.briefing import Briefing
from matchwork.game.score import Score

NO_HINT, LOOK, TAKE, PUT = range(4)
"""How much a hint has given away."""
MOST_STARS = 3
_STARS = {NO_HINT: MOST_STARS, LOOK: 2, TAKE: 2, PUT: 1}
Earning = Literal["counted", "led", "shown", "again", "alike", "before"]
"""What the latest win earned, or why it earned nothing."""


@dataclass
class Game:
    puzzle: Puzzle
    briefing: Briefing | None = None
    """None only in a game that an earlier release stored, until it is searched again."""
    steps: list[Step] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    result: Literal["won", "revealed"] | None = None
    """How it was first decided."""
    day: str | None = None
    """The date whose daily puzzle this is."""
    met_before: bool = False
    """Whether the player had solved it, or seen its answer, before this game was won."""
    earning: Earning | None = None
    hints_taken: int = 0
    most_help: int = NO_HINT
    """The most that was given away before the first win."""
    stars: int = 0
    """What the first win was worth."""
    held: Spot | None = None
    stick_in_hand: int | None = None
    """The number of the stick that lies at `held`."""
    opened: Spot | None = None
    hint: int = NO_HINT
    showing: int | None = None
    """The rank of the answer that is on the board in place of the table."""
    refusal: str | None = None
    turned: bool = False
    """Whether the player has turned the board, in a puzzle that moves no stick."""

    @property
    def table(self) -> Table:
        return _table_after(self.puzzle, tuple(self.steps))

    @property
    def outcome(self) -> Outcome:
        return self.table.outcome()

    @property
    def easiest(self) -> list[Answer]:
        return [self.answer(text) for text in (self.briefing.easiest if self.briefing else ())]

    @property
    def is_won_by_turning(self) -> bool:
        """Whether it has an answer that moves no stick, which only turning the board can give."""
        return not self.puzzle.n and bool(self.easiest) and not self.asks_number

    @property
    def asks_number(self) -> bool:
        return self.puzzle.rules.question is not None

    @property
    def needs_more_answers(self) -> bool:
        """Whether the next answer to show is one that the briefing did not keep."""
        if self.briefing is None or self.showing is None:
            return False
        return self.showing + 1 == len(self.briefing.answers) < self.briefing.count

    def answer(self, text: str) -> Answer:
        return _answer(self.puzzle, text)

    def kinds(self, answers: Iterable[str]) -> set[str]:
        return {_kind(self.puzzle, text) for text in answers}

    def is_among(self, answer: str, others: list[str]) -> bool:
        """Whether one of the others is of its kind, as its mirror image would be."""
        return bool(others) and _kind(self.puzzle, answer) in self.kinds(others)

    def brief(self, briefing: Briefing) -> None:
        """Take the result of a new search. An answer on show stays, if it has kept its rank."""
        if self.briefing is None or len(briefing.answers) <= (self.showing or 0):
            self.showing = None
        self.briefing = briefing

    def lift(self, stick: int | None) -> None:
        """Take the stick with this number in hand, or with None put it back. A hint stays."""
        is_lifting = stick is not None and not self.asks_number
        sticks = self.table.view(Words(), None, None, inf).sticks if is_lifting else ()
        self.held = next((piece.spot for piece in sticks if piece.number == stick), None)
        self.stick_in_hand = stick if self.held else None
        self.opened = self.showing = self.refusal = None

    def widen(self, opening: Spot) -> None:
        """Open a gap for the stick in hand."""
        self.opened = opening if self.held else None

    def drop(self, target: Spot, score: Score) -> None:
        if self.held:
            self.make(Step(self.held, target), score)

    def make(self, step: Step, score: Score) -> None:
        self.lift(None)
        try:
            self.table.after(step)
        except Refusal as refusal:
            self.refusal = refusal.code
            return
        self.steps.append(step)
        self.hint = NO_HINT
        if (outcome := self.outcome).answer is not None:
            self._credit(outcome.answer, outcome.state == "won", score)

    def say(self, number: int, score: Score) -> None:
        """Give a number as the answer, in place of any before. A wrong one costs as a hint does."""
        self.reset()
        self.make(Step.saying(number), score)
        if self.outcome.answer is None:
            self.most_help = max(self.most_help, LOOK)

    def turn(self, score: Score) -> None:
        if self.is_won_by_turning and not self.turned:
            self.reset()
            self.turned = True
            self._credit(self.easiest[0].text, True, score)

    def undo(self) -> None:
        """Take back the last step. While an answer is shown, only go back to the table."""
        self._go_back(len(self.steps) - (self.showing is None))

    def reset(self) -> None:
        self._go_back(0)

    def reveal(self, score: Score) -> None:
        """Show the first answer, or the next."""
        if not self.briefing or not (answers := self.briefing.answers):
            return
        rank = 0 if self.showing is None else (self.showing + 1) % len(answers)
        self.give_away(answers[rank], score)
        self.showing = rank

    def give_away(self, answer: str, score: Score) -> None:
        """Note that the player has been shown this answer."""
        self.lift(None)
        self.hint, self.most_help = NO_HINT, PUT
        if answer not in self.shown and not self.is_among(answer, self.found):
            self.shown.append(answer)
        self.result = self.result or "revealed"
        score.give_up(self.puzzle)

    def note_answers_seen(self, score: Score) -> None:
        """For answers seen outside the game: the streak stays, but a win will not add to it."""
        self.lift(None)
        score.spend(self.puzzle)

    def _go_back(self, steps: int) -> None:
        self.lift(None)
        del self.steps[max(steps, 0) :]
        self.hint, self.earning, self.turned = NO_HINT, None, False

    def _credit(self, answer: str, exact: bool, score: Score) -> None:
        was_shown = exact and self.is_among(answer, self.shown)
        was_found = exact and self.is_among(answer, self.found)
        if exact and not was_shown and not was_found:
            self.found.append(answer)
        if was_shown or self.result == "revealed":
            self.earning = "shown"
        elif score.win(self.puzzle, feeds_streak=self.most_help < PUT):
            self.earning = "counted" if self.most_help < PUT else "led"
        elif self.result:
            self.earning = "alike" if was_found and answer not in self.found else "again"
        else:
            self.earning, self.met_before = "before", True
        self.result = self.result or "won"
        self.stars = self.stars or _STARS[self.most_help]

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
        # An earlier release kept only the number of hints.
        known.setdefault(
            "most_help", PUT if known.get("shown") else min(stored.get("hints_taken", 0), PUT)
        )
        # Its briefing is dropped, as it counted mirror images as answers of their own.
        briefing = known.get("briefing") or {}
        known["briefing"] = Briefing(**briefing) if "complete" in briefing else None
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


@lru_cache(maxsize=1024)
def _kind(puzzle: Puzzle, text: str) -> str:
    return _answer(puzzle, text).kind
