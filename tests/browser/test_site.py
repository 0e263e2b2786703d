"""What only the static site does. Its host is the one in hosting.py, under a sub-path."""

import base64
import gzip
import json
import shutil
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hosting import FIRST_START_MS, SUB_PATH, hosting, lend_snapshot, wait_for_snapshot
from picture_styles import sample
from player import PHONE, Player
from playwright.sync_api import expect
from support import ROOT

from matchwork import Bank
from matchwork.frontends.site import building, folder
from matchwork.frontends.site.compiling import PAGE_FOLDERS, read_folder
from matchwork.game.dealing import daily

pytestmark = pytest.mark.carrier("site")

RUNTIME = "**/pyodide.wasm.xz"
WIN = ("cell 1 v", "cell 0 b")  # in 6+4=4
ENDLESS = "puzzle=1234%2B567%3D890&moves=9"
CHINESE_LIST = {
    "name": "list.txt",
    "mimeType": "text/plain",
    "buffer": "题目\n71×3=21\n".encode("gbk"),
}


def from_source(route):
    paths = (folder / route.request.url.rpartition("/")[2] for folder in reversed(PAGE_FOLDERS))
    route.fulfill(path=next(path for path in paths if path.exists()))


def in_module(page, name, script, argument=None):
    """Run a function of a module and the argument. Only `site.js` is the page's own instance."""
    if name != "site.js":
        page.route("**/source/*", from_source)
        name = f"source/{name}"
    load = f"await import(new URL('{name}', document.querySelector('[type=module]').src))"
    return page.evaluate(f"async (argument) => ({script})({load}, argument)", argument)


def add(player, text):
    player.tab("Bank")
    player.page.locator("#bank-add input").fill(text)
    player.press("Add")
    expect(newest(player)).to_have_text(text)


def newest(player):
    return player.page.locator("#entries b").first


def installed(page):
    page.evaluate(
        """() => navigator.serviceWorker.controller ??
          new Promise((resolve, reject) => {
            navigator.serviceWorker.addEventListener("controllerchange", resolve);
            setTimeout(reject, 120_000, new Error("the site did not install itself"));
          })"""
    )


@pytest.fixture
def own_root(site, site_folder, tmp_path):
    """A copy of the host's files, to be served, changed and taken away."""
    return Path(shutil.copytree(site_folder.parents[1], tmp_path / "host"))


def test_an_early_equation_is_solved(visit):
    held = []
    player = visit(
        query={"puzzle": "6+4=4"}, before=lambda page: page.route(RUNTIME, lambda r: held.append(r))
    )
    player.tab("Solve")
    player.page.locator("#ask [name=puzzle]").fill("5+7=9")
    player.press("Solve")
    held[0].continue_()
    expect(player.verdict).to_contain_text("No solution")
    expect(player.page.locator("#ask [name=puzzle]")).to_have_value("5+7=9")


def test_a_returning_player_never_sees_the_first_puzzle(visit):
    player = visit(stored={"streak": 7, "mode": "free"})
    own = player.kept()["games"]["free"]["task"]
    player.page.add_init_script("Worker.prototype.postMessage = () => {}")  # Python never starts
    player.page.reload()
    expect(player.page.locator("#next")).to_have_text("New puzzle")
    expect(player.page.locator("#board .stick")).to_have_count(0)
    assert player.page.evaluate("JSON.parse(localStorage['matchwork.v1']).games.free.task") == own


def test_a_failed_download_can_be_tried_again(visit):
    player = visit(
        query={"puzzle": "6+4=4"},
        before=lambda page: page.route(RUNTIME, lambda r: r.fulfill(body="front page"), times=1),
        allow_failed_requests=True,
    )
    expect(player.page.locator("#starting")).to_contain_text("The game could not be loaded.")
    player.press("Try again")
    expect(player.page.locator("#goal")).to_have_text("Move 1 match to make it true.")


def test_after_one_visit_it_works_with_the_server_stopped(visit, own_root):
    with hosting(own_root) as url:
        player = visit(url=url, offline=True, allow_failed_requests=True, **PHONE)
        installed(page := player.page)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert {icon["sizes"] for icon in json.loads(manifest["data"])["icons"]} == {
            "192x192",
            "512x512",
        }
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{url}index.html?puzzle=6%2B4%3D4&from=chat#play")
    player.tap(*WIN)
    expect(page.locator("#score")).to_have_text("Streak 1")
    player.tab("Bank")
    page.locator("#import-file").set_input_files(CHINESE_LIST)
    expect(page.locator("#bank-status")).to_contain_text("This needs the network the first time.")
    player.press("中文")
    page.get_by_role("link", name="开源许可").click()
    expect(page.locator("body")).to_contain_text("Mozilla Public License Version 2.0")


