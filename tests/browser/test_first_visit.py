"""The site before Python has loaded, and what it leaves out of Python."""

import ast
import gzip
import json
from datetime import date
from math import dist, inf
from urllib.parse import parse_qsl

import pytest
from hosting import wait_for_snapshot
from player import PHONE
from playwright.sync_api import expect
from support import ROOT
from test_site import RUNTIME, from_source, in_module

from matchwork.core.links import puzzle_id, read_id
from matchwork.core.table import Spot
from matchwork.core.words import LANGUAGES, Words
from matchwork.frontends.site.compiling import PAGE_FOLDERS
from matchwork.frontends.site.library import imported
from matchwork.game.dealing import daily
from matchwork.storage.lessons import course

pytestmark = pytest.mark.carrier("site")

TWO_SQUARES = "0,0E 0,0S 0,1E 1,0E 1,0S 1,1E 2,0S"
SKETCHES = """async ({ sketch }, links) => {
  const { body } = await fetch(document.querySelector("[as=fetch]").href);
  const { sketches } = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
  return links.map((link) => sketch(link, sketches, 100));
}"""


@pytest.fixture
def early(visit):
    """Opens the site with Python held back, until the player's `let_python_come()`."""

    def early(*place, **options):
        held = []
        player = visit(
            *place, before=lambda p: p.route(RUNTIME, lambda r: held.append(r)), **options
        )
        expect(player.page.locator("#board .stick").first).to_be_visible()
        while not held:
            player.page.wait_for_timeout(20)
        player.let_python_come = held[0].continue_
        return player

    return early


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stick(spot):
    return f'#board [data-spot="{spot}"]'


def marks(page):
    return page.evaluate("performance.getEntriesByType('mark').map(({ name }) => name)")


def test_a_new_player_follows_the_hand_before_python_and_is_then_judged(early):
    player = early("", **PHONE)
    page = player.page
    expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
    expect(page.locator("#guide .hand")).to_be_attached()
    for end in "carried", "place":
        page.touchscreen.tap(*middle(page, f"#guide .{end}"))
    expect(player.status).to_contain_text("as soon as the game has loaded")
    player.tab("Solve")
    player.tab("Play")
    expect(page.locator(stick("cell 4 e"))).to_have_attribute("data-role", "resting")
    assert marks(page) == ["board"]
    player.let_python_come()
    expect(player.status).to_contain_text("Yes! 1+1=2 is true.")
    expect(page.locator("#stars").get_by_role("img", name="3 stars")).to_be_visible()
    expect(page.locator("#starting")).to_have_count(0)
    assert marks(page) == ["board", "playable"]


def test_a_match_that_is_in_hand_when_python_comes_can_still_be_put_down(early):
    player = early("play", {"puzzle": "6+4=4"}, locale="zh-CN", **PHONE)
    page = player.page
    expect(page.locator("#goal")).to_have_text("移动 1 根火柴，使等式成立。")
    x, y = middle(page, stick("cell 1 v"))
    page.touchscreen.tap(x, y - 10)
    expect(page.locator(stick("cell 1 v"))).to_have_attribute("aria-pressed", "true")
    player.let_python_come()
    player.tap("cell 0 b")
    expect(player.status).to_contain_text("8−4=4")


def test_sticks_dragged_early_in_a_figure_reach_the_places_that_python_names(early):
    link = {"play": 1, "puzzle": TWO_SQUARES, "moves": 3, "goal": "squares", "target": 3}
    player = early("play", link)
    page = player.page
    (x, y), (beside, _) = (middle(page, stick(f"grid 0 {x},0E")) for x in (0, 1))
    below = middle(page, stick("grid 0 0,1E"))[1] + beside - x
    for start, end in [((x, y), (x, below)), ((x, below), (beside, below))]:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
    player.let_python_come()
    [game] = player.kept()["games"].values()
    steps = [(step["source"]["slot"], step["target"]["slot"]) for step in game["steps"]]
    assert steps == [("0,0E", "0,2E"), ("0,2E", "1,2E")]


def test_a_link_to_todays_puzzle_is_drawn_early_and_counts_as_the_daily(early):
    day = date(2027, 1, 4)
    link = puzzle_id(daily(day).puzzle)
    player = early("play", {"play": day, **dict(parse_qsl(link))}, now=f"{day}T12:00:00")
    player.let_python_come()
    assert list(player.kept()["games"]) == ["daily"]


def test_a_lessons_example_is_shown_before_python_and_a_tap_onward_is_kept(early):
    player = early("", {"lesson": "six-nine-zero"}, **PHONE)
    expect(player.status).to_have_text("A 6, a 9 and a 0 are just one match apart.")
    player.page.get_by_role("button", name="My turn").click()
    player.let_python_come()
    expect(player.page.locator("#lesson")).to_contain_text("1 of 8")


@pytest.mark.parametrize("text", ["26-11=9", "23+45=678"])
def test_an_early_row_breaks_where_the_real_one_does(early, text):
    def upper_row():
        sticks = player.page.locator("#board .stick")
        heights = sticks.evaluate_all(
            "all => all.map((one) => new DOMMatrix(one.style.transform).f)"
        )
        return sum(y < min(heights) + 2.5 for y in heights)

    player = early("play", {"puzzle": text}, **PHONE | {"viewport": {"width": 390, "height": 844}})
    sketched = upper_row()
    player.let_python_come()
    player.settle()
    assert upper_row() == sketched


def test_a_link_that_was_drawn_early_but_is_no_puzzle_gets_its_error(early):
    player = early("play", {"puzzle": "6+4"})
    player.let_python_come()
    expect(player.status).to_have_attribute("data-tone", "bad")
    expect(player.page.locator("#board .stick")).to_have_count(0)


