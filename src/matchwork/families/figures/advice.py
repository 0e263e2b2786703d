"""What other counts, targets and rules would give."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

from matchwork.core.advice import SECONDS, more_answers
from matchwork.core.result import Advice, Alternative
from matchwork.core.task import KEYWORDS, MAX_STICKS
from matchwork.core.words import Phrase
from matchwork.families.figures.puzzle import FigurePuzzle, FigureResult
from matchwork.families.plane.advice import Series, first_of_each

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


def _instead(puzzle: FigurePuzzle, seconds: float) -> Advice:
    began, crossed = monotonic(), list[Series]()
    if puzzle.start and puzzle.action != "remove" and not puzzle.rules.halves:
        with_halves = replace(puzzle, rules=replace(puzzle.rules, halves=True))
        crossed = [("figure.try_halves", [with_halves])]
    # Half steps are the usual trick of the books, so they have the largest share of the time.
    tricks, tried_halves = first_of_each(crossed, began + seconds * _SHARE_OF_HALVES)
    others, finished = first_of_each([*_series(puzzle)], began + seconds)
    found = *(one._replace(pictured=True) for one in tricks), *others
    remarks = [] if tried_halves else ["figure.halves_cut_short"]
    if not puzzle.start:
        remarks.append("figure.none_crossed")
    if not found:
        remarks.append("figure.nothing_works" if finished else "figure.advice_cut_short")
    return Advice(found, tuple(map(Phrase, [*remarks, "figure.on_the_grid"])))


def _series(puzzle: FigurePuzzle) -> Iterator[Series]:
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
