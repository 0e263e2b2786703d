"""The moves that lead to an answer."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Place:
    """Where a stick lies, in the puzzle as it was set, or else turned. All counting is from 0.

    In a row of symbols, `cell` is the index of a symbol in the text. With `pair`, that 1 and the
    next count as one cell. A new cell has `gap` instead, the index of the symbol that it comes
    before, and `index`, its rank among the new cells of that gap. On a grid, `slot` says it all.
    """

    slot: str
    cell: int | None = None
    pair: bool = False
    gap: int | None = None
    index: int = 0

    def to_json(self) -> dict[str, object]:
        if self.cell is not None:
            return {"cell": self.cell, **({"pair": True} if self.pair else {}), "slot": self.slot}
        gap = {} if self.gap is None else {"gap": self.gap, "index": self.index}
        return {**gap, "slot": self.slot}


@dataclass(frozen=True)
class Move:
    """One stick. An added one has no `source`, a removed one no `target`."""

    source: Place | None
    target: Place | None

    def to_json(self) -> dict[str, object]:
        return {
            "from": self.source and self.source.to_json(),
            "to": self.target and self.target.to_json(),
        }
