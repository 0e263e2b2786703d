"""Figures: sticks on a grid that make squares or triangles."""
