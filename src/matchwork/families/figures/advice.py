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
_SHARE_OF_HALVES = 0.7


def advise(result: FigureResult, seconds: float = SECONDS) -> Advice:
    if not result.complete:
        return Advice()
    if not result.answers:
        return _instead(result.puzzle.each_count()[-1], seconds)
    rules = result.puzzle.rules
    looser = [replace(rules, equal=False), replace(rules, loose=bool(result.puzzle.start))]
    more = more_answers(result, (one for one in looser if one != rules), monotonic() + seconds)
    return Advice((Alternative(*more),) if more else ())


def _instead(puzzle: FigurePuzzle, time_limit: float) -> Advice:
    deadline, series = monotonic() + time_limit, list(_series(puzzle))
    found, finished, remarks = [], True, []
    # Half steps are the usual trick of the books, so they have the largest share of the time.
    if puzzle.start and puzzle.action != "remove" and not puzzle.rules.halves:
        crossed = replace(puzzle, rules=replace(puzzle.rules, halves=True))
        result = solve(crossed, time_limit * _SHARE_OF_HALVES)
        if result.answers:
            found.append(_alternative("figure.try_halves", result))
        elif not result.complete:
            remarks.append("figure.halves_cut_short")
    for rank, (key, others) in enumerate(series):
        # Each series has its share of the time that is left, as any of them can grow without end.
        until = monotonic() + (deadline - monotonic()) / (len(series) - rank)
        for other in others:
            result = solve(other, until - monotonic())
            if result.answers:
                found.append(_alternative(key, result))
            elif not result.complete:
                finished = False
            if result.answers or not result.complete:
                break
    if not found:
        remarks.append("figure.nothing_works" if finished else "figure.advice_cut_short")
    return Advice(tuple(found), tuple(map(Phrase, [*remarks, "figure.on_the_grid"])))


def _alternative(key: str, result: FigureResult) -> Alternative:
    puzzle = result.puzzle
    sentence = Phrase(key, count=describe.count(puzzle), shapes=puzzle.shapes(puzzle.goal.target))
    return Alternative(sentence, result, pictured=key == "figure.try_halves")


def _series(puzzle: FigurePuzzle) -> Iterator[tuple[str, list[FigurePuzzle]]]:
    """Ways to change the puzzle, each with its tries. The first that works is named."""
    rules, target = puzzle.rules, puzzle.goal.target

    def with_targets(targets: range) -> list[FigurePuzzle]:
        return [replace(puzzle, rules=replace(rules, target=other)) for other in targets]

    if puzzle.start and not rules.loose:
        yield "figure.try_loose", [replace(puzzle, rules=replace(rules, loose=True))]
    if rules.equal:
        yield "figure.try_any_size", [replace(puzzle, rules=replace(rules, equal=False))]
    most = len(puzzle.grid.shapes_in(puzzle.start)) + _FURTHEST_TARGET
    yield "figure.try_target", with_targets(range(min(target - 1, most), 0, -1))
    yield "figure.try_target", with_targets(range(target + 1, most + 1))
    counts = range(1, MAX_STICKS + 1)
    yield "figure.try_count", [replace(puzzle, n=n) for n in counts if n != puzzle.n]
    actions = (action for action in KEYWORDS if action != puzzle.action and puzzle.start)
    yield "figure.try_action", [replace(puzzle, action=action) for action in actions]
