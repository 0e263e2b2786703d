"""Lessons: titled lists of puzzles. The course, the classics and a teacher's own are all such."""

from matchwork.storage.lessons.finding import CLASSICS, course, find, from_link
from matchwork.storage.lessons.lesson import Exercise, Lesson

__all__ = ["CLASSICS", "Exercise", "Lesson", "course", "find", "from_link"]
