import io
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from PIL import Image, ImageChops, ImageStat
from player import PHONE, SIDEWAYS
from playwright.sync_api import expect

from matchwork import Puzzle, save_picture, solve

ENDLESS = {"puzzle": "1234+567=890", "moves": 9}
COUNT_SEARCHES = """() => {
  const verdict = document.getElementById("verdict");
  window.searches = 0;
  new MutationObserver(() => (window.searches += verdict.dataset.state === "searching"))
    .observe(verdict, { attributeFilter: ["data-state"] });
}"""


def box(player):
    return player.page.locator("#ask [name=puzzle]")


def ask(player, text):
    box(player).fill(text)
    player.page.locator("#ask .primary").tap()


def answers(player):
    return player.verdict.locator(".answers button")


def expect_board_and_headline(player):
    board, headline = player.page.locator("#preview"), player.verdict.locator("strong")
    expect(board).to_be_in_viewport(ratio=0.99)
    expect(headline).to_be_in_viewport(ratio=0.99)
    headline.tap(trial=True)  # nothing covers it


def png(subject):
    save_picture(subject, "shot.png")
    return Path("shot.png").read_bytes()


def test_verdicts_differ_and_never_outlast_their_question(visit):
    player = visit("solve", **PHONE)
    verdicts = {
        "6+4=4": "2 answers.",
        "<b>=4": "That cannot be read.",
        "1+1=2": "This equation is already true.",
        "123+456+789+123+456+789+123+456=3316": "answers.",
        "5+7=9": "No solution",
    }
    for text, words in verdicts.items():
        ask(player, text)
        expect(player.verdict.locator("strong")).to_contain_text(words)
        expect(player.verdict.locator("strong")).to_be_in_viewport(ratio=1)
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    expect(player.verdict).to_contain_text("Not tried: roots, powers, π, < and >.")
    player.verdict.get_by_text("with a hook").tap()
    expect(answers(player)).to_have_text(["5+4=9"])
    expect(player.verdict).to_contain_text("Level 1 of 5")
    expect(player.verdict).not_to_contain_text("Difficulty")
    expect(player.page.get_by_label("the 7 is drawn with a hook")).to_be_checked()
    box(player).fill("8+")
    expect(player.verdict).to_be_empty()
    expect(player.page.locator("#preview .stick")).to_have_count(9)


def test_back_forward_reload_and_an_edited_address_show_what_the_address_says(visit):
    player = visit("solve", **PHONE)
    page = player.page
    ask(player, "6+4=4")
    player.finger("Play this one")
    expect(page.locator("#board")).to_have_attribute("aria-label", "6+4=4")
    page.go_back()
    expect(answers(player)).to_have_text(["0+4=4", "8−4=4"])
    expect(page.locator("#play-view")).to_be_hidden()
    page.go_forward()
    expect(page.locator("#board")).to_be_visible()
    player.finger("Solve", "link")
    expect(answers(player).first).to_be_visible()
    ask(player, "9-6=5")
    expect(page).to_have_url(re.compile(r"\?puzzle=9-6%3D5&moves=1#solve$"))
    page.go_back()
    expect(box(player)).to_have_value("6+4=4")
    page.reload()
    expect(answers(player)).to_have_text(["0+4=4", "8−4=4"])
    page.goto(page.url.replace("#solve", "#bank"))
    expect(page.locator("#bank-view")).to_be_visible()


def test_the_answer_that_is_saved_is_the_one_shown(visit):
    player = visit("solve", {"puzzle": "6+4=4"}, **PHONE)
    player.finger("8−4=4")
    expect(player.page.locator("#preview")).to_have_attribute("aria-label", "8−4=4")
    player.page.evaluate(COUNT_SEARCHES)
    name, content = player.downloaded("Save answer")
    assert name == "6+4=4, move 1, answer 2, 8−4=4.png"
    saved = Image.open(io.BytesIO(content)).convert("L")

    def distance(answer):
        drawn = Image.open(io.BytesIO(png(answer))).convert("L").resize(saved.size)
        return ImageStat.Stat(ImageChops.difference(saved, drawn)).mean[0]

    other, shown = map(distance, solve("6+4=4").answers)
    assert shown < other / 2
    assert player.downloaded("Save picture")[0] == "6+4=4, move 1.png"


