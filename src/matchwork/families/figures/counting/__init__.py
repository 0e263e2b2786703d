"""How many squares? Counting the shapes of a figure as it lies."""
