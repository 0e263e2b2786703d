"""Figures in the page, on a phone."""

from player import PHONE
from playwright.sync_api import expect

TWO_BY_TWO = "0,0E 0,0S 0,1E 0,1S 0,2E 1,0E 1,0S 1,1E 1,1S 1,2E 2,0S 2,1S"
CLASSIC = {"puzzle": "2x2", "goal": "squares", "target": 3, "equal": "true", "moves": 3}
MIDDLE = (
    "s => { const p = new DOMPoint(0.1, 0).matrixTransform(s.getScreenCTM()); return [p.x, p.y]; }"
)
ON_SCREEN = """(stick, points) => points.map(([x, y]) => {
    const p = new DOMPoint(-y, x - 0.5).matrixTransform(stick.getScreenCTM());
    return [p.x, p.y];
})"""


def choose(page, **fields):
    for name, value in fields.items():
        page.locator(f"#ask select[name={name}]").select_option(value)


def tap_grid(page, names):
    """All places are looked up first, so the taps fail if the grid moves meanwhile."""
    points = [page.locator(f'#canvas [data-name="{n}"]').evaluate(MIDDLE) for n in names.split()]
    for point in points:
        page.touchscreen.tap(*point)


def stroke(page, *points, origin="0,0E"):
    """Draw with a finger. The points are from the left end of the level match named `origin`."""
    on_screen = page.locator(f'#canvas [data-name="{origin}"]').evaluate(ON_SCREEN, points)
    touch = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(on_screen):
        kind = "touchMove" if at else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(150)  # or it is a fling, which the next tap would only stop
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_figure_is_laid_by_tapping_then_solved_and_edited_again(visit):
    player = visit("solve", **PHONE)
    page, tally = player.page, player.page.locator("#editor [role=status]")
    expect(page.locator("#invitation")).to_be_visible()
    expect(page.locator("#editor")).to_be_hidden()
    choose(page, goal="squares")
    expect(tally).to_have_text("Draw lines to lay matches.")
    choose(page, action="remove", n="2")
    tap_grid(page, f"4,3E {TWO_BY_TWO} 4,3E")
    expect(tally).to_have_text("12 matches, 5 squares")
    page.reload()
    expect(tally).to_have_text("12 matches, 5 squares")
    page.get_by_role("button", name="Solve", exact=True).tap()
    expect(player.verdict).to_contain_text("1 distinct")
    expect(player.verdict.locator(".answers button")).to_have_count(1)
    first = page.locator("#how").inner_text()
    player.verdict.get_by_text("Turned or mirrored: 1 of 4").tap()
    expect(page.locator("#next-image")).to_contain_text("2 of 4")
    expect(page.locator("#how")).not_to_have_text(first)
    expect(page.locator("#preview .stick.lifted")).to_have_count(2)
    page.reload()
    page.get_by_role("button", name="Edit the figure").tap()
    expect(tally).to_have_text("12 matches, 5 squares")
    expect(player.verdict).to_be_empty()
    tap_grid(page, "1,1E")
    expect(tally).to_have_text("11 matches, 3 squares")
    page.get_by_role("button", name="More room").tap()
    expect(page.locator("#canvas .stick")).to_have_count(8 * 7 + 9 * 6)
    page.get_by_role("button", name="Clear").tap()
    expect(tally).to_have_text("Draw lines to lay matches.")
    page.reload()
    player.finger("Undo")
    expect(tally).to_have_text("11 matches, 3 squares")
    choose(page, goal="largest")
    expect(page.locator("#ask [name=puzzle]")).to_have_value("")
    choose(page, goal="squares")
    expect(tally).to_have_text("11 matches, 3 squares")


def test_a_figure_is_laid_with_the_keyboard_or_pasted(visit):
    page = visit("solve").page
    choose(page, goal="triangles")
    tally = page.locator("#editor [role=status]")
    page.locator('#canvas [tabindex="0"]').focus()
    for key in "Space", "ArrowRight", "Enter", "ArrowDown", "ArrowRight", "ArrowUp":
        page.keyboard.press(key)
    expect(tally).to_have_text("2 matches, 0 triangles")
    expect(page.locator("#canvas [role=checkbox]:focus")).to_have_count(1)
    page.locator("#ask [name=puzzle]").evaluate(
        """(input, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        " /\\\r\n/__\\\r\n",
    )
    expect(tally).to_have_text("3 matches, 1 triangle")


def test_a_figure_is_played_by_tapping_with_a_hint_for_the_match_in_hand(visit):
    player = visit("play", CLASSIC, **PHONE)
    board, tally = player.page.locator("#board"), player.page.locator("#tally")
    expect(tally).to_have_text("4 squares")
    before = board.bounding_box()
    player.tap("grid 0 0,0E", "grid 0 2,1E")
    expect(tally).to_have_text("3 squares")
    assert board.bounding_box() == before
    player.tap("grid 0 0,0S", "grid 0 2,2E", "grid 0 1,2E")
    player.touch("Hint")
    expect(player.status).to_have_text("Put the match upright at the bottom right.")
    player.tap(".mark")
    expect(player.status).to_contain_text("Yes! That makes 3 equal squares.")


def test_matches_are_taken_away_into_the_box(visit):
    player = visit(
        "play", {"puzzle": "hexagon", "goal": "triangles", "target": 5, "remove": 1}, **PHONE
    )
    player.tap("grid 0 1,0E", "box 0")
    expect(player.status).to_contain_text("Yes! That makes 5 triangles.")


def test_a_figure_starts_from_a_picture_and_grows_by_strokes_that_outrun_the_service(visit):
    player = visit("solve", **PHONE)
    page, tally = player.page, player.page.locator("#editor [role=status]")
    choose(page, goal="count_squares")
    page.get_by_role("button", name="3x3").tap()
    expect(tally).to_have_text("24 matches, 14 squares")
    page.route("**/ask", lambda route: None, times=1)  # the first stroke gets no reply
    stroke(page, (3, 0), (4, 0), (4, 3), (3, 3))
    stroke(page, (0, 1), (3, 1))
    expect(tally).to_have_text("26 matches, 7 squares")
    player.finger("Undo")
    expect(tally).to_have_text("29 matches, 15 squares")
    player.finger("Solve")
    expect(player.verdict).to_contain_text("9 + 4 + 2 = 15 squares")


def test_an_outline_starts_with_its_usual_task_and_is_mended_by_a_stroke(visit):
    player = visit("solve", **PHONE)
    page, tally = player.page, player.page.locator("#editor [role=status]")
    choose(page, goal="outline")
    player.finger("glass")
    expect(page.locator("#ask [name=n]")).to_have_value("2")
    tap_grid(page, "0.5,1@90")
    expect(tally).to_contain_text("3 matches")
    stroke(page, (0.6, 0.1), (0.45, 1.2), origin="0,1@0")
    expect(tally).to_contain_text("4 matches")
    player.finger("Solve")
    expect(player.verdict.locator(".answers button")).to_have_count(2)


def test_half_steps_are_advised_with_a_picture(visit):
    player = visit("solve", {"puzzle": "2x2", "goal": "squares", "target": 7, "moves": 2}, **PHONE)
    advice = player.verdict.locator(".alternative", has_text="half steps")
    expect(advice.locator(".thumbnail .stick.placed")).to_have_count(2)
    advice.tap()
    expect(player.page.locator("#ask [name=halves]")).to_be_checked()
    expect(player.verdict).to_contain_text("2 distinct")
