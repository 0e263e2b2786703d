"""A player's way through lessons: stars, bookmarks, and which lessons are open.

All of it is kept by the puzzles' keys, so it holds when a lesson is changed or reordered.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Any

from matchwork.core.errors import MatchworkError
from matchwork.core.puzzle import Puzzle
from matchwork.game.score import short_key
from matchwork.storage.lessons import CLASSICS, Lesson, course, from_link

EXAMPLE, SUMMARY = -1, -2
"""A lesson's first and last pages. The pages between are its puzzles, from 0."""
_SHARE_TO_PASS = 2 / 3
_BOOKMARKS_KEPT = 100

lesson_at = lru_cache(maxsize=8)(from_link)
"""Cached, as each tap asks several times, and a teacher's link has to be unpacked."""


@dataclass
class Progress:
    stars: dict[str, int] = field(default_factory=dict)
    """The best for each puzzle, by its short key. 0 if its answer was shown, and no more."""
    bookmarks: dict[str, Any] = field(default_factory=dict)
    """By lesson: the page that the player is on, and the short key of its puzzle."""
    lesson: str = ""
    """The lesson last played, as its link names it."""
    all_open: bool = False

    def stars_of(self, puzzle: Puzzle) -> int | None:
        return self.stars.get(short_key(puzzle.key))

    def award(self, puzzle: Puzzle, stars: int) -> None:
        self.stars[short_key(puzzle.key)] = max(stars, self.stars_of(puzzle) or 0)

    def stars_in(self, lesson: Lesson) -> list[int]:
        return [self.stars_of(one.puzzle) or 0 for one in lesson.puzzles]

    def has_passed(self, lesson: Lesson) -> bool:
        stars = self.stars_in(lesson)
        return sum(map(bool, stars)) >= _SHARE_TO_PASS * len(stars)

    def open_ids(self) -> set[str]:
        """The first lesson, the classics, those after a passed one, and any that was begun."""
        return {course()[0].id, CLASSICS} | {
            lesson.id
            for before, lesson in pairwise(course())
            if self.all_open or self.has_passed(before) or any(self.stars_in(lesson))
        }

    def furthest(self) -> Lesson:
        """The first lesson that is not passed yet, or else the classics."""
        return next((one for one in course() if not self.has_passed(one)), course()[-1])

    def current_link(self) -> str:
        """The lesson last played, unless the course has lost it since."""
        with suppress(MatchworkError):
            if self.lesson and lesson_at(self.lesson):
                return self.lesson
        return self.furthest().id

    def following(self, link: str) -> Lesson | None:
        """The next lesson of the course, if this one is passed."""
        ids = [one.id for one in course()[:-1]]
        passed = link in ids and self.has_passed(lesson_at(link))
        return course()[ids.index(link) + 1] if passed else None

    def page(self, link: str) -> int:
        lesson = lesson_at(link)
        keys = [short_key(one.puzzle.key) for one in lesson.puzzles]
        match self.bookmarks.get(short_key(link)):
            case [int(page), key] if page >= 0 and key in keys:
                return page if keys[page : page + 1] == [key] else keys.index(key)
            case [page, _] if page == SUMMARY or (page == EXAMPLE and lesson.example):
                return int(page)
        # In the very first lesson, a hand on the board takes the example's place.
        stars = self.stars_in(lesson)
        if lesson.example and link != course()[0].id and not any(stars):
            return EXAMPLE
        return stars.index(0) if 0 in stars else 0

    def puzzle(self, link: str) -> Puzzle | None:
        """The puzzle of the page that the player is on. The summary has none."""
        lesson, page = lesson_at(link), self.page(link)
        if page == EXAMPLE:
            return lesson.example
        return None if page == SUMMARY else lesson.puzzles[page].puzzle

    def turn_to(self, link: str, page: int) -> None:
        """Past the last puzzle comes the summary."""
        puzzles = lesson_at(link).puzzles
        page = page if EXAMPLE <= page < len(puzzles) else SUMMARY
        self.bookmarks[short_key(link)] = [page, page >= 0 and short_key(puzzles[page].puzzle.key)]
        self.bookmarks = dict(list(self.bookmarks.items())[-_BOOKMARKS_KEPT:])

    def needs_guide(self, link: str) -> bool:
        """Whether a hand is to show the move: on the course's first puzzle, until a first win."""
        return link == course()[0].id and self.page(link) == 0 and not any(self.stars.values())
