"""Is this an answer, and if not, why not?"""

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Unpack

from matchwork.core.effort import CutShort, Effort
from matchwork.core.words import Phrase
from matchwork.families.equations import truth
from matchwork.families.equations.puzzle import MAX_STICKS, Options, Puzzle, as_puzzle
from matchwork.families.row import notation
from matchwork.families.row.board import Move, stick_count
from matchwork.families.row.route import route

_SECONDS_FOR_TRUE_COUNT = 2


@dataclass(frozen=True)
class Check:
    """True if the answer is right. `moves` is how it is reached, even if in the wrong number."""

    _phrase: Phrase
    moves: tuple[Move, ...] | None = None

    @property
    def reason(self) -> str:
        return self._phrase.key.removeprefix("check.")

    @property
    def ok(self) -> bool:
        return self.reason == "correct"

    def message(self, lang: str = "en") -> str:
        return self._phrase.text(lang)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.message()


def check(
    puzzle: str | Puzzle, answer: str, moves: int | None = None, **options: Unpack[Options]
) -> Check:
    """Judge a proposed answer. The options are those of `Puzzle.parse`."""
    puzzle, equation = as_puzzle(puzzle, moves, options), notation.parse(answer)
    if fault := objection(puzzle, equation):
        return Check(fault)
    return (
        _check_moves(puzzle, equation)
        if puzzle.action == "move"
        else _check_count(puzzle, equation)
    )


def objection(puzzle: Puzzle, equation: str) -> Phrase | None:
    """What rules the equation out, however many sticks are touched."""
    if not truth.is_true(equation):
        return Phrase("check.false", equation=notation.pretty(equation))
    if equation == puzzle.text:
        return Phrase("check.same")
    if truth.is_roman(equation) != puzzle.roman:
        return Phrase("check.numerals")
    rules = puzzle.rules
    if not rules.free_layout and (
        len(equation) != len(puzzle.text)
        or not all(map(rules.allows_change, puzzle.text, equation))
    ):
        return Phrase("check.rules", rules=rules.name)
    return truth.breach(equation, rules)


def _check_moves(puzzle: Puzzle, equation: str) -> Check:
    surplus = _surplus(puzzle, equation)
    if not surplus or puzzle.rules.tricks:
        patience = Effort(_SECONDS_FOR_TRUE_COUNT)
        with suppress(CutShort):
            for n in range(MAX_STICKS + 1):
                moves = route(puzzle, equation, n, n, patience if n > puzzle.n else Effort(inf))
                if moves is not None:
                    key = "check.correct" if n == puzzle.n else "check.moves"
                    return Check(Phrase(key, n=n, asked=puzzle.n), moves)
    return Check(_miscount(surplus) if surplus else Phrase("check.far", n=puzzle.n))


def _check_count(puzzle: Puzzle, equation: str) -> Check:
    moves = route(puzzle, equation, *puzzle.cost)
    if moves is not None:
        return Check(Phrase("check.correct"), moves)
    surplus = _surplus(puzzle, equation)
    return Check(_miscount(surplus) if surplus else Phrase("check.needs_moving"))


def _surplus(puzzle: Puzzle, equation: str) -> int:
    """The sticks that the equation has, beyond those that the task leaves on the board."""
    lifted, placed = puzzle.cost
    on_board = stick_count(puzzle.text, puzzle.rules) - lifted + placed
    return stick_count(equation, puzzle.rules) - on_board


def _miscount(surplus: int) -> Phrase:
    return Phrase("check.more_sticks" if surplus > 0 else "check.fewer_sticks", n=abs(surplus))
