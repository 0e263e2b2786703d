"""What a kind of puzzle must be able to do. The rest of the program knows no more of it."""

import json
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from inspect import getfile
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from matchwork.core.moves import Move
from matchwork.core.order import Order, Seed
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Advice, Answer, Check, Grade, Mention, Result
from matchwork.core.scene import Run, Scene, Stick, Transition, by_slots
from matchwork.core.task import Task
from matchwork.core.words import Phrase, Words

if TYPE_CHECKING:  # solving needs nothing of play
    from matchwork.core.table import Canvas, Outcome, Table

P = TypeVar("P", bound=Puzzle)
A = TypeVar("A", bound=Answer)
R = TypeVar("R", bound=Result)


class Illustration(NamedTuple):
    question: Phrase
    ways: Sequence[tuple[Phrase, Scene]]
    """Without the choice, and with it."""


class Family(Protocol[P, A, R]):
    """It has no state. Its puzzles have one count, not a range, except where a method says so."""

    name: str
    """Such as "equations"."""
    casual: Mapping[str, Any]
    """The options of the puzzles that Play deals, besides the goal and `negatives`."""
    written: bool = False
    """Whether a person gives an answer as a line of text, rather than by drawing it."""

    # Reading and solving

    @abstractmethod
    def read(self, typed: str, task: Task, rules: Any) -> P:
        """The puzzle with its text in normal form. Raises NotationError rather than guess."""

    @abstractmethod
    def solve(self, puzzle: P, seconds: float) -> R:
        """Every answer, the plainest first."""

    @abstractmethod
    def combine(self, puzzle: P, results: Sequence[R]) -> R:
        """The result for a range of counts, from those for each count."""

    @abstractmethod
    def answer(self, puzzle: P, text: str) -> A:
        """Makes an answer again from its `text`, without a search."""

    def kind(self, answer: A) -> str:
        """The same for answers that a person would call the same, such as mirror images."""
        return answer.text

    @abstractmethod
    def moves(self, answer: A) -> tuple[Move, ...]: ...

    @abstractmethod
    def check(self, puzzle: P, typed: str) -> Check:
        """Judges a proposed answer. Raises NotationError if it cannot be read."""

    def check_range(self, puzzle: P, typed: str) -> Check:
        """For a range of counts."""
        checks = [self.check(one, typed) for one in puzzle.each_count()]
        return next(filter(None, checks), checks[-1])

    @abstractmethod
    def advise(self, result: R) -> Advice:
        """What to say beyond the verdict, found within about two seconds. Often nothing."""

    @abstractmethod
    def easiest_first(self, result: R) -> list[Grade]:
        """Grades of the plainest answers, of which there is at least one."""

    def least_level(self, puzzle: P) -> int:
        """A level that the puzzle cannot be below, known without a search."""
        return 1

    # Making

    @abstractmethod
    def generate(self, order: Order, count: int | None, seed: Seed) -> Iterator[R]:
        """As `Order.make`. A seed gives the same puzzles on any machine, however slow."""

    def order_like(self, puzzle: P) -> Order:
        """An order for more puzzles of the same kind."""
        return Order(puzzle.rules, puzzle.task)

    @abstractmethod
    def tasks_dealt(self) -> Mapping[Task, Sequence[int]]:
        """The tasks that Play offers, each with the levels that `casual` puzzles readily have."""

    def starters(self) -> list[dict[str, Any]]:
        """The puzzles that a bank starts with, graded: `starter.jsonl` in the family's folder.

        New ones go at the end: a bank remembers how many it has been given.
        """
        beside = Path(getfile(type(self))).with_name("starter.jsonl")
        return list(map(json.loads, beside.read_text(encoding="utf-8").splitlines()))

    # Words. `puzzle` and `result` may have a range here.

    @abstractmethod
    def title(self, puzzle: P, say: Words) -> str:
        """A name for lists, such as "6×4=4"."""

    @abstractmethod
    def task(self, puzzle: P, say: Words) -> str:
        """Such as "Move 1 match to make it true."."""

    def solved_as_it_lies(self) -> Phrase:
        """What such a puzzle is called, as in "it is already true"."""
        return Phrase("bank.solved")

    def standing(self, puzzle: P, say: Words) -> str:
        """What there is to say of the sticks as they lie, such as "The equation is false."."""
        return ""

    @abstractmethod
    def limits(self, result: R, say: Words) -> list[str]:
        """The rules that a child needs for this puzzle, a short sentence each."""

    @abstractmethod
    def verdict(self, result: R, say: Words) -> list[str]:
        """For a complete search: what it found, the headline first."""

    @abstractmethod
    def answer_title(self, answer: A, say: Words) -> str: ...

    @abstractmethod
    def move_words(self, answer: A, say: Words) -> list[str]:
        """Each move as a clause, such as "take the upright of the + and put it…"."""

    @abstractmethod
    def hints(self, answer: A, say: Words) -> list[str]:
        """Steps towards the answer, each giving away a little more."""

    # Pictures. `width` is the room that there is, which a row of symbols wraps to.

    @abstractmethod
    def scene(self, puzzle: P, width: float = inf) -> Scene: ...

    @abstractmethod
    def answer_scene(self, answer: A, width: float = inf, in_play: bool = False) -> Scene:
        """With a ghost where each moved stick was. `in_play` lays it out as the table is."""

    def transition(self, answer: A, width: float = inf) -> Transition:
        return by_slots(self.scene(answer.puzzle, width), self.answer_scene(answer, width))  # type: ignore[arg-type]

    @abstractmethod
    def characters(self, subject: P | A, columns: int, unicode: bool) -> list[list[Run]]:
        """The lines of a drawing for a terminal; none if it would be too large."""

    def sketch(self, typed: str, rules: Any, width: float) -> Scene | None:
        """What can be laid of a text that cannot be read yet, as it is still being typed."""
        return None

    def canvas(self, typed: str, goal: str, extent: object, say: Words) -> "Canvas | None":
        """For a family whose puzzles are laid out by tapping. `extent` is an earlier canvas's."""
        return None

    def legend(self, puzzle: P) -> list[tuple[str, Scene]]:
        """How the symbols that a player may use are laid."""
        return []

    def illustrate(self, choice: str) -> Illustration | None:
        """For a choice of an option that is easier shown than named."""
        return None

    # Data sets. `puzzle` may have a range here.

    @abstractmethod
    def rules_in_full(self, puzzle: P, say: Words) -> list[str]:
        """All that tells an answer from a near miss. It must not depend on the answers."""

    @abstractmethod
    def places(self, puzzle: P, width: float = inf) -> Scene:
        """The scene, with the empty places too. They must not depend on the answers."""

    @abstractmethod
    def spell(self, puzzle: P, filled: Collection[Stick]) -> str | None:
        """What `check` reads if just these of the `places` are filled; None if they are nothing."""

    def mentions(self, puzzle: P, text: str) -> Iterable[Mention]:
        """What could be a written answer, in a text that is free of markup."""
        return ()

    # Play

    @abstractmethod
    def table(self, puzzle: P) -> "Table":
        """Raises Refusal if the puzzle is too large to play, or to show in a page."""

    @abstractmethod
    def judge(self, table: Any, answers: Sequence[A]) -> "Outcome":
        """What the sticks amount to. It needs no search; `answers` has the easiest ones."""


AnyFamily = Family[Any, Any, Any]