def test_an_optional_part_works_offline_once_it_has_been_used(visit, own_root):
    with hosting(own_root) as url:
        player = visit("bank", url=url, offline=True, allow_failed_requests=True)
        installed(page := player.page)
        page.locator("#import-file").set_input_files(CHINESE_LIST)
        expect(newest(player)).to_have_text("71×3=21")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(newest(player)).to_have_text("71×3=21")
    page.locator("#import-file").set_input_files(
        CHINESE_LIST | {"buffer": "72×3=21\n".encode("utf-16")}
    )
    expect(newest(player)).to_have_text("72×3=21")


def test_the_picture_reader_loads_when_first_needed_and_then_works_offline(visit, own_root):
    def read(equation):
        picture = {"name": "shot.png", "mimeType": "image/png"}
        picture["buffer"] = sample("plain", "none", 0, equation).content
        page.locator("#picture").set_input_files(picture)
        expect(page.locator("#reading")).to_contain_text(f"Read as {equation}.", timeout=120_000)

    with hosting(own_root) as url:
        page = visit("solve", url=url, offline=True, allow_failed_requests=True).page
        installed(page)
        assert not [name for name in page.evaluate("caches.keys()") if "/vision-" in name]
        read("6+4=4")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator("#pick")).to_be_visible()
    read("5+7=9")


def test_an_update_replaces_the_site_and_keeps_game_and_bank(
    visit, own_root, compiled, monkeypatch
):
    usual = building.palette_css()
    monkeypatch.setattr(building, "palette_css", lambda: usual + "body{letter-spacing:1px}")
    with hosting(own_root) as url:
        player = visit(query={"puzzle": "6+4=4"}, url=url, offline=True, **PHONE)
        installed(page := player.page)
        player.tap(*WIN)
        add(player, "123+4=321")
        folder.write(own_root / SUB_PATH, building.build(compiled))
        page.reload()
        expect(page.locator("#notice")).to_contain_text("A new version is ready.", timeout=60_000)
        add(player, "124+4=321")  # the old build goes on, though the host no longer has it
        expect(page.locator("body")).to_have_css("letter-spacing", "normal")
    page.goto(f"{url}?puzzle=6%2B4%3D4#play")
    expect(page.locator("body")).to_have_css("letter-spacing", "1px")
    wait_for_snapshot(page)
    expect(player.status).to_contain_text("Yes! 8−4=4 is true.")
    expect(page.locator("#score")).to_have_text("Streak 1")
    player.tab("Bank")
    expect(page.locator("#entries b").nth(1)).to_have_text("123+4=321")
    parts = sorted(path.name for path in (own_root / SUB_PATH).glob("[ap]*-*"))
    assert sorted(page.evaluate("caches.keys()")) == [f"matchwork {url}{one}/" for one in parts]


def test_caches_that_the_browser_dropped_are_filled_again(visit, own_root):
    kept = """async () => {
      const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
      const requests = await Promise.all(opened.map((cache) => cache.keys()));
      return requests.flat().map(({ url }) => url).sort();
    }"""
    with hosting(own_root) as url:
        player = visit(query={"puzzle": "6+4=4"}, url=url, offline=True, allow_failed_requests=True)
        installed(page := player.page)
        before = page.evaluate(kept)
        page.goto(f"{url}licences.txt")
        page.evaluate(
            "async () => { for (const one of await caches.keys()) await caches.delete(one) }"
        )
    page.goto(f"{url}#play")
    expect(page.locator("body")).to_contain_text("This browser has cleared its copy of the game.")
    with hosting(own_root, port=urlsplit(url).port):
        page.reload()
        wait_for_snapshot(page)
        for _ in range(600):
            if page.evaluate(kept) == before:
                break
            page.wait_for_timeout(100)
        assert page.evaluate(kept) == before
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{url}?puzzle=6%2B4%3D4#play")
    expect(page.locator("#goal")).to_contain_text("Move 1 match")


