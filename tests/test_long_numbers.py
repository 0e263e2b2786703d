"""Long numbers are not spelled out like short ones, and must give the same answers."""

import re
from unittest.mock import patch

import oracle
import pytest
from hypothesis import given, settings
from support import equations, puzzles

from matchwork import Puzzle, solve
from matchwork.families.equations.search import graph
from matchwork.families.equations.search.terms import PRIMES

A, B = 3141592653589793, 2718281828459045


@pytest.mark.parametrize("long_number", ["[0-9]+", "[0-9]{2,}"])
@settings(max_examples=40)
@given(puzzle=puzzles())
def test_short_numbers_treated_as_long_agree_with_the_oracle(long_number, puzzle):
    with patch.multiple(graph, LONG_NUMBER=re.compile(long_number), _LONG_TERM=0):
        found = equations(solve(puzzle))
    assert sorted(found) == sorted(oracle.answers(**puzzle.to_json()))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"{A}+{B}={A + B}", {}),
        (f"{A}+{B}={A + B}", {"max_number": A + B}),
        (f"{A}+{B}={A + B}", {"rules": "tricks"}),
        ("111111111112+3=111111111115", {"moves": 2, "rules": "classic"}),
        (f"{A}{B}+1={A - B + 1}", {"add": 1}),
        (f"{A}+{B}={A}{B}", {"remove": 2}),
        (f"{A * 7}7=8{A}-8{'0' * 16}", {"add": 1}),
        (f"{A}*{B + 4}={A * B * 10 + 1}", {"shapes": ["short-1"]}),
        (f"{A * B}/{B + 4}={A}", {"remove": 1}),
        (f"{A}*0={B}*8", {}),
        (f"8{A}=00{A}+0", {}),
        (f"{'1' * 14}+{'1' * 13}=4{'1' * 11}+{'1' * 14}", {"rules": "tricks"}),
        (f"{PRIMES[0]}00000/{PRIMES[0]}00008=1", {"remove": 1}),
    ],
)
def test_long_numbers_agree_with_the_oracle(text, options, monkeypatch):
    monkeypatch.setattr(graph, "LONG_NUMBER", re.compile("[0-9]{12,}"))  # within the oracle's reach
    puzzle = Puzzle.parse(text, **options)
    expected = sorted(oracle.answers(**puzzle.to_json()))
    assert (sorted(equations(solve(puzzle, time_limit=60))), bool(expected)) == (expected, True)


def test_three_numbers_of_600_digits():
    a, b = "3" * 600, f"{'5' * 299}6{'5' * 300}"
    result = solve(f"{a}+{b}={'8' * 500}0{'8' * 99}", time_limit=60)
    answers = [f"{a}+{'5' * 600}={'8' * 600}", f"{a}+{b}={'8' * 299}9{'8' * 300}"]
    assert (sorted(equations(result)), result.complete) == (answers, True)
