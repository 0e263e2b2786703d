"""The page's calls for Solve, Bank and Print, as a carrier makes them."""

import json
import subprocess
import sys

import pytest

from matchwork import Puzzle, service
from matchwork.core import solving
from matchwork.core.links import puzzle_id
from matchwork.publish.picture import render
from matchwork.service import Host


def call(name, host=None, /, **arguments):
    reply = json.loads(json.dumps(service.call(name, arguments, host or Host())))
    return reply.get("problem") or reply["value"]


@pytest.mark.parametrize(
    "id",
    [
        "puzzle=5%2B7%3D9&moves=2&rules=classic&shape=hooked-7&shape=open-6&ops=%2B-&max_number=50",
        "puzzle=6%2B4%3D4&moves=1-2&negatives=false",
        "puzzle=6%2B4%3D4&fewest=true",
        "puzzle=8-8%3D2&remove=1&fewest=true",
        "puzzle=XI%2BI%3DX&moves=0&turn=true",
        "puzzle=508&moves=2&goal=smallest",
        "puzzle=0,0E%200,0S%200,1E%201,0S&add=3&goal=squares&target=2&equal=true",
    ],
)
def test_a_link_comes_through_the_form_unchanged(id):
    asked = call("ask", values=call("ask", id=id)["values"], solving=True)
    assert (asked["id"], asked["refusal"]) == (id, None)
    [counts] = (field["choices"] for field in asked["fields"] if field["name"] == "n")
    assert asked["values"]["n"] in dict(counts)


def test_the_form_follows_the_goals_declarations():
    def places(goal):
        fields = call("ask", values={"goal": goal}, width=20)["fields"][3:]
        return {field["name"]: field["place"] for field in fields}

    row = {"rules": "open", "shapes": "open"}
    row |= dict.fromkeys(["leading_zeros", "negatives", "turn"], "more")
    assert places("largest") == row
    assert places(None) == row | {"ops": "more", "max_number": "more"}
    assert places("squares") == {"target": "first"} | dict.fromkeys(
        ["equal", "loose", "halves"], "open"
    )


def test_the_kinds_of_puzzle_are_grouped_and_counting_has_no_task():
    kinds, *others = call("ask", values={"goal": "count_squares"})["fields"]
    groups = dict(zip(dict(kinds["choices"]), kinds["groups"], strict=True))
    assert [groups[goal] for goal in (None, "rhombi", "count_rhombi")] == [
        "",
        "Figures",
        "Counting",
    ]
    assert [field["name"] for field in others] == ["halves"]


@pytest.mark.parametrize(
    ("values", "goals"),
    [
        ({"puzzle": "508"}, ["largest", "smallest"]),
        ({"puzzle": "6+4=4", "goal": "squares"}, [None]),
        ({"puzzle": "hexagon"}, ["triangles", "rhombi", "count_triangles", "count_rhombi"]),
        ({"puzzle": "6+=4"}, []),
        ({"puzzle": "6+4=4", "max_number": "x"}, []),
    ],
)
def test_a_text_of_another_kind_is_offered_its_goals(values, goals):
    assert call("ask", values=values, width=20, solving=True)["refusal"]["goals"] == goals


def test_a_number_from_nothing_may_have_more_matches():
    def most(text):
        fields = call("ask", values={"puzzle": text, "goal": "largest", "action": "add"})["fields"]
        return fields[2]["choices"][-1][0]

    assert (most("508"), most("empty")) == (20, 200)
    found = call("solve", id="puzzle=empty&goal=largest&add=200")["verdict"]
    assert found["kinds"] == [[[200, "1" * 100]]]


def test_a_number_may_be_typed_in_full_width_digits():
    asked = call("ask", values={"puzzle": "6+4=4", "max_number": " ２０ "}, width=20)
    assert asked["id"] == "puzzle=6%2B4%3D4&moves=1&max_number=20"


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("Move 1 match: 37+32=55", "puzzle=37%2B32%3D55&moves=1"),
        ("8-8=2，拿走两根火柴", "puzzle=8-8%3D2&remove=2"),
        ("Move 1 match, add 2 matches: 6+4=4", None),
    ],
)
def test_a_sentence_sets_the_forms_task(typed, id):
    assert call("solve", values={"puzzle": typed, "action": "add", "n": 3})["id"] == id


