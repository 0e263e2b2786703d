"""From a picture of a figure to its verdict: by the commands, and as the page asks the service."""

import cmath
from pathlib import Path

import pytest
from picture_styles import blank, figure_sample
from test_figure_pictures import KITE, WIDTH, WINDOW, sighted
from test_service import call

from matchwork.families.outlines.classics import named
from matchwork.service.pictures import puzzles
from matchwork.vision.figures.bunches import Bunch
from matchwork.vision.figures.reader import reading_of

FISH = named("fish").sticks


def tilted(point):
    return 200 + 150j + cmath.rect(50, 0.1) * point


def opened(sticks, unlikely=(), **changes):
    """The reply to the form that a reading of these sightings fills in."""
    [puzzle] = puzzles(reading_of(Bunch(sticks, list(unlikely)), WIDTH))["puzzles"]
    values = puzzle["changes"]
    return call("ask", values=values | {"typed_for": values["goal"]} | changes)


@pytest.mark.parametrize(
    ("text", "grid", "goal"),
    [
        (WINDOW, "squares", "squares"),
        (WINDOW, "squares", "count_rectangles"),
        (WINDOW, "squares", "outline"),
        (KITE, "triangles", "rhombi"),
        (KITE, "triangles", "outline"),
        (FISH, None, "outline"),
    ],
)
def test_the_picture_lies_under_the_matches_whatever_the_goal(text, grid, goal):
    seen = sighted(text, grid, to_picture=tilted)
    canvas = opened(seen, goal=goal)["canvas"]
    a, b, _, _, e, f = canvas["underlay"]
    laid = [complex(stick["x"], stick["y"]) for stick in canvas["view"]["sticks"]]
    assert len(laid) == len(seen)
    for one in seen:
        shown = complex(e, f) + complex(a, b) * one.middle / WIDTH
        assert min(abs(shown - stick) for stick in laid) < 0.02


def test_no_picture_lies_under_another_grid():
    assert "underlay" not in opened(sighted(WINDOW, "squares"), goal="triangles")["canvas"]


@pytest.mark.parametrize(("text", "grid"), [(WINDOW, "squares"), (FISH, None)])
def test_doubts_are_marked_and_one_tap_mends_each(text, grid):
    *clear, faint, missed = sighted(text, grid)
    reply = opened([*clear, faint._replace(score=0.6)], [missed._replace(score=0.2)])
    canvas, sticks = reply["canvas"], set(reply["values"]["puzzle"].split())
    free = {place["spot"]["slot"] for place in canvas["view"]["free"]}
    assert sorted((name in sticks, name in free) for name in canvas["doubted"]) == [
        (False, True),
        (True, False),
    ]
    for name in canvas["doubted"]:
        tapped = call("ask", values=reply["values"] | {"gestures": [[canvas["extent"], name]]})
        assert set(tapped["values"]["puzzle"].split()) == sticks ^ {name}
        assert tapped["canvas"]["doubted"] == canvas["doubted"]


def test_a_classic_comes_with_its_usual_task():
    values = opened(sighted(FISH, sway=0.02))["values"]
    assert (values["goal"], values["n"], values["into"]) == ("outline", 3, "turned")


@pytest.mark.vision
def test_the_commands_read_a_figure_for_a_goal_that_takes_one(run):
    Path("fish.png").write_bytes(figure_sample("plain", "none", 1, FISH, None).content)
    Path("window.png").write_bytes(figure_sample("plain", "none", 1, WINDOW, "squares").content)
    Path("blank.png").write_bytes(blank("plain", "none", 1).content)
    [fish] = run("solve", "--picture", "fish.png", "--outline", "--json").rows
    assert (fish["n"], len(fish["answers"]), len(fish["reading"]["figure"])) == (3, 2, 8)
    task = "--squares", "2", "--remove", "2", "--json"
    [read] = run("solve", "--picture", "window.png", *task).rows
    assert read.pop("reading")["figure"] == WINDOW.split()
    assert [read] == run("solve", WINDOW, *task).rows
    assert run("count", "--picture", "window.png", "--json").rows[0]["total"] == 5
    for command, cause in [
        ("solve --picture window.png --triangles 2", "needs matches on a triangle grid"),
        ("count --picture fish.png", "needs matches on a square or a triangle grid"),
        ("solve --picture blank.png --outline", "No figure of matches"),
        ("solve --picture fish.png", "add its goal"),
    ]:
        status, said, complaint = run(*command.split())
        assert (status, said, cause in complaint) == (2, "", True)
