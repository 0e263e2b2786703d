import pytest
from player import PHONE
from playwright.sync_api import expect


def test_a_number_that_is_not_the_best_is_told_so_and_the_best_wins(visit):
    player = visit(query={"puzzle": "508", "moves": 2, "goal": "largest"}, **PHONE)
    player.tap("cell 2 e", "cell 0 b", "cell 1 e", "cell 1 g")
    expect(player.status).to_have_text("999 can be made, but there is a larger number.")
    player.touch("Undo", "Undo")
    player.tap("cell 2 b", "gap 1 b", "gap 1 b", "cell 3 e", "cell 1 c")
    expect(player.status).to_have_text("Yes! 5105 is the largest.")


def test_a_turned_board_is_played_as_it_lies_after_the_turn(visit):
    player = visit(query={"puzzle": "3+6=11", "turn": "true"}, **PHONE)
    player.tap("cell 5 f", "cell 5 b")
    expect(player.status).to_contain_text("Yes! 11=9+2 is true.")


def test_every_place_around_a_centred_1_can_be_tapped(visit):
    player = visit(query={"puzzle": "21+6=28", "moves": 2}, **PHONE)
    for slot in "agdef":
        player.tap("cell 6 e")
        player.page.touchscreen.tap(*player.point(f"cell 1 {slot}", along=0))
        expect(player.page.locator(f'#board .placed[data-spot="cell 1 {slot}"]')).to_have_count(1)
        player.touch("Undo")


def test_a_bare_number_is_offered_the_goals_and_then_the_ladder(visit):
    player = visit("solve", {"puzzle": "508", "moves": 2}, **PHONE)
    player.page.get_by_role("button", name="Largest number").tap()
    expect(player.verdict).to_contain_text("The largest number is 5105.")
    rungs = player.verdict.locator(".alternative:has(svg)")
    expect(rungs).to_contain_text([": 999", ": 5105", ": 51181", "upside down: 81151"])
    rungs.last.tap()
    expect(player.verdict).to_contain_text("The largest number is 81151.")
    expect(player.page.get_by_text("11 may count as one digit")).to_be_visible()
    player.page.go_back()
    expect(player.verdict).to_contain_text("The largest number is 5105.")


@pytest.mark.parametrize("view", ["play", "solve"])
def test_the_board_is_seen_to_turn(visit, address, view):
    player = visit(view, reduced_motion="no-preference", **PHONE)
    player.page.add_init_script(
        "const animate = Element.prototype.animate;"
        "Element.prototype.animate = function (frames, ...rest) {"
        "  window.firstFrame = frames[0].transform; return animate.call(this, frames, ...rest); }"
    )
    player.page.goto(f"{address}?puzzle=508&goal=largest&turn=true#{view}")
    assert (
        player.page.wait_for_function("() => window.firstFrame").json_value() == "rotate(-180deg)"
    )
