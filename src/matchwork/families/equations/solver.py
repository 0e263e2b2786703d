"""The search, and what is asked of it. docs/architecture.md explains the method."""

from matchwork.families.equations.advice import Advice, Alternative, advise, solve_with_advice
from matchwork.families.equations.checking import Check, check
from matchwork.families.equations.result import DIFFICULTIES, Answer, Difficulty, Result
from matchwork.families.equations.solving import TIME_LIMIT, require_seconds, solve, solve_fewest

__all__ = [
    "DIFFICULTIES",
    "TIME_LIMIT",
    "Advice",
    "Alternative",
    "Answer",
    "Check",
    "Difficulty",
    "Result",
    "advise",
    "check",
    "require_seconds",
    "solve",
    "solve_fewest",
    "solve_with_advice",
]
