import pytest

from matchwork import NotationError, Puzzle


@pytest.mark.parametrize(
    ("sentence", "text", "options"),
    [
        ("Move 1 match: 37+32=55", "37+32=55", {}),
        ("Can you fix the equation by moving just 2 matches? 5+7=9", "5+7=9", {"moves": 2}),
        ("5+7=2 add only one stick to make it correct!", "5+7=2", {"add": 1}),
        ("请移动两根火柴棒，使下列等式成立：6+4=4", "6+4=4", {"moves": 2}),
        ("Take away two matches.\nVI=VII+I", "VI=VII+I", {"remove": 2}),
        ("Move one match to make this right VI = VII + I", "VI=VII+I", {}),
        ("Move 2 matches: -5+3=2", "-5+3=2", {"moves": 2}),
    ],
)
def test_a_sentence_gives_its_puzzle_and_its_task(run, sentence, text, options):
    expected = Puzzle.parse(text, **options)
    assert Puzzle.parse(sentence) == Puzzle.from_json({"puzzle": sentence}) == expected
    assert Puzzle.from_json(run("solve", sentence, "--json").rows[0]) == expected


def test_a_sentence_may_hold_a_puzzle_of_any_family():
    number = Puzzle.parse("Move two matches to make the largest number: 508", goal="largest")
    assert number == Puzzle.parse("508", 2, goal="largest")
    goal = {"goal": "triangles", "target": 3}
    assert Puzzle.parse("Remove 2 matches: hexagon", **goal) == Puzzle.parse(
        "hexagon", remove=2, **goal
    )
    with pytest.raises(NotationError, match="That is a figure"):
        Puzzle.parse("Take away 2 matches to leave 2 equal squares: 2x2")


def test_a_count_that_is_given_comes_before_the_sentence():
    assert Puzzle.parse("Move 1 match: 5+7=9", add=2) == Puzzle.parse("5+7=9", add=2)


@pytest.mark.parametrize(
    "sentence", ["Puzzle 3: 6+4=4, move 1 match", "Move 1 match and add 1 match: 6+4=4"]
)
def test_a_sentence_that_could_be_misread_is_refused(sentence):
    with pytest.raises(NotationError):
        Puzzle.parse(sentence)


@pytest.mark.parametrize("typed", ["shovel", "簸箕", "Move 3 matches to turn the cow round"])
def test_mere_words_are_told_what_can_be_given(run, typed):
    assert run("solve", typed).err.startswith("No puzzle has that name.")
