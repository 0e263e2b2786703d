import json
import time
from datetime import date
from itertools import product

import pytest
from player import PHONE, SIDEWAYS, Player
from playwright.sync_api import expect
from support import ROOT, serving

from matchwork import Puzzle
from matchwork.families.row.notation import pretty
from matchwork.game.dealing import daily
from matchwork.storage.bank.rows import starters

FREE_PLAY = {"mode": "free"}


def test_winning_by_mouse_and_finding_both_answers(visit):
    player = visit(query={"puzzle": "6+4=4"}, reduced_motion="no-preference")
    player.drag("cell 1 v", "cell 0 b")
    expect(player.status).to_contain_text("Yes! 8−4=4 is true.")
    expect(player.page.locator("#found")).to_have_text("Answers found: 1 of 2")
    player.press("Undo")
    player.drag("cell 0 g", "cell 0 b")
    expect(player.page.locator("#found")).to_have_text("Answers found: 2 of 2")
    player.page.reload()
    expect(player.status).to_contain_text("Yes! 0+4=4 is true.")
    expect(player.page.locator("#score")).to_have_text("Streak 1")


def test_a_gap_opens_under_a_held_stick(visit):
    player = visit(query={"puzzle": "8-11=7", "add": 1})
    mouse = player.page.mouse
    mouse.move(*player.point("box 0"))
    mouse.down()
    mouse.move(*player.point("gap 3 g"), steps=3)
    mouse.move(*player.point("gap 3 r"), steps=3)  # this slot is there only once the gap is open
    mouse.up()
    expect(player.status).to_have_text("Yes! 8−1÷1=7 is true.")


def test_winning_two_moves_with_a_new_symbol_by_touch(visit):
    player = visit(query={"puzzle": "5+7=9", "moves": 2}, **PHONE)
    player.tap("cell 4 c", "cell 4 e")
    expect(player.page.locator("#moves-left")).to_have_text("1 match to go")
    player.tap("cell 4 f", "gap 0 g", "gap 0 g")
    expect(player.status).to_contain_text("Yes! −5+7=2 is true.")


def test_dragging_with_a_finger(visit):
    player = visit(query={"puzzle": "8-8=2", "remove": 1}, **PHONE)
    device = player.page.context.new_cdp_session(player.page)
    for kind, spot in ("touchStart", "cell 2 b"), ("touchMove", "box 0"), ("touchEnd", None):
        points = [dict(zip("xy", player.point(spot), strict=True))] if spot else []
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(player.status).to_have_text("Yes! 8−6=2 is true.")


def test_winning_two_moves_with_a_new_symbol_by_keyboard(visit):
    player = visit(query={"puzzle": "5+7=9", "moves": 2})
    player.settle()
    player.page.get_by_role("button", name="Share").focus()
    player.page.keyboard.press("Tab")
    for spot in "cell 4 c", "cell 4 e", "cell 4 f", "gap 0 g", "gap 0 g":
        player.key_to(spot)
    expect(player.status).to_contain_text("Yes! −5+7=2 is true.")


def test_each_stick_of_a_sign_can_be_picked_on_a_phone(visit):
    player = visit(query={"puzzle": "1+23*4=567"}, **PHONE)
    for spot in "cell 1 g", "cell 1 v", "cell 4 r", "cell 4 l", "cell 6 g", "cell 6 h":
        player.tap(spot)
        expect(player.page.locator("#board .held")).to_have_attribute("data-spot", spot)
        player.page.reload()
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    assert player.page.locator('[data-spot="cell 2 a"]').bounding_box()["width"] >= 32


