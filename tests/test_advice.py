"""What is said of an equation beyond its answers: advice, and the rules line."""

import pytest

from matchwork import solve
from matchwork.core.words import Words
from matchwork.families.equations.advice import advise

NOT_TRIED = "Not tried: roots, powers, π, < and >."
CHEAT = "A cheat, not counted as an answer: with a match laid across the =, "


def advice(text, **options):
    alternatives, remarks = advise(solve(text, **options), seconds=600)
    return [phrase.text() for phrase in (*(one.sentence for one in alternatives), *remarks)]


def test_no_solution_says_what_would_work_and_ends_with_what_was_not_tried():
    assert advice("5+7=9") == [
        "The fewest that works is moving 2 matches: 2+7=9, 9−1=8, −5+7=2",
        "If the 7 is drawn with a hook, moving 1 match gives 5+4=9",
        CHEAT + "moving 1 match gives 5−7≠9",
        NOT_TRIED,
    ]


@pytest.mark.parametrize(
    ("text", "options", "sentence"),
    [
        ("2+6=3", {"rules": "classic"}, "Under the standard rules, moving 1 match gives −2+5=3"),
        ("2+6=3", {"negatives": False}, "With negative numbers, moving 1 match gives −2+5=3"),
        (
            "9-9=1",
            {"ops": "/", "max_number": 5},
            "With any sign and any size of number, moving 1 match gives 9÷9=1",
        ),
        ("19*8-1=11", {}, "Turned upside down, moving 1 match gives 1÷1=1−0×61"),
        ("XI+I=X", {"add": 9, "rules": "digits"}, "without touching a match: X=I+IX"),
        ("VII=I", {}, CHEAT + "moving 1 match gives VI≠I"),
        ("1+1=7", {"add": 1}, CHEAT + "adding 1 match gives 1+1≠7"),
    ],
)
def test_advice_names(text, options, sentence):
    assert any(line.endswith(sentence) for line in advice(text, **options))


@pytest.mark.parametrize(
    ("text", "options"), [("1+1=7", {"remove": 2}), ("1=11", {"rules": "digits"})]
)
def test_no_cheat_is_named_without_a_stick_to_spare(text, options):
    lines = advice(text, **options)
    assert ([line for line in lines if "≠" in line], lines[-1]) == ([], NOT_TRIED)


def test_a_puzzle_with_answers_gets_advice_only_if_turning_alone_solves_it():
    assert advice("XI+I=X") == ["Turned upside down, it is true without touching a match: X=I+IX"]
    assert advice("6+4=4") == advice("1+1=2", moves=2) == []


CHILD = {"ops": "+-", "max_number": 20, "negatives": False}
APPEAR = "Numbers and signs can change, appear or disappear."


@pytest.mark.parametrize(
    ("text", "options", "lines"),
    [
        ("6+4=4", CHILD, []),
        ("5+7=9", CHILD | {"moves": 2}, ["Never go below zero."]),
        ("2+6=3", {}, [APPEAR, "Numbers can go below zero."]),
        ("9-9=1", {}, ["A slanted match means ÷."]),
        ("9-9=1", CHILD, ["Use only these signs: + − =."]),
        ("6+4=4", {"max_number": 5}, ["No number bigger than 5."]),
        ("6+4=4", {"rules": "digits"}, ["Keep the signs as they are, and keep as many digits."]),
        (
            "2+6=3",
            {"rules": "classic"},
            ["Only change a digit into a digit, + into −, or − into +."],
        ),
        ("61+1=2", {"rules": "classic"}, ["No numbers like 07."]),
        ("5+7=9", {"shapes": ["hooked-7"]}, ["Here the 7 is drawn with a hook."]),
        ("VI+I=V", {}, ["Write Roman numbers the usual way: IV, not IIII."]),
    ],
)
def test_the_rules_line_says_only_what_the_puzzle_needs(text, options, lines):
    result = solve(text, **options)
    assert result.puzzle.family.limits(result, Words()) == lines
