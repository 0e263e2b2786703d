import threading
from contextlib import contextmanager

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe
from player import PHONE
from playwright.sync_api import expect
from support import serving

from matchwork.frontends.server.app import create_app
from matchwork.frontends.server.server import listen


@pytest.mark.parametrize(
    "look", [{"locale": "zh-CN", "color_scheme": "dark", **PHONE}, {}], ids=["phone", "desktop"]
)
def test_no_serious_accessibility_findings(visit, look):
    player = visit("solve", {"puzzle": "6+4=4"}, **look)
    ready = {
        "solve": "#verdict .answers",
        "play": "#board .stick",
        "bank": "#entries b",
        "print": "#sheet select",
    }
    for view, selector in ready.items():
        player.page.locator(f'nav [href="#{view}"]').click()
        expect(player.page.locator(selector).first).to_be_attached()
        player.page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
        found = Axe().run(player.page).response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_language_and_theme_follow_the_browser_until_switched(visit):
    player = visit("solve", {"puzzle": "6+4=4"}, locale="zh-CN", color_scheme="dark", **PHONE)
    expect(player.verdict).to_contain_text("共 2 个答案。")
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    player.finger("切换浅色和深色")
    player.finger("EN")
    expect(player.verdict).to_contain_text("2 answers.")
    player.page.reload()
    expect(player.verdict).to_contain_text("2 answers.")
    expect(player.page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("lack", ["styles", "syntax", "scripts"])
def test_an_old_browser_gets_a_sentence(browser, address, lack):
    with browser.new_context(java_script_enabled=lack != "scripts", **PHONE) as context:
        page = context.new_page()
        if lack == "styles":
            page.add_init_script("CSS.supports = () => false")
        if lack == "syntax":
            page.route(
                "**/{main,site}.js", lambda r: r.fulfill(body="@", content_type="text/javascript")
            )
        page.goto(address)
        sentence = "needs JavaScript" if lack == "scripts" else "This browser is too old"
        expect(page.locator("main p", has_text=sentence)).to_be_in_viewport(ratio=1)


@pytest.mark.carrier("server")
def test_a_server_that_has_gone_is_named_and_no_old_answer_stays(visit, home):
    with serving(home) as (_, url):
        player = visit("solve", {"puzzle": "6+4=4"}, url=url, allow_failed_requests=True, **PHONE)
        expect(player.page.locator("#preview .placed")).to_have_count(1)
    player.page.locator("#ask [name=puzzle]").fill("5+7=9")
    player.finger("Solve")
    expect(player.page.get_by_role("alert")).to_contain_text("Matchwork is not answering.")
    expect(player.page.locator("#preview .stick")).to_have_count(0)
    expect(player.verdict).to_be_empty()


@contextmanager
def serving_guests():
    """The app of `serve --lan` on loopback, told that each request comes from another device."""
    app = create_app(lan=True)

    async def from_afar(scope, receive, send):
        await app(scope | {"client": ("192.0.2.7", 1)}, receive, send)

    server = uvicorn.Server(uvicorn.Config(from_afar, log_level="error"))
    with listen(0, lan=False) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


@pytest.mark.carrier("server")
def test_a_guest_can_play_and_solve_and_is_offered_no_way_to_change_the_bank(visit):
    with serving_guests() as url:
        player = visit("bank", url=url, **PHONE)
        page = player.page
        expect(page.get_by_text("Only the computer that runs Matchwork")).to_be_visible()
        expect(page.locator("#entries li")).to_have_count(30)
        offered = set(page.locator("#bank-view").get_by_role("button").all_inner_texts())
        assert offered == {"Export", "Play", "Show more"}
        page.locator("#entries button").first.tap()
        expect(page.locator("#board .stick").first).to_be_visible()
        player.finger("Solve", "link")
        player.solve("6+4=4")
        uses = page.locator("#uses").get_by_role("button")
        expect(uses).to_have_text(
            ["Play this one", "Add to lesson", "Save picture", "Save answer", "Share"]
        )
        page.close()
