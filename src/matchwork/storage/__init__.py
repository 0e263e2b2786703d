"""What is kept on disk: the bank, lists of puzzles, and files written whole."""
