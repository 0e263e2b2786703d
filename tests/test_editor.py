"""Laying out figures and outlines by hand, as the page asks the service to."""

import pytest
from test_service import call

from matchwork import Puzzle
from matchwork.core.links import puzzle_id
from matchwork.core.scene import MARGIN

EXTENT = [-1, -1, 5, 3]


def drawn(goal, *gestures, extent=EXTENT, **values):
    """The form's values after these gestures. A stroke is given in points of the plane."""
    row = 0.866 if goal == "triangles" else 1
    left, top = extent[0] - MARGIN, extent[1] * row - MARGIN

    def sent(gesture):
        return gesture if isinstance(gesture, str) else [[x - left, y - top] for x, y in gesture]

    queued = [[extent, sent(gesture)] for gesture in gestures]
    return call("ask", values={"goal": goal, "gestures": queued, **values})["values"]


@pytest.mark.parametrize(
    ("goal", "gestures", "sticks"),
    [
        ("squares", [[(0.2, -0.2), (1.5, 0.15), (2.8, 0.1)]], "0,0E 1,0E 2,0E"),
        (
            "squares",
            [[(0, 0), (0.8, 0.05), (1.05, 0.3), (0.9, 0.9), (0.1, 1.1), (-0.1, 0.2)]],
            "0,0E 0,0S 0,1E 1,0S",
        ),
        ("squares", [[(0, 0), (3, 0)], [(3, 0), (1, 0)]], "0,0E"),
        ("squares", [[(0, 0), (1, 0)], [(0, 0), (2, 0)], "0,0S", "0,0E"], "0,0S 1,0E"),
        ("squares", [[(4, 0), (40, 0)]], "4,0E"),
        ("triangles", [[(0, 0), (1.1, 0), (0.5, 0.8), (0.1, 0.1)]], "0,0E 0,0S 1,0W"),
    ],
)
def test_a_stroke_lays_the_matches_along_it_or_takes_them_away(goal, gestures, sticks):
    assert drawn(goal, *gestures)["puzzle"] == sticks


def test_half_steps_are_laid_only_when_they_are_on_and_never_overlap():
    strokes = [(0, 0), (1, 0)], [(0.45, -0.45), (0.45, 0.55)], [(0.55, 0), (2.45, 0)]
    assert drawn("squares", *strokes)["puzzle"] == "0,0E 0,0S 1,0E"
    assert drawn("squares", *strokes, halves=True)["puzzle"] == "0,0E 0.5,-0.5S 1.5,0E"


def test_the_canvas_stays_put_while_it_holds_the_figure():
    def extent(typed, earlier):
        canvas = call("ask", values={"goal": "squares", "puzzle": typed, "extent": earlier})[
            "canvas"
        ]
        return canvas and canvas["extent"]

    assert extent("4,2E", EXTENT) == extent("", "nonsense") == extent("", None) == EXTENT
    assert extent("5,2E", EXTENT) == [-1, -1, 6, 3]
    assert extent("40,2E", EXTENT) == [38, 0, 44, 4]
    assert extent("2x2", None) == [-2, -1, 4, 3]
    assert extent("30x1", EXTENT) is None


@pytest.mark.parametrize("goal", ["squares", "rhombi", "count_rectangles", "outline"])
def test_each_picture_to_start_from_is_a_puzzle_with_those_matches(goal):
    starts = call("ask", values={"goal": goal})["canvas"]["starts"]
    asked = [call("ask", values={"goal": goal, "puzzle": one["puzzle"]}) for one in starts]
    assert len(starts) > 4
    assert [len(one["scene"]["sticks"]) for one in asked] == [
        len(one["scene"]["sticks"]) for one in starts
    ]


@pytest.mark.parametrize(
    ("strokes", "sticks"),
    [
        (
            [[(0.1, 0), (0, 1.1), (1.1, 1.1), (1, 0.1)], [(0.6, 1.1), (0.5, 2.1)]],
            "0,0@90 0,1@0 0.5,1@90 1,0@90",
        ),
        ([[(0, 0), (1.5, 1.35)]], "0,0@45 0.707,0.707@45"),
        ([[(0, 0), (0.95, 0.3)], [(2.1, 0.2), (1.1, 0.2)]], "0,0@15 0.966,0.259@0"),
        ([[(0, 0), (1, 0), (0.55, -0.8), (0.1, -0.1)]], "0,0@0 0.5,-0.866@60 0.5,-0.866@120"),
    ],
)
def test_an_outline_snaps_to_ends_middles_and_steps_of_15_degrees(strokes, sticks):
    assert drawn("outline", *strokes)["puzzle"] == sticks


def test_a_stroke_closes_a_gap_at_any_angle_and_drags_the_cherry():
    closed = drawn("outline", [(0.9, 0.4), (1.9, 0.3)], puzzle="0,0@20 0,0@0 1,0@20")["puzzle"]
    assert closed == "0,0@0 0,0@20 0.94,0.342@0 1,0@20"
    moved = drawn("outline", [(0.6, 0.4), (2, 1.2)], puzzle="glass", dot="0.5,0.5")
    assert (moved["puzzle"], moved["dot"]) == ("glass", "2,1.25")


def test_a_classics_name_fills_in_the_form_once():
    reply = call("ask", values={"puzzle": "glass", "is_new": True})
    assert reply["id"] == puzzle_id(Puzzle.parse("glass"))
    assert call("ask", values=reply["values"] | {"n": 3})["values"]["n"] == 3


@pytest.mark.parametrize("text", ["pig", "glass", "0,0@0 0,0@60", ""])
def test_an_outlines_options_are_choices_that_hold_their_values(text):
    reply = call("ask", values={"goal": "outline", "puzzle": text, "is_new": True})
    for field in reply["fields"]:
        assert reply["values"][field["name"]] in dict(field["choices"])
