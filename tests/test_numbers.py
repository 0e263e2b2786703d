"""The largest and the smallest number: solving, checking, words and making."""

import number_oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases

from matchwork import (
    NotationError,
    OptionError,
    Puzzle,
    Shortfall,
    check,
    generate,
    grade,
    hints,
    solve,
)
from matchwork.core import describe
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.solving import graded_json
from matchwork.core.table import Spot, Step
from matchwork.core.words import Words
from matchwork.families.numbers.family import FAMILY
from matchwork.families.numbers.solving import best_first
from matchwork.families.row.board import replay
from matchwork.storage.bank.rows import starters

SAY = Words()

small_puzzles = st.fixed_dictionaries(
    {
        "puzzle": st.text("00111123456788899", min_size=1, max_size=4),
        "goal": st.sampled_from(["largest", "smallest"]),
        "n": st.integers(1, 4),
        "action": st.sampled_from(["move", "move", "add", "remove"]),
        "rules": st.sampled_from(["digits", "classic", "standard", "tricks", "tricks"]),
        "shapes": st.lists(st.sampled_from(sorted(number_oracle.SHAPES)), max_size=2),
        "leading_zeros": st.booleans(),
        "negatives": st.booleans(),
        "turn": st.booleans(),
    }
).filter(lambda fields: len(fields["puzzle"]) + fields["n"] <= 6)


def best(result):
    return [answer.number for answer in result.answers]


def replayed(answer):
    board = replay(answer.puzzle.board, answer.moves).board
    return "".join(answer.puzzle.alphabet.read(board))


@pytest.mark.parametrize("case", cases("numbers"), ids=lambda case: case["puzzle"])
def test_cases(case):
    result = solve(Puzzle.from_json(case))
    assert result.complete
    assert best(result) == list(map(replayed, result.answers)) == list(filter(None, [case["best"]]))


@settings(max_examples=250)
@given(small_puzzles)
def test_every_value_comes_in_the_oracles_order(fields):
    puzzle, reachable = Puzzle.from_json(fields), number_oracle.numbers(**fields)
    shortest = {int(text): text for text in reversed(reachable)}
    assert list(best_first(puzzle)) == [text for text in reachable if shortest[int(text)] == text]
    for answer in solve(puzzle).answers:
        assert (replayed(answer), len(answer.moves)) == (answer.number, reachable[answer.number])


@settings(max_examples=60)
@given(small_puzzles, st.randoms(use_true_random=False))
def test_check_knows_the_best_from_the_possible_and_the_impossible(fields, random):
    puzzle, reachable = Puzzle.from_json(fields), list(number_oracle.numbers(**fields))
    wider = number_oracle.numbers(**fields | {"action": "move", "rules": "tricks", "n": 2})
    for text in [*reachable[:3], *random.sample(list(wider), min(len(wider), 4))]:
        checked = check(puzzle, text)
        assert checked.ok == (reachable[:1] == [text])
        assert (checked.reason in ("correct", "not_best", "not_shortest")) == (text in reachable)


def test_a_long_number_gains_a_digit_for_every_two_sticks():
    (answer,) = solve("8" * 1000, 20, goal="largest").answers
    assert answer.number == replayed(answer) == "9" * 20 + "8" * 980 + "1" * 10


def test_a_range_gives_the_best_of_its_counts():
    assert best(solve("8", add="1-3", goal="smallest")) == ["18"]
    assert best(solve("88", remove="1-2", goal="largest")) == ["99"]
    assert best(solve("508", "1-2", goal="largest")) == ["5105"]


def test_no_time_gives_no_answer_rather_than_a_wrong_one():
    result = solve("508", 2, goal="largest", time_limit=1e-9)
    assert (result.answers, result.complete) == ((), False)


def test_the_record(run):
    assert run("solve", "80", "--smallest", "--rules", "tricks", "--json").rows == [
        {
            "puzzle": "80",
            "goal": "smallest",
            "action": "move",
            "n": 1,
            "rules": "tricks",
            "shapes": [],
            "leading_zeros": False,
            "negatives": True,
            "turn": False,
            "already_true": False,
            "complete": True,
            "count": 1,
            "difficulty": "hard",
            "level": 3,
            "reasons": ["minus_sign"],
            "answers": [
                {
                    "number": "-90",
                    "moves": [
                        {
                            "from": {"cell": 0, "slot": "e"},
                            "to": {"gap": 0, "index": 0, "slot": "g"},
                        }
                    ],
                }
            ],
        }
    ]


def test_a_link_spells_the_goal_out():
    puzzle = Puzzle.parse("508", 2, goal="largest", turn=True)
    assert puzzle_id(puzzle) == "puzzle=508&moves=2&turn=true&goal=largest"
    assert read_id(puzzle_id(puzzle)).puzzle == puzzle


def test_a_bare_number_is_an_error_that_offers_the_goals(run):
    with pytest.raises(NotationError) as raised:
        solve("508", 2)
    assert (raised.value.code, raised.value.goals) == ("input.no_equals", ("largest", "smallest"))
    ran = run("solve", "508", "-n", 2, "--json")
    assert (ran.status, ran.rows[0]["goals"]) == (2, ["largest", "smallest"])
    assert ran.err.endswith("Add --largest or --smallest.\n")
    assert "goals" not in run("solve", "5+8", "--json").rows[0]


