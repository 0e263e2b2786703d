from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from support import cases, equations, puzzles

from matchwork import Bank, Puzzle, grade, solve
from matchwork import game as play
from matchwork.core.words import Words
from matchwork.game import Refusal, Spot, Step, Table

SAY = Words()


def spot(text):
    kind, index, *slot = text.split()
    return Spot(kind, int(index), *slot)


def played(text, *steps, **options):
    made = [Step(*map(spot, step.split(" > "))) for step in steps]
    return Table.set_up(Puzzle.parse(text, **options), made)


def verdict(table):
    outcome = play.judge(table)
    return outcome.state, outcome.message and outcome.message.text()


@pytest.mark.parametrize(
    ("table", "state", "message"),
    [
        (played("6+4=4"), "playing", None),
        (played("6+4=4", "cell 1 v > cell 0 b"), "won", "Yes! 8−4=4 is true."),
        (played("2+6=3", "cell 2 e > gap 0 g"), "won", "Yes! −2+5=3 is true."),
        (played("4+2=5", "box 0 > cell 4 e", add=1), "won", "Yes! 4+2=6 is true."),
        (played("8-8=2", "cell 2 b > box 0", remove=1), "won", "Yes! 8−6=2 is true."),
        (played("-1+11=3", "cell 3 c > pair 3 g", rules="tricks"), "won", "Yes! −1+4=3 is true."),
        (
            played("6+4=4", "cell 1 v > cell 0 b", moves=2),
            "shortcut",
            "A shortcut! 8−4=4 is true, and takes fewer matches.",
        ),
        (played("6+4=9", "cell 0 e > cell 4 e"), "wrong", "That reads 5+4=8, which is false."),
        (played("6+4=4", "cell 0 a > cell 0 b"), "wrong", "This is not a digit or a sign."),
        (played("6+4=4", "cell 0 a > cell 0 b", moves=2), "playing", None),
        (
            played("6+4=4", "cell 3 h > cell 0 b"),
            "wrong",
            "That reads 8+4−4, which is not an equation.",
        ),
        (
            played("6+4=4", "cell 1 v > cell 0 b", max_number=5),
            "wrong",
            "That is true, but 8 is above this puzzle's largest number, 5.",
        ),
        (
            played("6+4=4", "cell 1 v > cell 2 a", "cell 2 a > cell 0 b"),
            "won",
            "Yes! 8−4=4 is true.",
        ),
        (played("6+4=4", "cell 1 v > gap 0 g", "cell 0 g > cell 2 v"), "playing", None),
    ],
)
def test_outcomes(table, state, message):
    assert verdict(table) == (state, message)


@pytest.mark.parametrize(
    ("steps", "options", "code"),
    [
        (["cell 1 v > cell 2 a", "cell 0 g > cell 0 b"], {}, "refused_move"),
        (["cell 0 g > cell 0 b"], {"add": 1}, "refused_add"),
        (["cell 0 g > cell 0 b"], {"remove": 1}, "refused_remove"),
        (["cell 0 b > cell 2 a"], {}, "no_such_place"),
        (["cell 0 a > cell 0 g"], {}, "no_such_place"),
        (["cell 0 a > cell -1 a"], {}, "no_such_place"),
        (["cell 0 a > cell 0 z"], {}, "no_such_place"),
        (["cell 0 a > gap 0 g"], {"rules": "classic"}, "no_such_place"),
    ],
)
def test_refusals(steps, options, code):
    with pytest.raises(Refusal) as raised:
        played("6+4=4", *steps, **options)
    assert raised.value.code == f"play.{code}"


def offered(table, held):
    closed = play.view(table, SAY, held)
    views = [closed, *(play.view(table, SAY, held, piece.spot) for piece in closed.openings)]
    return {piece.spot for view in views for piece in view.free}


