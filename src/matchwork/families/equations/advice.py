"""For a puzzle with no answer: what would work instead."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from time import monotonic
from typing import Literal

from matchwork.core import describe
from matchwork.core.result import Advice, Alternative, Result
from matchwork.core.solving import solve_fewest
from matchwork.core.words import Listing, Phrase
from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.solving import solve
from matchwork.families.row.glyphs import (
    OPERATORS,
    SHAPES,
)
from matchwork.families.row.notation import pretty
from matchwork.families.row.rules import RULE_SETS

ADVICE_SECONDS = 1.5

Kind = Literal["count", "shapes", "rules", "leading_zeros", "limits"]


def advise(puzzle: EquationPuzzle, time_limit: float = ADVICE_SECONDS) -> Advice:
    deadline = monotonic() + time_limit
    # The count gets only a share, as it alone can grow without end.
    tried: list[tuple[Kind, Result]] = [("count", solve_fewest(puzzle, time_limit / 3))]
    if puzzle.action != "move" and not tried[0][1].answers:
        moving = replace(puzzle, action="move")
        tried.append(("count", solve_fewest(moving, time_limit / 3)))
    working: list[Rules] = []
    finished = True
    for kind, rules in _other_rules(puzzle):
        if any(_goes_further(puzzle.rules, rules, than) for than in working):
            continue
        if (left := deadline - monotonic()) <= 0:
            finished = False
            break
        tried.append((kind, solve(replace(puzzle, rules=rules), left)))
        if tried[-1][1].answers:
            working.append(rules)
    found = [_alternative(puzzle, kind, result) for kind, result in tried if result.answers]
    if not finished or not all(result.complete for _, result in tried):
        return Advice(tuple(found), (Phrase("solve.advice_cut_short"),))
    return Advice(tuple(found), () if found else (Phrase("solve.nothing_works"),))


def _alternative(asked: EquationPuzzle, kind: Kind, result: Result) -> Alternative:
    rules = result.puzzle.rules
    assert isinstance(rules, Rules)
    shapes = [
        Phrase(f"solve.shape_{name}")
        if name in rules.shapes
        else Phrase("solve.shape_usual", digit=SHAPES[name].symbol)
        for name in sorted(redrawn(asked.rules, rules))
    ]
    sentence = Phrase(
        f"solve.try_{kind}",
        count=describe.count(result.puzzle),
        examples=describe.examples([pretty(answer.text) for answer in result.answers]),
        shapes=Listing(shapes, "solve.and"),
        rules=rules.name,
    )
    return Alternative(sentence, result)


def redrawn(rules: Rules, other: Rules) -> set[str]:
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
    if (unlimited := replace(rules, ops=OPERATORS, max_number=None)) != rules:
        yield "limits", unlimited


def _goes_further(asked: Rules, rules: Rules, than: Rules) -> bool:
    """Whether `rules` makes the change that `than` makes, and more: then it need not be named."""
    if than.name != asked.name:
        return rules.name != asked.name
    return bool(redrawn(asked, than)) and redrawn(asked, than) <= redrawn(asked, rules)
