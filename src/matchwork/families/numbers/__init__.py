"""Make the largest or the smallest number."""
