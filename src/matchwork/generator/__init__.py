"""Puzzles made by walking back from true equations, and checked by the solver."""

from matchwork.generator.making import DEFAULT_COUNT, Shortfall, generate, make
from matchwork.generator.order import Order

__all__ = ["DEFAULT_COUNT", "Order", "Shortfall", "generate", "make"]
