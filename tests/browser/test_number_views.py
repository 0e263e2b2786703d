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
