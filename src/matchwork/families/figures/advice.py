"""What other counts, targets and rules would give."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

from matchwork.core import describe
from matchwork.core.advice import SECONDS, more_answers
from matchwork.core.result import Advice, Alternative
from matchwork.core.task import KEYWORDS, MAX_STICKS
from matchwork.core.words import Phrase
from matchwork.families.figures.puzzle import FigurePuzzle, FigureResult
from matchwork.families.figures.solving import solve

_FURTHEST_TARGET = 30


def advise(result: FigureResult, seconds: float = SECONDS) -> Advice:
    if not result.complete:
        return Advice()
    if not result.answers:
        return _instead(result.puzzle.each_count()[-1], seconds)
    rules = result.puzzle.rules
    looser = [replace(rules, equal=False), replace(rules, loose=True)]
    more = more_answers(result, (one for one in looser if one != rules), monotonic() + seconds)
    return Advice((Alternative(*more),) if more else ())


def _instead(puzzle: FigurePuzzle, time_limit: float) -> Advice:
    deadline, series = monotonic() + time_limit, list(_series(puzzle))
    found, finished = [], True
    for rank, (key, others) in enumerate(series):
        # Each series has its share of the time that is left, as any of them can grow without end.
        until = monotonic() + (deadline - monotonic()) / (len(series) - rank)
        for other in others:
            result = solve(other, until - monotonic())
            if result.answers:
                shapes = other.shapes(other.goal.target)
                sentence = Phrase(key, count=describe.count(other), shapes=shapes)
                found.append(Alternative(sentence, result))
            elif not result.complete:
                finished = False
            if result.answers or not result.complete:
                break
    remarks = [] if found else ["figure.nothing_works"] if finished else ["figure.advice_cut_short"]
    return Advice(tuple(found), tuple(map(Phrase, [*remarks, "figure.on_the_grid"])))


def _series(puzzle: FigurePuzzle) -> Iterator[tuple[str, list[FigurePuzzle]]]:
    """Ways to change the puzzle, each with its tries. The first that works is named."""
    rules, target = puzzle.rules, puzzle.goal.target

    def with_targets(targets: range) -> list[FigurePuzzle]:
        return [replace(puzzle, rules=replace(rules, target=other)) for other in targets]

    if not rules.loose:
        yield "figure.try_loose", [replace(puzzle, rules=replace(rules, loose=True))]
    if rules.equal:
        yield "figure.try_any_size", [replace(puzzle, rules=replace(rules, equal=False))]
    most = len(puzzle.grid.shapes_in(puzzle.start)) + _FURTHEST_TARGET
    yield "figure.try_target", with_targets(range(min(target - 1, most), 0, -1))
    yield "figure.try_target", with_targets(range(target + 1, most + 1))
    counts = range(1, MAX_STICKS + 1)
    yield "figure.try_count", [replace(puzzle, n=n) for n in counts if n != puzzle.n]
    actions = (action for action in KEYWORDS if action != puzzle.action)
    yield "figure.try_action", [replace(puzzle, action=action) for action in actions]
