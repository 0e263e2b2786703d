"""Lessons, stars, the pace, the calendar and players, as the page's calls meet them."""

import json
from base64 import b64encode
from dataclasses import replace

import pytest
from support import ROOT
from test_game import DAILY, FREE, Player

from matchwork import Puzzle, service
from matchwork.game import days, progress
from matchwork.game.dealing import ARITHMETIC, PuzzleChoice
from matchwork.game.progress import SUMMARY, Progress
from matchwork.game.session import Seat, Session
from matchwork.storage.lessons import Lesson, course

COURSE = Seat("lesson", FREE.today)


def pupil(*texts, session=None, **options):
    lesson = Lesson.of("<b>3A</b>", [Puzzle.parse(text, **options) for text in texts])
    return Player(session=session, seat=COURSE._replace(lesson=lesson.to_link()))


def test_a_new_player_is_shown_a_winning_move_that_costs_no_star():
    player = Player(seat=COURSE)
    game = player.ask("open")["game"]
    source, target = game["guide"]
    assert player.ask("hold", stick=source["number"])["game"]["guide"] == game["guide"]
    assert player.ask("drop", spot=target["spot"])["game"]["stars"] == 3
    assert player.ask("next")["game"]["guide"] is None


@pytest.mark.parametrize(
    ("helps", "stars", "streak"),
    [([], 3, 1), (["hint"], 2, 1), (["hint"] * 2, 2, 1), (["hint"] * 3, 1, 0), (["reveal"], 1, 0)],
)
def test_help_costs_stars_which_can_be_won_later(helps, stars, streak):
    player = pupil("6+4=4")
    for action in [*helps, "reset"]:
        player.ask(action)
    player.win()
    assert (player.ask()["lesson"]["stars"], player.session.score.streak) == ([stars], streak)
    player.ask("turn_to", page=0)
    player.win()
    assert (player.ask()["lesson"]["stars"], player.session.score.streak) == ([3], streak)


def test_naming_the_match_to_take_away_is_a_full_hint():
    player = pupil("8-8=2", remove=1)
    player.ask("hint")
    player.ask("hint")
    player.win()
    assert player.ask()["game"]["stars"] == 1


def test_a_teachers_lesson_ends_in_how_each_puzzle_went_even_with_one_set_twice():
    player = pupil("6+4=4", "9-6=5", "9-7=12", "6+4=4")
    player.win()
    player.ask()
    for action in "next", "reveal", "next", "next":
        player.ask(action)
    lesson = player.ask("next")["lesson"]
    assert (lesson["title"], lesson["position"]) == ("<b>3A</b>", "You solved 2 of 4.")
    assert [(row["title"], row["words"]) for row in lesson["rows"]] == [
        ("6+4=4", "with no help"),
        ("9−6=5", "answer shown"),
        ("9−7=12", "not solved yet"),
        ("6+4=4", "with no help"),
    ]
    assert player.ask("next")["game"]["title"] == "9−6=5"


def test_two_tabs_that_look_at_each_others_changes_come_to_rest():
    tabs = [COURSE._replace(lesson=lesson.id) for lesson in course()[:2]]
    player = Player()
    for player.seat in tabs:
        stored = json.dumps(player.ask("open")["session"])
    for player.seat in tabs:
        assert json.dumps(player.ask("look")["session"]) == stored


def test_a_lesson_opens_after_two_thirds_of_the_one_before():
    kept, (first, second, *_, classics) = Progress(), course()

    def opened():
        return [lesson for lesson in course() if lesson.id in kept.open_ids()]

    for solved, one in enumerate(first.puzzles):
        passed = 3 * solved >= 2 * len(first.puzzles)
        assert opened() == ([first, second, classics] if passed else [first, classics])
        kept.award(one.puzzle, 1)
    kept.all_open = True
    assert opened() == course()


