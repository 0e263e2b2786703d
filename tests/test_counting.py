"""Counting the shapes of a figure."""

import json
from math import inf

import pytest

import matchwork
from matchwork import NotationError, OptionError, Puzzle, check, count, grade, solve
from matchwork.core.table import Refusal, Spot, Step
from matchwork.core.words import Words
from matchwork.publish.worksheet import Request, make_worksheets

CROSSED = "0,0E 0,0S 0,1E 1,0S 0.5,0S 0,0.5E"


@pytest.mark.parametrize("n", range(1, 7))
def test_full_grids_have_the_counts_that_their_formulas_give(n):
    assert count(f"{n}x{n}").sizes == {str(k): (n + 1 - k) ** 2 for k in range(1, n + 1)}
    assert count(f"{n}x3", "rectangles").total == n * (n + 1) // 2 * 6
    assert count(f"triangle{n}").total == n * (n + 2) * (2 * n + 1) // 8


@pytest.mark.parametrize(
    ("figure", "goal", "sizes"),
    [
        ("2x2", "rectangles", {"1x1": 4, "1x2": 4, "2x2": 1}),
        ("hexagon", "rhombi", {"1": 6}),
        ("hexagram", "triangles", {"1": 6, "3": 2}),
        (CROSSED, "squares", {"0.5": 4, "1": 1}),
        ("hash", "squares", {"1": 1}),
        ("0,0E 0,0S", "squares", {}),
    ],
)
def test_shapes_are_counted_by_size(figure, goal, sizes):
    counted = count(figure, goal)
    assert (counted.total, counted.sizes) == (sum(sizes.values()), sizes)


def test_what_cannot_be_counted_is_refused():
    with pytest.raises(OptionError, match="squares rectangles triangles rhombi"):
        count("2x2", "circles")
    with pytest.raises(NotationError, match="no matches"):
        count("empty")
    with pytest.raises(NotationError, match="made of triangles"):
        count("hexagon", "squares")


def test_json_asks_the_question_apart_from_the_goal():
    puzzle = Puzzle.from_json({"figure": "2x2", "question": "count", "goal": "rectangles"})
    fields = puzzle.to_json()
    assert (fields["question"], fields["goal"]) == ("count", "rectangles")
    assert puzzle == count("2x2", "rectangles").puzzle == Puzzle.from_json(fields)
    assert [check(puzzle, n).reason for n in (8, 9, 10)] == ["too_few", "correct", "too_many"]


def test_the_command_reads_a_list_whatever_its_lines_ask(run, tmp_path):
    lines = [
        {"figure": ["0,0E", "0,0S", "0,1E", "1,0S"], "goal": "rectangles"},
        {"problem": "hexagon", "question": "count", "goal": "rhombi"},
        {"figure": "2x2", "goal": "squares", "target": 2, "remove": 2},
        {"puzzle": "6+4=4"},
        {"figure": "3x3"},
    ]
    (tmp_path / "list.jsonl").write_text("\n".join([*map(json.dumps, lines), "4x4"]))
    ran = run("count", "--file", "list.jsonl", "--rectangles", "--json")
    totals = [(row["line"], row.get("total", row.get("code"))) for row in ran.rows]
    assert totals == [(1, 1), (2, 6), (3, 5), (4, "counting.no_figure"), (5, 36), (6, 100)]
    assert ran.status == 2


@pytest.mark.parametrize("kind", ["txt", "csv", "jsonl"])
def test_an_exported_count_is_imported_as_one(tmp_path, kind):
    puzzle = count("3x2", "rectangles").puzzle
    with matchwork.Bank(tmp_path / "a.sqlite") as bank:
        bank.add(puzzle)
        bank.export_file(tmp_path / f"list.{kind}", mine=True)
    with matchwork.Bank(tmp_path / "b.sqlite") as bank:
        bank.import_file(tmp_path / f"list.{kind}")
        assert [entry.puzzle for entry in bank.entries(mine=True)] == [puzzle]


def test_only_the_answer_is_pictured_size_by_size():
    counted = count("3x3")
    asked, answered = map(counted.puzzle.family.scene, (counted.puzzle, counted))
    tinted = [shape for shape in answered.backdrop if not shape.width]
    assert (asked.backdrop, answered.sticks, len(tinted)) == ((), asked.sticks, 14)


def test_in_play_a_number_is_said_and_no_match_moves():
    puzzle = count("2x2").puzzle
    table = puzzle.family.table(puzzle)
    view = table.view(Words(), None, None, inf)
    assert (view.asks_number, view.backdrop, view.tally) == (True, (), "")
    outcomes = [table.after(Step.saying(n)).outcome() for n in (4, 5)]
    assert [(one.state, one.message.text()) for one in outcomes] == [
        ("wrong", "There are more than 4."),
        ("won", "Yes! 5 squares in all."),
    ]
    with pytest.raises(Refusal):
        table.after(Step(view.sticks[0].spot, Spot("grid", 0, "5,5E")))


def test_larger_grids_are_harder():
    levels = [grade(solve(count(f"{n}x{n}").puzzle)).level for n in range(2, 6)]
    assert levels == [1, 3, 4, 5]


def test_a_worksheet_climbs_through_the_levels():
    [sheet] = make_worksheets(Request(5, level="1-5", mix=["counting"], seed=1)).sheets
    assert [(one.puzzle.family.name, grade(one).level) for one in sheet] == [
        ("counting", level) for level in range(1, 6)
    ]
