import dataclasses
import gc
import subprocess
import sys
from itertools import product
from unittest.mock import patch

import oracle
import pytest
from hypothesis import given, settings
from support import cases, equations, puzzles

from matchwork import OptionError, Puzzle, Rules, check, solve
from matchwork.core import effort
from matchwork.families.equations.search import seeking, terms


def assert_moves_replay(result):
    puzzle, rules = result.puzzle, result.puzzle.rules
    for answer in result.to_json()["answers"]:
        moves = answer["moves"]
        made = oracle.after_moves(puzzle.text, moves, rules.name, rules.shapes, rules.turn)
        assert (made, len(moves)) == (answer["equation"], puzzle.n)
        ends = {(move["from"] is not None, move["to"] is not None) for move in moves}
        assert ends <= {(puzzle.action != "add", puzzle.action != "remove")}


def assert_agrees_with_oracle(puzzle):
    result = solve(puzzle)
    assert result.complete
    assert sorted(equations(result)) == sorted(oracle.answers(**puzzle.to_json()))
    assert_moves_replay(result)
    assert all(check(puzzle, equation) for equation in equations(result))


@pytest.mark.parametrize(
    "case", cases("answers") + cases("turned-and-positive"), ids=lambda case: case["puzzle"]
)
def test_whole_answer_sets(case):
    result = solve(Puzzle.from_json(case))
    assert (sorted(equations(result)), result.complete) == (sorted(case["answers"]), True)
    assert_moves_replay(result)


def test_published_answers_are_found():
    for case in cases("published"):
        assert set(case["includes"]) - set(equations(solve(Puzzle.from_json(case)))) == set()


@pytest.mark.parametrize(
    ("moves", "solvable", "answers"), [(1, 649, 804), (2, 1396, 2874), (3, 1759, 5626)]
)
def test_counts_for_single_digits(moves, solvable, answers):
    texts = (f"{a}{op}{b}={c}" for a, op, b, c in product(range(10), "+-", range(10), range(10)))
    counts = [len(solve(text, moves, rules="classic").answers) for text in texts]
    assert (sum(map(bool, counts)), sum(counts)) == (solvable, answers)


@settings(max_examples=300)
@given(puzzles())
def test_same_answers_as_the_oracle(puzzle):
    assert_agrees_with_oracle(puzzle)


@settings(max_examples=100)
@given(puzzles())
def test_terms_that_are_sought_instead_of_listed_give_the_same_answers(puzzle):
    with patch.object(seeking, "_ALWAYS_LISTED", 0):
        found = equations(solve(puzzle))
    assert found == equations(solve(puzzle))


@pytest.mark.parametrize("shapes", [(), ("hooked-7", "short-1")])
@pytest.mark.parametrize("rules", ["digits", "classic"])
@pytest.mark.parametrize("task", [{"moves": 2}, {"moves": 4}, {"add": 2}, {"remove": 3}])
def test_the_shortcut_for_small_sums_agrees_with_the_oracle(task, rules, shapes):
    for text in ("6+4=4", "19-8=70", "08+1=9", "37+58=91"):
        for limits in ({}, {"ops": "+", "max_number": 60, "negatives": False}):
            assert_agrees_with_oracle(
                Puzzle.parse(text, **task, **limits, rules=rules, shapes=shapes)
            )


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("+".join(map(str, range(11, 40))) + "=735", {}),
        ("2*3*4*5*6*7/8/9=78", {}),
        ("10000000000000001=10000000000000000", {}),
        ("9=9=8=3+6", {"rules": "tricks"}),
        ("111+11=4", {"moves": 2, "rules": "tricks"}),
        ("X*I=XII", {}),
        ("CCCLXXXVIII/CXCIV=III", {"remove": 1}),
        ("I" * 20 + "=XIII", {}),
        ("CCCLXXXVIIII=-CCCLXXXVIII", {}),
        ("2=1+1", {"moves": 0, "turn": True, "rules": "classic"}),
        ("6=9", {"moves": 0, "turn": True, "rules": "tricks", "shapes": ["open-6"]}),
        ("3-5*8=3", {"remove": 1, "negatives": False}),
        (f"{terms.PRIMES[0]}/{terms.PRIMES[0]}=7-8", {}),
        (f"{terms.PRIMES[0] * terms.PRIMES[1]}/{terms.PRIMES[0] * terms.PRIMES[1]}=7-8", {}),
    ],
)
def test_awkward_puzzles_agree_with_the_oracle(text, options):
    assert_agrees_with_oracle(Puzzle.parse(text, **options))