def test_a_text_is_put_aside_while_the_goal_cannot_read_it():
    values, texts = call("ask", values={"puzzle": "508"})["values"], []
    for goal in "largest", "squares", "largest", "smallest":
        reply = call("solve", values=values | {"goal": goal})
        values = reply["values"]
        texts.append((values["puzzle"], bool(reply["verdict"]), reply["refusal"]))
    solved = ("508", True, None)
    assert texts == [solved, ("", False, None), ("508", False, None), solved]


def test_a_figures_answers_come_by_kind():
    result = solving.solve("3x3", remove=4, goal="squares", target=5)
    kinds = call("solve", id=puzzle_id(result.puzzle))["verdict"]["kinds"]
    assert [kind[0][1] for kind in kinds] == [one.text for one in solving.distinct(result)]
    texts = [text for kind in kinds for _, text in kind]
    assert len(kinds) < len(texts)
    assert sorted(texts) == sorted(one.text for one in result.answers)


def test_the_answers_for_a_range_each_keep_their_count():
    found = call("solve", id="puzzle=6%2B4%3D4&moves=1-2")["verdict"]
    assert found["kinds"][:2] == [[[1, "0+4=4"]], [[1, "8-4=4"]]]
    shown = call("show", id=found["id"], listed=[], chosen=found["kinds"][2][0], width=20)["chosen"]
    assert len(shown["scene"]["journeys"]) == 2
    assert (found["playable"], found["keepable"]) == (False, False)


def test_an_answer_is_shown_and_saved_without_a_search(monkeypatch):
    puzzle = Puzzle.parse("1234+567=890", 4)
    answer = solving.solve(puzzle).answers[-1]
    expected = render(answer, "svg").decode()
    monkeypatch.setattr(type(puzzle.family), "solve", None)
    assert call("picture", id=puzzle_id(puzzle), answer=[4, answer.text])["svg"] == expected


def test_a_puzzle_too_long_to_draw_is_still_solved():
    asked = call("solve", values={"puzzle": "8" * 200 + "=" + "8" * 199 + "9", "action": "add"})
    found = asked["verdict"]
    assert (asked["scene"], found["lines"]["en"], found["playable"]) == (None, ["1 answer."], False)


@pytest.mark.parametrize("name", ["add", "remove", "restore", "import_list"])
def test_a_guest_cannot_change_the_bank(name):
    assert call(name, Host(owner=False))["code"] == "web.guest"


@pytest.mark.parametrize("name", ["import_list", "avoid"])
def test_an_empty_list_says_so(name):
    assert call(name, name="a.txt", content="")["error"] == "a.txt holds no puzzles."


@pytest.mark.parametrize(
    ("values", "field", "message"),
    [
        (
            {"sheets": "100", "count": "21"},
            "count",
            "“Puzzles” must be a whole number from 1 to 20.",
        ),
        ({"ops": []}, "ops", "Tick at least one under “Signs”."),
        ({"goals": []}, "goals", "Tick at least one under “Kinds of puzzle”."),
        ({"title": "x" * 201}, "title", "The title may have at most 200 characters."),
    ],
)
def test_a_refused_worksheet_names_its_field(values, field, message):
    refusal = call("sheets", values=values | {"seed": "1"})
    assert (refusal["field"], refusal["error"]) == (field, message)


def test_a_change_of_looks_keeps_the_puzzles_and_any_other_change_makes_new_ones():
    values = {"seed": "1", "count": "2"}
    made = call("sheets", values=values)["made"] | {"sheets": [["puzzle=6%2B4%3D4&moves=1"]]}
    assert call("sheets", values=values | {"large": True}, made=made)["made"] == made
    assert len(call("sheets", values=values | {"count": "3"}, made=made)["made"]["sheets"][0]) == 3


def test_pictures_and_pages_need_no_imaging_or_pdf_library():
    script = """
import sys
sys.modules.update(dict.fromkeys(["PIL", "reportlab", "fontTools", "numpy"]))
from matchwork.service import Host, call
print(call("picture", {"id": "puzzle=6%2B4%3D4"}, Host())["value"]["svg"][:4])
values = {"seed": "1", "count": 2, "title": "Week 3"}
print(call("sheets", {"values": values}, Host())["value"]["pageCounts"])
print(len(call("sheets", {"values": values, "wanted": "sheets"}, Host())["value"]["pages"]))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("<svg\n[1, 1]\n2\n", "")
