"""From the search to a result: one answer of each kind first, the plainest at the top."""

from matchwork.core.effort import CutShort, Effort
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
            kind, text = kinds.kind(change.lifted + change.placed), str(change)
            by_kind.setdefault(kind, []).append((largest, text, FigureAnswer(text, puzzle)))
            effort.spend(5, (len(text) + kind.bit_length() // 8) // 5)
    except CutShort as cut:
        limit = cut.limit
    groups = sorted(map(sorted, by_kind.values()), key=lambda group: group[0][:2])
    answers = [group[0][2] for group in groups]
    answers += [answer for group in groups for _, _, answer in group[1:]]
    repeats = len(answers) - len(groups)
    return FigureResult(puzzle, tuple(answers), limit is None, limit == "memory", repeats)
