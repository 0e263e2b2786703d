"""What is to be counted."""

from dataclasses import dataclass

from matchwork.core.options import option
from matchwork.families.plane.rules import PlaneRules

SHAPES = ("squares", "rectangles", "triangles", "rhombi")
GOALS = {shape: f"count_{shape}" for shape in SHAPES}


@dataclass(frozen=True)
class _HalfSteps(PlaneRules):
    """The option `halves`, in a class of its own so that it takes its words from the figures."""

    section = "figure"

    halves: bool = option("switch", False)


@dataclass(frozen=True)
class CountRules(_HalfSteps):
    section = "counting"
    question = "count"
    spans_lines = True

    goal: str = option("choice", GOALS["squares"], GOALS.values())

    @property
    def shape(self) -> str:
        return self.goal.partition("_")[2]

    @property
    def fewest_sticks(self) -> int:
        return 0
