"""Puzzles made by walking back from true equations, and checked by the solver."""

from matchwork.families.equations.generator.making import DEFAULT_COUNT, Shortfall, generate, make
from matchwork.families.equations.generator.order import Order

__all__ = ["DEFAULT_COUNT", "Order", "Shortfall", "generate", "make"]