def test_wrong_boards_say_why_and_nothing_is_lost(visit):
    player = visit(query={"puzzle": "6+4=9"})
    player.drag("cell 0 e", (5, 5))
    expect(player.page.locator("#moves-left")).to_have_text("1 match to go")
    player.drag("cell 0 e", "cell 4 e")
    expect(player.status).to_have_text("That reads 5+4=8, which is false.")
    player.drag("cell 2 b", "cell 2 a")
    expect(player.status).to_contain_text("No moves are left.")
    player.press("Reset")
    player.drag("cell 0 a", "cell 0 b")
    expect(player.status).to_have_text("This is not a digit or a sign.")


def test_hints_then_answers_which_earn_nothing(visit):
    player = visit(query={"puzzle": "6+4=4"})
    for text in "Look at the 6", "Take the middle match of the 6", "at the top right of the 6":
        player.press("Hint")
        expect(player.status).to_contain_text(text)
    player.press("Show answer")
    expect(player.status).to_contain_text("Answer 1 of 2: 0+4=4")
    player.press("Next answer")
    expect(player.status).to_contain_text("Answer 2 of 2: 8−4=4")
    expect(player.status).to_contain_text("All answers have been shown.")
    player.press("Reset")
    player.drag("cell 1 v", "cell 0 b")
    expect(player.status).to_contain_text("earns nothing")
    assert (player.kept()["streak"], player.kept()["solved"]) == (0, 0)


def test_a_round_ends_in_a_summary(visit):
    player = visit("round", stored={"wish": {"level": 1}})
    player.press("Show answer")
    for _ in range(10):
        player.settle()
        player.page.locator("#next").click()
    expect(player.page.locator("#summary-title")).to_have_text("You solved 0 of 10.")
    expect(player.page.locator("#summary-list span")).to_have_text(
        ["answer shown"] + ["skipped"] * 9
    )
    player.press("Another round")
    expect(player.page.locator("#score")).to_have_text("1 of 10")
    drawn = player.page.locator("#board .world").bounding_box()
    assert drawn["width"] > 2 * drawn["height"]


def on_board(player):
    player.settle()
    return player.page.locator("#board").get_attribute("aria-label")


def win_by_hints(player):
    while "Yes!" not in player.status.text_content():
        player.touch("Hint", "Hint", "Hint")
        player.tap(".mark")
        player.settle()


def test_a_hint_respects_the_hand(visit):
    player = visit(query={"puzzle": "9-6=5"}, **PHONE)
    player.touch("Hint", "Hint")
    player.tap(".mark")
    player.touch("Hint")
    expect(player.page.locator("#board .held")).to_have_count(1)
    player.tap(".mark")
    expect(player.status).to_contain_text("Yes!")


def test_a_hints_target_in_a_gap_stays_marked_while_a_match_is_held(visit):
    player = visit(query={"puzzle": "-2*51=-60", "moves": 2}, **PHONE)
    for _ in range(2):
        player.touch("Hint", "Hint", "Hint")
        player.tap(".mark:first-child")
        expect(player.page.locator("#board .held")).to_have_count(1)
        expect(player.page.locator("#board .mark")).to_have_count(1)
        player.tap(".mark")
    expect(player.status).to_contain_text("Yes! −12×5=−60 is true.")


def test_with_a_match_in_hand_a_free_place_wins_over_a_stick(visit):
    player = visit(query={"puzzle": "9-7=12"}, **PHONE)
    for along, across in product((-0.2, 0, 0.2), repeat=2):
        player.tap("cell 0 b")
        player.page.touchscreen.tap(*player.point("cell 1 v", along, across))
        expect(player.status).to_contain_text("Yes! 5+7=12 is true.")
        player.touch("Undo")


def test_a_win_that_earns_nothing_says_why(visit):
    player = visit(query={"puzzle": "6+4=4"}, stored={"spent": ["6+4=4 move 1"]}, **PHONE)
    player.tap("cell 1 v", "cell 0 b")
    expect(player.status).to_contain_text("before, so it earns nothing")
    expect(player.page.locator("#score")).to_have_text("Streak 0")


