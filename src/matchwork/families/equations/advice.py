"""For a puzzle with no answer: what would work instead."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from time import monotonic
from typing import Literal, NamedTuple

from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.equations.result import Result
from matchwork.families.equations.solving import solve, solve_fewest
from matchwork.families.row.glyphs import OPERATORS, SHAPES
from matchwork.families.row.rules import RULE_SETS, Rules

ADVICE_SECONDS = 1.5

Kind = Literal["count", "shapes", "rules", "leading_zeros", "limits"]


class Alternative(NamedTuple):
    """What to change, and the result of the puzzle so changed."""

    kind: Kind
    result: Result


@dataclass(frozen=True)
class Advice:
    alternatives: tuple[Alternative, ...]
    complete: bool
    """False if time ran out, so that something else might work too."""


def advise(puzzle: Puzzle, time_limit: float = ADVICE_SECONDS) -> Advice:
    deadline = monotonic() + time_limit
    # The count gets only a share, as it alone can grow without end.
    tried = [Alternative("count", solve_fewest(puzzle, time_limit / 3))]
    if puzzle.action != "move" and not tried[0].result.answers:
        moving = replace(puzzle, action="move")
        tried.append(Alternative("count", solve_fewest(moving, time_limit / 3)))
    working: list[Rules] = []
    finished = True
    for kind, rules in _other_rules(puzzle):
        if any(_goes_further(puzzle.rules, rules, than) for than in working):
            continue
        if (left := deadline - monotonic()) <= 0:
            finished = False
            break
        tried.append(Alternative(kind, solve(replace(puzzle, rules=rules), time_limit=left)))
        if tried[-1].result.answers:
            working.append(rules)
    return Advice(
        tuple(alternative for alternative in tried if alternative.result.answers),
        finished and all(alternative.result.complete for alternative in tried),
    )


def solve_with_advice(puzzle: Puzzle, fewest: bool = False) -> tuple[Result, Advice | None]:
    result = solve(puzzle, fewest=fewest)
    return result, advise(puzzle) if result.complete and not result.answers else None


def redrawn(rules: Rules, other: Rules) -> set[str]:
    """The shapes that one has and the other has not."""
    return set(rules.shapes) ^ set(other.shapes)


def _other_rules(puzzle: Puzzle) -> Iterator[tuple[Kind, Rules]]:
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
    """Whether `rules` makes the change that `than` makes, and more: then it is no news."""
    if than.name != asked.name:
        return rules.name != asked.name
    return bool(redrawn(asked, than)) and redrawn(asked, than) <= redrawn(asked, rules)
