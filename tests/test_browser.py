import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from support import program, serving

from matchwork import Puzzle, save_picture

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as (_, url):
        yield url


class Player:
    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")
        self.verdict = page.locator("#verdict")

    def settle(self):
        expect(self.page.locator("#game")).to_have_attribute("aria-busy", "false")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def point(self, spot):
        """On the stick, a little towards its head, where it crosses no other."""
        self.settle()
        return self.page.locator(f'#board [data-spot="{spot}"]').evaluate(
            "stick => { const p = new DOMPoint(0, -0.25).matrixTransform(stick.getScreenCTM());"
            " return [p.x, p.y]; }"
        )

    def tap(self, *spots):
        for spot in spots:
            self.page.touchscreen.tap(*self.point(spot))

    def drag(self, source, *way):
        self.page.mouse.move(*self.point(source))
        self.page.mouse.down()
        for spot in way:
            self.page.mouse.move(*(self.point(spot) if isinstance(spot, str) else spot), steps=3)
        self.page.mouse.up()
        self.settle()

    def key_to(self, spot):
        self.settle()
        for _ in range(40):
            focused = self.page.evaluate("document.activeElement.dataset.spot")
            if focused == spot:
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("ArrowDown" if focused[:-1] == spot[:-1] else "ArrowRight")
            self.settle()
        raise AssertionError(f"the arrow keys never reach {spot}")

    def solve(self, text):
        self.page.locator("#ask").get_by_label("Equation", exact=True).fill(text)
        self.press("Solve")

    def kept(self):
        self.settle()
        return self.page.evaluate("JSON.parse(localStorage['matchwork.v1'])")


@pytest.fixture
def visit(browser, address):
    contexts, errors = [], []

    def visit(view="play", query=None, allow_failed_requests=False, url=address, **options):
        contexts.append(
            browser.new_context(**{"locale": "en-GB", "reduced_motion": "reduce", **options})
        )
        page = contexts[-1].new_page()
        harmless = "Failed to load resource" if allow_failed_requests else "\0"
        page.on("console", lambda m: m.text.startswith(harmless) or errors.append(m.text))
        page.on("pageerror", errors.append)
        page.on("dialog", errors.append)
        page.on(
            "request", lambda r: r.url.removeprefix("blob:").startswith(url) or errors.append(r.url)
        )
        page.goto(f"{url}?{urlencode(query or {})}#{view}")
        return Player(page)

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def test_winning_by_mouse_and_finding_both_answers(visit):
    player = visit(query={"puzzle": "6+4=4"}, reduced_motion="no-preference")
    player.drag("cell 1 v", "cell 0 b")
    expect(player.status).to_contain_text("Yes! 8−4=4 is true.")
    expect(player.page.locator("#found")).to_have_text("Answers found: 1 of 2")
    player.press("Undo")
    player.drag("cell 0 g", "cell 0 b")
    expect(player.page.locator("#found")).to_have_text("Answers found: 2 of 2")
    player.page.reload()
    expect(player.status).to_have_text("Yes! 0+4=4 is true.")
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
    player.page.get_by_role("button", name="Round of ten").focus()
    player.page.keyboard.press("Tab")
    for spot in "cell 4 c", "cell 4 e", "cell 4 f", "gap 0 g", "gap 0 g":
        player.key_to(spot)
    expect(player.status).to_contain_text("Yes! −5+7=2 is true.")


def test_each_stick_of_a_sign_can_be_picked_on_a_phone(visit):
    player = visit(query={"puzzle": "1+23*4=567"}, **PHONE)
    for spot in "cell 1 g", "cell 1 v", "cell 4 r", "cell 4 l", "cell 6 g", "cell 6 h":
        player.tap(spot)
        expect(player.page.locator("#board .held")).to_have_attribute("data-spot", spot)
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
    expect(player.status).to_have_text(
        re.compile("Answer 2 of 2: 8−4=4.*All answers have been shown.")
    )
    player.press("Reset")
    player.drag("cell 1 v", "cell 0 b")
    expect(player.status).to_contain_text("earns nothing")
    assert (player.kept()["streak"], player.kept()["solved"]) == (0, 0)


def test_a_round_ends_in_a_summary_and_the_daily_puzzle_is_shared(visit):
    player, other = visit(), visit()
    for one in player, other:
        one.press("Daily")
    assert player.kept()["games"]["daily"] == other.kept()["games"]["daily"]
    player.press("Round of ten")
    player.page.get_by_label("Level").first.select_option("2")
    expect(player.page.locator("#level")).to_have_text("level 2")
    player.press("Show answer")
    for _ in range(10):
        player.settle()
        player.page.locator("#next").click()
    expect(player.page.locator("#summary-title")).to_have_text("You solved 0 of 10.")
    expect(player.page.locator("#summary-list span")).to_have_text(
        ["answer shown"] + ["skipped"] * 9
    )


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
        player.solve(text)
        expect(player.verdict.locator("strong")).to_contain_text(words)
        expect(player.verdict.locator("strong")).to_be_in_viewport(ratio=1)
        assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    expect(player.verdict).to_be_in_viewport(ratio=1)
    player.verdict.get_by_text("with a hook").click()
    expect(player.verdict.get_by_role("button")).to_have_text(["5+4=9"])
    expect(player.page.get_by_label("the 7 is drawn with a hook")).to_be_checked()
    player.page.locator("#ask").get_by_label("Equation", exact=True).fill("8+")
    expect(player.verdict).to_be_empty()
    expect(player.page.locator("#preview .stick")).to_have_count(9)


