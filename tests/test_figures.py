"""Figures everywhere that an equation goes."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import figure_oracle as oracle
import pytest
from support import ROOT

import matchwork
from matchwork import Puzzle
from matchwork.core import registry
from matchwork.core.chance import SeededRandom
from matchwork.core.generator import make
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.order import Order
from matchwork.core.solving import graded_json
from matchwork.core.table import Refusal, Spot, Step
from matchwork.core.words import Words
from matchwork.families.figures.advice import advise
from matchwork.families.figures.family import FAMILY
from matchwork.families.figures.grid import SQUARES
from matchwork.families.figures.starts import scatter
from matchwork.storage.bank.rows import starters

CLASSIC = {"moves": 3, "goal": "squares", "target": 3, "equal": True}
TWO_BY_TWO = " -- --\n|  |  |\n -- --\n|  |  |\n -- --\n"
SAY = Words()


def test_a_file_or_a_pipe_may_hold_a_drawing(run, tmp_path):
    (tmp_path / "figure.txt").write_bytes(TWO_BY_TWO.replace("\n", "\r\n").encode("utf-8-sig"))
    task = "--squares", 2, "--remove", 2, "--json"
    expected = run("solve", "2x2", *task).rows[0] | {"line": 1}
    assert (expected["count"], expected["distinct"]) == (4, 1)
    assert run("solve", "--file", "figure.txt", *task).rows == [expected]
    assert run("solve", *task, stdin=TWO_BY_TWO.encode()).rows == [expected]
    assert run("solve", stdin=json.dumps(expected).encode() + b"\n").status == 0


def test_a_fault_in_a_file_has_the_line_of_the_file(run):
    ran = run("solve", "--squares", 1, "--json", stdin=b"2x2\n\n+--+\n| |\n+--+\n")
    assert (ran.status, ran.rows[1]["line"], ran.rows[1]["column"]) == (2, 4, 3)
    assert ran.err.startswith("Line 4, column 3: ")


def test_a_figure_with_no_goal_is_asked_for_one(run):
    asked = "That is a figure. Say what it is to make, such as 3 squares.\n"
    asked += "Add --squares N or --triangles N or --rectangles N or --rhombi N.\n"
    assert run("solve", "hexagon") == (2, "", asked)
    assert run("solve", stdin=TWO_BY_TWO.encode()) == (2, "", f"Line 1: {asked}")
    assert (
        run("solve", "--json", stdin=b'{"figure": ["0,0E"]}').rows[0]["code"] == "input.needs_goal"
    )


def test_fewest_works_for_every_task(run):
    tasks = [("--squares", 2, "--remove"), ("--squares", 8, "--add"), ("--squares", 3, "--equal")]
    rows = [run("solve", "2x2", *task, "--fewest", "--json").rows[0] for task in tasks]
    assert [(row["action"], row["n"]) for row in rows] == [("remove", 2), ("add", 5), ("move", 3)]


def test_with_no_answer_the_advice_says_what_would_work_and_what_it_covers():
    puzzle = Puzzle.parse("2x2", remove=1, goal="squares", target=2, equal=True)
    advice = advise(matchwork.solve(puzzle), seconds=600)
    assert [one.sentence.text() for one in advice.alternatives] == [
        "If matches may be left loose, taking away 1 match makes 2 equal squares.",
        "The fewest that works is taking away 4 matches.",
    ]
    assert [remark.key for remark in advice.remarks] == ["figure.on_the_grid"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("  +-+\n  | |\n+-+-+-+\n| | | |\n+-+ +-+", "correct"),
        ("0,0E>2,1E, 0,0S -> 2,2E; move 1,2E to 3,1S", "correct"),
        ("lift 0,0E 0,0S 1,2E place 2,1E 2,2E 3,1S", "correct"),
        ('{"lifted": ["0,0E", "0,0S", "1,2E"], "placed": ["2,1E", "2,2E", "3,1S"]}', "correct"),
        ("0,1E 0,1S 0,2E 1,0E 1,0S 1,1E 1,1S 2,0S 2,1E 2,1S 2,2E 3,1S", "correct"),
        ("2x2", "same"),
        ("lift 0,0E 0,0S 1,2E place 2,1E 2,2E 3,2S", "count"),
        ("0,0E>2,1E", "loose"),
        ("lift 0,0E 0,0S 1,2E 2,1S place 7,7E 7,7S 7,8E 8,7S", "adrift"),
        ("lift 0,0E 0,0S", "moves"),
        ("5,5E>2,1E", "not_there"),
        ("0,0E>1,1E", "taken"),
    ],
)
def test_an_answer_is_checked_however_it_is_given(answer, reason):
    assert matchwork.check("2x2", answer, **CLASSIC).reason == reason


def test_every_answer_passes_its_check_and_its_moves_lead_to_it():
    result = matchwork.solve("hexagon", 2, goal="triangles", target=5)
    for answer in result.answers[::7]:
        assert matchwork.check(result.puzzle, answer.text)
        assert FAMILY.answer(result.puzzle, answer.text) == answer
        assert {move.source.slot for move in answer.moves} == set(answer.lifted)
        assert {move.target.slot for move in answer.moves} == set(answer.placed)


def test_hints_give_away_more_and_more():
    result = matchwork.solve("2x2", remove=2, goal="squares", target=2)
    assert matchwork.hints(result)[:3] == [
        "Think big: one answer has 2 squares (1 of side 1, 1 of side 2).",
        "Look at the left.",
        "Take the level match at the left (0,1E).",
    ]


def test_a_link_spells_the_figure_out():
    puzzle = Puzzle.parse("triangle", add=2, goal="triangles", target=2, loose=True)
    link = "puzzle=0,1E%201,0S%201,0W&add=2&goal=triangles&target=2&loose=true"
    assert (puzzle_id(puzzle), read_id(link).puzzle) == (link, puzzle)


def test_each_shape_of_an_answer_has_one_patch_or_ring():
    answer = matchwork.solve("2x2", add=5, goal="squares", target=8).answers[0]
    marks = FAMILY.scene(answer).backdrop
    assert [bool(mark.width) for mark in marks] == [False] * 6 + [True] * 2
    assert len({mark.points for mark in marks}) == 8
    assert marks[-1].paint != marks[-2].paint
    assert FAMILY.scene(answer.puzzle).backdrop == ()


@pytest.mark.parametrize(
    ("figure", "task", "level", "reasons"),
    [
        ("hexagon", {"remove": 1, "goal": "triangles", "target": 5}, 1, ["small_shapes"]),
        ("2x2", CLASSIC, 3, ["small_shapes", "several_sticks", "outside_figure"]),
        ("2x2", {"remove": 1, "goal": "squares", "target": 3}, 2, ["nested_shapes"]),
        (
            "3x2",
            {"remove": 3, "goal": "squares", "target": 2},
            4,
            ["crossing_shapes", "several_sticks"],
        ),
    ],
)
def test_levels_and_their_reasons(figure, task, level, reasons):
    record = graded_json(matchwork.solve(figure, **task))
    assert (record["level"], record["reasons"]) == (level, reasons)


@pytest.mark.parametrize(
    "order",
    [
        {"goal": "squares", "level": "2-3"},
        {"goal": "triangles", "moves": 2, "target": 4, "equal": True},
        {"goal": "squares", "target": 0, "loose": True},
        {"goal": "triangles", "add": 1, "unique": True},
    ],
)
def test_made_to_order(order):
    results = matchwork.generate(4, seed=1, **order)
    starts = [frozenset(map(oracle.stick, result.puzzle.text.split())) for result in results]
    assert len({oracle.kind(start, order["goal"]) for start in starts}) == 4
    for result, start in zip(results, starts, strict=True):
        record, puzzle = graded_json(result), result.puzzle
        assert oracle.is_joined({min(start)}, start)
        assert len(set().union(*oracle.shapes(start, order["goal"]))) >= 0.7 * len(start)
        assert not result.already_true
        assert matchwork.solve(puzzle, fewest=True) == result
        assert all(record[name] == order[name] for name in order.keys() & record.keys() - {"level"})
        assert record["level"] in (2, 3) or "level" not in order
        assert record["count"] == 1 or "unique" not in order


def test_a_seed_gives_the_same_figure_and_what_is_avoided_does_not_come_with_another_task():
    order = Order.parse(goal="triangles", remove=1)
    first = next(make(order, 1, 7)).puzzle
    assert first.text == "0,1E 0,1S 0,2E 1,0S 1,0W 1,1E 1,1S 1,1W 1,2E 2,0S 2,0W 2,1S 2,1W"
    other_task = replace(first, action="move", n=2)
    assert next(make(replace(order, avoid={other_task.board_key}), 1, 7)).puzzle.text != first.text


def test_an_order_that_cannot_be_met_says_why():
    with pytest.raises(matchwork.Shortfall) as shortfall:
        matchwork.generate(1, 4, goal="squares", level=1)
    assert shortfall.value.facts["cause"].key == "generate.tight_level"


def test_the_starters_are_graded_rightly_and_cover_what_play_offers():
    rows = starters(FAMILY)
    for row in rows:
        record = graded_json(matchwork.solve(Puzzle.from_json(row)))
        assert (record["level"], record["difficulty"]) == (row["level"], row["difficulty"]), row
    assert len({Puzzle.from_json(row).key for row in rows}) == len(rows)
    assert {(row["goal"], row["action"], row["n"], row["level"]) for row in rows} >= {
        (goal, task.action, task.n, level)
        for goal in ("squares", "triangles")
        for task, levels in registry.goal("squares").tasks.items()
        for level in levels
    }


def at(name):
    return Spot("grid", 0, name)


def moved(table, *pairs):
    for pair in pairs:
        table = table.after(Step(*map(at, pair.split(">"))))
    return table


def test_the_table_counts_shapes_and_judges_the_last_move():
    table = moved(FAMILY.table(Puzzle.parse("2x2", **CLASSIC)), "0,0E>2,1E")
    view = table.view(SAY, None, None, 10)
    assert (view.tally, view.free, table.moves_left) == ("3 squares", (), 2)
    assert [mark.paint for mark in view.backdrop] == ["tint1"] * 3
    wrong = moved(table, "0,0S>2,2E", "1,2E>2,0E")
    assert wrong.outcome().state == "wrong"
    with pytest.raises(Refusal, match="No moves are left"):
        moved(wrong, "0,1E>3,1S")
    won = moved(wrong, "2,0E>3,1S").outcome()
    assert (won.state, won.answer) == ("won", "lift 0,0E 0,0S 1,2E place 2,1E 2,2E 3,1S")


@pytest.mark.parametrize(
    ("figure", "task"),
    [
        ("square", {"add": 10, "goal": "squares", "target": 4}),
        ("hexagon", {"moves": 4, "goal": "triangles", "target": 3}),
        ("2x2", {"remove": 2, "goal": "squares", "target": 2}),
    ],
)
def test_free_places_reach_every_answer_and_hints_lead_to_it(figure, task):
    result = matchwork.solve(figure, **task)
    table = FAMILY.table(result.puzzle)
    free = {piece.spot.slot for piece in table.view(SAY, Spot("box", 0), None, 10).free}
    assert {name for answer in result.answers for name in answer.placed} <= free
    while table.moves_left:
        table = table.after(table.leads(result.answers[-1], SAY, 10)[-1].step)
    assert table.outcome().answer == result.answers[-1].text


def test_a_released_bank_gains_the_figures_once(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bank.sqlite")) as old:
        old.executescript((ROOT / "tests/cases/bank-format-1.sql").read_text(encoding="utf-8"))
    with matchwork.Bank(tmp_path / "bank.sqlite") as bank:
        page = bank.browse(family="figures")
        assert page.total == len(starters(FAMILY))
        bank.remove(page.entries[0].id)
    with matchwork.Bank(tmp_path / "bank.sqlite") as bank:
        assert bank.browse(family="figures").entries[0] == page.entries[1]


def test_scattered_answers_may_be_in_parts():
    chance = SeededRandom(1)
    figures = [scatter(SQUARES, 3, chance) for _ in range(30)]
    assert {len(SQUARES.shapes_in(figure)) for figure in figures} == {3}
    assert {SQUARES.joined_to([min(figure)], figure) == figure for figure in figures} == {
        True,
        False,
    }
