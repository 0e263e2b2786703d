import re
from collections import Counter
from itertools import count, product

import oracle
import pytest
from support import equations, run_process

from matchwork import Bank, OptionError, Puzzle, Shortfall, generate, grade, solve
from matchwork.core import effort, solving
from matchwork.storage.bank.rows import starters

CHILD = {"ops": "+-", "max_number": 20, "negatives": False}


def texts(results):
    return [result.puzzle.text for result in results]


@pytest.mark.parametrize(
    "order",
    [
        {},
        {"moves": 2, "unique": True, "ops": "+-*", "max_number": 50},
        {"add": 2, "difficulty": "medium"},
        {"remove": 1, "terms": 3, "level": "2-3"},
        {"roman": True},
        {"rules": "classic", "shapes": ["hooked-7"], "moves": 3},
        {"rules": "tricks", "level": 4, "moves": 1, "terms": 2},
        {"ops": "*"},
        {"negatives": False, "terms": 3},
        {"turn": True},
        {"turn": True, "moves": 0, "roman": True},
    ],
    ids=str,
)
def test_puzzles_meet_the_order(order):
    results = generate(8, seed=3, **order)
    assert len(set(texts(results))) == 8
    for result in results:
        fields = result.puzzle.to_json()
        text = fields["puzzle"]
        assert set(equations(result)) == oracle.answers(**fields) != set()
        assert not result.already_true
        assert not any(oracle.answers(**fields | {"n": n}) for n in range(1, fields["n"]))
        assert fields["negatives"] or not any(map(oracle.is_ever_negative, text.split("=")))
        assert set(text) & set("+-*/") <= set(order.get("ops", "+-*/"))
        numbers = [oracle.number(numeral) for numeral in re.findall(r"\w+", text)]
        assert max(numbers) <= order.get("max_number", 10**9)
        assert len(numbers) == order.get("terms", 2) + 1
        assert result.puzzle.roman == order.get("roman", False)
        if "unique" in order or "difficulty" in order:
            assert len(oracle.answers(**fields)) == (1 if "unique" in order else 2)
        if "level" in order:
            assert grade(result).level in {"2-3": (2, 3), 4: (4,)}[order["level"]]


def test_a_seed_gives_the_same_puzzles_in_any_process():
    arguments = "generate", "--count", "15", "--seed", "7", "--moves", "2", "--rules", "tricks"
    first, second = (run_process(*arguments, env={"PYTHONHASHSEED": s}).stdout for s in "12")
    assert first == second
    listed = [line.split()[0] for line in first.decode().splitlines()]
    assert listed == texts(generate(15, 2, seed=7, rules="tricks"))
    assert listed != texts(generate(15, 2, seed=8, rules="tricks"))


def test_a_seed_gives_the_same_puzzles_however_slow_the_machine(monkeypatch):
    hours = count(step=3600)
    for module in (effort, solving):
        monkeypatch.setattr(module, "monotonic", lambda: next(hours))
    assert texts(generate(3, level=4, seed="2026-01-01", **CHILD)) == [
        "8-6+2=0",
        "11+9-2=3",
        "9+7+15=10",
    ]


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_the_task_and_the_terms_vary_to_reach_a_level(level):
    results = generate(4, level=level, seed=1, **CHILD)
    assert [grade(result).level for result in results] == [level] * 4
    for text in (*texts(results), *(text for result in results for text in equations(result))):
        assert not any(map(oracle.is_ever_negative, text.split("=")))
        assert max(map(int, re.findall("[0-9]+", text))) <= 20


def test_a_range_of_levels_gives_some_of_each():
    results = generate(12, level="1-4", seed=1, **CHILD)
    assert {grade(result).level for result in results} == {1, 2, 3, 4}


def test_a_task_that_was_given_does_not_vary():
    results = generate(4, remove=1, level=3, seed=1, **CHILD)
    assert {(result.puzzle.action, result.puzzle.n) for result in results} == {("remove", 1)}


def test_a_batch_is_varied():
    results = generate(40, seed=1)
    assert max(Counter(grade(result).reasons for result in results).values()) <= 8
    assert sum(bool(re.search(r"\b0[-+*/]|[-+*/]0\b", text)) for text in texts(results)) <= 4


def test_from_lists_every_puzzle_that_leads_there():
    space = (f"{a}{op}{b}={c}" for a, op, b, c in product(range(10), "+-", range(10), range(10)))
    solved = [solve(text, rules="classic") for text in space]
    expected = [r for r in solved if "8-4=4" in equations(r) and not r.already_true]
    assert sorted(texts(generate(from_equation="8-4=4", rules="classic"))) == sorted(
        texts(expected)
    )
    assert {"-6*3=19", "6/9=18"} < set(texts(generate(from_equation="6*3=18")))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"level": 5, "moves": 1, "rules": "classic", "max_number": 9}, "The level is too tight"),
        ({"max_number": 2, "ops": "+"}, "The limits are too tight"),
        ({"difficulty": "easy", "rules": "digits", "max_number": 5}, "The difficulty is too tight"),
    ],
)
def test_a_shortfall_names_the_demand_and_keeps_what_was_found(order, cause):
    with pytest.raises(Shortfall) as raised:
        generate(200, seed=1, **order)
    assert str(raised.value).startswith(
        f"Found {len(raised.value.found)} of the 200 puzzles asked for. {cause}"
    )


@pytest.mark.parametrize(
    "order",
    [
        {"unique": True, "difficulty": "easy"},
        {"level": "4-2"},
        {"from_equation": "1=2"},
        {"terms": 0},
        {"count": 0},
    ],
)
def test_senseless_orders_are_refused(order):
    with pytest.raises(OptionError):
        generate(**order)


def test_the_command_prints_what_solve_would_and_saves(run):
    made = run("generate", "--count", 3, "--seed", 1, "--json", "--save", "--max-number", 30)
    for row in made.rows:
        assert run("solve", row["puzzle"], "--max-number", 30, "--json").rows == [row]
    with Bank() as bank:
        assert [e.puzzle.text for e in bank.entries(mine=True)] == [r["puzzle"] for r in made.rows]


def test_play_has_starters_without_negatives_at_every_level():
    rows = [row for row in starters(Puzzle.parse("1=1").family) if row.get("negatives") is False]
    kinds = [(1, 1), (1, 2), (1, 3), (1, 4), (2, 2), (2, 3), (2, 4), (2, 5)]
    assert Counter((row["n"], row["level"]) for row in rows) == dict.fromkeys(kinds, 25)
    for row in rows:
        result = solve(Puzzle.from_json(row))
        found = grade(result).level, result.difficulty, result.puzzle.shows_negatives
        assert found == (row["level"], row["difficulty"], False)
