"""The static site's four speed goals in Chromium, beside a bare start of Pyodide.

python benchmarks/static_site.py [RUNS]
"""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, Request, Route, expect, sync_playwright

from matchwork.frontends.site import building, folder, python

sys.path.extend(str(Path(__file__).parents[1] / name) for name in ("tests", "tests/browser"))

from hosting import FIRST_START_MS, SUB_PATH, hosting
from player import CHROMIUM_FLAGS, PHONE, Player
from support import program

RUNS = int(sys.argv[1]) if sys.argv[1:] else 5
MOVES = 4 * RUNS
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
"""


def first_visit(page: Page, url: str, root: Path) -> None:
    asked: set[str] = set()

    def note(request: Request) -> None:
        path = unquote(urlsplit(request.url).path)[1:]
        asked.add(path + "index.html" * path.endswith("/"))

    def sizes() -> str:
        files = [(root / name).read_bytes() for name in asked if (root / name).is_file()]
        compressed = sum(len(gzip.compress(content, 6)) for content in files)
        return (
            f"{compressed / 1000:,.0f} kB gzipped, {sum(map(len, files)) / 1000:,.0f} kB as it is"
        )

    def hold(route: Route) -> None:
        held.append(route)

    held: list[Route] = []
    page.on("requestfinished", note)
    page.route(lambda address: "/pyodide-" in address or address.endswith(".bin"), hold)
    page.goto(url)
    expect(page.locator("#board .stick").first).to_be_visible()
    print(f"first puzzle on screen (goal 150 kB): {sizes()}")
    released = time.perf_counter()
    page.unroute_all()  # lets the held requests go
    page.evaluate("started")
    print(f"first visit playable (goal 7,000 kB): {sizes()}")
    print(f"first start, with no network delay: {time.perf_counter() - released:.2f} s")
    page.remove_listener("requestfinished", note)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def start(page: Page, url: str) -> float:
    page.goto("about:blank")
    time.sleep(1)  # for the last page's workers to end
    page.goto(url)
    return float(page.evaluate("started")) / 1000


def return_visits(page: Page, url: str) -> None:
    bare_url = urlsplit(url)._replace(path="/bare.html").geturl()
    pairs = [(start(page, bare_url), start(page, url)) for _ in range(RUNS)]
    bare, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"bare Pyodide start: {bare:.2f} s (median of {RUNS})")
    print(f"return visit playable (goal 0.33 of that): {ours:.2f} s, {ours / bare:.2f} of that")


def moves(player: Player, searching: bool) -> None:
    page, delays = player.page, []
    for _ in range(MOVES):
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


def search(page: Page, sticks: int) -> None:
    """Start a search that runs until the time limit, without loading the page again."""
    address = f"?puzzle=1234%2B567%3D890&moves={sticks}#solve"
    go = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"
    page.evaluate(go, address)
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()


def play(page: Page, url: str) -> None:
    player = Player(page)
    page.goto(f"{url}?puzzle=6%2B4%3D4#play")
    player.settle()
    moves(player, searching=False)
    search(page, 8)
    player.tab("Play")
    moves(player, searching=True)
    search(page, 9)
    cancelled = time.perf_counter()
    player.press("Cancel")
    page.locator("#ask [name=n]").select_option("1")
    page.get_by_text("No solution").first.wait_for()
    print(f"from Cancel to the next search's verdict: {time.perf_counter() - cancelled:.2f} s")


def main() -> None:
    expect.set_options(timeout=FIRST_START_MS)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        (root := Path(scratch, "host")).mkdir()
        folder.write(root / SUB_PATH, building.build(python.prepare()))
        python.fetch_pyodide(root)
        (root / "bare.html").write_text(BARE_PAGE)
        (root / "bare.js").write_text(BARE_WORKER)
        with (
            hosting(root, plain=False) as url,
            playwright.chromium.launch_persistent_context(
                Path(scratch, "profile"),
                executable_path=program("chromium", "chromium-browser", "google-chrome"),
                args=CHROMIUM_FLAGS,
                locale="en-GB",
                **PHONE,
            ) as context,
        ):
            context.set_default_timeout(FIRST_START_MS)
            context.add_init_script(WATCH)
            first_visit(page := context.new_page(), url, root)
            return_visits(page, url)
            play(page, url)


if __name__ == "__main__":
    main()
