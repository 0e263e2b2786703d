import json
from collections import Counter
from itertools import product

import pytest
from support import equations

from matchwork import OptionError, census, solve


def test_the_two_digit_space_matches_an_independent_count():
    counted = census(2, (1, 2), leading_zeros=True)
    assert (counted.equations, counted.true, counted.solvable) == (2_662_000, 14_560, 1_422_480)
    assert counted.by_combination == {(1,): 57_840, (2,): 1_168_598, (1, 2): 196_042}


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {"rules": "classic", "ops": "+-"}),
        (
            ["--rules", "digits", "--ops", "-*/", "--shape", "open-9"],
            {"rules": "digits", "ops": "-*/", "shapes": ["open-9"]},
        ),
        (["--digits", 2, "--max-number", 12], {"rules": "classic", "ops": "+-", "max_number": 12}),
    ],
)
def test_counts_and_output_agree_with_the_solver(run, tmp_path, flags, options):
    [counted] = run("census", "--moves", "1,3", "--json", "-o", "all.jsonl", *flags).rows
    numbers = range(options.get("max_number", 9) + 1)
    space = [
        f"{a}{op}{b}={c}" for a, op, b, c in product(numbers, options["ops"], numbers, numbers)
    ]
    results = [solve(text, n, **options) for text in space for n in (1, 3)]
    solved = [result for result in results if result.answers and not result.already_true]
    rows = map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())
    assert sorted(
        (row["puzzle"], one["n"], one["equation"]) for row in rows for one in row["answers"]
    ) == sorted(
        (result.puzzle.text, result.puzzle.n, text)
        for result in solved
        for text in equations(result)
    )
    assert (counted["equations"], counted["true"], counted["solvable"]) == (
        len(space),
        sum(result.already_true for result in results) / 2,
        len({result.puzzle.text for result in solved}),
    )
    for n in 1, 3:
        difficulties = Counter(result.difficulty for result in solved if result.puzzle.n == n)
        assert Counter(counted["by_moves"][str(n)]["difficulty"]) == difficulties


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"digits": 3}, "census.too_large"),
        ({"rules": "standard"}, "census.open_ended"),
        ({"moves": [21]}, "input.range"),
    ],
)
def test_what_cannot_be_counted_is_refused(options, code):
    with pytest.raises(OptionError) as raised:
        census(**options)
    assert raised.value.code == code


def test_the_census_has_no_negatives_to_leave_out():
    assert census(1, [1, 2], ops="+-*/", negatives=False) == census(1, [1, 2], ops="+-*/")
