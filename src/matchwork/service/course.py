"""The parts of Play's reply that show a lesson, the map and the calendar."""

from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Words
from matchwork.game import days
from matchwork.game.game import MOST_STARS
from matchwork.game.lesson_screen import LessonScreen
from matchwork.game.players import Player
from matchwork.game.progress import EXAMPLE, SUMMARY
from matchwork.game.session import Seat, Session
from matchwork.service import Json
from matchwork.service.drawing import scene_if_small
from matchwork.service.players import player_json


def lesson_json(shown: LessonScreen, say: Words) -> Json:
    rows = [
        {
            "title": row.puzzle.family.title(row.puzzle, say),
            "picture": _picture(row.puzzle),
            "stars": row.stars,
            "words": row.words,
        }
        for row in shown.rows
    ]
    return vars(shown) | {"rows": rows, "example_page": EXAMPLE, "summary_page": SUMMARY}


def map_json(player: Player, say: Words) -> Json:
    stops, furthest = player.session.progress.stops(), player.session.progress.furthest()
    *path, classics = (
        {
            "id": stop.lesson.id,
            "title": stop.lesson.title(say.lang),
            "picture": _picture(stop.lesson.puzzles[0].puzzle),
            "open": stop.is_open,
            "passed": stop.is_passed,
            "here": stop.lesson is furthest,
            "stars": stop.stars,
            "most": MOST_STARS * len(stop.lesson.puzzles),
        }
        for stop in stops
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
