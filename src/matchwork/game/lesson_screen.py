"""What a lesson shows around its board, and on its first and last pages."""

from dataclasses import replace
from typing import NamedTuple

from matchwork.core.words import Words
from matchwork.game.game import Game
from matchwork.game.progress import EXAMPLE, SUMMARY, Progress, lesson_at
from matchwork.game.screen import GameScreen, screen


class LessonScreen(NamedTuple):
    title: str
    idea: str
    has_example: bool
    page: int
    stars: list[int]
    """The best for each puzzle."""
    position: str
    """Such as "3 of 8", or in the summary how many were solved."""
    onward: str
    """What the button that leads on says."""


def lesson_screen(progress: Progress, link: str, game: Game | None, say: Words) -> LessonScreen:
    lesson, page = lesson_at(link), progress.page(link)
    stars = progress.stars_in(lesson)
    if page == EXAMPLE:
        position, onward = say("play.example"), say("play.start")
    elif page == SUMMARY:
        position = say("play.round_summary", won=sum(map(bool, stars)), n=len(stars))
        rest = "play.the_rest" if 0 in stars else "play.to_map"
        onward = say("play.next_lesson" if progress.following(link) else rest)
    else:
        position, onward = place_in_turn(page + 1, len(stars), game, say)
    title, idea = lesson.title(say.lang), lesson.idea(say.lang)
    return LessonScreen(title, idea, lesson.example is not None, page, stars, position, onward)


def place_in_turn(position: int, n: int, game: Game | None, say: Words) -> tuple[str, str]:
    """For a puzzle of a lesson or a round: such as "3 of 8", and the words that lead on."""
    finished = "play.finish" if position == n else "play.next"
    onward = finished if game and game.result else "play.skip"
    return say("play.round_at", position=position, n=n), say(onward)


def board_screen(progress: Progress, link: str, game: Game, say: Words, width: float) -> GameScreen:
    """The lesson's puzzle under its caption, or its example with the answer and the idea."""
    lesson, page = lesson_at(link), progress.page(link)
    shown = screen(game, say, width, in_lesson=True, guided=progress.needs_guide(link))
    if page == EXAMPLE:
        scene = game.table.showing(game.easiest[0], width) if game.easiest else None
        idea = [lesson.idea(say.lang)]
        return replace(shown, scene=scene, tone="note", remarks=idea, answers="", moves_left="")
    untold_idea = lesson.idea(say.lang) if page == 0 and not lesson.example else ""
    caption = lesson.puzzles[page].caption(say.lang) or untold_idea
    untouched = shown.tone == "plain" and not game.steps and not game.held
    return replace(shown, remarks=[caption]) if caption and untouched else shown
