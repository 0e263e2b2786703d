"""What was read in a picture."""

from dataclasses import asdict, dataclass, field


@dataclass(frozen=True)
class Reading:
    equation: str | None = None
    """In normal form; None when the picture shows no equation."""
    shapes: tuple[str, ...] = ()
    """The names in `glyphs.SHAPES` that were seen, sorted."""
    sure: bool = False
    doubts: tuple[int, ...] = ()
    """The indexes in `equation` of the symbols that may be wrong."""
    number: str | None = None
    """A bare number, when the picture shows no equation. `shapes` and `doubts` are then its own."""
    others: tuple["Reading", ...] = ()
    """The picture's other equations or numbers. With any, this reading is not `sure`."""

    @property
    def text(self) -> str:
        """The equation or the number; empty if there is neither."""
        return self.equation or self.number or ""

    def to_json(self) -> dict[str, object]:
        return {
            "equation": self.equation,
            "shapes": list(self.shapes),
            "sure": self.sure,
            "doubts": list(self.doubts),
            "number": self.number,
            "others": [other.to_json() for other in self.others],
        }


@dataclass(frozen=True)
class FigureReading:
    figure: tuple[str, ...] | None = None
    """The names of its sticks; None when the picture shows no figure."""
    grid: str | None = None
    """`squares` or `triangles` for names such as `0,1E`; None for those such as `0,1@45`."""
    sure: bool = False
    doubts: tuple[str, ...] = ()
    """Sticks of `figure` that may not be there, and others that may have been missed."""
    outline: tuple[str, ...] | None = None
    """The same sticks in the same order, named as an outline's even if they lie on a grid."""
    origin: tuple[float, float] | None = None
    """Where the point 0,0 of `figure` lies, in widths of the picture from its upper left corner."""
    length: float | None = None
    """Of a stick, in widths of the picture."""
    rotation: float | None = None
    """Degrees clockwise about `origin` that lay `figure` on the picture."""
    _as_outline: "FigureReading | None" = field(default=None, compare=False, repr=False)

    def on(self, grid: str | None) -> "FigureReading | None":
        """As it is read on that grid, or with None as an outline; None if it does not lie so."""
        if grid == self.grid:
            return self
        return None if grid else self._as_outline

    @property
    def text(self) -> str:
        """The figure as it can be typed; empty if there is none."""
        return " ".join(self.figure or ())

    def to_json(self) -> dict[str, object]:
        fields = (one for one in asdict(self).items() if not one[0].startswith("_"))
        return {name: list(one) if isinstance(one, tuple) else one for name, one in fields}
