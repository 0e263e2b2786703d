"""A number puzzle's rules and verdict in words, and its best numbers under other rules."""

from dataclasses import replace
from time import monotonic

from matchwork.core import describe
from matchwork.core.result import Advice, Alternative, Result
from matchwork.core.words import Phrase, Words
from matchwork.families.numbers.puzzle import NumberAnswer, NumberPuzzle, NumberResult
from matchwork.families.numbers.solving import solve
from matchwork.families.row.notation import pretty
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN
from matchwork.families.row.wording import RowWording

_RUNGS = {
    "digits": ("digits", False),
    "standard": ("standard", False),
    "tricks": ("tricks", False),
    "turned": ("tricks", True),
}
_RUNGS_FROM_NOTHING = ("standard", "tricks")
_LADDER_SECONDS = 3.0


class NumberWording(RowWording[NumberPuzzle, NumberAnswer]):
    solved = Phrase("bank.best")

    def limits(self, result: Result, say: Words) -> list[str]:
        assert isinstance(result, NumberResult)
        return limits(result.puzzle, say)

    def verdict(self, result: Result, say: Words) -> list[str]:
        assert isinstance(result, NumberResult)
        if not result.answers:
            key = "number.none" if result.puzzle.n else "number.none_turned"
            return [say(key, count=describe.count(result.puzzle))]
        key = f"number.{'already' if result.already_true else 'best'}_{result.puzzle.rules.goal}"
        return [say(key, number=pretty(result.answers[0].text))]

    def hints(self, answer: NumberAnswer, say: Words, with_names: bool = False) -> list[str]:
        return super().hints(answer, say) or [say("number.hint_none")]


def limits(puzzle: NumberPuzzle, say: Words) -> list[str]:
    """Leaves out what cannot matter, such as new digits where there are too few sticks for one."""
    rules, smallest = puzzle.rules, puzzle.rules.goal == "smallest"
    needed = {
        puzzle.action if rules.free_layout else "fixed": puzzle.n >= len(rules.cells["1"]),
        "eleven": rules.tricks,
        "minus": rules.allows_minus and smallest,
        "zeros": rules.leading_zeros,
        "no_zeros": smallest and not rules.leading_zeros,
    }
    return [say(f"number.limit_{name}") for name, applies in needed.items() if applies]


def ladder(result: NumberResult) -> Advice:
    """People argue over these puzzles because they assume different rules, so show each."""
    puzzle, deadline = result.puzzle, monotonic() + _LADDER_SECONDS
    if not puzzle.n or not result.complete:
        return Advice()
    rungs: list[Alternative] = []
    for name in _RUNGS if puzzle.as_set else _RUNGS_FROM_NOTHING:
        rule_set, turn = _RUNGS[name]
        other = replace(puzzle, rules=replace(puzzle.rules, name=rule_set, turn=turn))
        there = result if other == puzzle else solve(other, deadline - monotonic())
        if not there.complete:
            return Advice(tuple(rungs), (Phrase("solve.advice_cut_short"),))
        best = pretty(there.answers[0].text) if there.answers else Phrase("number.no_number")
        pictured = any(len(puzzle.as_set or a.text) <= MOST_SYMBOLS_SHOWN for a in there.answers)
        rungs.append(Alternative(Phrase(f"number.rung_{name}", best=best), there, pictured))
    return Advice(tuple(rungs), (Phrase("number.not_tried"),))
