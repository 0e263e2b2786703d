"""What an outline has to become."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from matchwork.core.options import option
from matchwork.families.plane.rules import PlaneRules


@dataclass(frozen=True)
class OutlineRules(PlaneRules):
    section = "outline"

    goal: str = option("choice", "outline", ["outline"])
    into: str | None = option("text", None)
    """One of `WAYS`, or the sticks of a second outline. Only an order may leave it None."""
    dot: str | None = option("text", None)
    """Such as "0.5,0.5"."""

    @classmethod
    def implied(cls, typed: str) -> Mapping[str, Any]:
        if "=" in typed or typed.isdigit():  # so that equations and numbers load nothing more
            return {}
        from matchwork.families.outlines.notation import implied_keywords

        return implied_keywords(typed)

    def __post_init__(self) -> None:
        super().__post_init__()
        from matchwork.families.outlines.notation import normal_dot, normal_into

        if self.into is not None:
            object.__setattr__(self, "into", normal_into(self.into))
        if self.dot is not None:
            object.__setattr__(self, "dot", normal_dot(self.dot))