def test_turning_the_phone_or_switching_language_keeps_the_answer_and_the_message(visit):
    player = visit("solve", {"puzzle": "6+4=4"}, **PHONE)
    page = player.page
    player.finger("8−4=4")
    player.finger("Add to my bank")
    expect(page.locator("#used")).to_contain_text("6+4=4")
    page.evaluate(COUNT_SEARCHES)
    page.set_viewport_size(SIDEWAYS)
    player.finger("中文")
    expect(page.locator("#how")).to_contain_text("竖")
    expect(player.verdict.locator("strong")).to_have_text("共 2 个答案。")
    expect(player.verdict.locator("[aria-pressed=true]")).to_have_text("8−4=4")
    expect(page.locator("#used")).to_contain_text("移动 1 根有解")
    assert page.evaluate("searches") == 0


def test_a_search_outlasts_a_turn_and_a_change_of_language_and_says_that_it_was_cut_short(visit):
    player = visit("solve", ENDLESS, **PHONE)
    expect(player.verdict).to_contain_text("Searching…")
    player.page.evaluate(COUNT_SEARCHES)
    player.page.set_viewport_size(SIDEWAYS)
    player.finger("中文")
    expect(player.verdict.locator("strong")).to_contain_text("搜索未完成", timeout=90_000)
    assert player.page.evaluate("searches") == 0


def test_a_search_can_be_cancelled(visit):
    player = visit("solve", ENDLESS, allow_failed_requests=True, **PHONE)
    player.finger("Cancel")
    expect(player.verdict).to_have_text("The search was cancelled.")
    player.page.locator("#ask [name=n]").select_option("1")
    expect(player.verdict.locator("strong")).to_contain_text("No solution")


def test_a_change_under_more_keeps_its_place(visit):
    player = visit("solve", {"puzzle": "5+7=9", "moves": 2}, **PHONE)
    expect(answers(player)).to_have_text(["2+7=9", "9−1=8", "−5+7=2"])
    player.page.locator("#ask summary").tap()
    switch = player.page.locator("#ask").get_by_label("Allow negative numbers")
    switch.evaluate("box => box.scrollIntoView({ block: 'center' })")
    before = switch.bounding_box()["y"]
    switch.tap()
    expect(answers(player)).to_have_text(["2+7=9", "9−1=8"])
    assert switch.bounding_box()["y"] == pytest.approx(before, abs=2)
    expect(player.page).to_have_url(re.compile("&negatives=false#solve$"))
    expect_board_and_headline(player)


@pytest.mark.parametrize("size", [{"width": 360, "height": 560}, SIDEWAYS])
def test_the_board_and_the_headline_stay_while_an_answer_far_down_is_chosen(visit, size):
    player = visit("solve", {"puzzle": "1234+567=890", "moves": 3}, **PHONE | {"viewport": size})
    expect_board_and_headline(player)
    answers(player).last.tap()
    expect(answers(player).last).to_have_attribute("aria-pressed", "true")
    expect_board_and_headline(player)


def test_a_rule_from_advice_ends_with_its_puzzle_and_the_users_own_stays_in_sight(visit):
    player = visit("solve", {"puzzle": "5+7=9"}, **PHONE)
    page, in_force = player.page, player.verdict.locator(".in-force button")
    page.locator("#ask summary").tap()
    page.locator("#ask").get_by_label("Allow negative numbers").tap()
    expect(in_force).to_have_count(1)
    player.verdict.get_by_text("with a hook").tap()
    expect(in_force).to_contain_text(["with a hook", "Allow negative numbers: no"])
    page.reload()
    expect(in_force).to_have_count(2)
    ask(player, "5+7=2")
    expect(page).to_have_url(re.compile(r"\?puzzle=5%2B7%3D2&moves=1&negatives=false#solve$"))
    in_force.tap()
    expect(page).to_have_url(re.compile(r"\?puzzle=5%2B7%3D2&moves=1#solve$"))
    expect(player.verdict.locator("strong")).to_be_visible()
    expect(in_force).to_have_count(0)