def can_be_played(table, answer):
    """Whether the places that the view offers lead to the answer, in some order of moves."""
    if play.judge(table).equation == answer.equation and not table.moves_left:
        return True
    lifted, placed = set(table.lifted), table.placed
    sources = {move.source for move in answer.moves} - lifted
    targets = [move.target and replace(move.target, index=0) for move in answer.moves]
    for piece in play.view(table, SAY).sticks:
        held = piece.spot
        if (None if held.kind == "box" else table.place_of(held.index, held.slot)) not in sources:
            continue
        for target in offered(table, held):
            try:
                after = table.after(Step(held, target))
            except Refusal:
                continue
            on_track = all(after.placed.count(one) <= targets.count(one) for one in after.placed)
            progress = after.moves_left < table.moves_left and len(after.placed) >= len(placed)
            if on_track and progress and can_be_played(after, answer):
                return True
    return False


def test_every_answer_can_be_reached_through_the_places_that_are_offered():
    for case in cases("answers"):
        if case["n"] <= 2 and case.get("rules") != "tricks":
            result = solve(Puzzle.from_json(case))
            table = Table.set_up(result.puzzle)
            assert [a.equation for a in result.answers[:4] if not can_be_played(table, a)] == []


@settings(max_examples=150)
@given(puzzles())
def test_following_the_hints_wins(puzzle):
    result, table = solve(puzzle), Table.set_up(puzzle)
    if not result.answers:
        return
    for _ in range(puzzle.n):
        pointer = play.hint(table, result, [], 9, SAY)
        spare = [Spot("box", at) for at, stick in enumerate(table.box) if stick is None]
        table = table.after(Step(pointer.stick, pointer.target or spare[0]))
    assert play.judge(table)[::2] == ("won", grade(result).answer.equation)


@pytest.mark.parametrize("text", ["C-L=X", "L-IX=X"])
def test_hints_point_only_at_places_that_are_offered(text):
    result, table = solve(text, 2), played(text, moves=2)
    for _ in range(2):
        pointer = play.hint(table, result, [], 9, SAY)
        assert pointer.target in offered(table, pointer.stick)
        table = table.after(Step(pointer.stick, pointer.target))
    assert play.hint(table, result, [], 0, SAY).text.startswith("You have solved it.")


def test_hints_go_in_steps_and_follow_the_player():
    result = solve("6+4=4")
    steps = [play.hint(played("6+4=4"), result, ["0+4=4"], given, SAY) for given in range(3)]
    assert [pointer[1:] for pointer in steps] == [
        (1, None, None),
        (None, spot("cell 1 v"), None),
        (None, spot("cell 1 v"), spot("cell 0 b")),
    ]
    astray = played("6+4=4", "cell 2 b > cell 2 a")
    assert play.hint(astray, result, [], 0, SAY).text.startswith("Undo")


def test_a_second_click_on_a_crossing_takes_the_other_stick():
    view = play.view(played("6+4=4"), SAY)
    middle = next(piece.stick[:2] for piece in view.sticks if piece.spot == spot("cell 1 g"))
    first = view.piece_at(middle).spot
    assert {first, view.piece_at(middle, first).spot} == {spot("cell 1 g"), spot("cell 1 v")}


@pytest.mark.parametrize("action", ["move", "add", "remove"])
def test_every_offered_level_can_be_dealt(action):
    with Bank() as bank:
        for n in 1, 2, 3:
            for level in play.levels_for(n):
                result = play.deal(bank, action, n, level)
                assert (result.puzzle.action, result.puzzle.n, grade(result).level) == (
                    action,
                    n,
                    level,
                )


def test_the_daily_puzzle_is_the_same_for_everyone_and_changes_each_day():
    week = [date(2027, 1, 4) + timedelta(days) for days in range(7)]
    assert len({play.daily(day).puzzle.text for day in week}) == 7
    assert equations(play.daily(week[0])) == equations(play.daily(week[0]))


def test_typed_puzzles_widen_the_two_digit_game():
    assert play.typed_puzzle("-12+28=0") == Puzzle.parse("-12+28=0", ops="+-*", max_number=99)
    assert play.typed_puzzle("120/4=3") == Puzzle.parse("120/4=3", max_number=999)
