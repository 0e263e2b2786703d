"""How hard a count is. The level is a heuristic; it has not been measured on players."""

from bisect import bisect_left

from matchwork.core.result import Grade
from matchwork.families.figures.counting.puzzle import Count
from matchwork.families.figures.polygons import Polygon

_MOST_HIDDEN = (1, 4, 10, 20)
"""For each level but the last."""
_MANY = 10


def hidden(shapes: list[Polygon]) -> list[Polygon]:
    """The shapes that are easy to miss: those that overlap another which is no larger."""
    return [
        shape
        for shape in shapes
        if any(one.size <= shape.size and one != shape and one.overlaps(shape) for one in shapes)
    ]


def level(missable: list[Polygon]) -> int:
    return 1 + bisect_left(_MOST_HIDDEN, len(missable))


def grade(answer: Count) -> Grade:
    missable = hidden(answer.puzzle.shapes)
    overlap = any(map(hidden, answer.puzzle.by_size.values()))
    technique = "crossing_shapes" if overlap else "nested_shapes" if missable else "plain_to_see"
    many = ["many_hidden"] * (len(missable) > _MANY)
    return Grade(level(missable), (technique, *many), answer)
