"""Share, and saving in a browser that cannot save a blob."""

import base64
import io

import pytest
from PIL import Image
from player import PHONE, Player
from playwright.sync_api import expect
from support import serving

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
WECHAT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Mobile/15E148 MicroMessenger/8.0.49"
)
LINK = "?play=1&puzzle=6%2B4%3D4&moves=1#play"


def copied(player, message):
    expect(message).to_contain_text("The link is copied.")
    return player.page.evaluate("navigator.clipboard.readText()")


def test_a_link_from_solve_opens_the_puzzle_to_be_played_and_a_win_counts(visit, address, carrier):
    solver = visit("solve", {"puzzle": "6+4=4"}, **CLIPBOARD)
    solver.press("Share")
    message = solver.page.locator("#used")
    link = copied(solver, message)
    assert link == address + LINK
    assert ("works on this machine only" in message.inner_text()) == (carrier == "server")
    page = solver.page.context.new_page()
    page.goto(link.removesuffix("#play"))  # as some chat apps pass it on
    Player(page).settle()
    assert "8−4=4" not in page.content()
    Player(page).drag("cell 1 v", "cell 0 b")
    expect(page.locator("#score")).to_have_text("Streak 1")


def test_the_daily_result_goes_to_the_share_sheet_without_its_answer(visit, address):
    sheet = "navigator.share = async (data) => { window.sheet = data; }"
    player = visit(
        "daily", now="2027-01-04T12:00:00Z", before=lambda p: p.add_init_script(sheet), **PHONE
    )
    player.settle()
    player.touch("Show answer", "Share")
    rules = "ops=%2B-%2A&max_number=99&negatives=false"
    assert player.page.evaluate("sheet") == {
        "text": "Matchwork daily 2027-01-04: it beat me. Can you do it?",
        "url": f"{address}?play=2027-01-04&puzzle=9%2B4%3D10&moves=1&{rules}#play",
    }
    link = player.page.evaluate("sheet.url").removesuffix("#play")
    for day, badge in ("04", "2027-01-04"), ("05", "Streak 0"):
        player.page.evaluate("localStorage.clear()")
        player.page.clock.set_system_time(f"2027-01-{day}T12:00:00Z")
        player.page.goto(link)
        expect(player.page.locator("#score")).to_have_text(badge)
        expect(player.page.locator("#board")).to_have_attribute("aria-label", "9+4=10")


@pytest.mark.carrier("server")
def test_links_lead_to_the_published_site_if_a_setting_names_it(visit, home, monkeypatch):
    monkeypatch.setenv("MATCHWORK_SITE", "https://example.org/game")
    with serving(home) as (_, url):
        player = visit(query={"puzzle": "6+4=4"}, url=url, **CLIPBOARD)
        player.settle()
        player.press("Share")
        message = player.page.locator("#shared")
        assert copied(player, message) == f"https://example.org/game/{LINK}"
        expect(message).to_have_text("The link is copied.")


def shown_picture(page):
    address = page.get_by_role("dialog").locator("img").first.get_attribute("src")
    return Image.open(io.BytesIO(base64.b64decode(address.removeprefix("data:image/png;base64,"))))


def test_an_in_app_browser_gets_pictures_to_hold_and_text_to_copy(visit, carrier):
    player = visit("solve", {"puzzle": "6+4=4"}, user_agent=WECHAT, **PHONE, **CLIPBOARD)
    page, dialog = player.page, player.page.get_by_role("dialog")
    page.locator("#save-picture").tap()
    expect(dialog).to_contain_text("Press and hold a picture")
    assert shown_picture(page).convert("L").getextrema()[0] < 128
    player.press("Close")

    page.locator("#keep").tap()
    expect(page.locator("#used")).not_to_be_empty()
    player.tab("Bank")
    expect(page.locator("#entries b").first).to_be_visible()
    page.locator("#export").tap()
    player.press("Copy")
    expect(dialog).to_contain_text("Copied")
    assert "6+4=4" in page.evaluate("navigator.clipboard.readText()")
    player.press("Close")

    player.tab("Print")
    page.locator("#get-sheets").tap()
    if carrier == "site":
        assert shown_picture(page).width == 1654
    else:
        link = dialog.get_by_role("link").get_attribute("href")
        assert base64.b64decode(link.removeprefix("data:application/pdf;base64,"))[:4] == b"%PDF"
