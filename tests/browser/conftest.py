import json
from urllib.parse import urlencode

import pytest
from player import Player
from playwright.sync_api import expect, sync_playwright
from support import program, serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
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


@pytest.fixture
def visit(browser, address):
    contexts, errors = [], []

    def visit(
        view="play",
        query=None,
        allow_failed_requests=False,
        url=address,
        stored=None,
        now=None,
        **options,
    ):
        """`stored` is what the browser has kept from before; `now` sets its clock."""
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
        if stored:
            page.add_init_script(
                f"localStorage['matchwork.v1'] ??= {json.dumps(json.dumps(stored))}"
            )
        if now:
            page.clock.set_system_time(now)
        page.goto(f"{url}?{urlencode(query or {})}#{view}")
        return Player(page)

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
