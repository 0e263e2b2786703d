"""What is said of an equation beyond its answers: advice, and the rules line."""

import pytest

from matchwork import check, generate, solve
from matchwork.core.words import Words
from matchwork.families.equations.advice import advise

CHILD = {"ops": "+-", "max_number": 20, "negatives": False}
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
            "With any sign and with any size of number, moving 1 match gives 9÷9=1",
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


@pytest.mark.parametrize(
    ("text", "options", "lines"),
    [
        ("XI+I=X", {}, ["Turned upside down, it is true without touching a match: X=I+IX"]),
        ("III=III+III", {}, ["1 more under the tricks rules: III=III=III"]),
        ("5+7=2", {"add": 1}, ["1 more under the tricks rules: 5+7=12"]),
        ("9+3=5", {}, []),
    ],
)
def test_a_puzzle_with_answers_is_told_of_those_that_looser_rules_add(text, options, lines):
    assert advice(text, **options) == lines


def test_the_neatest_of_many_further_answers_are_named():
    [line] = advice("1=850-9-6", moves=3)
    assert line.startswith("132 more under the tricks rules, such as 1=950−949, ")


def test_advice_goes_into_the_record_when_it_is_asked_for(run):
    [plain], [advised] = (
        run("solve", "III=III+III", "--json", *f).rows for f in ([], ["--advice"])
    )
    [one] = advised.pop("advice")
    assert advised == plain
    assert [answer["equation"] for answer in one.pop("answers")] == ["III=III=III"]
    assert one == {
        "message": "1 more under the tricks rules: III=III=III",
        "options": {"rules": "tricks"},
        "complete": True,
        "count": 1,
    }


@pytest.mark.parametrize(
    ("text", "answer", "options", "allowed_by"),
    [
        ("III=III+III", "III=III=III", {}, {"rules": "tricks"}),
        ("5+7=9", "5+4=9", {}, {"shapes": ["hooked-7"]}),
        ("2+6=3", "-2+5=3", {"rules": "classic"}, {"rules": "standard"}),
        ("2+6=3", "-2+5=3", CHILD | {"max_number": 4}, {"negatives": True, "max_number": None}),
        ("19*8-1=11", "1/1=1-0*61", {}, {"turn": True}),
        ("508", "51181", {"moves": 2, "goal": "largest"}, {"rules": "tricks"}),
        ("2x2", "1,0E", {"remove": 1, "goal": "squares", "target": 3}, {"loose": True}),
        ("6+4=4", "8+4=4", {}, {}),
        ("6+4=4", "0+4=4", {}, {}),
    ],
)
def test_a_check_names_the_options_that_would_allow_an_answer(text, answer, options, allowed_by):
    assert check(text, answer, **options).allowed_by == allowed_by


def test_the_check_command_names_the_option_in_its_message_and_its_json(run):
    assert run("check", "III=III+III", "III=III=III", "--json").rows == [
        {
            "ok": False,
            "reason": "chain",
            "message": "That is true, but an answer may have only one equals sign here."
            " It is an answer under the tricks rules.   (--rules tricks)",
            "allowed_by": {"rules": "tricks"},
        }
    ]


def test_a_roman_puzzle_keeps_its_slash_and_gains_none():
    assert [answer.text for answer in solve("C/V=X").answers] == ["C/X=X"]
    assert check("C/V=X", "C/X=X").ok
    assert check("C-X=X", "C/X=X").reason == "sign"


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        (("solve", "508", "--largest", "--max-number", 9), "--max-number"),
        (("generate", "--squares", "--count", 1, "--seed", 1, "--turn"), "--turn"),
        (("solve", "VI+I=V", "--shape", "open-6"), "--shape"),
    ],
)
def test_an_option_that_cannot_apply_gets_a_note(run, arguments, flag):
    ran = run(*arguments)
    assert (ran.status, ran.err) == (
        0,
        f"{flag} does not apply to this kind of puzzle, and is left out.\n",
    )


def test_figures_can_be_ordered_with_one_kind_of_answer():
    made = generate(6, 2, goal="squares", one_kind=True, seed=1)
    assert {result.distinct for result in made} == {1}
    assert max(len(result.answers) for result in made) > 1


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
    assert result.puzzle.family.wording.limits(result, Words()) == lines