def test_level_1_deals_fresh_puzzles_after_all_in_the_bank_were_won(visit):
    spent = [Puzzle.from_json(row).key for row in starters(Puzzle.parse("1=1").family)]
    player = visit(stored={"spent": spent, "wish": {"level": 1}}, **PHONE)
    player.settle()
    win_by_hints(player)
    expect(player.page.locator("#progress")).to_have_text("Solved so far: 1. Best streak: 0.")


def test_the_daily_puzzle_shows_its_date_and_changes_at_midnight(visit):
    player = visit("daily", now="2027-01-04T23:58:00Z", timezone_id="UTC", **PHONE)
    assert on_board(player) == pretty(daily(date(2027, 1, 4)).puzzle.text)
    win_by_hints(player)
    expect(player.page.locator("#score")).to_have_text("2027-01-04, done")
    player.page.clock.fast_forward("03:00")
    expect(player.page.locator("#score")).to_have_text("2027-01-05")
    assert on_board(player) == pretty(daily(date(2027, 1, 5)).puzzle.text)


def test_leaving_the_daily_puzzle_goes_on_with_the_free_game(visit):
    player = visit(stored=FREE_PLAY, **PHONE)
    player.touch("Hint", "Hint")
    before = on_board(player), player.status.text_content()
    player.touch("Daily", "Back to free play")
    assert (on_board(player), player.status.text_content()) == before
    player.page.go_back()
    expect(player.page.locator("#modes [value=daily]")).to_have_attribute("aria-pressed", "true")


def test_a_second_tab_leaves_the_daily_puzzle_and_the_round_alone(visit):
    player = visit(stored=FREE_PLAY, **PHONE)
    player.settle()
    other = Player(player.page.context.new_page())
    other.page.goto(player.page.url)
    other.settle()
    player.touch("Daily", "Show answer", "Round of ten", "Skip")
    other.touch("New puzzle", "Hint")
    player.page.reload()
    expect(player.page.locator("#score")).to_have_text("2 of 10")
    player.touch("Daily")
    expect(player.page.locator("#score")).to_contain_text("given up")


@pytest.mark.parametrize("size", [PHONE["viewport"], SIDEWAYS], ids=["upright", "sideways"])
def test_the_controls_stay_where_they_are(visit, size):
    player = visit(query={"puzzle": "-2*51=-60", "moves": 3}, **PHONE | {"viewport": size})
    player.settle()
    buttons = player.page.locator("#play-controls button:visible").all()
    places = [button.bounding_box() for button in buttons]
    for name in "Hint", "Show answer", "Next answer", "Next answer", "New puzzle":
        player.touch(name)
        assert [button.bounding_box() for button in buttons] == places
    for button in buttons:
        expect(button).to_be_in_viewport(ratio=1)


def test_a_second_tap_on_skip_does_nothing_and_a_new_level_does_not_reroll(visit):
    player = visit("round", **PHONE)
    first = on_board(player)
    player.page.locator("#choice").get_by_label("Level").select_option("3")
    assert on_board(player) == first
    pending = player.page.locator("#next").evaluate(
        "skip => { skip.click(); skip.click(); return skip.ariaBusy; }"
    )
    player.settle()
    assert (pending, player.page.locator("#score").text_content()) == ("true", "2 of 10")
    expect(player.page.locator("#level")).to_have_text("level 3")
    player.page.locator("#next").dblclick(delay=150)
    player.settle()
    expect(player.page.locator("#score")).to_have_text("3 of 10")


