"""The static site's speed goals in Chromium: first visits over slow links, then on loopback.

python benchmarks/static_site.py [--runs N] [--against CHECKOUT] [--first-visits-only]

CHECKOUT is another version of the project, whose site gets the same first visits.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

from matchwork.frontends.site import compiling

sys.path.extend(str(Path(__file__).parents[1] / name) for name in ("tests", "tests/browser"))

from hosting import FIRST_START_MS, SUB_PATH, hosting
from paced_host import Link, paced_hosting
from player import CHROMIUM_FLAGS, PHONE, Player
from support import program

PROJECT = Path(__file__).parents[1]
LATENCY = 0.15
MEGABITS = (9, 1.6)
FIRST_VISITS = {"shared link": "?puzzle=6%2B4%3D4#play", "course": ""}
BARE_PAGE = """<script>
  const worker = new Worker("bare.js", { type: "module" });
  window.started = new Promise((resolve) => (worker.onmessage = () => resolve(performance.now())));
</script>"""
BARE_WORKER = """import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
WATCH = """
  // Playable: the service has answered, and its puzzle is on the board.
  window.started ??= new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("#game[aria-busy=false] .stick")) resolve(performance.now());
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] }));

  // The marks `board` and `playable` say the same, but older versions set none.
  window.drawn ??= new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("#board .stick")) resolve(performance.now());
  }).observe(document, { subtree: true, childList: true }));

  // From the event that lifts or drops a stick to the frame that shows it.
  window.delays = [];
  const holding = () => Boolean(document.querySelector("#board .held"));
  const time = ({ timeStamp }, before) => requestAnimationFrame(() => {
    if (holding() === before) time({ timeStamp }, before);
    else delays.push(performance.now() - timeStamp);
  });
  addEventListener("pointerdown", (event) => {
    if (!event.target.closest("#board")) return;
    if (holding()) addEventListener("pointerup", (up) => time(up, true), { once: true });
    else time(event, false);
  }, true);

  // For each step of a drag: whether the next frame has the stick moved, and when that frame came.
  window.steps = [];
  const where = () => document.querySelector("#board .held")?.style.transform;
  addEventListener("pointermove", ({ timeStamp, buttons }) => {
    const before = where();
    const note = () => steps.push([where() !== before, performance.now() - timeStamp]);
    if (buttons) requestAnimationFrame(note);
  }, true);
"""


def build(checkout: Path, root: Path) -> None:
    command = [sys.executable, "-m", "matchwork", "site", root / SUB_PATH]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)


def first_visit(browser: Browser, root: Path, megabits: float, address: str) -> str:
    link = Link(megabits, LATENCY)
    with paced_hosting(root, link) as url, browser.new_context(locale="en-GB", **PHONE) as context:
        context.add_init_script(WATCH)
        page = context.new_page()
        page.goto(url + address, wait_until="commit")
        moments = page.evaluate("Promise.all([drawn, started])")
        origin = page.evaluate("performance.timeOrigin")
    board, playable = (
        f"{ms / 1000:5.2f} s, {link.bytes_until((origin + ms) / 1000) / 1000:5,.0f} kB"
        for ms in moments
    )
    return f"board {board}; playable {playable}"


def first_visits(browser: Browser, roots: dict[str, Path]) -> None:
    print("goals at 9 Mbit/s: board 1.5 s, 200 kB; playable 60% of 6ae54ee's time, 5,000 kB")
    for megabits in MEGABITS:
        for visit, address in FIRST_VISITS.items():
            for name, root in roots.items():
                load = os.getloadavg()[0]
                measured = first_visit(browser, root, megabits, address)
                print(f"{megabits:3} Mbit/s, {visit:11}, {name}: {measured} (load {load:.1f})")


def start(page: Page, url: str) -> float:
    page.goto("about:blank")
    time.sleep(1)  # for the last page's workers to end
    page.goto(url)
    return float(page.evaluate("started")) / 1000


