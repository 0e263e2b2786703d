"""The search, and what is asked of it. docs/architecture.md explains the method."""

from matchwork.solver.advice import Advice, Alternative, advise, solve_with_advice
from matchwork.solver.checking import Check, check
from matchwork.solver.result import DIFFICULTIES, Answer, Difficulty, Result
from matchwork.solver.solving import TIME_LIMIT, require_seconds, solve, solve_fewest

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
