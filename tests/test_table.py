from dataclasses import replace
from functools import reduce
from math import inf

import pytest
from support import cases

from matchwork import Puzzle, solve
from matchwork.core.table import Refusal, Spot, Step
from matchwork.core.words import Words

SAY = Words()


def spot(text):
    kind, index, *slot = text.split()
    return Spot(kind, int(index), *slot)


def played(text, *steps, **options):
    made = [Step(*map(spot, step.split(" > "))) for step in steps]
    puzzle = Puzzle.parse(text, **options)
    return reduce(lambda table, step: table.after(step), made, puzzle.family.table(puzzle))


def judge(table):
    return table.outcome()


def verdict(table):
    outcome = judge(table)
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
            "That is true, but 8 is above this puzzle's largest number, 5."
            " It is an answer with any size of number.",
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
    closed = table.view(SAY, held, None, inf)
    views = [closed, *(table.view(SAY, held, piece.spot, inf) for piece in closed.openings)]
    return {piece.spot for view in views for piece in view.free}


def can_be_played(table, answer):
    """Whether the places that the view offers lead to the answer, in some order of moves."""
    if judge(table).answer == answer.equation and not table.moves_left:
        return True
    lifted, placed = set(table.lifted), table.placed
    sources = {move.source for move in answer.moves} - lifted
    targets = [move.target and replace(move.target, index=0) for move in answer.moves]
    for piece in table.view(SAY, None, None, inf).sticks:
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
            table = result.puzzle.family.table(result.puzzle)
            assert [a.equation for a in result.answers[:4] if not can_be_played(table, a)] == []