def return_visits(page: Page, url: str, runs: int) -> None:
    bare_url = urlsplit(url)._replace(path="/bare.html").geturl()
    pairs = [(start(page, bare_url), start(page, url)) for _ in range(runs)]
    bare, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"bare Pyodide start: {bare:.2f} s (median of {runs})")
    print(f"return visit playable (goal 0.33 of that): {ours:.2f} s, {ours / bare:.2f} of that")


def moves(player: Player, runs: int, searching: bool) -> None:
    page, delays = player.page, []
    for _ in range(4 * runs):
        player.tap("cell 1 v", "cell 0 b")
        page.wait_for_function("() => delays.length >= 2")
        delays += page.evaluate("delays.splice(0)")
        page.locator("#undo").dispatch_event("click")
        if searching and page.locator("#verdict strong").count():
            break  # the search has met its time limit
    print(
        f"lift or drop shown, {'during a' if searching else 'with no'} search (goal 50 ms):"
        f" median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms of {len(delays)}"
    )


def drags(player: Player, runs: int) -> None:
    page, (x, y) = player.page, player.point("cell 1 v")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for _ in range(runs):
        page.mouse.move(x, y)
        page.mouse.down()
        for step in range(1, 5):
            page.mouse.move(x + 10 * step, y - 100)  # above the row, where it snaps to no place
        page.mouse.up()
        player.settle()
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    moved, delays = zip(*page.evaluate("delays.length = 0, steps"), strict=True)
    print(
        f"drag, CPU slowed 4 times: the next frame follows {sum(moved)} of {len(moved)} steps,"
        f" after a median of {statistics.median(delays):.0f} ms"
    )


def search(page: Page, sticks: int) -> None:
    """Start a search that runs until the time limit, without loading the page again."""
    address = f"?puzzle=1234%2B567%3D890&moves={sticks}#solve"
    go = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"
    page.evaluate(go, address)
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()


def play(page: Page, url: str, runs: int) -> None:
    player = Player(page)
    page.goto(f"{url}?puzzle=6%2B4%3D4#play")
    player.settle()
    moves(player, runs, searching=False)
    drags(player, runs)
    search(page, 8)
    player.tab("Play")
    moves(player, runs, searching=True)
    search(page, 9)
    cancelled = time.perf_counter()
    player.press("Cancel")
    page.locator("#ask [name=n]").select_option("1")
    page.get_by_text("No solution").first.wait_for()
    print(f"from Cancel to the next search's verdict: {time.perf_counter() - cancelled:.2f} s")


def later_visits(context: BrowserContext, root: Path, runs: int) -> None:
    compiling.fetch_pyodide(root)
    (root / "bare.html").write_text(BARE_PAGE)
    (root / "bare.js").write_text(BARE_WORKER)
    context.set_default_timeout(FIRST_START_MS)
    context.add_init_script(WATCH)
    with hosting(root, plain=False) as url:
        start(page := context.new_page(), url)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        return_visits(page, url, runs)
        play(page, url, runs)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--first-visits-only", action="store_true")
    asked = parser.parse_args()
    expect.set_options(timeout=FIRST_START_MS)
    path = program("chromium", "chromium-browser", "google-chrome")
    launching = {"executable_path": path, "args": CHROMIUM_FLAGS}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        checkouts = {"ours ": PROJECT} | ({"other": asked.against} if asked.against else {})
        roots = {name: Path(scratch, name.strip()) for name in checkouts}
        for name, checkout in checkouts.items():
            build(checkout.resolve(), roots[name])
        with playwright.chromium.launch(**launching) as browser:
            first_visits(browser, roots)
        if not asked.first_visits_only:
            with playwright.chromium.launch_persistent_context(
                Path(scratch, "profile"), locale="en-GB", **launching, **PHONE
            ) as context:
                later_visits(context, roots["ours "], asked.runs)


if __name__ == "__main__":
    main()