def test_advice_under_the_answers_leads_to_the_famous_one(visit):
    player = visit("solve", {"puzzle": "III=III+III"}, **PHONE)
    expect(answers(player)).to_have_count(7)
    player.verdict.locator(".alternative", has_text="III=III=III").tap()
    expect(answers(player).filter(has_text="III=III=III")).to_have_count(1)
    expect(player.verdict.locator(".in-force")).to_contain_text("Rules: Tricks")
    expect_board_and_headline(player)


@pytest.mark.carrier("server")
def test_a_pasted_sentence_sets_the_task_and_is_solved_in_one_call(visit):
    player = visit("solve", permissions=["clipboard-read", "clipboard-write"])
    page, calls = player.page, []
    expect(page.locator("#invitation")).to_contain_text("Type an equation")
    page.evaluate("window.setTimeout = () => {}")  # so no search counts as slow
    page.on("request", lambda request: calls.extend(request.url.split("/page/")[1:]))
    page.evaluate("navigator.clipboard.writeText('Move two matches: 5+7=9')")
    box(player).press("ControlOrMeta+v")
    expect(answers(player)).to_have_text(["2+7=9", "9−1=8", "−5+7=2"])
    expect(box(player)).to_have_value("5+7=9")
    expect(page.locator("#ask [name=n]")).to_have_value("2")
    assert calls == ["solve"]


def test_a_bad_value_under_more_is_shown_and_no_old_answer_stays(visit):
    player = visit("solve", {"puzzle": "6+4=4"}, **PHONE)
    page, field = player.page, player.page.locator("#ask").get_by_label("Numbers up to")
    expect(page.locator("#preview .placed")).to_have_count(1)
    page.locator("#ask summary").tap()
    field.fill("-5")
    expect(player.verdict).to_have_text("“Numbers up to” must be a whole number, 0 or more.")
    expect(page.locator("#preview .placed")).to_have_count(0)
    expect(page.locator("#uses")).to_be_hidden()
    expect(page.locator("#options")).to_contain_text("must be a whole number")
    page.locator("#ask summary").tap()
    player.finger("Solve")
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport()


def test_every_answer_can_be_reached(visit):
    expected = [answer.equation for answer in solve("88+88=88", 3).answers]
    assert len(expected) > 60
    player = visit("solve", {"puzzle": "88+88=88", "moves": 3}, **PHONE)
    plain = str.maketrans("−×÷", "-*/")
    player.finger("Earlier answers")
    answers(player).last.filter(has_text=expected[-1].translate(str.maketrans("-*/", "−×÷"))).tap()
    expect(answers(player).last).to_have_attribute("aria-pressed", "true")
    player.page.get_by_label("Page of answers").fill("6")
    player.page.keyboard.press("Enter")
    expect(answers(player).first).to_have_id("answer-60")
    assert [text.translate(plain) for text in answers(player).all_inner_texts()] == expected[60:72]


@pytest.mark.parametrize("view", ["solve", "play"])
def test_a_short_equation_stays_on_one_line(visit, view):
    phone = PHONE | {"viewport": {"width": 390, "height": 844}}
    player = visit(view, {"puzzle": "26-11=9"}, **phone)
    if view == "solve":
        expect(player.verdict.locator("strong")).to_be_visible()
    sticks = player.page.locator(f"#{view}-view .board .stick")
    expect(sticks.first).to_be_visible()
    rows = sticks.evaluate_all("all => all.map((one) => new DOMMatrix(one.style.transform).f)")
    assert max(rows) - min(rows) == pytest.approx(2)


