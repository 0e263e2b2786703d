"""What other counts, rules and shapes would give, and what was not tried."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from time import monotonic

from matchwork.core import describe
from matchwork.core.advice import SECONDS, more_answers
from matchwork.core.effort import CutShort, Effort
from matchwork.core.result import Advice, Alternative, Result
from matchwork.core.solving import solve_fewest
from matchwork.core.words import Listing, Phrase
from matchwork.families.equations import truth
from matchwork.families.equations.inequality import inequality
from matchwork.families.equations.puzzle import EquationPuzzle, EquationResult
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.solving import solve
from matchwork.families.row.glyphs import OPERATORS, SHAPES
from matchwork.families.row.notation import pretty
from matchwork.families.row.rules import RULE_SETS

_EXAMPLES = 4


def advise(result: EquationResult, seconds: float = SECONDS) -> Advice:
    puzzle = result.puzzle.each_count()[-1]
    if not result.complete:
        return Advice()
    if result.answers:
        # An answer without any move is worth knowing even where the task has answers.
        turned = [] if puzzle.already_true else _turned(replace(puzzle, n=0), seconds)
        # The loosest rule set first, as the famous answers are mostly tricks.
        looser = [
            *reversed(_looser_rule_sets(puzzle)),
            *_other_options(puzzle),
            *_shapes(puzzle, 1),
        ]
        more = more_answers(result, looser, monotonic() + seconds)
        return Advice((*_alternatives(puzzle, turned), *([_with_examples(*more)] if more else [])))
    cheats = _cheats(puzzle, seconds / 10)
    tried, finished = _try_others(puzzle, seconds)
    found = _alternatives(puzzle, tried)
    if not finished or not all(one.complete for one in tried):
        remarks = [Phrase("solve.advice_cut_short")]
    else:
        remarks = [] if found else [Phrase("solve.nothing_works")]
    return Advice(found, (*remarks, *cheats, Phrase("solve.not_tried")))


def _with_examples(count: Phrase, more: Result) -> Alternative:
    """The neatest answers are named, as those are the ones that people pass on."""
    neatest = sorted(more.answers, key=lambda one: (len(truth.numerals(one.text)), len(one.text)))
    key = "solve.such_as_and_more" if neatest[_EXAMPLES:] else "solve.such_as"
    examples = Listing([pretty(answer.text) for answer in neatest[:_EXAMPLES]])
    sentence = Phrase(key, answers=count, examples=examples)
    return Alternative(sentence, replace(more, answers=tuple(neatest)))


def _try_others(puzzle: EquationPuzzle, seconds: float) -> tuple[list[Result], bool]:
    """The results under other tasks and rules, and whether there was time to begin them all."""
    deadline = monotonic() + seconds
    # The count gets only a share of the time, as it alone can grow without end.
    tried = [solve_fewest(puzzle, seconds / 3)]
    if puzzle.action != "move" and not tried[0].answers:
        tried.append(solve_fewest(replace(puzzle, action="move"), seconds / 3))
    tried += _turned(puzzle, seconds / 6)
    working: list[Rules] = []
    for rules in (
        *_shapes(puzzle, len(SHAPES)),
        *_looser_rule_sets(puzzle),
        *_other_options(puzzle),
    ):
        if any(_goes_further(puzzle.rules, rules, than) for than in working):
            continue
        if (left := deadline - monotonic()) <= 0:
            return tried, False
        tried.append(solve(replace(puzzle, rules=rules), left))
        if tried[-1].answers:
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


def _alternatives(asked: EquationPuzzle, tried: list[Result]) -> tuple[Alternative, ...]:
    return tuple(
        Alternative(_sentence(asked, result), result) for result in tried if result.answers
    )


def _sentence(asked: EquationPuzzle, result: Result) -> Phrase:
    other = result.puzzle
    key = "count" if other.rules == asked.rules else "rules" if other.n else "turn_alone"
    return Phrase(
        f"solve.try_{key}",
        condition=other.rules.condition(asked.rules),
        count=describe.count(other),
        examples=describe.examples([pretty(answer.text) for answer in result.answers]),
    )


def _redrawn(rules: Rules, other: Rules) -> set[str]:
    """The shapes that one has and the other has not."""
    return set(rules.shapes) ^ set(other.shapes)


def _shapes(puzzle: EquationPuzzle, most: int) -> Iterator[Rules]:
    """The rules with up to so many digits drawn the other way."""
    for size in range(1, 1 if puzzle.roman else most + 1):
        for shapes in combinations(SHAPES, size):
            yield replace(puzzle.rules, shapes=tuple(set(puzzle.rules.shapes) ^ set(shapes)))


def _looser_rule_sets(puzzle: EquationPuzzle) -> list[Rules]:
    names = RULE_SETS[RULE_SETS.index(puzzle.rules.name) + 1 :]
    return [replace(puzzle.rules, name=name) for name in names]


def _other_options(puzzle: EquationPuzzle) -> Iterator[Rules]:
    rules = puzzle.rules
    if not rules.leading_zeros and not puzzle.roman:
        yield rules.with_leading_zeros
    if not rules.negatives:
        yield replace(rules, negatives=True)
    if (unlimited := replace(rules, ops=OPERATORS, max_number=None)) != rules:
        yield unlimited


def _goes_further(asked: Rules, rules: Rules, than: Rules) -> bool:
    """Whether `rules` includes the change that `than` makes, so that it would add nothing new."""
    if than.name != asked.name:
        return rules.name != asked.name
    return bool(_redrawn(asked, than)) and _redrawn(asked, than) <= _redrawn(asked, rules)