def test_two_sites_on_one_origin_start_from_what_a_release_stored_and_then_part(
    visit, own_root, tmp_path
):
    with Bank(tmp_path / "bank.sqlite") as bank:
        bank.add("123+4=321")
    as_a_release_stored_it = """(bytes) => new Promise((resolve) => {
      const opening = indexedDB.open("matchwork", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files")
        .put({ file: Uint8Array.from(bytes), revision: 1, edits: 1 }, "bank");
      opening.onsuccess = () => resolve(opening.result.close());
    })"""
    bank_file = list((tmp_path / "bank.sqlite").read_bytes())
    outer = own_root / SUB_PATH
    shutil.move(shutil.copytree(outer, tmp_path / "inner"), outer)
    [app] = outer.glob("app-*")

    def bank_at(site):
        page.goto(f"{site}#bank")
        page.reload()
        expect(page.locator("#entries b", has_text="123+4=321")).to_be_visible()
        return [text for text in page.locator("#entries b").all_inner_texts() if "=321" in text]

    def win_at(site):
        page.goto(f"{site}?puzzle=6%2B4%3D4#play")
        expect(page.locator("#score")).to_have_text("Streak 7")
        player.tap(*WIN)
        expect(page.locator("#score")).to_have_text("Streak 8")

    with hosting(own_root) as url:
        player = visit(
            url=url,
            stored={"streak": 7, "best": 9, "solved": 30, "theme": "dark"},
            before=lambda page: page.evaluate(as_a_release_stored_it, bank_file),
            offline=True,
            **PHONE,
        )
        installed(page := player.page)
        win_at(url)
        add(player, "124+4=321")
        lend_snapshot(page.context.new_page(), inner := f"{url}inner/", app.name)
        win_at(inner)
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator("#notice")).to_be_empty()  # the outer site is no newer version of it
        add(player, "125+4=321")
        assert bank_at(inner) == ["125+4=321", "123+4=321"]
        assert bank_at(url) == ["124+4=321", "123+4=321"]


def test_a_browser_too_old_for_pyodide_is_told_the_versions_that_the_manual_names(visit):
    too_old = "WebAssembly.compileStreaming = () => { throw new WebAssembly.CompileError() };"

    def old_worker(page):
        page.context.route(
            "**/worker.js",
            lambda route: route.fulfill(
                body=too_old + route.fetch().text(), content_type="text/javascript"
            ),
        )

    page = visit(before=old_worker, allow_failed_requests=True).page
    versions = "Chrome 112, Safari 16.4, Firefox 121"
    expect(page.locator("#too-old")).to_be_visible()
    expect(page.locator("#too-old")).to_contain_text(versions)
    expect(page.locator("#starting")).to_be_hidden()
    assert versions in (ROOT / "docs/site.md").read_text(encoding="utf-8")


def test_pyodide_can_tell_an_iphone_or_ipad_and_so_avoid_crashing_there(visit, compiled):
    # Release 314.0.8 lost this guard against WebKit bug 293113 from its loader.
    for script in ("pyodide.js", "pyodide.asm.js"):
        assert b"/iPad|iPhone|iPod/" in compiled.runtime[script]
    player = visit(**PHONE)
    player.settle()
    assert player.page.workers[0].evaluate("navigator.maxTouchPoints") == 1


def test_a_damaged_snapshot_gives_a_plain_start(visit, own_root):
    (own_root / "snapshot").write_bytes(b"rubbish!" * 1000)
    with hosting(own_root) as url:
        page = visit(query={"puzzle": "6+4=4"}, url=url).page
        kept = wait_for_snapshot(page)
        expect(page.locator("#found")).to_have_text("Answers found: 0 of 2")
        size = page.evaluate("async (url) => (await (await caches.match(url)).blob()).size", kept)
        assert size > 10_000_000


def test_with_all_storage_refused_it_says_so_and_plays_on(visit):
    refusal = """for (const name of ["localStorage", "indexedDB", "caches"])
      Object.defineProperty(self, name, {
        get() { throw new DOMException("", "SecurityError"); },
      })"""
    player = visit(query={"puzzle": "6+4=4"}, before=lambda p: p.add_init_script(refusal), **PHONE)
    expect(player.page.locator("#unsaved")).to_be_visible(timeout=FIRST_START_MS)
    player.tap(*WIN)
    expect(player.page.locator("#score")).to_have_text("Streak 1")
    add(player, "123+4=321")


