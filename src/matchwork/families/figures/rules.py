"""What a figure has to become."""

from dataclasses import dataclass

from matchwork.core.errors import OptionError
from matchwork.core.options import Wishes, option
from matchwork.core.words import Phrase
from matchwork.families.plane.rules import PlaneRules

_GOALS = ("squares", "triangles", "rectangles", "rhombi")


@dataclass(frozen=True)
class FigureWishes(Wishes):
    section = "figure"

    from_equation: str | None = option("text", None, in_links="from")
    """A figure. The name is the one that `--from` has for equations."""

    @property
    def is_finite(self) -> bool:
        return self.from_equation is not None


@dataclass(frozen=True)
class FigureRules(PlaneRules):
    section = "figure"
    spans_lines = True
    wishes = FigureWishes
    extra_goals = _GOALS[2:]

    goal: str = option("choice", "squares", _GOALS, counted_by="target")
    target: int | None = option("whole", None)
    """A puzzle has one. In an order, None leaves it to the generator."""
    equal: bool = option("switch", False)
    loose: bool = option("switch", False)
    halves: bool = option("switch", False)

    @property
    def shape(self) -> str:
        return self.goal

    @classmethod
    def offer(cls, typed: str) -> Phrase | None:
        from matchwork.families.figures.notation import grid_of  # equations need none of it

        return Phrase("figure.which_goal") if grid_of(typed) else None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target == 0 and (self.equal or not self.loose):
            raise OptionError("figure.zero_equal" if self.equal else "figure.zero_needs_loose")
