"""A number puzzle's task, rules and verdict in words, and its best numbers under other rules."""

from dataclasses import replace
from time import monotonic

from matchwork.core import describe
from matchwork.core.result import Advice, Alternative
from matchwork.core.words import Phrase, Words
from matchwork.families.numbers.puzzle import NumberPuzzle, NumberResult
from matchwork.families.numbers.solving import solve
from matchwork.families.row.notation import pretty
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN

_RUNGS = {
    "digits": ("digits", False),
    "standard": ("standard", False),
    "tricks": ("tricks", False),
    "turned": ("tricks", True),
}
_LADDER_SECONDS = 3.0


def task(puzzle: NumberPuzzle, say: Words) -> str:
    goal = Phrase(f"number.{puzzle.rules.goal}")
    if not puzzle.n:
        return say("number.task_turn", goal=goal)
    count = puzzle.n if puzzle.action == "move" else describe.sticks(puzzle)
    return say(f"number.task_{puzzle.action}", n=count, goal=goal)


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


def verdict(result: NumberResult, say: Words) -> list[str]:
    goal = result.puzzle.rules.goal
    if not result.answers:
        key = "number.none" if result.puzzle.n else "number.none_turned"
        return [say(key, count=describe.count(result.puzzle))]
    key = "already" if result.already_true else "best"
    return [say(f"number.{key}_{goal}", number=pretty(result.answers[0].text))]


def ladder(result: NumberResult) -> Advice:
    """People argue over these puzzles because they assume different rules, so show each."""
    puzzle, deadline = result.puzzle, monotonic() + _LADDER_SECONDS
    if not puzzle.n or not result.complete:
        return Advice()
    rungs: list[Alternative] = []
    for name, (rule_set, turn) in _RUNGS.items():
        other = replace(puzzle, rules=replace(puzzle.rules, name=rule_set, turn=turn))
        there = result if other == puzzle else solve(other, deadline - monotonic())
        if not there.complete:
            return Advice(tuple(rungs), (Phrase("solve.advice_cut_short"),))
        best = pretty(there.answers[0].text) if there.answers else Phrase("number.no_number")
        pictured = bool(there.answers) and len(puzzle.text) <= MOST_SYMBOLS_SHOWN
        rungs.append(Alternative(Phrase(f"number.rung_{name}", best=best), there, pictured))
    return Advice(tuple(rungs), (Phrase("number.not_tried"),))