def test_a_sum_that_is_true_only_modulo_the_prime_is_no_answer():
    near_miss = f"{terms.PRIMES[0] + 2}=2"
    assert check(f"{terms.PRIMES[0] + 2}=3", near_miss).reason == "false"
    assert near_miss not in equations(solve(f"{terms.PRIMES[0] + 2}=3"))


@pytest.mark.parametrize(("text", "moves"), [("103=1", 1), ("9+8=3", 2), ("96/8=3-1", 2)])
def test_keys_alone_decide_only_what_is_shorter_than_the_prime(text, moves):
    """With a tiny prime, many sums are zero by accident."""
    for prime in 11, 101, 1009, 10007, 100003:
        with patch.object(terms, "PRIMES", (prime, *terms.PRIMES)):
            assert_agrees_with_oracle(Puzzle.parse(text, moves))


@pytest.mark.parametrize("collecting", [True, False])
def test_a_search_leaves_the_garbage_collector_as_it_was(collecting):
    (gc.enable if collecting else gc.disable)()
    try:
        solve("123+456=789", 6, time_limit=1e-6)
        assert gc.isenabled() == collecting
    finally:
        gc.enable()


@pytest.mark.parametrize(("text", "moves"), [("41+29=78", 4), ("90*10=0", 4), ("6/3=11", 5)])
def test_many_moves_give_what_listing_every_term_gives(text, moves):
    with patch.object(seeking, "_ALWAYS_LISTED", 2 * moves):
        listed = equations(solve(text, moves))
    assert equations(solve(text, moves)) == listed != []


def test_a_product_of_many_factors_needs_no_deep_recursion():
    ones = "*".join("1" * 990)
    assert equations(solve(f"{ones}*8=0", remove=1, rules="classic")) == [f"{ones}*0=0"]


def test_the_plainest_answers_come_first():
    assert equations(solve("5+7=9", 2)) == ["2+7=9", "9-1=8", "-5+7=2"]
    assert equations(solve("6+4=4", rules="tricks")) == ["0+4=4", "8-4=4", "5+4=9"]
    assert equations(solve("VII-II=II", 2))[:7] == [
        *("VII-II=V", "VII-V=II", "VI-II=IV", "VI-IV=II", "VII-I=VI", "VII-VI=I"),
        "I-I+II=II",
    ]


def test_difficulty_follows_the_number_of_answers():
    results = [solve("5+7=9"), solve("3+9=5"), solve("6+4=4"), solve("5+7=9", 2)]
    assert [(len(r.answers), r.difficulty) for r in results] == [
        (0, None),
        (1, "hard"),
        (2, "medium"),
        (3, "easy"),
    ]
    cut = [dataclasses.replace(result, complete=False).difficulty for result in results]
    assert cut == [None, None, None, "easy"]


@pytest.mark.parametrize(
    ("text", "negative"),
    [
        ("3-5+4=2", True),
        ("3+4-5=2", False),
        ("3-5*0=3", False),
        ("1=-0", True),
        ("1-2-5/0=3", True),
        ("1-5/0=3", False),
    ],
)
def test_whether_a_puzzle_shows_negatives(text, negative):
    assert Puzzle.parse(text).shows_negatives == negative


def test_fewest():
    assert solve("5+7=9", fewest=True) == solve("5+7=9", 2)
    nothing = solve("1=1", fewest=True, rules="classic")
    assert (nothing.answers, nothing.complete) == ((), True)


def test_a_search_past_its_time_is_never_complete():
    result = solve("123+456=789", 6, time_limit=1e-6)
    assert (result.complete, result.out_of_memory) == (False, False)


