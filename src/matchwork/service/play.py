"""The Play view. The page keeps the session, and sends it with each thing that the player does."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from matchwork.core import registry
from matchwork.core.errors import MatchworkError
from matchwork.core.links import puzzle_id
from matchwork.core.options import require_choice
from matchwork.core.puzzle import Puzzle
from matchwork.core.table import Spot
from matchwork.core.words import Words
from matchwork.game import days, dealing
from matchwork.game.briefing import Briefing
from matchwork.game.dealing import ARITHMETIC, DealRequest, PuzzleChoice
from matchwork.game.game import Game
from matchwork.game.hinting import follow_hint, next_hint
from matchwork.game.lesson_screen import board_screen, lesson_screen, place_in_turn
from matchwork.game.players import Player
from matchwork.game.screen import GameScreen, screen
from matchwork.game.session import ROUND, Seat, Session
from matchwork.service import Caller, Json
from matchwork.service.course import calendar_json, lesson_json, map_json
from matchwork.service.drawing import piece_json, scene_json, view_json


def play(
    caller: Caller, session: Json, seat: Json, action: Json, width: float, dealt: Json | None = None
) -> Json:
    """The session and the screen after the action.

    If a puzzle has to be found first, the reply is only `wanted`. The page then calls `deal`
    with that, and repeats this call with what was `dealt`. So a deal that fails changes nothing.
    """
    player, sitting = Player.from_json(session), Seat(**seat)
    kept, say = player.session, caller.say
    if action["name"] == "next":
        sitting = kept.next(sitting)
    elif action["name"] == "choose":
        sitting = kept.choose(sitting, replace(kept.choice, **action["choice"]))
    elif action["name"] == "turn_to":
        kept.turn_to(sitting, action["page"])
    elif action["name"] == "open_all":
        kept.progress.all_open = bool(action["value"])
    revealing = action["name"] == "reveal"
    if dealt and kept.wanted(sitting, revealing):
        kept.take(sitting, Puzzle.from_json(dealt["task"]), Briefing(**dealt["briefing"]))
    if request := kept.wanted(sitting, revealing and not dealt):
        return {"wanted": asdict(request)}
    game = kept.game(sitting) if kept.has_board(sitting) else None
    # A gesture made on a puzzle that another tab, or midnight, has since replaced is dropped.
    if game and action.get("on", puzzle_id(game.puzzle)) == puzzle_id(game.puzzle):
        _act(game, kept, action)
    # A look may answer another tab's change. If it changed anything, the two would never stop.
    if sitting.mode == "lesson" and action["name"] != "look":
        kept.progress.lesson = kept.lesson_link(sitting)
    kept.record(sitting)
    if sitting.mode == "map":
        shown = {"map": map_json(player, say), **_daily_state(kept, sitting, say)}
    else:
        shows = _in_a_lesson if sitting.mode == "lesson" else _at_a_dealt_puzzle
        shown = shows(kept, sitting, game, say, width)
    return {"session": kept.to_json(), "seat": sitting._asdict(), **shown}


def deal(caller: Caller, choice: Json, **wanted: Any) -> Json:
    """The puzzle that `play` wanted, with its briefing."""
    request = DealRequest(PuzzleChoice(**choice), **wanted)
    result = dealing.deal(request, uses_bank=caller.host.owner)
    briefing = Briefing.of(result, request.answers_kept)
    return {"task": result.puzzle.to_json(), "briefing": vars(briefing)}


def _act(game: Game, session: Session, action: Json) -> None:
    actions: dict[str, Callable[[], None]] = {
        "hold": lambda: game.lift(action["stick"]),
        "widen": lambda: game.widen(Spot(**action["spot"])),
        "drop": lambda: game.drop(Spot(**action["spot"]), session.score),
        "follow": lambda: follow_hint(game, session.score),
        "say": lambda: game.say(action["number"], session.score),
        "turn": lambda: game.turn(session.score),
        "undo": game.undo,
        "reset": game.reset,
        "hint": lambda: next_hint(game),
        "reveal": lambda: game.reveal(session.score),
        "open": lambda: game.lift(None),
        "open_spoiled": lambda: game.note_answers_seen(session.score),
    }
    require_choice(
        "action", action["name"], [*actions, "look", "next", "choose", "turn_to", "open_all"]
    )
    actions.get(action["name"], lambda: None)()


def _game(game: Game, shown: GameScreen) -> Json:
    return {
        **vars(shown),
        "marked_stick": shown.marked_stick and piece_json(shown.marked_stick),
        "marked_place": shown.marked_place and piece_json(shown.marked_place),
        "guide": shown.guide and list(map(piece_json, shown.guide)),
        "id": puzzle_id(game.puzzle),
        "view": view_json(shown.view),
        "scene": shown.scene and scene_json(shown.scene),
        "day": game.day,
        "turnable": game.is_won_by_turning,
        "decided": game.result is not None,
    }


def _in_a_lesson(session: Session, seat: Seat, game: Game | None, say: Words, width: float) -> Json:
    progress, link = session.progress, session.lesson_link(seat)
    around = lesson_screen(progress, link, game, say)
    return {
        "game": game and _game(game, board_screen(progress, link, game, say, width)),
        "lesson": lesson_json(around, progress, link, say),
        "onward": around.onward,
    }


def _daily_state(session: Session, seat: Seat, say: Words) -> Json:
    run = days.run(session.days, seat.today) if seat.today else 0
    return {"dailyDone": seat.today in session.days, "run": say("play.run", n=run) if run else ""}


def _at_a_dealt_puzzle(
    session: Session, seat: Seat, game: Game | None, say: Words, width: float
) -> Json:
    mode = "link" if seat.link is not None else seat.mode
    badge, onward = say("play.streak", streak=session.score.streak), say("play.new")
    if mode == "round":
        badge, onward = place_in_turn(min(len(session.round) + 1, ROUND), ROUND, game, say)
    elif mode == "daily":
        badge = say(f"play.day_{(game and game.result) or 'open'}", day=seat.date)
    if mode in ("daily", "link") and (free := session.games.get("free")) and not free.result:
        onward = say("play.back_to_free")
    return {
        "game": game and _game(game, screen(game, say, width)),
        "badge": badge,
        "onward": onward,
        **_daily_state(session, seat, say),
        "calendar": calendar_json(session, seat, say) if mode == "daily" else None,
        "progress": say("play.progress", **vars(session.score)),
        "fields": [] if mode in ("daily", "link") else _fields(session.choice, say),
        "choiceNote": say("play.choice_waits") if mode == "round" and game else "",
        "summary": None if game else _summary(session, say),
        "boast": _daily_share_text(game, say) if game and game.day else None,
    }


def _fields(choice: PuzzleChoice, say: Words) -> list[Json]:
    """The form of the player's choice."""

    def select(name: str, options: Sequence[tuple[object, str]], first: bool = False) -> Json:
        label, value = say(f"play.choose_{name}"), getattr(choice, name)
        return {"name": name, "label": label, "value": value, "options": options, "first": first}

    goals = [goal for goal in registry.goals(having="making") if goal.family.has_part("table")]
    sums = ARITHMETIC if choice.has_option("ops") else ()
    actions = dict.fromkeys(task.action for task in choice.tasks)
    counts = [task.n for task in choice.tasks if task.action == choice.action]
    lists = [
        select("goal", [(goal.name, goal.label.text(say.lang)) for goal in goals], first=True),
        select("arithmetic", [(one, say(f"play.sums_{one}")) for one in sums], first=True),
        select("action", [(action, say(f"page.action_{action}")) for action in actions]),
        select("n", [(n, say("page.n_sticks", n=n)) for n in counts]),
        select("level", [(None, say("play.paced")), *((n, str(n)) for n in choice.levels)]),
    ]
    switches = [select("negatives", [])] if choice.has_option("negatives") else []
    return [one for one in lists if len(one["options"]) > 1] + switches


def _summary(session: Session, say: Words) -> Json:
    def title(played: Json) -> str:
        with suppress(MatchworkError):
            puzzle = Puzzle.from_json(played.get("task", played))
            return puzzle.family.title(puzzle, say)
        return ""

    results = [played.get("result") or "skipped" for played in session.round]
    outcomes = (say(f"play.result_{result}") for result in results)
    return {
        "title": say("play.round_summary", won=results.count("won"), n=ROUND),
        "rows": list(zip(map(title, session.round), outcomes, strict=True)),
    }


def _daily_share_text(game: Game, say: Words) -> str | None:
    """How the daily puzzle went, with nothing of its answer."""
    if game.result != "won":
        return game.result and say("play.boast_revealed", day=game.day)
    if game.met_before:
        return say("play.boast_met_before", day=game.day)
    key = "play.boast_hints" if game.hints_taken else "play.boast_won"
    return say(key, day=game.day, n=game.hints_taken)
