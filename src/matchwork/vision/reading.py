"""What was read in a picture."""

from dataclasses import dataclass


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
