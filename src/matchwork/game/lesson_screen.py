"""What a lesson shows around its board, and on its first and last pages."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Words
from matchwork.game.game import Game
from matchwork.game.progress import EXAMPLE, SUMMARY, Progress, lesson_at
from matchwork.game.screen import GameScreen, screen


class SummaryRow(NamedTuple):
    puzzle: Puzzle
    stars: int
    words: str


@dataclass(frozen=True)
class LessonScreen:
    title: str
    idea: str
    page: int
    stars: list[int]
    """The best for each puzzle."""
    position: str
    """Such as "3 of 8", or in the summary how many were solved."""
    onward: str
    """What the button that leads on says."""
    has_example: bool
    is_example: bool
    is_first: bool
    """Whether this is a new player's first puzzle, which is shown with nothing to read."""
    rows: list[SummaryRow]
    """Only in the summary."""


def lesson_screen(progress: Progress, link: str, game: Game | None, say: Words) -> LessonScreen:
    lesson, page = lesson_at(link), progress.page(link)
    stars, rows = progress.stars_in(lesson), []
    position = say("play.round_at", position=page + 1, n=len(stars))
    if page == EXAMPLE:
        position, onward = say("play.example"), "play.start"
    elif page == SUMMARY:
        position = say("play.round_summary", won=sum(map(bool, stars)), n=len(stars))
        rows = [_row(progress, one.puzzle, say) for one in lesson.puzzles]
        rest = "play.the_rest" if 0 in stars else "play.to_map"
        onward = "play.next_lesson" if progress.following(link) else rest
    else:
        finished = "play.finish" if page + 1 == len(stars) else "play.next"
        onward = finished if game and game.result else "play.skip"
    return LessonScreen(
        lesson.title(say.lang),
        lesson.idea(say.lang),
        page,
        stars,
        position,
        say(onward),
        lesson.example is not None,
        page == EXAMPLE,
        progress.needs_guide(link),
        rows,
    )


def board_screen(progress: Progress, link: str, game: Game, say: Words, width: float) -> GameScreen:
    """The lesson's puzzle under its caption, or its example with the answer and the idea."""
    lesson, page = lesson_at(link), progress.page(link)
    if page != EXAMPLE:
        shown = screen(game, say, width, in_lesson=True, guided=progress.needs_guide(link))
        untold_idea = lesson.idea(say.lang) if page == 0 and not lesson.example else ""
        caption = lesson.puzzles[page].caption(say.lang) or untold_idea
        untouched = shown.tone == "plain" and not game.steps and not game.held
        return replace(shown, remarks=[caption]) if caption and untouched else shown
    shown = screen(game, say, width, in_lesson=True)
    scene = game.table.showing(game.easiest[0], width) if game.easiest else None
    idea = [lesson.idea(say.lang)]
    return replace(shown, scene=scene, tone="note", remarks=idea, answers="", moves_left="")


def _row(progress: Progress, puzzle: Puzzle, say: Words) -> SummaryRow:
    stars = progress.stars_of(puzzle)
    return SummaryRow(
        puzzle, stars or 0, say("play.unsolved" if stars is None else f"play.went_{stars}")
    )