def test_a_double_tap_on_the_winning_place_or_on_show_answer_acts_once(visit):
    player = visit(query={"puzzle": "6+4=4"}, **PHONE)
    device = player.page.context.new_cdp_session(player.page)

    def double_tap(x, y):
        start = time.time()  # the taps are dated, so that a slow machine does not part them
        for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
            kind, when = "touchStart" if points else "touchEnd", start + 0.05 * step
            touch = {"type": kind, "touchPoints": points, "timestamp": when}
            device.send("Input.dispatchTouchEvent", touch)
        player.pause()
        player.settle()

    player.tap("cell 0 g")
    double_tap(*player.point("cell 0 b"))
    assert player.status.text_content() == "Yes! 0+4=4 is true. Is there another?"
    player.tap("cell 0 b")
    expect(player.page.locator("#board .held")).to_have_count(1)
    button = player.page.locator("#reveal").bounding_box()
    double_tap(button["x"] + 20, button["y"] + 20)
    assert player.status.text_content().startswith("Answer 1 of 2")


def test_a_puzzle_that_moves_no_stick_is_won_by_turning(visit):
    player = visit(query={"puzzle": "XI+I=X", "moves": 0, "turn": "true"}, **PHONE)
    player.touch("Turn")
    expect(player.status).to_have_text("Yes! Upside down it reads X=I+IX.")
    expect(player.page.locator("#score")).to_have_text("Streak 1")


@pytest.mark.parametrize("size", [PHONE["viewport"], SIDEWAYS], ids=["upright", "sideways"])
def test_no_words_are_cut_off(visit, size):
    query = {"puzzle": "-2*51=-60", "moves": 3, "rules": "tricks", "max_number": 99}
    player = visit(query=query, stored={"wish": {"goal": "smallest"}}, **PHONE | {"viewport": size})
    player.touch("Show answer")
    expect(player.page.locator("#moves")).to_contain_text("Take the")
    cut_off = """(all) => all
      .filter((one) => one.scrollHeight + one.scrollWidth > one.clientHeight + one.clientWidth + 1)
      .map((one) => one.id)"""
    words = player.page.locator("#goal, #limits, #status, #moves, #play-view button")
    assert words.evaluate_all(cut_off) == []
    narrowed = """(list) => {
      const width = list.offsetWidth;
      list.style.width = "max-content";
      return list.offsetWidth > width + 1;
    }"""
    player.touch("Free play")
    lists = player.page.locator("#play-view select").all()
    assert [one.evaluate(narrowed) for one in lists] == [False] * 4


def test_the_last_undo_keeps_the_focus_and_the_keyboard_help_shows(visit):
    player = visit(query={"puzzle": "6+4=4"})
    player.drag("cell 0 a", "cell 0 b")
    expect(player.page.locator("#keys")).to_be_hidden()
    undo = player.page.locator("#undo")
    undo.press("Enter")
    expect(undo).to_be_disabled()
    expect(undo).to_be_focused()
    player.page.keyboard.press("Shift+Tab")
    expect(player.page.locator("#keys")).to_be_in_viewport()


def test_what_the_first_release_stored_is_all_there(visit):
    stored = json.loads((ROOT / "tests/cases/browser-v1.json").read_text())
    player = visit("", stored=stored, **PHONE)
    expect(player.page.locator("#score")).to_have_text("3 of 10")
    expect(player.page.locator("#progress")).to_have_text("Solved so far: 7. Best streak: 5.")
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    player.touch("Free play")
    expect(player.page.locator("#moves-left")).to_have_text("1 match to go")
    player.tap("cell 4 f", "gap 0 g", "gap 0 g")
    expect(player.status).to_contain_text("Yes! −5+7=2 is true.")
    expect(player.page.locator("#score")).to_have_text("Streak 4")


@pytest.mark.carrier("server")
def test_a_move_that_did_not_reach_the_server_is_taken_back(visit, home):
    with serving(home) as (_, url):
        player = visit(query={"puzzle": "6+4=4"}, url=url, allow_failed_requests=True)
        before = player.point("cell 1 v")
        player.page.mouse.move(*before)
        player.page.mouse.down()
        player.page.mouse.move(*player.point("cell 0 b"), steps=3)
    player.page.mouse.up()
    expect(player.page.get_by_role("alert")).to_contain_text("Matchwork is not answering.")
    assert player.point("cell 1 v") == before
