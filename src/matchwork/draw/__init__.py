"""One scene, several painters. Nothing heavy is imported until a painter needs it."""