def test_a_search_cut_short_says_so(visit):
    player = visit("solve", {"puzzle": "1234+567=890", "moves": 9}, **PHONE)
    expect(player.verdict.locator("strong")).to_contain_text("cut short", timeout=60_000)
    expect(player.verdict.locator("strong")).to_be_in_viewport(ratio=1)


def test_a_link_carries_the_rules_and_leads_on_to_play(visit):
    query = {
        "puzzle": "5+7=9",
        "moves": 1,
        "rules": "classic",
        "shape": "hooked-7",
        "ops": "+-",
        "max_number": 50,
    }
    player = visit("", query)
    player.press("Copy link")
    link = player.page.locator("#used input").input_value()
    assert link.endswith(f"/?{urlencode(query)}#solve")
    with player.page.expect_download() as download:
        player.press("Save picture")
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")
    player.press("Play this one")
    player.drag("cell 2 a", "cell 2 g")
    expect(player.status).to_have_text("Yes! 5+4=9 is true.")


@pytest.mark.parametrize("odd", [{"rules": "Standard"}, {"moves": 25}, {"shape": "hooked7"}])
def test_an_odd_link_is_refused_rather_than_guessed(visit, odd):
    player = visit("solve", {"puzzle": "6+4=4", **odd}, allow_failed_requests=True)
    expect(player.verdict).to_contain_text(str(*odd.values()))
    expect(player.verdict).to_have_attribute("data-state", "unreadable")


def test_a_second_tab_leaves_a_round_alone(visit):
    player = visit()
    other = Player(player.page.context.new_page())
    other.page.goto(player.page.url)
    other.settle()
    player.press("Round of ten")
    player.press("Skip")
    expect(player.page.locator("#score")).to_have_text("2 of 10")
    player.settle()
    other.press("Switch between light and dark")
    player.page.reload()
    expect(player.page.locator("#score")).to_have_text("2 of 10")


HAND_OVER = """([way, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
  dispatchEvent(way === "paste"
    ? new ClipboardEvent(way, { clipboardData: data })
    : new DragEvent(way, { dataTransfer: data }));
}"""


@pytest.mark.parametrize(("way", "view"), [("pick", "solve"), ("paste", "play"), ("drop", "solve")])
def test_a_picture_is_read_and_solved(visit, way, view):
    shot = Path("shot.png").resolve()
    save_picture(Puzzle.parse("5+7=9", shapes=["hooked-7"]), shot)
    player = visit(view)
    expect(player.page.locator(f"#{view}-view")).to_be_visible()
    if way == "pick":
        player.page.locator("#picture").set_input_files(shot)
    else:
        player.page.evaluate(HAND_OVER, [way, list(shot.read_bytes())])
    expect(player.page.locator("#reading")).to_contain_text("Read as 5+7=9")
    expect(player.verdict.get_by_role("button")).to_have_text(["5+4=9"])


def test_the_bank_and_worksheets(visit):
    player = visit("bank", allow_failed_requests=True)
    page, field = player.page, player.page.locator("#bank-add input")
    page.get_by_label("Mine").check()
    for typed, words in ("6+4", "no equals sign"), ("-12+28=0", "Added −12+28=0."):
        field.fill(typed)
        player.press("Add")
        expect(page.locator("#bank-status")).to_contain_text(words)
    upload = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"<b>Week 3</b>\n6+4=4"}
    page.locator("#import-file").set_input_files(upload)
    expect(page.locator("#bank-status")).to_contain_text("title: <b>Week 3</b>")
    expect(page.locator("#entries b")).to_have_text(["6+4=4", "-12+28=0"])
    page.get_by_role("button", name="Remove 6+4=4").dblclick(delay=100)
    expect(page.locator("#entries li").first).to_have_text("Removed 6+4=4.Undo")
    expect(page.locator("#entries b")).to_have_text(["-12+28=0"])
    with page.expect_download() as download:
        player.press("Export database.txt")
    assert Path(download.value.path()).read_text().endswith("\n-12+28=0\n")
    page.get_by_role("link", name="Print").click()
    with page.expect_download() as download:
        player.press("Download the PDF")
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "look", [{"locale": "zh-CN", "color_scheme": "dark", **PHONE}, {}], ids=["phone", "desktop"]
)
def test_no_serious_accessibility_findings(visit, look):
    player = visit("solve", {"puzzle": "6+4=4"}, **look)
    ready = {
        "solve": "#verdict button",
        "play": "#board .stick",
        "bank": "#entries b",
        "print": "#sheet option",
    }
    for view, selector in ready.items():
        player.page.locator(f'nav [href="#{view}"]').click()
        expect(player.page.locator(selector).first).to_be_attached()
        found = Axe().run(player.page).response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_language_and_theme_follow_the_browser_until_switched(visit):
    player = visit(query={"puzzle": "6+4=4"}, locale="zh-CN", color_scheme="dark")
    expect(player.page.locator("#difficulty")).to_have_text("难度等级：中")
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    player.press("切换浅色和深色")
    player.press("EN")
    player.page.reload()
    expect(player.page.locator("#difficulty")).to_have_text("Difficulty: medium")
    expect(player.page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_server_that_has_gone_is_named(visit, home):
    with serving(home) as (_, url):
        player = visit(url=url, allow_failed_requests=True)
        player.settle()
    player.press("Hint")
    expect(player.page.get_by_role("alert")).to_contain_text("Matchwork is not answering.")