def test_sketches_have_the_sticks_and_the_task_that_python_has(visit):
    links = [puzzle_id(one.puzzle) for lesson in course() for one in lesson.puzzles] + [
        "puzzle=6+4=4",
        "puzzle=67%2B1%3D19&remove=3&shape=hooked-7&shape=open-6&shape=short-1&from=chat",
        "puzzle=36-7%3D4&moves=2&turn=true",
        "puzzle=81&moves=0&turn=true&goal=smallest",
        "puzzle=empty&add=12&goal=smallest",
        "puzzle=0,0E%200,0S%200.5,0.5E%201,0W&moves=11&goal=rhombi&target=12&equal=true",
        "puzzle=0,0%400%200,0%4090%201,0%4033.5&moves=2&goal=outline&into=turned",
    ]
    unknown = ["puzzle=fish", "puzzle=6%2B4%3Dx", "puzzle=1&goal=other", "puzzle=1&add=99"]
    page = visit("solve").page
    assert in_module(page, "sketch.js", SKETCHES, unknown) == [None] * len(unknown)
    for link, board in zip(links, in_module(page, "sketch.js", SKETCHES, links), strict=True):
        puzzle = read_id(link).puzzle
        tasks = {lang: puzzle.family.task(puzzle, Words(lang)) for lang in LANGUAGES}
        assert board["task"] == tasks, link
        view = puzzle.family.table(puzzle).view(Words(), None, None, inf)
        drawn = {Spot(**one["spot"]): one for one in board["sticks"]}
        assert drawn.keys() == {piece.spot for piece in view.sticks}, link
        loose = [(drawn[one.spot], one.stick) for one in view.sticks if one.spot.kind == "grid"]
        shifts = [(ours["x"] - its.x, ours["y"] - its.y) for ours, its in loose]
        assert all(dist(shift, shifts[0]) < 0.01 for shift in shifts), link
        assert all(abs(ours["angle"] - its.angle) <= 0.5 for ours, its in loose), link


def test_the_first_board_needs_few_bytes(visit, site_folder):
    loaded = []

    def without_python(page):
        page.route(lambda url: "/pyodide-" in url or url.endswith(".xz"), lambda r: r.abort())
        page.on("response", lambda response: loaded.append(response.url))

    page = visit(query={"puzzle": "6+4=4"}, before=without_python, allow_failed_requests=True).page
    expect(page.locator("#board .stick").first).to_be_visible()
    names = {url.rpartition("/")[2] for url in loaded}
    files = [path for path in site_folder.glob("app-*/*") if path.name in names]
    sizes = [
        len(gzip.compress(path.read_bytes(), 6)) for path in [*files, site_folder / "index.html"]
    ]
    assert {"opening.data", "site.js"} <= names and sum(sizes) < 200_000


def test_a_first_visit_to_a_link_leaves_a_snapshot_from_which_the_next_resumes(
    browser, site, carrier
):
    count_starts = """window.starts = [];
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.start) starts.push(Boolean(message.start.snapshot));
        post.call(this, message);
      };"""
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(count_starts)
        page = context.new_page()
        page.goto(f"{site}?puzzle=6%2B4%3D4#play")
        wait_for_snapshot(page)
        expect(page.locator("#found")).to_have_text("Answers found: 0 of 2")
        page.reload()
        wait_for_snapshot(page)
        assert set(page.evaluate("starts")) == {True}


def test_every_module_that_the_shipped_code_imports_anywhere_loads_in_the_browser(visit):
    def open_worker(page):
        source = (PAGE_FOLDERS[-1] / "worker.js").read_text(encoding="utf-8")
        opened = source + "self.python = (code) => pyodide.runPython(code);"
        page.context.route(
            "**/worker.js", lambda route: route.fulfill(body=opened, content_type="text/javascript")
        )
        page.context.route("**/pictures.js", from_source)

    player = visit(before=open_worker)
    player.settle()

    def python(code):
        return json.loads(player.page.workers[0].evaluate("code => python(code)", code))

    shipped = python(
        "import json, pathlib; root = pathlib.Path('/packages');"
        "json.dumps([str(one.relative_to(root))[:-1] for one in root.rglob('*.pyc')])"
    )
    sources = [(ROOT / "src" / name).read_text(encoding="utf-8") for name in shipped]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    imports = {ast.unparse(one) for one in nodes if isinstance(one, ast.Import | ast.ImportFrom)}
    assert "import locale" in imports  # a lazy one
    missing = python(f"""
import sys
missing = set()
for statement in {sorted(imports)}:
    try:
        exec(statement)
    except ModuleNotFoundError as error:
        missing.add(error.name)
for encoding in "gbk", "gb18030", "cp1252", "utf-16", "utf-32", "utf-8-sig":
    "".encode(encoding)
json.dumps([name for name in missing if name.partition(".")[0] in sys.stdlib_module_names])
""")
    assert missing == []


@pytest.mark.browser
def test_the_library_keeps_what_is_imported_early_or_late(carrier):
    library = {
        "a/__init__.py": b"from . import (b,  # c\n  d as e)\ndef main():\n    import argparse, f",
        "a/b.py": b"from .g import name\nimport pdb",
        **dict.fromkeys(["a/c.py", "a/d.py", "a/g.py", "e.py", "f.py"], b""),
        **dict.fromkeys(["argparse.py", "doctest.py", "pdb.py", "encodings/gbk.py"], b""),
    }
    kept = imported(library, [b"def late():\n    import a.d, doctest"])
    assert sorted(library.keys() - kept.keys()) == ["a/c.py", "argparse.py", "e.py"]
