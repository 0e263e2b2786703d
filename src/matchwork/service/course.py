"""The parts of Play's reply that show a lesson, the map and the calendar."""

from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Words
from matchwork.game import days
from matchwork.game.game import MOST_STARS
from matchwork.game.lesson_screen import LessonScreen
from matchwork.game.players import Player
from matchwork.game.progress import EXAMPLE, SUMMARY, Progress, lesson_at
from matchwork.game.session import Seat, Session
from matchwork.service import Json
from matchwork.service.drawing import scene_if_small
from matchwork.service.players import player_json
from matchwork.storage.lessons import course


def lesson_json(shown: LessonScreen, progress: Progress, link: str, say: Words) -> Json:
    def row(puzzle: Puzzle) -> Json:
        stars = progress.stars_of(puzzle)
        return {
            "title": puzzle.family.title(puzzle, say),
            "picture": _picture(puzzle),
            "stars": stars or 0,
            "words": say("play.unsolved" if stars is None else f"play.went_{stars}"),
        }

    return shown._asdict() | {
        "is_example": shown.page == EXAMPLE,
        "is_first": progress.needs_guide(link),
        "rows": [row(one.puzzle) for one in lesson_at(link).puzzles if shown.page == SUMMARY],
        "example_page": EXAMPLE,
        "summary_page": SUMMARY,
    }


def map_json(player: Player, say: Words) -> Json:
    progress = player.session.progress
    open_ids, furthest = progress.open_ids(), progress.furthest()
    *path, classics = (
        {
            "id": lesson.id,
            "title": lesson.title(say.lang),
            "picture": _picture(lesson.puzzles[0].puzzle),
            "open": lesson.id in open_ids,
            "passed": progress.has_passed(lesson),
            "here": lesson is furthest,
            "stars": sum(progress.stars_in(lesson)),
            "most": MOST_STARS * len(lesson.puzzles),
        }
        for lesson in course()
    )
    return {"path": path, "classics": classics, "player": player_json(player, say)}


def calendar_json(session: Session, seat: Seat, say: Words) -> Json:
    return {
        "weekdays": say("play.weekdays").split(),
        "days": [
            {
                "date": day.isoformat(),
                "text": str(day.day),
                "state": state,
                "label": say(f"play.calendar_{state}", day=day),
                "chosen": day.isoformat() == seat.date,
            }
            for day, state in days.calendar(session.days, seat.today)
        ],
    }


def _picture(puzzle: Puzzle) -> Json | None:
    return scene_if_small(puzzle.family.scene(puzzle))
