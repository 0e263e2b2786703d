"""Puzzles made by walking back from true equations, and checked by the solver."""
