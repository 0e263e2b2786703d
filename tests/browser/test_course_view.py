import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from player import PHONE, Player
from playwright.sync_api import expect

from matchwork import Puzzle, solve
from matchwork.storage.lessons import Lesson, course, from_link

COUNT_NOTES = """
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
"""


def follow_the_hand(player):
    player.settle()
    for end in "carried", "place":
        box = player.page.locator(f"#guide .{end}").bounding_box()
        player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        player.settle()


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    return [one["id"] for one in found if one["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("muted", [False, True])
def test_a_new_player_wins_by_following_the_hand_and_comes_back_to_the_next(visit, address, muted):
    player = visit("", before=lambda page: page.add_init_script(COUNT_NOTES), **PHONE)
    page = player.page
    if muted:
        player.touch("Sound")
    follow_the_hand(player)
    expect(page.locator("#stars").get_by_role("img", name="3 stars")).to_be_in_viewport()
    if not muted:
        page.wait_for_function("() => notes === 4")
    player.touch("Next puzzle")
    assert page.evaluate("notes") == (0 if muted else 4)
    page.goto(address)
    expect(page.locator("#lesson-position")).to_have_text(f"2 of {len(course()[0].puzzles)}")
    expect(page.locator("#guide *")).to_have_count(0)


def test_the_map_keeps_lessons_shut_until_an_adult_opens_them(visit):
    player, third = visit("map", **PHONE), course()[2]
    page = player.page
    stop = page.locator(f'[data-lesson="{third.id}"]')
    stop.tap()
    expect(stop).to_contain_text("Solve most of the lesson before")
    assert serious_findings(page) == []
    page.locator("#who").tap()
    page.get_by_label("Open all lessons").check()
    assert serious_findings(page) == []
    player.touch("Done")
    stop.tap()
    expect(player.status).to_have_text(third.idea())
    assert f"?lesson={third.id}" in page.url
    player.touch("My turn")
    page.go_back()
    expect(stop).to_be_visible()
    page.go_forward()
    expect(page.locator("#lesson-position")).to_have_text(f"1 of {len(third.puzzles)}")


def test_a_teachers_lesson_is_played_and_summed_up_and_its_title_stays_text(visit):
    title = "<img src=x> 3A"
    link = Lesson.of(title, map(Puzzle.parse, ["6+4=4", "9-6=5"])).to_link()
    player = visit("", {"lesson": link}, **PHONE)
    player.tap("cell 1 v", "cell 0 b")
    player.touch("Next puzzle", "Show answer", "See how you did")
    expect(player.page.locator("#lesson-title")).to_have_text(title)
    expect(player.page.locator("#summary-list .small")).to_have_text(
        ["with no help", "answer shown"]
    )
    player.page.goto(player.page.url.replace(link, link[:-6]))
    expect(player.status).to_have_attribute("data-tone", "bad")
    player.touch("To the map")
    expect(player.page.locator("#who")).to_contain_text("3")


def test_two_children_share_a_device_and_take_their_stars_to_another(visit):
    player = visit("", **PHONE)
    follow_the_hand(player)
    other_tab = Player(player.page.context.new_page())
    other_tab.page.goto(player.page.url.replace("#course", "#map"))
    other_tab.page.locator("#who").tap()
    other_tab.touch("New player")
    other_tab.page.get_by_label("Name").fill("Mei")
    other_tab.touch("Done")
    expect(player.page.locator("#guide .hand")).to_be_attached()
    other_tab.page.locator("#who").tap()
    name, content = other_tab.downloaded("Save progress to a file")

    elsewhere = visit("map", **PHONE)
    elsewhere.page.locator("#who").tap()
    elsewhere.upload("Load progress from a file", name, content[:40])
    expect(elsewhere.page.locator("#players .status")).to_contain_text("Nothing was changed.")
    elsewhere.upload("Load progress from a file", name, content)
    expect(elsewhere.page.locator("#players .player")).to_have_text(["Mei 0", "House 3"])
    elsewhere.page.locator("#players .player").last.tap()
    expect(elsewhere.page.locator("#who")).to_have_text("House 3")
    assert elsewhere.kept()["stars"] == json.loads(content)["others"][0]["stars"]


def test_an_earlier_day_is_played_from_the_calendar(visit):
    player = visit("daily", now="2027-01-06T12:00:00Z", **PHONE)
    player.touch("2027-01-04, not solved yet")
    player.page.reload()
    expect(player.page.locator("#score")).to_have_text("2027-01-04")
    expect(player.page.get_by_role("button", name="2027-01-07, still to come")).to_be_disabled()


def test_a_count_is_given_on_the_pad_or_the_keyboard_and_a_wrong_one_costs_a_star(visit):
    lesson = from_link("count-squares")
    count = solve(lesson.puzzles[0].puzzle).answers[0].text
    player = visit("", {"lesson": lesson.id}, **PHONE)
    player.touch("My turn", "9", "9", "7", "Erase", "Check")
    expect(player.status).to_contain_text("99")
    player.page.keyboard.type(f"{count}\n")
    expect(player.page.locator("#stars").get_by_role("img", name="2 stars")).to_be_visible()