def test_a_link_carries_the_rules_and_leads_on_to_play(visit):
    query = {"puzzle": "5+7=9", "moves": 1, "rules": "classic", "shape": "hooked-7"}
    query |= {"ops": "+-", "max_number": 50}
    player = visit("", query, **PHONE)
    player.finger("Share")
    link = player.page.locator("#used input")
    expect(link).to_have_value(re.compile(re.escape(f"/?play=1&{urlencode(query)}#play") + "$"))
    player.finger("Play this one")
    player.tap("cell 2 a", "cell 2 g")
    expect(player.status).to_contain_text("Yes! 5+4=9 is true.")
    assert player.kept().get("solved", 0) == 0


@pytest.mark.parametrize("odd", [{"rules": "Standard"}, {"moves": 25}, {"goal": "circles"}])
def test_an_odd_link_is_refused_rather_than_guessed(visit, odd):
    player = visit("solve", {"puzzle": "6+4=4", **odd})
    expect(player.verdict).to_contain_text(str(*odd.values()))
    expect(box(player)).to_have_value("6+4=4")
    player.press("Solve")
    expect(answers(player)).to_have_count(2)


HAND_OVER = """([way, bytes, text]) => {
  const data = new DataTransfer();
  if (text) data.setData("text/plain", text);
  data.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
  dispatchEvent(way === "paste"
    ? new ClipboardEvent(way, { clipboardData: data })
    : new DragEvent(way, { dataTransfer: data }));
}"""


@pytest.mark.vision
@pytest.mark.parametrize(("way", "view"), [("paste", "bank"), ("drop", "solve")])
def test_a_picture_is_read_and_solved(visit, way, view):
    player = visit(view, **PHONE)
    expect(player.page.locator(f"#{view}-view")).to_be_visible()
    player.page.evaluate(HAND_OVER, [way, list(png(Puzzle.parse("5+7=9", shapes=["hooked-7"])))])
    expect(player.page.locator("#reading")).to_contain_text(
        "Read as 5+7=9; the 7 is drawn with a hook."
    )
    expect(answers(player)).to_have_text(["5+4=9"])
    ask(player, "6+4=4")
    expect(player.page).to_have_url(re.compile(r"\?puzzle=6%2B4%3D4&moves=1#solve$"))


@pytest.mark.vision
def test_text_that_is_pasted_with_a_picture_counts_if_it_is_a_puzzle_or_a_task(visit):
    player, picture = visit("solve"), list(png("5+7=9"))
    expect(player.page.locator("#invitation")).to_contain_text("Type an equation")
    for text, first in ("6+4=4", "0+4=4"), ("Move 2 matches", "2+7=9"):
        player.page.evaluate(HAND_OVER, ["paste", picture, text])
        expect(box(player)).to_have_value(text if "=" in text else "5+7=9")
        expect(answers(player).first).to_contain_text(first)
    box(player).fill("")
    player.page.evaluate(HAND_OVER, ["paste", picture, "shot.png"])
    expect(answers(player).first).to_have_text("2+7=9")


@pytest.mark.vision
@pytest.mark.carrier("server")
def test_a_reading_outlasts_a_turn_and_a_blank_picture_leaves_the_text_without_a_verdict(visit):
    player = visit("solve", **PHONE)
    page, held = player.page, []
    page.route("**/page/read", held.append, times=1)
    with page.expect_request("**/page/read"):
        player.upload("Read a picture", "shot.png", png("6+4=4"))
    page.set_viewport_size(SIDEWAYS)
    player.finger("中文")
    expect(page.locator("#reading")).to_have_text("正在识别图片……")
    held[0].continue_()
    expect(answers(player)).to_have_text(["0+4=4", "8−4=4"])
    Image.new("RGB", (300, 200), "white").save(blank := io.BytesIO(), "PNG")
    player.upload("识别图片", "blank.png", blank.getvalue())
    expect(page.locator("#reading")).to_contain_text("没有找到")
    expect(box(player)).to_have_value("6+4=4")
    expect(player.verdict).to_be_empty()
