"""The kinds of puzzle."""
