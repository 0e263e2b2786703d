"""Whole answer sets of figures."""

import json
from itertools import count
from random import Random

import figure_oracle as oracle
import pytest
from support import ROOT

import matchwork
from matchwork.core import effort

CASES = list(map(json.loads, (ROOT / "tests/cases/figures.jsonl").read_text().splitlines()))
NO_SQUARE = {"goal": "squares", "target": 0, "loose": True}


def as_set(answers):
    return {(frozenset(answer["lifted"]), frozenset(answer["placed"])) for answer in answers}


def test_the_cases_have_exactly_their_answers():
    for case in CASES:
        record = matchwork.solve(matchwork.Puzzle.from_json(case)).to_json()
        assert as_set(record["answers"]) == as_set(case["answers"]), case
        expected = case | {"complete": True, "count": len(case["answers"]), "answers": None}
        assert {name: record[name] for name in expected} | {"answers": None} == expected


def some_start(chance, goal, most_cells):
    """Shapes of two sizes, not always joined, with sticks missing and sticks to spare."""
    sticks = set()
    for _ in range(chance.randint(1, most_cells)):
        x, y, size = chance.randint(-1, 1), chance.randint(-1, 0), chance.choice([1, 1, 1, 2])
        sticks |= chance.choice(oracle.outlines(goal, x, y, size))
    sticks -= set(chance.sample(sorted(sticks), chance.randint(0, 2)))
    spare = chance.sample(sorted(oracle.touching(sticks, goal)), chance.choice([0, 0, 1, 2]))
    return frozenset(sticks.union(spare))


def agree(find, start, lifts, places, **task):
    """How many answers the oracle and the product both find."""
    counts = (
        {"moves": lifts} if lifts and places else {"remove": lifts or None, "add": places or None}
    )
    result = matchwork.solve(list(map(oracle.name, start)), **counts, **task)
    found = [
        start.difference(map(oracle.stick, answer.lifted)).union(map(oracle.stick, answer.placed))
        for answer in result.answers
    ]
    expected = find(start, lifts, places, **task)
    assert (result.complete, len(found), set(found)) == (True, len(expected), expected), (
        result.puzzle
    )
    kinds = [oracle.kind(figure, task["goal"]) for figure in found]
    assert len(set(kinds)) == len(set(kinds[: result.distinct])) == result.distinct, result.puzzle
    return len(found)


def few_sticks(seed):
    chance = Random(seed)
    goal = chance.choice(["squares", "triangles"])
    lifts, places = chance.choice([(1, 1), (2, 2), (0, 1), (0, 2), (1, 0), (2, 0), (3, 0), (4, 0)])
    start = some_start(chance, goal, 2 if lifts == places == 2 else 6 - lifts // 2)
    equal, loose = chance.random() < 0.3, chance.random() < 0.4
    target = max(
        len(oracle.shapes(start, goal)) + chance.randint(-lifts, places), equal or not loose
    )
    task = {"goal": goal, "target": int(target), "equal": equal, "loose": loose}
    return agree(oracle.by_every_move, start, lifts, places, **task)


def many_new_sticks(seed):
    chance = Random(seed)
    goal, places = chance.choice(["squares", "triangles"]), chance.randint(3, 7)
    places -= goal == "triangles" and places > 5
    start, lifts = some_start(chance, goal, 1), places * (chance.random() < 0.4)
    task = {"target": chance.randint(1, 3 if places < 6 else 2), "loose": chance.random() < 0.5}
    equal = chance.random() < 0.3
    return agree(oracle.by_every_shape, start, lifts, places, goal=goal, equal=equal, **task)


@pytest.mark.parametrize(("trial", "seeds"), [(few_sticks, 80), (many_new_sticks, 16)])
def test_the_search_agrees_with_the_oracle(trial, seeds):
    solvable = sum(trial(seed) > 0 for seed in range(seeds))
    assert solvable > seeds / 4


def test_a_shape_may_touch_the_start_only_through_other_new_shapes():
    chain = matchwork.solve("square", add=12, goal="squares", target=4, equal=True)
    far_corner = ("3,3E", "3,3S", "3,4E", "4,3S")
    assert [answer.placed[:4] for answer in chain.answers if answer.placed[8:] == far_corner] == [
        ("1,1E", "1,1S", "1,2E", "2,1S"),
    ]


def test_a_large_shape_may_be_nearly_all_new():
    result = matchwork.solve("0,0E", add=19, goal="squares", target=1)
    assert (len(result.answers), result.distinct) == (10, 1)


def test_with_every_stick_moved_nothing_holds_the_answer_in_place():
    result = matchwork.solve("square", 4, goal="squares", target=1)
    assert (result.answers, result.complete) == ((), True)
    assert len(matchwork.solve("square", remove=4, **NO_SQUARE).answers) == 1
    assert matchwork.solve("square", remove=5, **NO_SQUARE).answers == ()


def test_the_fewest_sticks_that_leave_no_square_are_the_known_ones():
    grids = [f"grid{side}" for side in range(1, 6)]
    results = [
        matchwork.solve(g, remove=1, fewest=True, time_limit=600, **NO_SQUARE) for g in grids
    ]
    assert [(result.puzzle.n, result.complete) for result in results] == [
        (n, True) for n in (1, 3, 6, 9, 14)
    ]


def test_two_hundred_sticks():
    # Fifty squares, far apart.
    apart = [oracle.outlines("squares", 4 * (i % 10), 4 * (i // 10), 1)[0] for i in range(50)]
    figure = [oracle.name(stick) for square in apart for stick in square]
    result = matchwork.solve(figure, remove=4, goal="squares", target=49)
    assert (len(figure), len(result.answers), result.complete) == (200, 50, True)
    assert len(matchwork.solve(figure, add=4, goal="squares", target=51).answers) == 50 * 4


def test_a_range_of_counts_has_the_answers_of_each():
    result = matchwork.solve("2x2", "2-4", goal="squares", target=3, equal=True)
    assert (len(result.answers), result.distinct) == (8 + 4, 2)
    assert [len(answer.lifted) for answer in result.answers[:2]] == [3, 4]


def test_a_search_that_is_stopped_at_any_step_says_so_and_has_only_true_answers(monkeypatch):
    task = {"goal": "squares", "target": 3, "equal": True}
    whole = set(matchwork.solve("2x2", 3, **task).answers)
    sizes = set()
    for steps in count(1, 3):
        monkeypatch.setattr(effort, "monotonic", count().__next__)
        result = matchwork.solve("2x2", 3, time_limit=steps, **task)
        assert set(result.answers) <= whole
        if result.complete:
            break
        sizes.add(len(result.answers))
    assert set(result.answers) == whole
    assert {0, 4} <= sizes


def test_the_memory_bound_stops_a_flood_of_answers(monkeypatch):
    monkeypatch.setattr(effort, "MEMORY_BOUND", 500_000)
    result = matchwork.solve("4x4", remove=20, **NO_SQUARE)
    assert (result.complete, result.out_of_memory) == (False, True)
