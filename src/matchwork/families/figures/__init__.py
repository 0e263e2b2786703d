"""Figures: sticks on a grid that make squares, triangles, rectangles or rhombi."""
