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

    def to_json(self) -> dict[str, object]:
        return {
            "equation": self.equation,
            "shapes": list(self.shapes),
            "sure": self.sure,
            "doubts": list(self.doubts),
        }
