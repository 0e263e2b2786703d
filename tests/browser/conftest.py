"""A test that takes `visit` runs under `serve`, and with `--both-carriers` on the site too.

`@pytest.mark.carrier("server")` or `("site")` keeps a test to one of them.
"""

import json
from urllib.parse import urlencode

import pytest
from hosting import SUB_PATH, hosting, lend_snapshot, save_snapshot
from player import CHROMIUM_FLAGS, Player
from playwright.sync_api import expect, sync_playwright
from support import program, serving

from matchwork.frontends.site import building, compiling, folder

expect.set_options(timeout=20_000)

CARRIERS = {
    "server": "server",
    # All in one process, so that the site is built once.
    "site": pytest.param("site", marks=pytest.mark.xdist_group("site")),
}


def pytest_generate_tests(metafunc):
    if "carrier" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker("carrier")
        names = marked.args if marked else CARRIERS
        metafunc.parametrize("carrier", [CARRIERS[one] for one in names])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Each test on the site starts Python anew, which would double the time of the usual run."""

    def is_on_site(item):
        return hasattr(item, "callspec") and item.callspec.params.get("carrier") == "site"

    if not config.option.both_carriers:
        config.hook.pytest_deselected(items=list(filter(is_on_site, items)))
        items[:] = [item for item in items if not is_on_site(item)]


@pytest.fixture(scope="session")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as (_, url):
        yield url


@pytest.fixture(scope="session")
def compiled():
    program("npm")
    return compiling.prepare()


@pytest.fixture(scope="session")
def site_folder(compiled, tmp_path_factory):
    built = tmp_path_factory.mktemp("host") / SUB_PATH
    folder.write(built, building.build(compiled))
    return built


@pytest.fixture(scope="session")
def site(browser, site_folder):
    root = site_folder.parents[1]
    with hosting(root) as url:
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(url)
            save_snapshot(page, root / "snapshot")
        yield url


@pytest.fixture
def address(request, carrier):
    return request.getfixturevalue(carrier)


@pytest.fixture
def visit(request, browser, carrier, address):
    contexts, errors = [], []

    def visit(
        view="play",
        query=None,
        allow_failed_requests=False,
        url=address,
        stored=None,
        now=None,
        before=None,
        offline=False,
        **options,
    ):
        """`stored` is what the browser has kept from before; `now` sets its clock.

        `before` is called with the page before it loads. The site may install itself only with
        `offline`, as that takes time and hides requests from `page.route`.
        """
        contexts.append(
            browser.new_context(**{"locale": "en-GB", "reduced_motion": "reduce", **options})
        )
        page = contexts[-1].new_page()
        if carrier == "site":
            [app] = request.getfixturevalue("site_folder").glob("app-*")
            lend_snapshot(page, url, app.name)
        if not offline:
            contexts[-1].add_init_script("delete Navigator.prototype.serviceWorker")
        harmless = "Failed to load resource" if allow_failed_requests else "\0"
        page.on("console", lambda m: m.text.startswith(harmless) or errors.append(m.text))
        page.on("pageerror", errors.append)
        page.on("dialog", errors.append)
        own = (url, "blob:", "data:")
        page.on("request", lambda r: r.url.startswith(own) or errors.append(r.url))
        if stored:
            page.add_init_script(
                f"localStorage['matchwork.v1'] ??= {json.dumps(json.dumps(stored))}"
            )
        if now:
            page.clock.set_system_time(now)
        if before:
            before(page)
        page.goto(f"{url}?{urlencode(query or {})}#{view}")
        return Player(page)

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
