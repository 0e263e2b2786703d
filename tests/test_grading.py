import dataclasses

import pytest

from matchwork import grade, hints, solve


@pytest.mark.parametrize(
    ("text", "options", "easiest", "level", "reasons"),
    [
        ("6+4=4", {}, "0+4=4", 1, ["one_digit"]),
        ("7+7=0", {}, "1+7=8", 2, ["across_equals"]),
        ("6+2=6", {}, "8-2=6", 2, ["changed_sign"]),
        ("1+9=10", {"rules": "digits"}, "7+3=10", 2, ["between_digits"]),
        ("3x9=5", {}, "3*3=9", 3, ["across_equals", "products"]),
        ("2+6=3", {}, "-2+5=3", 4, ["new_symbol", "negative_numbers"]),
        ("5+7=9", {"moves": 2}, "2+7=9", 2, ["one_digit", "several_sticks"]),
        ("4+2=5", {"add": 1}, "4+2=6", 1, ["one_digit"]),
        (
            "2-2=-2",
            {"rules": "tricks"},
            "2=2=2",
            4,
            ["across_equals", "moved_equals", "vanished_symbol", "trick"],
        ),
        ("819-90=781", {}, "819-38=781", 4, ["between_digits", "large_numbers"]),
        ("VI=VII+I", {}, "VII=VI+I", 1, ["letter_i"]),
        ("IV=III+III", {}, "VI=III+III", 1, ["letter_i"]),
        ("I=II+II", {}, "I=III-II", 2, ["changed_sign"]),
        ("IV=III-I", {}, "IV-III=I", 3, ["moved_equals"]),
        ("XI=III+III", {}, "VI=III+III", 3, ["changed_letter"]),
        ("VI=VI+VI", {"rules": "tricks"}, "VI=VI=VI", 4, ["moved_equals", "trick"]),
        ("XI+I=X", {"turn": True, "moves": 0}, "X=I+IX", 2, ["turned_board"]),
    ],
)
def test_levels_come_with_their_reasons(text, options, easiest, level, reasons):
    graded = grade(solve(text, **options))
    assert (graded.answer.equation, graded.level, list(graded.reasons)) == (easiest, level, reasons)


@pytest.mark.parametrize("rules", ["standard", "tricks"])
def test_roman_levels_are_in_the_order_that_knoblich_and_others_measured(rules):
    numeral, sign, letter, all_equal = (
        grade(solve(text, rules=rules)).level
        for text in ("VI=VII+I", "I=II+II", "XI=III+III", "III=III+III")
    )
    assert numeral < sign < all_equal
    assert numeral < letter < all_equal


def test_no_level_without_all_the_answers():
    assert grade(solve("5+7=9")) is None
    assert grade(dataclasses.replace(solve("6+4=4"), complete=False)) is None


def test_hints_give_away_one_thing_at_a_time():
    assert hints(solve("2+6=3")) == [
        "Look at the 6: it gives up a match.",
        "Take the bottom left match of the 6.",
        "Put the match before the 2, as a new −.",
    ]
    assert hints(solve("4+2=5", add=1), "zh") == [
        "看看“5”：它要多一根火柴。",
        "把火柴放到“5”的左下。",
    ]
    assert hints(solve("5+7=9")) == []
