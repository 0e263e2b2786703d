import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, puzzles, texts

from matchwork import NotationError, Puzzle
from matchwork.families.row.notation import parse, pretty


@pytest.mark.parametrize("case", cases("typed"), ids=lambda case: ascii(case["typed"]))
def test_typed_cases(case):
    if "refused" in case:
        with pytest.raises(NotationError):
            parse(case["typed"])
    else:
        assert parse(case["typed"]) == case["reads_as"]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("6\ufe0f\u20e3➕4➖1✖\ufe0f2➗2🟰9", "6+4-1*2/2=9"),
        ("٦+٤=٤", "6+4=4"),
        ("\u200e“6+4=4”。\r\n", "6+4=4"),
        ("3ｘ9＝5", "3*9=5"),
        ("3 х 9 = 5", "3*9=5"),
        ("6：2＝－3", "6/2=-3"),
        ("ⅻ - xl = ⅼ", "XII-XL=L"),
        ("IIII=IV", "IIII=IV"),
    ],
)
def test_more_ways_to_type(typed, text):
    assert parse(typed) == text


@pytest.mark.parametrize(
    ("typed", "code", "position"),
    [
        (" ?", "empty", None),
        ("6+4", "no_equals", None),
        ("6+4=", "empty_side", 3),
        ("=4", "empty_side", 0),
        ("5+7=?", "empty_side", 3),
        ("6+=4", "dangling", 1),
        ("6=4-", "dangling", 3),
        ("+6=4", "leading_sign", 0),
        ("6*-4=4", "two_signs", 2),
        ("6===4", "two_signs", 3),
        ("6 + a = 4", "character", 4),
        ("3+3=3!", "character", 5),
        ("①+1=2", "character", 0),
        ("1.5+1=2", "decimal", 1),
        ("1,000=1", "decimal", 1),
        ("（1+2)=3", "bracket", 0),
        ("2²=4", "superscript", 1),
        ("2^2=4", "power", 1),
        ("6+4!=4", "relation", 3),
        ("6+4<=4", "relation", 3),
        ("V+3=8", "mixed", 0),
        ("X+3=8", "mixed", 0),
        ("3Ⅹ3=9", "mixed", 1),
        ("M+I=MI", "large_roman", 0),
        ("Vll=VII", "small_l", 1),
        ("1 2+3=15", "space", 1),
        ("X I=XI", "space", 1),
        ("1=1\n-1=3", "line_break", 3),
        ("1" * 2000 + "=1", "too_long", None),
        ("Ⅷ" * 600 + "=I", "too_long", None),
    ],
)
def test_refusals_name_the_cause_and_the_place(typed, code, position):
    with pytest.raises(NotationError) as raised:
        parse(typed)
    assert (raised.value.code, raised.value.position) == (f"input.{code}", position)


@given(texts() | texts(roman=True))
def test_text_round_trips(text):
    assert parse(text) == parse(f" {pretty(text)} ") == text


@given(puzzles())
def test_json_round_trips(puzzle):
    assert Puzzle.from_json(puzzle.to_json()) == puzzle


@settings(max_examples=500)
@given(st.text() | st.text("019+-*/==xXIVl .,?²Ⅶ\n\u200b\x1b"))
def test_any_string_is_read_or_refused(typed):
    try:
        text = parse(typed)
    except NotationError as error:
        assert error.message("en").isprintable() or "\xa0" in typed or "\u3000" in typed
        assert error.message("zh") != error.message("en")
    else:
        assert parse(text) == text