def test_a_full_store_says_so_and_keeps_what_it_had(visit):
    player = visit("bank")
    add(player, "123+4=321")
    player.page.evaluate(
        "() => { IDBObjectStore.prototype.put = function () { this.transaction.abort(); }; }"
    )
    add(player, "124+4=321")
    expect(player.page.locator("#unsaved")).to_be_visible()
    expect(player.page.locator("#entries b").nth(1)).to_have_text("123+4=321")
    player.page.reload()
    expect(newest(player)).to_have_text("123+4=321")


def test_two_tabs_add_to_one_bank_which_is_an_ordinary_bank_file(visit, address, tmp_path):
    first = visit("bank")
    second = Player(first.page.context.new_page())
    second.page.goto(f"{address}#bank")
    add(second, "123+4=321")
    add(first, "124+4=321")
    kept = in_module(
        second.page,
        "bank-file.js",
        "({ withBank }) => withBank((file) => ({ reply: file.toBase64() }))",
    )
    (tmp_path / "bank.sqlite").write_bytes(base64.b64decode(kept))
    with Bank(tmp_path / "bank.sqlite") as bank:
        mine = [entry.puzzle.text for entry in bank.browse(mine=True).entries]
    assert mine == ["124+4=321", "123+4=321"]


@pytest.mark.parametrize(
    ("slow", "quick", "kept"),
    [("edit", "edit", [2, 1]), ("grades", "edit", [2]), ("edit", "grades", [1])],
)
def test_an_edit_survives_whatever_overlaps_it(visit, slow, quick, kept):
    overlapping = """async ({ withBank }, [slow, quick]) => {
      const appending = (byte) => (file) => ({ file: Uint8Array.of(...(file ?? []), byte) });
      let between;
      await withBank(async (file) => {
        await (between ??= withBank(appending(2), quick === "edit"));
        return appending(1)(file);
      }, slow === "edit");
      return withBank((file) => ({ reply: [...file] }));
    }"""
    assert in_module(visit("solve").page, "bank-file.js", overlapping, [slow, quick]) == kept


def test_quick_calls_go_on_during_a_search_and_cancelling_ends_its_worker(visit):
    player = visit(query={"puzzle": "6+4=4"})
    player.settle()
    searching = """async ({ carry }, id) => {
      const stop = new AbortController();
      const search = carry("solve", { id }, stop.signal).catch(({ name }) => name);
      const quick = await carry("ask", { id });
      stop.abort();
      const next = await carry("deal", { choice: {}, seen: [], day: null, link: "puzzle=6+4=4" });
      return [quick.value.values.puzzle, await search, next.value.briefing.count];
    }"""
    with player.page.workers[1].expect_event("close"):
        replies = in_module(player.page, "site.js", searching, ENDLESS)
    assert replies == ["1234+567=890", "AbortError", 2]


def test_a_week_of_daily_puzzles_is_the_same_as_in_cpython(visit):
    week = [date(2027, 1, 4) + timedelta(days) for days in range(7)]
    dealing = """async ({ carry }, days) => {
      const deal = (day) => carry("deal", { choice: {}, seen: [], day, link: null });
      return (await Promise.all(days.map(deal))).map(({ value }) => value.task);
    }"""
    dealt = in_module(visit("solve").page, "site.js", dealing, [str(day) for day in week])
    assert dealt == [daily(day).puzzle.to_json() for day in week]


@pytest.mark.browser
def test_a_first_visit_is_small_and_the_licences_are_there(site_folder, carrier):
    files = read_folder(site_folder)
    first = [content for name, content in files.items() if name.startswith(("app", "pyodide"))]
    assert sum(len(gzip.compress(content, 6)) for content in first) < 5_000_000
    licences = files["licences.txt"].decode()
    for holder in ("Mozilla Public", "Python Software Foundation", "Emscripten", "chardet", "ONNX"):
        assert holder in licences
    onnx_runtime = json.loads(
        (Path(building.__file__).parent / "runtime/package.json").read_bytes()
    )
    assert f"in ONNX Runtime {onnx_runtime['dependencies']['onnxruntime-web']} [" in licences
    assert "THIRD PARTY SOFTWARE NOTICES AND INFORMATION" in licences
