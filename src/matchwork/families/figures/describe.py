"""Figures, answers and moves in words."""

from collections import Counter

from matchwork.core import describe
from matchwork.core.words import Listing, Phrase, Words
from matchwork.families.figures.grid import SQUARES, Edge, Grid
from matchwork.families.figures.layout import bounds, middle, pairs
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle, FigureResult


def shape(puzzle: FigurePuzzle) -> Phrase:
    """Such as "square"."""
    return Phrase(f"figure.one_of_{puzzle.rules.goal}")


def shapes(puzzle: FigurePuzzle, count: int) -> Phrase:
    """Such as "3 equal squares"."""
    equal = "equal_" if puzzle.rules.equal and count > 1 else ""
    return Phrase(f"figure.{equal}{puzzle.rules.goal}", n=count)


def title(puzzle: FigurePuzzle, say: Words) -> str:
    return say("figure.title", shapes=shapes(puzzle, puzzle.goal.target), n=len(puzzle.start))


def wanted(puzzle: FigurePuzzle) -> Phrase:
    target = puzzle.goal.target
    return shapes(puzzle, target) if target else Phrase("figure.none", shape=shape(puzzle))


def task(puzzle: FigurePuzzle) -> Phrase:
    return Phrase(f"figure.task_{puzzle.action}", n=describe.sticks(puzzle), shapes=wanted(puzzle))


def limits(result: FigureResult, say: Words) -> list[str]:
    """They depend on the rules alone, or they would give the answer away."""
    puzzle = result.puzzle
    keys = ["figure.one_size" if puzzle.rules.equal else "figure.any_size"]
    keys += ["figure.may_be_loose" if puzzle.rules.loose else "figure.none_loose"]
    return [say(key, shapes=Phrase(f"figure.many_{puzzle.rules.goal}")) for key in keys]


def verdict(result: FigureResult, say: Words) -> list[str]:
    puzzle, count = result.puzzle, len(result.answers)
    if not count:
        lines = [say("figure.no_solution", count=describe.count(puzzle))]
    elif count == result.distinct:
        lines = [say("solve.answers", n=count)]
    else:
        lines = [say("figure.answers", n=result.distinct)]
        lines += [say("figure.the_rest", count=count)]
    return [*lines, *filter(None, [standing(puzzle, say)])]


def standing(puzzle: FigurePuzzle, say: Words) -> str:
    return say("figure.already", shapes=wanted(puzzle)) if puzzle.already_true else ""


def answer_title(answer: FigureAnswer, say: Words) -> str:
    puzzle, sizes = answer.puzzle, Counter(one.size for one in answer.tally.shapes)
    made = shapes(puzzle, sizes.total())
    if set(sizes) <= {1}:
        return made.text(say.lang)
    if len(sizes) == 1:
        return say("figure.all_of_side", shapes=made, side=min(sizes))
    parts = [Phrase("figure.of_side", n=count, side=size) for size, count in sizes.items()]
    return say("figure.of_sides", shapes=made, parts=Listing(parts))


def move_words(answer: FigureAnswer, say: Words) -> list[str]:
    puzzle = answer.puzzle
    return [
        say(
            f"figure.{puzzle.action}",
            source=source and _stick("brief", puzzle, source),
            target=target and _stick("brief", puzzle, target),
        )
        for source, target in pairs(answer.change, puzzle.grid)
    ]


def hints(answer: FigureAnswer, say: Words) -> list[str]:
    puzzle = answer.puzzle
    steps = [move_hints(puzzle, *pair, say) for pair in pairs(answer.change, puzzle.grid)]
    sizes = [say("figure.hint_sizes", shapes=answer_title(answer, say))]
    has_larger = any(one.size > 1 for one in answer.tally.shapes)
    return sizes * has_larger + [hint for step in steps for hint in step if hint]


def move_hints(
    puzzle: FigurePuzzle, source: Edge | None, target: Edge | None, say: Words
) -> tuple[str, str | None, str | None]:
    """Where to look, what to take, and where to put it."""
    about = source or target
    assert about
    return (
        say("figure.hint_look", where=_where(puzzle, about)),
        say("figure.hint_take", source=_stick("source", puzzle, source)) if source else None,
        say("figure.hint_put", target=_stick("target", puzzle, target)) if target else None,
    )


def label(puzzle: FigurePuzzle, edge: Edge, say: Words) -> str:
    return _stick("label", puzzle, edge).text(say.lang)


def third(puzzle: FigurePuzzle, edge: Edge) -> tuple[int, int]:
    """In which third of the start the edge lies, across and down. Outside is the nearest third."""
    left, top, right, bottom = bounds(puzzle.start, puzzle.grid)
    x, y = middle(edge, puzzle.grid)

    def along(at: float, low: float, high: float) -> int:
        off_centre, sixth = at - (low + high) / 2, (high - low) / 6 + 0.01
        return 1 + (off_centre > sixth) - (off_centre < -sixth)

    return along(x, left, right), along(y, top, bottom)


def _where(puzzle: FigurePuzzle, edge: Edge) -> Phrase:
    across, down = third(puzzle, edge)
    row, column = ("top", "middle", "bottom")[down], ("left", "centre", "right")[across]
    return Phrase(f"figure.at_{row}_{column}")


def lie(edge: Edge, grid: Grid) -> Phrase:
    down = "upright" if grid is SQUARES else "falling"
    return Phrase("figure." + {"E": "level", "S": down, "W": "rising"}[edge.direction])


def _stick(form: str, puzzle: FigurePuzzle, edge: Edge) -> Phrase:
    where = _where(puzzle, edge)
    return Phrase(f"figure.{form}", lie=lie(edge, puzzle.grid), where=where, name=edge)
