"""What the rules of all loose-stick puzzles have in common."""

from dataclasses import dataclass

from matchwork.core.options import FamilyRules


@dataclass(frozen=True)
class PlaneRules(FamilyRules):
    text_field = "figure"
