"""What every row of symbols does: upside down, and laid out for play."""

from itertools import pairwise

import pytest

from matchwork import OptionError, Puzzle
from matchwork.core import describe
from matchwork.core.table import Refusal, Spot, Step
from matchwork.core.words import Words
from matchwork.families.row.board import replay
from matchwork.families.row.glyphs import in_order

SAY = Words()


def answer(text, reached, moves, **options):
    puzzle = Puzzle.parse(text, moves, turn=True, **options)
    return puzzle.family.answer(puzzle, reached)


@pytest.mark.parametrize(
    ("text", "shapes", "cells"),
    [
        ("16+3=47", (), "def cefg gh adefg gv abcdfg bc"),
        ("1=69", ("open-6",), "acdefg abcfg gh bc"),
        ("1=7", ("short-1", "hooked-7"), "cdef gh v"),
        ("XI+I=X", (), "rl gh v gv v rl"),
    ],
)
def test_the_cells_are_reversed_and_turned(text, shapes, cells):
    board = Puzzle.parse(text, turn=True, shapes=shapes).board
    assert " ".join("".join(in_order(cell)) for cell in board) == cells


@pytest.mark.parametrize(
    ("text", "reached", "moves", "options"),
    [
        ("XI+I=X", "X=I+IX", 0, {}),
        ("9+5=19", "6-1=5-0", 2, {}),
        ("4-1=11", "1/1=1=1", 2, {"rules": "tricks"}),
        ("6=9", "6=9", 0, {"rules": "tricks", "shapes": ["open-6"]}),
    ],
)
def test_moves_are_made_on_the_turned_board(text, reached, moves, options):
    made = answer(text, reached, moves, **options)
    board = replay(made.puzzle.board, made.moves).board
    assert ("".join(made.puzzle.alphabet.read(board)), len(made.moves)) == (reached, moves)


def test_words_name_the_symbols_as_they_lie_after_the_turn():
    made = answer("3+6=11", "11=9+2", 1)
    assert describe.moves(made, SAY) == (
        "Turn the board upside down; take the top left match of the upside-down 3 "
        "and put it at the top right of the upside-down 3."
    )
    assert made.puzzle.family.wording.hints(made, SAY)[:2] == [
        "Turn it upside down.",
        "Look at the upside-down 3: it gives up a match.",
    ]


def test_with_no_move_the_task_keeps_the_secret_and_the_hint_tells_it():
    made = answer("XI+I=X", "X=I+IX", 0)
    family = made.puzzle.family
    assert family.task(made.puzzle, SAY) == "Make it true without touching a match."
    assert family.wording.hints(made, SAY) == ["Turn it upside down."]
    table = family.table(made.puzzle)
    assert ("".join(table.symbols), table.view(SAY, None, None, 20).turned) == ("XI+I=X", False)
    with pytest.raises(Refusal, match="No match may be moved"):
        table.after(Step(Spot("cell", 1, "v"), Spot("gap", 0, "v")))


def test_the_answer_turned_back_is_the_picture_of_the_puzzle():
    made = answer("61+8=95", "56=8+19", 0)
    family = made.puzzle.family
    set_up, turned = family.scene(made.puzzle), family.scene(made)

    def matches(scene, back):
        for x, y, angle, *_ in scene.sticks:
            x, y = (scene.width - x, scene.height - y) if back else (x, y)
            yield round(x, 6), round(y, 6), (angle - 180 * back) % 360

    assert {(x, y, angle % 180) for x, y, angle in matches(turned, True)} == {
        (x, y, angle % 180) for x, y, angle in matches(set_up, False)
    }
    assert {stick.angle for stick in turned.sticks} == {90, 180}
    assert (set_up.turned, set_up.backdrop) == (False, ())
    assert turned.turned
    assert turned.backdrop


def test_play_begins_on_the_turned_board():
    made = answer("3+6=11", "11=9+2", 1)
    table = made.puzzle.family.table(made.puzzle)
    (lead,) = table.leads(made, SAY, 20)
    assert lead.step == Step(Spot("cell", 5, "f"), Spot("cell", 5, "b"))
    view = table.view(SAY, lead.step.source, None, 20)
    assert view.turned
    assert lead.step.target in [piece.spot for piece in view.free]
    assert "".join(table.after(lead.step).symbols) == "11=9+2"


def test_only_i_and_x_can_be_turned():
    with pytest.raises(OptionError, match="Upside down, V is no letter"):
        Puzzle.parse("VI+I=X", turn=True)


def test_no_move_is_a_task_only_with_a_turn():
    with pytest.raises(OptionError, match="from 1 to 20"):
        Puzzle.parse("XI+I=X", 0)


def gaps(view):
    """The clear space between each two symbols."""
    reach = {}
    for stick in (piece.stick for piece in view.sticks):
        reach.setdefault(stick.group, []).extend(stick.point(end)[0] for end in (-0.43, 0.43))
    return [round(min(right) - max(left), 2) for left, right in pairwise(reach.values())]


def test_in_play_a_1_stands_with_its_own_number():
    puzzle = Puzzle.parse("21+6=12")
    table = puzzle.family.table(puzzle)
    assert gaps(table.view(SAY, None, None, 99)) == [1.1, 1.62, 1.12, 1.12, 2.12, 0.6]
    # With no room to spare, the row is no wider than any other of seven symbols.
    assert gaps(table.view(SAY, None, None, 11.5)) == [1.1, 1.17, 0.67, 0.67, 1.67, 0.6]


def test_a_1_leaves_the_places_around_it_where_they_are_for_any_digit():
    def places(text):
        puzzle = Puzzle.parse(text)
        view = puzzle.family.table(puzzle).view(SAY, Spot("cell", 3, "e"), None, 11.5)
        return {piece.spot: piece.stick[:2] for piece in (*view.sticks, *view.free)}

    one, eight = places("21+6=12"), places("28+6=12")
    around = [Spot("cell", 1, slot) for slot in "adefg"]
    for spot in around:
        assert one[spot] == pytest.approx(eight[spot])
