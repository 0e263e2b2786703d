"""What is the same for all puzzles whose sticks lie loose on a plane, each known by a name."""
