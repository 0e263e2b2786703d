"""Finding the final answer in a model's reply. The replies are of our own making."""

import pytest

from matchwork import Puzzle, solve
from matchwork.publish.dataset.labels import labelled
from matchwork.publish.dataset.reading import ExamQuestion
from matchwork.publish.dataset.scoring import mark

SUM = Puzzle.parse("6+4=4")
NUMBER = Puzzle.parse("508", 2, goal="largest", rules="digits")
GRID = Puzzle.parse("2x2", remove=2, goal="squares", target=2)


def reason(puzzle, reply, labels=False):
    return mark(ExamQuestion(puzzle, labels, {}), reply).check.reason


@pytest.mark.parametrize(
    "reply",
    [
        "8-4=4",
        r"\boxed{8 - 4 = 4}",
        r"\[ \boxed{\text{8 \- 4}\, =\; \mathbf{4}} \]",
        "\x08oxed{8 − 4 = 4}",
        "So we get $8 - 4 = 4$.",
        r"We get \(0+4=4\)",
        "**8 - 4 = 4**",
        "*8-4=4*",
        "It becomes **8** - 4 = 4",
        "The answer is 8 - 4 = 4.",
        "The answer is - 8-4=4",
        "**Answer:**\n\n- 8 - 4 = 4",
        "## Final Answer\n\n```\n8-4=4\n```",
        '{"answer": "8-4=4"}',
        "<think>Try \\boxed{5+4=9}. Or 0+4=4.</think><answer>8-4=4</answer>",
        "答案是８－４＝４。",
        "6+4=4 不成立，把加号的一竖移到 6 上，得到 8-4=4",
        "The picture shows **6 + 4 = 4**. We have 6+4=10. Moving one match gives 8-4=4.",
        "6+4=4 → 8-4=4",
        "Answer: 6+4=4 -> 8-4=4",
        "Answer: 6+4=4 becomes 8-4=4",
        "5+4=9 takes too many.\n6+4=10 needs more.\n9-4=5?\nThe answer is 8-4=4.",
        "Try 5+4=4: no. Try 9+4=4: false. Try 8-4=4: yes!",
        "$5+4=9$, $9-4=5$ and $0+4=4$ come to mind.\n\n\\boxed{8-4=4}",
        "\\boxed{5+4=9} Wait, that is wrong. \\boxed{8-4=4}",
        "\\boxed{5+4=9}\nLet me count again.\nFinal answer: 8-4=4",
        "At first I had \\boxed{5+4=9}. On reflection it is \\boxed{8-4=4}.",
        "The answer is 8-4=4, since 4+4=8.",
        "\\boxed{8-4=4}\nCheck: 8-4=4 and 4=4, so it holds. \\boxed{8 - 4 = 4}",
        "The answer is 8-4=4. (I also checked that the original 6+4=4 is false.)",
        "The answer is 8-4=4. No other move is needed, since 4=4.",
        "The answer is not 5+4=9. The answer is 8-4=4.",
        "The final answer is $\\boxed{8-4=4}$. I hope it is correct.",
        "Solution: we could try 5+4=9, but that takes two moves.\nThe answer is 8-4=4.",
    ],
)
def test_one_right_answer(reply):
    assert reason(SUM, reply) == "correct"


@pytest.mark.parametrize(
    "reply",
    [
        "5+4=9 or 8-4=4",
        "5+4=9, 8-4=4",
        "8-4=4\n0+4=4",
        r"\boxed{5+4=9} \boxed{8-4=4}",
        r"\boxed{5+4=9, 8-4=4}",
        r"\boxed{8-4=4 \text{ or } 5+4=9}",
        r"\boxed{8-4=4} or 5+4=9",
        r"5+4=9 or \boxed{8-4=4}",
        r"\boxed{6+4=4} or \boxed{8-4=4}",
        r"\boxed{8-4=4}. Alternatively, 5+4=9.",
        r"\boxed{8-4=4}. 5+4=9 works too.",
        "The answer is 8-4=4 or 5+4=9.",
        "The answer is 8-4=4, 5+4=9, 9-4=5.",
        "The answer is one of 5+4=9; 8-4=4",
        "The answer is 5+4=9 or \\boxed{8-4=4}",
        "Answers:\n1. 8-4=4\n2. 5+4=9",
        "Answer: 5+4=9\nAnswer: 8-4=4",
        "Final answer: 5+4=9\nFinal answer: 8-4=4",
        "Final answer: \\boxed{5+4=9}. Final answer: \\boxed{8-4=4}",
        "Final answer:\n- 8-4=4 (from the plus)\n- 5+4=9 (from the six)",
        "**5+4=9** is my guess; if that is wrong, maybe **8-4=4**",
        "It is 5+4=9. If not, 8-4=4.",
        "I am not sure: 5+4=9, not sure, 8-4=4",
        "Move one to get 5+4=9. Move one to get 8-4=4.",
        "Final answer:\n1. Take from the plus: 8-4=4\n2. Take from the six: 5+4=9",
        "The answer is 8-4=4. If not 8-4=4 then 5+4=9.",
        r"\boxed{6+4=10, 8-4=4}",
        "答案是 8-4=4 或者 5+4=9",
    ],
)
def test_several_guesses_earn_nothing(reply):
    assert reason(SUM, reply) == "several"


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ("", "no_answer"),
        ("I cannot see the picture.", "no_answer"),
        ("The picture shows 6+4=4.", "false"),
        (r"8-4=4 is wrong. \boxed{5+4=4}", "false"),
        ("I tried 8-4=4. The answer is 6-4=2.", "moves"),
        (r"\boxed{18-4=4}", "false"),
        (r"\boxed{8-4=4.5}", "no_answer"),
        (r"8-4=4 looks close. \boxed{\text{no solution}}", "no_answer"),
        ("8-4=4 looks close. Final answer: impossible", "no_answer"),
        ("8-4=4 does not work.", "no_answer"),
        (r"I considered 8-4=4. \boxed{42}", "no_answer"),
        ("Maybe 8-4=4? But the final answer is 7", "no_answer"),
        (r"\boxed{8-4=4^2}", "no_answer"),
        (r"\boxed{\sqrt{8}-4=4}", "fewer_sticks"),
        (r"\boxed{8-4\neq 4}", "no_answer"),
    ],
)
def test_why_a_reply_fails(reply, why):
    assert reason(SUM, reply) == why