def test_stars_and_the_place_survive_a_changed_course(monkeypatch):
    kept, (first, second, *others) = Progress(lesson="a-lesson-that-is-gone"), course()
    kept.award(second.puzzles[0].puzzle, 2)
    kept.turn_to(second.id, 1)
    changed = replace(second, puzzles=second.puzzles[::-1], course_id=second.id)
    monkeypatch.setattr(progress, "course", lambda: [first, *others[:3], changed, *others[3:]])
    assert kept.current_link() == first.id
    monkeypatch.setattr(progress, "lesson_at", {second.id: changed}.get)
    assert kept.puzzle(second.id) == second.puzzles[1].puzzle
    assert (second.id in kept.open_ids(), kept.stars_in(changed)[-1]) == (True, 2)


def test_every_lesson_can_be_opened_and_summed_up():
    for lesson in course():
        player = Player(seat=COURSE._replace(lesson=lesson.id))
        assert player.ask("open")["game"]["can_help"]
        assert len(player.ask("turn_to", page=SUMMARY)["lesson"]["rows"]) == len(lesson.puzzles)


def test_the_level_rises_after_clean_wins_and_eases_after_help():
    player, levels = Player(), []
    for way in [player.win] * 6 + [player.win_by_hints] * 2 + [player.win]:
        levels.append(player.game.briefing.level)
        way()
        player.session.next(FREE)
    assert levels == [1, 1, 1, 2, 2, 2, 3, 2, 1]


@pytest.mark.parametrize("sums", ARITHMETIC)
def test_free_play_keeps_to_the_chosen_sums(sums):
    player = Player(session=Session(choice=PuzzleChoice(arithmetic=sums, level=2)))
    puzzle, wanted = player.game.puzzle, ARITHMETIC[sums]
    assert (puzzle.rules.ops, puzzle.rules.max_number, puzzle.roman) == (
        wanted["ops"],
        wanted["max_number"],
        sums == "roman",
    )


def test_a_run_of_days_needs_each_on_its_day():
    player = Player()
    for today, day in ("04", None), ("06", None), ("07", None), ("07", "2027-01-05"):
        player.seat = DAILY._replace(today=f"2027-01-{today}", day=day)
        player.win()
        reply = player.ask()
    states = [day["state"] for day in reply["calendar"]["days"][-7:]]
    assert states == ["won", "late", "won", "won", "future", "future", "future"]
    runs = [days.run(player.session.days, f"2027-01-{day}") for day in ("07", "08", "09")]
    assert runs == [2, 2, 0]
    assert [DAILY._replace(day=day).date for day in ("2030-01-01", "soon")] == [DAILY.today] * 2


def ask_players(stored, action, **details):
    reply = service.call("players", {"stored": stored, "action": action, **details}, service.Host())
    return reply.get("value") or reply["problem"]["code"]


def test_players_keep_apart_and_a_file_adds_to_what_is_there():
    old = json.loads((ROOT / "tests/cases/browser-v1.json").read_text())
    stored = ask_players(old, "add", name=" Mei ", picture="cat")["stored"]
    assert (stored["name"], stored["solved"], stored["others"][0]["solved"]) == ("Mei", 0, 7)
    assert ask_players(stored, "add", name="mei", picture="fish") == "players.taken"
    saved = ask_players(stored | {"stars": {"a": 3, "b": 1}}, "save")["file"]
    elsewhere = {"name": "Mei", "stars": {"b": 2, "c": 1}}
    merged = ask_players(elsewhere, "load", file=b64encode(saved.encode()))["stored"]
    assert merged["stars"] == {"a": 3, "b": 2, "c": 1}
    back = ask_players(merged, "switch", picture="house")["stored"]
    assert (back["streak"], back["best"], back["stars"]) == (3, 5, {})
    assert ask_players(back, "remove", picture="house")["stored"] == merged | {"others": []}
    for damaged in saved[:-9], "[]", "{}", "[" * 100_000:
        file = b64encode(damaged.encode())
        assert ask_players(merged, "load", file=file) == "players.not_progress"