def test_a_search_past_the_memory_bound_returns_only_real_answers():
    puzzle = Puzzle.parse("41+29=78", 5, max_number=12345)  # rules of its own, so nothing is cached
    with patch.object(effort, "MEMORY_BOUND", 8_000_000):
        partial = solve(puzzle)
    assert (partial.complete, partial.out_of_memory) == (False, True)
    assert set() < set(equations(partial)) < set(equations(solve(puzzle)))


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"moves": 21}, "input.range"),
        ({"moves": 0}, "input.range"),
        ({"moves": 1.0}, "input.range"),
        ({"moves": 1, "add": 1}, "input.one_task"),
        ({"moves": 1, "fewest": True}, "input.one_task"),
        ({"rules": "modern"}, "input.choice"),
        ({"shapes": ["round-0"]}, "input.choice"),
        ({"ops": "+^"}, "input.choice"),
        ({"max_number": -1}, "input.at_least"),
        ({"time_limit": float("nan")}, "input.seconds"),
    ],
)
def test_bad_options(options, code):
    with pytest.raises(OptionError) as raised:
        solve("6+4=4", **options)
    assert raised.value.code == code


def test_a_puzzle_that_is_constructed_directly_is_solved_like_a_parsed_one():
    made = Puzzle("5+7=9", "move", 1, Rules(shapes=("hooked-7",)))
    assert solve(made) == solve("5+7=9", shapes=["hooked-7"])


def test_results_are_frozen():
    result = solve("6+4=4")
    for thing, field in (result, "complete"), (result.answers[0], "equation"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(thing, field, None)


@pytest.mark.parametrize(
    ("puzzle", "answer", "options", "message"),
    [
        ("6+4=4", "8 − 4 = 4", {}, "That is an answer."),
        ("6+4=4", "5+4=8", {}, "That reads 5+4=8, which is false."),
        ("5-3=9", "4+5=9", {}, "That is true, but it takes 3 moves, not 1."),
        ("6+4=4", "8-4=4", {"moves": 2}, "That is true, but it takes 1 move, not 2."),
        (
            "6+4=4",
            "5+4=9",
            {},
            "That is true, but it needs a stick more than you have."
            " It is an answer under the tricks rules.",
        ),
        ("6+4=4", "3+1=4", {}, "That is true, but it leaves 3 sticks over."),
        ("6+4=4", "5+4=9", {"add": 1}, "That is true, but sticks would have to be moved as well."),
        (
            "1+1=2",
            "1+1=2",
            {},
            "That is the puzzle itself; an answer must be a different equation.",
        ),
        (
            "2-2=-2",
            "2=2=2",
            {},
            "That is true, but an answer may have only one equals sign here."
            " It is an answer under the tricks rules.",
        ),
        (
            "3-6+4=3",
            "3-5+4=2",
            {"negatives": False},
            "That is true, but it goes below zero, and this puzzle has no negative numbers.",
        ),
        ("XI+I=X", "X=I+IX", {"moves": 0, "turn": True}, "That is an answer."),
        ("XI+I=X", "X=I+IX", {"turn": True}, "That is true, but it takes 0 moves, not 1."),
        (
            "9-9=1",
            "9/9=1",
            {"ops": "+-"},
            "That is true, but the sign / is not allowed in this puzzle."
            " It is an answer with any sign.",
        ),
        (
            "6+4=4",
            "8-4=4",
            {"rules": "digits"},
            "That is true, but the digits rules do not allow that change of symbols."
            " It is an answer under the classic rules.",
        ),
    ],
)
def test_check_says_why(puzzle, answer, options, message):
    checked = check(puzzle, answer, **options)
    assert (str(checked), bool(checked)) == (message, message == "That is an answer.")


def test_importing_and_solving_load_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import matchwork; matchwork.solve('6+4=4');"
        "print({name.split('.')[0] for name in set(sys.modules) - before}"
        " - set(sys.stdlib_module_names))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'matchwork'}\n"
