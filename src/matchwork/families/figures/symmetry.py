"""Which figures are one figure, turned, mirrored or shifted."""

from collections.abc import Collection, Iterable
from functools import cached_property
from math import floor

from matchwork.families.figures.edges import Edge, Figure, at_origin, points_of
from matchwork.families.figures.grid import Grid


def canonical(figure: Collection[Edge], grid: Grid) -> tuple[Edge, ...]:
    """A form that all turns, mirror images and shifts of the figure share."""
    return min(tuple(sorted(image)) for image in images(figure, grid))


def lying_flat(figure: Collection[Edge], grid: Grid) -> tuple[Edge, ...]:
    """Like `canonical`, but the image with the fewest rows, drawn beside the origin."""

    def rank(image: Figure) -> tuple[float, list[Edge]]:
        return max([y + (direction != "E") for _, y, direction in image]), sorted(image)

    _, edges = min(map(rank, images(figure, grid)))
    left = floor(min([x + y * grid.shear - (way == "W") / 2 for x, y, way in edges]))
    return tuple([edge.shifted(-left, 0) for edge in edges])


def images(figure: Collection[Edge], grid: Grid) -> list[Figure]:
    """The figure in every turn and mirror image, each at the origin."""
    return [at_origin([image(edge) for edge in figure]) for image in grid.symmetries()]


def symmetry_count(figure: Collection[Edge], grid: Grid) -> int:
    """How many turns and mirrors leave the figure as it is: 1 if it has no symmetry."""
    all_images = images(figure, grid)
    return all_images.count(all_images[0])


class Kinds:
    """`canonical` for the many answers of one puzzle, in time that goes by the sticks moved.

    Each image of a figure is an integer with three bits for each point, row after row. An answer's
    image is the start's with a few bits flipped, and a shift of the figure is a shift of the bits.
    """

    def __init__(self, start: Figure, grid: Grid, places: int) -> None:
        points = points_of(start)
        self._origin = min(points, default=(0, 0))
        x, y = self._origin
        # No point of any image of an answer is further than this from the origin.
        self._reach = max((abs(a - x) + abs(b - y) for a, b in points), default=0) + places + 1
        self._scale = 1 + grid.halves
        self._symmetries = list(grid.symmetries())
        self._numbers: dict[Edge, list[int]] = {}
        self._start = start

    @cached_property
    def _starts(self) -> list[int]:
        return self._flipped([0] * len(self._symmetries), self._start)

    def kind(self, changed: Iterable[Edge]) -> int:
        """Of the start with these edges emptied or filled."""
        flipped = self._flipped(self._starts, changed)
        return min([bits >> max((bits & -bits).bit_length() - 1, 0) // 3 * 3 for bits in flipped])

    def _flipped(self, all_bits: list[int], edges: Iterable[Edge]) -> list[int]:
        for edge in edges:
            numbers = self._numbers.get(edge) or self._number(edge)
            all_bits = [bits ^ 1 << n for bits, n in zip(all_bits, numbers, strict=True)]
        return all_bits

    def _number(self, edge: Edge) -> list[int]:
        centred, reach = edge.shifted(-self._origin[0], -self._origin[1]), self._reach
        scale, row = self._scale, 4 * self._scale * reach + 1
        # Rows are twice as long as any figure is wide, so that none can wrap into another figure.
        self._numbers[edge] = [
            3 * int(scale * ((y + reach) * row + x + reach)) + "ESW".index(direction)
            for x, y, direction in (image(centred) for image in self._symmetries)
        ]
        return self._numbers[edge]
