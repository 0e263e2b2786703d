import json
from urllib.parse import parse_qs, urlsplit

from player import PHONE
from playwright.sync_api import expect

from matchwork.service.lessons import qr_code
from matchwork.storage.lessons import from_link

WALL = {"viewport": {"width": 1280, "height": 720}}


def rows(page):
    expect(page.locator("#teach-rows")).to_have_attribute("aria-busy", "false", timeout=90_000)
    return page.locator("#teach-rows b")


def keeping(*texts):
    ids = [f"puzzle={text.replace('+', '%2B').replace('=', '%3D')}" for text in texts]
    kept = json.dumps(json.dumps([{"title": "Monday", "idea": "", "ids": ids}]))
    return lambda page: page.add_init_script(f"localStorage['matchwork.lessons'] ??= {kept}")


def test_a_lesson_is_ticked_together_kept_shared_and_printed(visit):
    player = visit("solve", **PHONE)
    page, title = player.page, "<b>3A</b> & 二班"
    expect(page.locator("#tray")).to_be_hidden()
    player.solve("6+4=4")
    player.finger("Add to lesson")
    player.tab("Bank")
    page.locator("#entries .lesson-tick").first.tap()
    player.tab("Print")
    page.locator("#sheet").get_by_label("Puzzles", exact=True).fill("1")
    expect(page.locator("#sheet-picks li")).to_have_count(1, timeout=90_000)
    page.locator("#sheet-picks summary").tap()
    picked = page.locator("#sheet-picks b").inner_text()
    page.locator("#sheet-picks .lesson-tick").tap()
    player.finger("Lesson: 3 puzzles")
    page.locator("#teach").get_by_label("Title").fill(title)
    rows(page)
    page.locator("#teach-rows li").nth(1).get_by_label("Take out").tap()
    expect(rows(page)).to_have_text(["6+4=4", picked])
    player.finger("Later: 6+4=4")
    page.reload()
    expect(rows(page)).to_have_text([picked, "6+4=4"])
    player.finger("Link and QR code")
    expect(page.locator("#qr h2")).to_have_text(title)
    link = page.locator("#qr input").input_value()
    lesson = from_link(parse_qs(urlsplit(link).query)["lesson"][0])
    assert (lesson.title(), lesson.puzzles[1].puzzle.text) == (title, "6+4=4")
    expect(page.locator("#qr svg")).to_be_in_viewport(ratio=1, timeout=90_000)
    dark = page.locator("#qr path").evaluate("path => path.getTotalLength()")
    assert dark == "".join(qr_code(None, link)).count("1")
    player.finger("Close")
    page.locator("#teach-print").tap()
    expect(page.locator("#sheet").get_by_label("Take them from")).to_have_value("own")
    expect(page.locator("#sheet-preview")).to_have_attribute("aria-busy", "false", timeout=90_000)
    sheet = page.locator("#sheet-preview img").first.evaluate("i => decodeURIComponent(i.src)")
    assert "&lt;b&gt;3A&lt;/b&gt; &amp; 二班" in sheet
    page.goto(link)
    expect(page.locator("#lesson-title")).to_have_text(title, timeout=90_000)


def test_a_deleted_lesson_comes_back_and_a_second_tab_follows(visit):
    page = visit("teach", before=keeping("6+4=4")).page
    other = page.context.new_page()
    other.goto(page.url)
    expect(rows(other)).to_have_text(["6+4=4"])
    page.locator("#teach-delete").click()
    expect(rows(other)).to_have_text([])
    page.locator("#teach-status button").click()
    expect(rows(other)).to_have_text(["6+4=4"])
    expect(other.locator("#teach").get_by_label("Title")).to_have_value("Monday")


def test_the_wall_follows_a_clicker_and_a_hand_and_scores_nothing(visit):
    player = visit("teach", before=keeping("6+4=4", "5+4=6"), **WALL)
    page = player.page
    position, remarks = page.locator("#wall-position"), page.locator("#wall-remarks")
    player.press("Project")
    expect(position).to_have_text("1 of 2 · Monday")
    page.keyboard.press("PageDown")
    expect(remarks).to_contain_text("Look")
    page.keyboard.press("PageDown")
    expect(remarks).to_contain_text("Answer 1 of 2")
    page.keyboard.press("PageDown")
    expect(position).to_have_text("2 of 2 · Monday")
    page.reload()
    expect(position).to_have_text("2 of 2 · Monday")
    for key in "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp":
        page.keyboard.press(key)
    marks = page.locator("#wall-board .mark")
    expect(marks).to_have_count(2)
    source, target = (mark.bounding_box() for mark in marks.all())
    for box, action in (source, page.mouse.down), (target, page.mouse.up):
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        action()
    expect(remarks).to_have_attribute("data-tone", "good")
    page.keyboard.press("ArrowLeft")
    expect(position).to_have_text("1 of 2 · Monday")
    page.keyboard.press("Escape")
    expect(rows(page)).to_have_text(["6+4=4", "5+4=6"])
    assert page.evaluate("localStorage['matchwork.v1']") is None


def test_a_damaged_link_is_explained_on_the_wall(visit):
    page = visit("wall", {"lesson": "1.eNpz"}, allow_failed_requests=True).page
    expect(page.locator("#wall-remarks")).to_contain_text("damaged or cut short")