@pytest.mark.parametrize(
    ("puzzle", "reply"),
    [
        (Puzzle.parse("9*5=27"), r"$9 \times 3 = 27$"),
        (Puzzle.parse("9*5=27"), "9 \times 3 = 27"),
        (Puzzle.parse("9*5=27"), "**9 * 3 = 27**"),
        (Puzzle.parse("9*5=27"), "9x3=27"),
        (Puzzle.parse("9/2=3"), r"\boxed{\frac{9}{3} = 3}"),
        (Puzzle.parse("9/2=3"), r"\boxed{9 \div 3 = 3}"),
        (Puzzle.parse("5+7=9", 2), r"\boxed{- 5 + 7 = 2}"),
        (Puzzle.parse("5+7=9", 2), "The answer is -5+7=2"),
        (
            Puzzle.parse("XI-V=IV"),
            r"I think I can do it: \boxed{\mathrm{IX} - \mathrm{V} = \mathrm{IV}}",
        ),
        (Puzzle.parse("6+4=4", "1-2"), "8-4=4"),
        (NUMBER, "Move 2 matches in 508: turn the 5, the 0 and the 8 into 9s to get 999."),
        (NUMBER, "The answer is to move 2 matches, which gives 999"),
        (NUMBER, "938 takes 1 move. The largest number is **999**."),
    ],
)
def test_signs_numerals_ranges_and_numbers(puzzle, reply):
    assert reason(puzzle, reply) == "correct"


def test_a_number_must_be_the_one_guess_and_the_best():
    replies = "938 or 999", r"\boxed{938, 999}", r"\boxed{508} or \boxed{999}", r"\boxed{938}"
    assert [reason(NUMBER, reply) for reply in replies] == [*["several"] * 3, "not_best"]


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (r"\boxed{Move(B1, A2)}", "correct"),
        ("Move B1 to A2.", "correct"),
        ("A3 -> A2", "correct"),
        (r"Take B1 and put it at A2, so 8-4=4. \boxed{\text{Move}(B_1, A_2)}", "correct"),
        ("Answer: Move(B1, A2), which gives 8-4=4", "correct"),
        ("Move(A2, B1)", "illegal_moves"),
        ("Move(B1, Z9)", "illegal_moves"),
        ("Move(B1, A2), Move(A3, C0)", "illegal_moves"),
        ("Move(B1, A2) or Move(A3, A2)", "several"),
        (r"\boxed{Move(A0, A2)} \boxed{Move(B1, A2)}", "illegal_moves"),
        ("Move(A6, A2)", "no_shape"),
        ("Move(A4, A2)", "false"),
    ],
)
def test_moves_by_label(reply, why):
    assert reason(SUM, reply, labels=True) == why


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (r"\boxed{Remove(A3), Remove(B0)}", "correct"),
        (
            "A0 is on the outside, so it stays. Remove A3 and B0.\n\n**Remove(A3), Remove(B0)**",
            "correct",
        ),
        ("Answer:\n1. Remove A3\n2. Remove B0", "correct"),
        ("Remove A3 and B0, or A3 and B1", "several"),
        ("Remove A3, B0, B1", "illegal_moves"),
        ("Remove A0 and A1", "loose"),
    ],
)
def test_a_figure_is_answered_by_label(reply, why):
    assert reason(GRID, reply, labels=True) == why


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle.parse("2x2", "2-3", goal="squares", target=3, equal=True),
        Puzzle.parse("triangle3", add=2, goal="triangles", target=14),
        Puzzle.parse("hexagon", 4, goal="triangles", target=3),
    ],
)
def test_every_answer_to_a_figure_can_be_given_by_label(puzzle):
    names = {stick.slot: label for label, stick in labelled(puzzle)[1].items()}
    answers = solve(puzzle).answers
    replies = [" ".join(names[slot] for slot in (*a.lifted, *a.placed)) for a in answers]
    assert {reason(puzzle, reply, labels=True) for reply in replies} == {"correct"}


def test_a_reply_that_runs_away_is_still_read():
    assert reason(SUM, "\\" * 200_000 + " The answer is 8-4=4") == "correct"


def test_labels_on_a_turned_board_are_those_of_the_picture():
    puzzle = Puzzle.parse("9=5", turn=True)
    assert reason(puzzle, "Move(C2, C4)", labels=True) == "illegal_moves"
    assert reason(Puzzle.parse("0=9", turn=True), "Move(A4, A3)", labels=True) == "correct"


def test_a_power_is_not_its_base_or_its_exponent():
    assert [reason(NUMBER, reply) for reply in ("999^2", "$2^{999}$")] == ["no_answer"] * 2
