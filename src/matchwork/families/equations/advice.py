"""For a puzzle with no answer: what would work instead, and what was not tried."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from time import monotonic
from typing import Literal

from matchwork.core import describe
from matchwork.core.effort import CutShort, Effort
from matchwork.core.result import Advice, Alternative, Result
from matchwork.core.solving import solve_fewest
from matchwork.core.words import Listing, Phrase
from matchwork.families.equations.inequality import inequality
from matchwork.families.equations.puzzle import EquationPuzzle, EquationResult
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.solving import solve
from matchwork.families.row.glyphs import OPERATORS, SHAPES
from matchwork.families.row.notation import pretty
from matchwork.families.row.rules import RULE_SETS

ADVICE_SECONDS = 1.5

Kind = Literal["count", "turn", "shapes", "rules", "leading_zeros", "negatives", "limits"]


def advise(result: EquationResult, seconds: float = ADVICE_SECONDS) -> Advice:
    puzzle = result.puzzle.each_count()[-1]
    if not result.complete:
        return Advice()
    if result.answers:
        # An answer without any move is worth knowing even where the task has answers.
        turned = [] if puzzle.already_true else _turned(replace(puzzle, n=0), seconds)
        return Advice(_alternatives(puzzle, [("turn", one) for one in turned]))
    cheats = _cheats(puzzle, seconds / 10)
    tried, finished = _try_others(puzzle, seconds)
    found = _alternatives(puzzle, tried)
    if not finished or not all(one.complete for _, one in tried):
        remarks = [Phrase("solve.advice_cut_short")]
    else:
        remarks = [] if found else [Phrase("solve.nothing_works")]
    return Advice(found, (*remarks, *cheats, Phrase("solve.not_tried")))


def _try_others(puzzle: EquationPuzzle, seconds: float) -> tuple[list[tuple[Kind, Result]], bool]:
    """The results under other tasks and rules, and whether there was time to begin them all."""
    deadline = monotonic() + seconds
    # The count gets only a share of the time, as it alone can grow without end.
    tried: list[tuple[Kind, Result]] = [("count", solve_fewest(puzzle, seconds / 3))]
    if puzzle.action != "move" and not tried[0][1].answers:
        tried.append(("count", solve_fewest(replace(puzzle, action="move"), seconds / 3)))
    tried += [("turn", one) for one in _turned(puzzle, seconds / 6)]
    working: list[Rules] = []
    for kind, rules in _other_rules(puzzle):
        if any(_goes_further(puzzle.rules, rules, than) for than in working):
            continue
        if (left := deadline - monotonic()) <= 0:
            return tried, False
        tried.append((kind, solve(replace(puzzle, rules=rules), left)))
        if tried[-1][1].answers:
            working.append(rules)
    return tried, True


def _turned(puzzle: EquationPuzzle, seconds: float) -> list[Result]:
    """The result upside down, with the fewest sticks up to the task's; none if it cannot turn."""
    rules = replace(puzzle.rules, turn=True)
    if puzzle.rules.turn or not rules.can_turn(puzzle.text):
        return []
    action = puzzle.action if puzzle.n else "move"
    return [solve_fewest(replace(puzzle, action=action, rules=rules), seconds, puzzle.n)]


def _cheats(puzzle: EquationPuzzle, seconds: float) -> list[Phrase]:
    with suppress(CutShort):
        if not puzzle.already_true and (cheat := inequality(puzzle, Effort(seconds))):
            return [Phrase("solve.cheat", count=describe.count(puzzle), inequality=pretty(cheat))]
    return []


def _alternatives(
    asked: EquationPuzzle, tried: list[tuple[Kind, Result]]
) -> tuple[Alternative, ...]:
    return tuple(_alternative(asked, kind, result) for kind, result in tried if result.answers)


def _alternative(asked: EquationPuzzle, kind: Kind, result: Result) -> Alternative:
    rules = result.puzzle.rules
    assert isinstance(rules, Rules)
    shapes = [
        Phrase(f"solve.shape_{name}")
        if name in rules.shapes
        else Phrase("solve.shape_usual", digit=SHAPES[name].symbol)
        for name in sorted(_redrawn(asked.rules, rules))
    ]
    sentence = Phrase(
        f"solve.try_{kind}" if result.puzzle.n else "solve.try_turn_alone",
        count=describe.count(result.puzzle),
        examples=describe.examples([pretty(answer.text) for answer in result.answers]),
        shapes=Listing(shapes, "solve.and"),
        rules=rules.name,
    )
    return Alternative(sentence, result)


def _redrawn(rules: Rules, other: Rules) -> set[str]:
    """The shapes that one has and the other has not."""
    return set(rules.shapes) ^ set(other.shapes)


def _other_rules(puzzle: EquationPuzzle) -> Iterator[tuple[Kind, Rules]]:
    rules = puzzle.rules
    if not puzzle.roman:
        for size in range(1, len(SHAPES) + 1):
            for shapes in combinations(SHAPES, size):
                yield "shapes", replace(rules, shapes=tuple(set(rules.shapes) ^ set(shapes)))
    for name in RULE_SETS[RULE_SETS.index(rules.name) + 1 :]:
        yield "rules", replace(rules, name=name)
    if not rules.leading_zeros and not puzzle.roman:
        yield "leading_zeros", rules.with_leading_zeros
    if not rules.negatives:
        yield "negatives", replace(rules, negatives=True)
    if (unlimited := replace(rules, ops=OPERATORS, max_number=None)) != rules:
        yield "limits", unlimited


def _goes_further(asked: Rules, rules: Rules, than: Rules) -> bool:
    """Whether `rules` includes the change that `than` makes, so that it would add nothing new."""
    if than.name != asked.name:
        return rules.name != asked.name
    return bool(_redrawn(asked, than)) and _redrawn(asked, than) <= _redrawn(asked, rules)
