"""From the search to a result: one answer of each kind first, the plainest at the top."""

from collections.abc import Sequence

from matchwork.core.effort import CutShort, Effort
from matchwork.families.figures.notation import change_text
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle, FigureResult
from matchwork.families.figures.search import search
from matchwork.families.figures.symmetry import Kinds


def solve(puzzle: FigurePuzzle, seconds: float) -> FigureResult:
    return solve_within(puzzle, Effort(seconds))


def solve_within(puzzle: FigurePuzzle, effort: Effort) -> FigureResult:
    lifts, places = puzzle.cost
    kinds = Kinds(puzzle.start, puzzle.grid, places)
    by_kind: dict[int, list[tuple[int, str, FigureAnswer]]] = {}
    limit = None
    try:
        for largest, change in search(puzzle.start, puzzle.goal, lifts, places, effort):
            kind, text = kinds.kind(change.lifted + change.placed), change_text(change)
            by_kind.setdefault(kind, []).append((largest, text, FigureAnswer(text, puzzle)))
            effort.spend(5, (len(text) + kind.bit_length() // 8) // 5)
    except CutShort as cut:
        limit = cut.limit
    groups = sorted(map(sorted, by_kind.values()), key=lambda group: group[0][:2])
    answers = [group[0][2] for group in groups]
    answers += [answer for group in groups for _, _, answer in group[1:]]
    repeats = len(answers) - len(groups)
    return FigureResult(puzzle, tuple(answers), limit is None, limit == "memory", repeats)


def combine(puzzle: FigurePuzzle, results: Sequence[FigureResult]) -> FigureResult:
    """Different numbers of moves can make the same figure in different places."""
    kinds = Kinds(puzzle.start, puzzle.grid, puzzle.cost[1])
    firsts: dict[int, FigureAnswer] = {}
    others: list[FigureAnswer] = []
    for result in results:
        for answer in result.answers[: result.distinct]:
            lifted, placed = answer.change
            if firsts.setdefault(kinds.kind(lifted + placed), answer) is not answer:
                others.append(answer)
        others += result.answers[result.distinct :]
    complete = all(result.complete for result in results)
    out_of_memory = any(result.out_of_memory for result in results)
    return FigureResult(puzzle, (*firsts.values(), *others), complete, out_of_memory, len(others))