@pytest.mark.parametrize(
    ("replies", "verdict"),
    [
        (["508", "2"], "The smallest number is 308."),
        (["508", "Largest"], "The largest number is 909."),
        (["508", "6+4=4"], "2 answers."),
    ],
)
def test_the_prompt_asks_for_the_goal(capsys, monkeypatch, replies, verdict):
    from matchwork.frontends import cli

    def typed(prompt):
        if not replies:
            raise EOFError
        return replies.pop(0)

    monkeypatch.setattr("builtins.input", typed)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    assert cli.run(["solve"]) == 0
    assert verdict in capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("typed", ["５０８", " 508 \n", "“508”", "508？", "\u200e508", "5️⃣0️⃣8️⃣"])
def test_a_number_as_people_type_it(typed):
    assert Puzzle.parse(typed, goal="largest").text == "508"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "number.empty"),
        ("-508", "number.not_a_digit"),
        ("XI", "number.not_a_digit"),
        ("508 2", "number.space"),
        ("5,008", "input.decimal"),
        ("6+4=4", "number.is_equation"),
        ("1" * 2001, "input.too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_number_is_refused(typed, code):
    with pytest.raises(NotationError) as raised:
        Puzzle.parse(typed, goal="largest")
    assert raised.value.code == code


def test_the_ladder():
    rungs, remarks = FAMILY.advise(solve("508", 2, goal="largest"))
    assert [(rung.sentence.text(), rung.pictured) for rung in rungs] == [
        ("If the number of digits stays the same: 999", True),
        ("If digits may appear or vanish: 5105", True),
        ("With tricks, such as a 0 turned into 11: 51181", True),
        ("With tricks, and upside down: 81151", True),
    ]
    assert [remark.text() for remark in remarks] == [
        "Not tried: powers, factorials, decimal points and letters."
    ]


def test_a_rung_without_a_number_says_so():
    result = solve("8", add=1, goal="largest")
    assert describe.verdict(result, SAY) == [
        "No solution: no number can be made by adding 1 match."
    ]
    rungs = FAMILY.advise(result).alternatives
    assert [(rung.sentence.text().split(": ")[1], rung.pictured) for rung in rungs] == [
        ("no number", False),
        ("no number", False),
        ("−8", True),
        ("−8", True),
    ]


def test_a_number_that_cannot_be_bettered_is_its_own_answer():
    result = solve("999", goal="largest", rules="digits")
    assert (result.already_true, result.answers[0].moves) == (True, ())
    assert describe.verdict(result, SAY) == ["999 is already the largest: no match needs to move."]
    assert hints(result) == ["Can any move make it better at all?"]


@pytest.mark.parametrize(
    ("text", "answer", "options", "message"),
    [
        ("508", "5105", {}, "That is the best number."),
        (
            "508",
            "999",
            {},
            "999 can be made, but there is a larger number."
            " It is an answer under the digits rules.",
        ),
        ("508", "508", {}, "508 can be made, but there is a larger number."),
        (
            "508",
            "51181",
            {},
            "That number takes 4 moves, not 2. It is an answer under the tricks rules.",
        ),
        ("508", "9999", {}, "That number needs 6 matches more than you have."),
        ("508", "99", {}, "That number leaves 6 matches over."),
        ("508", "−509", {}, "A minus sign is not allowed in this puzzle."),
        ("508", "090", {}, "A number may not start with 0, as 090 does."),
        (
            "508",
            "5105",
            {"rules": "digits"},
            "Under the digits rules the number keeps its 3 digits."
            " It is an answer under the standard rules.",
        ),
        ("8", "-0", {"rules": "tricks"}, "A minus sign may not stand before zero."),
    ],
)
def test_check_says_why(text, answer, options, message):
    assert check(text, answer, 2, goal="largest", **options).message() == message


@pytest.mark.parametrize(
    ("text", "options", "level", "reasons"),
    [
        ("4261", {}, 1, "one_digit"),
        ("9826", {}, 2, "between_digits"),
        ("39", {"moves": 2}, 3, "new_digit several_sticks"),
        ("508", {"moves": 2}, 4, "new_digit_inside several_sticks"),
        ("508", {"moves": 2, "rules": "tricks"}, 5, "new_digit eleven several_sticks"),
        ("168", {"moves": 0, "turn": True}, 2, "no_move turned_board"),
    ],
)
def test_levels(text, options, level, reasons):
    graded = grade(solve(text, goal="largest", **options))
    assert (graded.level, " ".join(graded.reasons)) == (level, reasons)


def judged(text, *steps, **options):
    table = FAMILY.table(Puzzle.parse(text, **{"goal": "largest", **options}))
    for step in steps:
        ends = (end.split() for end in step.split(" > "))
        table = table.after(Step(*(Spot(kind, int(at), *slot) for kind, at, *slot in ends)))
    state, message, _ = table.outcome()
    return state, message and message.text()


def test_play():
    nine, better = "cell 2 e > cell 0 b", "909 can be made, but there is a larger number."
    assert judged("508", moves=2) == ("playing", None)
    assert judged("508", nine, moves=2) == ("playing", better)
    assert judged("508", nine) == ("won", "Yes! 909 is the largest.")
    assert judged("508", "cell 2 e > cell 1 g") == (
        "wrong",
        "589 can be made, but there is a larger number.",
    )
    assert judged("508", "cell 2 a > cell 1 g") == ("wrong", "This is not a digit.")
    assert judged("508", "cell 2 e > gap 1 g", rules="tricks") == ("wrong", "That is not a number.")
    assert judged("98", "cell 1 e > box 0", remove=1) == ("won", "Yes! 99 is the largest.")
    assert judged("88", "cell 1 e > box 0", remove=2) == ("playing", None)


def test_the_best_number_wins_with_moves_to_spare():
    assert judged("58", "cell 1 e > cell 0 b", moves=2, rules="digits")[0] == "won"


@settings(max_examples=100)
@given(small_puzzles)
def test_hints_lead_to_the_win_by_places_that_the_table_offers(fields):
    puzzle = Puzzle.from_json(fields)
    for answer in solve(puzzle).answers:
        table = FAMILY.table(puzzle)
        while leads := table.leads(answer, SAY, 30):
            step = leads[0].step
            opened = step.target if step.target.kind in ("gap", "pair") else None
            offered = table.view(SAY, step.source, opened, 30).free
            assert step.target in [piece.spot for piece in offered]
            table = table.after(step)
        assert table.outcome()[::2] == ("won", answer.number)


def test_a_seed_gives_the_same_puzzles():
    made = generate(4, goal="largest", seed=1)
    assert [(one.puzzle.text, one.puzzle.n, *best(one)) for one in made] == [
        ("4982", 1, "4983"),
        ("956", 1, "995"),
        ("25", 2, "55"),
        ("40763", 1, "49763"),
    ]


@pytest.mark.parametrize("goal", ["largest", "smallest"])
def test_every_level_that_play_offers_is_made_and_needs_all_its_sticks(goal):
    for task, levels in FAMILY.making().tasks(None).items():
        for level in levels:
            for made in generate(1, goal=goal, level=level, seed=0, **task.keywords):
                reachable = number_oracle.numbers(made.puzzle.text, goal, task.n, task.action)
                assert next(iter(reachable.items())) == (*best(made), task.n)
                assert (grade(made).level, made.puzzle.task) == (level, task)


def test_a_batch_is_varied():
    made = generate(40, 2, goal="smallest", terms=3, seed=2)
    assert {len(one.puzzle.text) for one in made} == {3}
    assert len({one.puzzle.text for one in made}) == 40
    assert len({one.answers[0].number for one in made}) >= 34


def test_an_order_that_cannot_be_met_says_so():
    with pytest.raises(Shortfall, match="Found 2 of the 10 puzzles") as raised:
        generate(10, 1, goal="largest", terms=1, seed=0)
    assert sorted(one.puzzle.text for one in raised.value.found) == ["3", "6"]
    for order in {"roman": True}, {"difficulty": "easy"}, {"from_equation": "1+1=2"}:
        with pytest.raises(OptionError):
            generate(1, goal="largest", **order)


@pytest.mark.parametrize(
    ("options", "title", "limits"),
    [
        ({"goal": "largest"}, "508 (largest)", ""),
        ({"goal": "largest", "add": 2}, "508 (largest)", "You may make a new digit."),
        (
            {"goal": "smallest", "moves": 2, "rules": "digits", "turn": True},
            "508 (smallest, upside down)",
            "Keep the same number of digits. No 0 at the front.",
        ),
    ],
)
def test_a_child_is_told_only_the_rules_that_matter(options, title, limits):
    result = solve("508", **options)
    assert FAMILY.title(result.puzzle, SAY) == title
    assert SAY.sentences(FAMILY.wording.limits(result, SAY)) == limits


def test_the_starters_are_graded_as_the_solver_grades_them():
    rows = starters(FAMILY)
    graded = [graded_json(solve(Puzzle.from_json(row))) for row in rows]
    assert [{name: fields[name] for name in rows[0]} for fields in graded] == rows
    assert {row["level"] for row in rows} == {1, 2, 3, 4, 5}


def test_generated_puzzles_come_back_from_a_list_and_from_the_bank(run):
    made = run("generate", "--smallest", "--turn", "--count", 3, "--seed", 1, "--save").out
    solved = run("solve", "--json", stdin=made.encode()).rows
    kept = run("bank", "list", "--mine", "--json").rows
    expected = generate(3, goal="smallest", turn=True, seed=1)
    for rows in solved, kept:
        assert list(map(Puzzle.from_json, rows)) == [result.puzzle for result in expected]


def test_a_number_may_be_given_as_an_int():
    assert solve(508, 2, goal="largest", rules="digits").answers[0].number == "999"
    assert check(508, 999, 2, goal="largest", rules="digits").reason == "correct"
