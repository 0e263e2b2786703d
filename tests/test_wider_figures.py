"""Half steps, rectangles, rhombi, and puzzles from nothing."""

from itertools import product
from math import inf

import half_step_oracle as oracle
import pytest

import matchwork
from matchwork import NotationError, OptionError, Puzzle
from matchwork.core import describe
from matchwork.core.table import Refusal, Spot, Step
from matchwork.core.words import Words
from matchwork.families.figures.advice import advise
from matchwork.families.figures.family import FAMILY

SAY = Words()
SEVEN = {"moves": 2, "goal": "squares", "target": 7}
CROSSED = "0,0E 0,0S 0,1E 1,0S 0.5,0S 0,0.5E"


def sticks(names):
    return frozenset(oracle.stick(str(name)) for name in names)


@pytest.mark.parametrize(
    ("figure", "goal", "halves", "task"),
    [
        ("2x1", "squares", True, {"add": 2}),
        ("2x1", "rectangles", True, {"moves": 1}),
        ("0,0E 0,0S 0,1E 1,0S 1,0E 2,0S", "squares", True, {"moves": 2}),
        (CROSSED, "rectangles", True, {"remove": 2}),
        ("0,0E 1,0E 0.5,1E 0,0S 1.5,0S", "rectangles", True, {"moves": 2}),
        ("0,0E 0,0S 1,0W 0,1E", "triangles", True, {"moves": 2}),
        ("0,0E 0,0S 1,0W 0,1E 1,0S", "rhombi", True, {"add": 2}),
        ("stairs2", "rectangles", False, {"moves": 2}),
        ("square", "rectangles", False, {"add": 4}),
        ("triangle2", "rhombi", False, {"moves": 2}),
        ("hexagon", "rhombi", False, {"remove": 3}),
    ],
)
def test_the_search_agrees_with_the_oracle(figure, goal, halves, task):
    model = Puzzle.parse(figure, goal=goal, target=1, halves=halves, **task)
    expected = oracle.answers(sticks(model.start), *model.cost, goal, halves)
    assert expected
    targets = range(1, max(expected)[0] + 2)
    for target, equal, loose in product(targets, (False, True), (False, True)):
        rules = {"goal": goal, "target": target, "equal": equal, "loose": loose, "halves": halves}
        result = matchwork.solve(figure, **task, **rules)
        found = [sticks(answer.sticks) for answer in result.answers]
        wanted = expected[target, equal, loose]
        assert (result.complete, len(found), set(found)) == (True, len(wanted), wanted), rules
        assert result.distinct == len({oracle.kind(one, goal) for one in found}), rules
        assert all(matchwork.check(result.puzzle, one.text) for one in result.answers[:3]), rules


@pytest.mark.parametrize(
    ("goal", "seed", "n"), [("rectangles", "0,0E 0,0S", 7), ("triangles", "0,0E 0,0S 1,0W", 6)]
)
def test_from_nothing_gives_each_kind_once(goal, seed, n):
    """With so few sticks, every answer can be turned so as to hold the seed."""
    start = sticks(seed.split())
    grown = oracle.answers(start, 0, n - len(start), goal, False)
    for target in 1, 2, 3:
        wanted = {oracle.kind(one, goal) for one in grown[target, False, False]}
        result = matchwork.solve("empty", add=n, goal=goal, target=target)
        found = [oracle.kind(sticks(answer.sticks), goal) for answer in result.answers]
        if (goal, target) == ("triangles", 1):  # the one that holds no small triangle
            wanted = {oracle.kind(sticks(["0,0E", "1,0E", "0,0S", "0,1S", "2,0W", "1,1W"]), goal)}
        assert (len(found), set(found)) == (len(wanted), wanted)


@pytest.mark.parametrize(
    ("figure", "task", "counts"),
    [
        ("2x2", SEVEN | {"halves": True}, (12, 2)),
        ("2x2", {"moves": 4, "goal": "squares", "target": 10, "halves": True}, (2, 1)),
        ("hexagram", {"moves": 2, "goal": "triangles", "target": 6}, (165, 16)),
        ("empty", {"add": 10, "goal": "squares", "target": 3}, (2, 2)),
    ],
)
def test_the_classics(figure, task, counts):
    result = matchwork.solve(figure, **task)
    assert (len(result.answers), result.distinct) == counts


def test_half_steps_are_advised_with_a_picture():
    advice = advise(matchwork.solve("2x2", **SEVEN), inf)
    first = advice.alternatives[0]
    assert (first.pictured, first.result.puzzle) == (
        True,
        Puzzle.parse("2x2", **SEVEN, halves=True),
    )
    assert "area, solids, and word play" in advice.remarks[-1].text("en")


def test_the_verdict_on_the_star_mentions_the_hexagram():
    results = (
        matchwork.solve(name, 2, goal="triangles", target=6) for name in ("star", "hexagram")
    )
    assert ["hexagram" in describe.verdict(one, SAY)[-1] for one in results] == [True, False]


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        ("0,0E 0.5,0E", "share a stretch"),
        ("0.25,0E", "off the grid"),
        ("0,0E .5,0S", "should begin at position 6"),
        ("empty", "no matches to move"),
    ],
)
def test_what_cannot_be_laid_is_refused(figure, message):
    with pytest.raises(NotationError, match=message):
        Puzzle.parse(figure, goal="squares", target=1)


@pytest.mark.parametrize(
    ("figure", "task", "answer", "reason"),
    [
        ("2x2", SEVEN, "lift 0,0E 0,0S place 0,1.5E 0.5,1S", "between_lines"),
        ("2x2", SEVEN | {"halves": True}, "lift 0,0E 0,0S place 0.5,1E 0.5,1S", "overlap"),
        ("empty", {"add": 7, "goal": "squares", "target": 2}, "1x2", "correct"),
        (
            "empty",
            {"add": 6, "goal": "triangles", "target": 2},
            "0,0E 0,0S 1,0W 5,0E 5,0S 6,0W",
            "in_pieces",
        ),
    ],
)
def test_checks_name_the_fault(figure, task, answer, reason):
    assert matchwork.check(figure, answer, **task).reason == reason


@pytest.mark.parametrize(
    ("figure", "task"),
    [
        ("2x1", {"moves": 3, "goal": "squares", "target": 2, "halves": True}),
        ("empty", {"add": 9, "goal": "rhombi", "target": 3, "equal": True}),
        ("empty", {"add": 12, "goal": "rectangles", "target": 1}),
        ("empty", {"add": 7, "goal": "largest"}),
    ],
)
def test_hints_lead_to_every_answer_on_the_table(figure, task):
    result = matchwork.solve(figure, **task)
    assert result.answers
    for answer in result.answers:
        table = result.puzzle.family.table(result.puzzle)
        while leads := table.leads(answer, SAY, inf):
            step = leads[0].step
            view = table.view(SAY, step.source, None, inf)
            assert step.target in [piece.spot for piece in view.free] or view.openings
            table = table.after(step)
        assert table.outcome()[::2] == ("won", answer.text)


def test_from_nothing_the_hints_follow_a_player_who_begins_elsewhere():
    result = matchwork.solve("empty", add=7, goal="squares", target=2)
    table = FAMILY.table(result.puzzle).after(Step(Spot("box", 0), Spot("grid", 0, "3,2S")))
    while leads := table.leads(result.answers[0], SAY, inf):
        table = table.after(leads[0].step)
    assert table.outcome()[::2] == ("won", result.answers[0].text)


def test_a_stick_may_slide_but_not_lie_along_another():
    table = FAMILY.table(Puzzle.parse("square", 3, goal="squares", target=1, halves=True))
    slid = Spot("grid", 0, "0.5,0E")
    assert str(table.after(Step(Spot("grid", 0, "0,0E"), slid)).change) == "lift 0,0E place 0.5,0E"
    held = Spot("grid", 0, "0,0S")
    assert slid not in [piece.spot for piece in table.view(SAY, held, None, inf).free]
    with pytest.raises(Refusal, match="in the way"):
        table.after(Step(held, slid))


def test_strays_are_marked_only_after_the_last_move():
    table = FAMILY.table(Puzzle.parse("0,0E 0,0S 0,1E 1,0S 1,0E", 1, goal="squares", target=1))
    assert table.view(SAY, None, None, inf).backdrop == ()
    table = FAMILY.table(Puzzle.parse("2x2", remove=1, goal="squares", target=3))
    view = table.after(Step(Spot("grid", 0, "0,0E"), Spot("box", 0))).view(SAY, None, None, inf)
    alarms = [shape for shape in view.backdrop if shape.paint == "alarm"]
    assert (view.tally, len(alarms)) == ("3 squares, 1 left over", 1)


def test_a_figure_is_dull_if_only_strays_are_lifted():
    stray = matchwork.solve("0,0E 0,0S 0,1E 1,0S 1,0E", remove=1, goal="squares", target=1)
    real = matchwork.solve("2x2", remove=2, goal="squares", target=2)
    assert [FAMILY.making().is_dull(one) for one in (stray, real)] == [True, False]


def test_puzzles_are_made_from_a_figure():
    goal = oracle.kind(sticks(Puzzle.parse("2x2", goal="squares", target=5).start), "squares")
    for result in matchwork.generate(3, 3, goal="squares", from_equation="2x2", seed=1):
        assert goal in [oracle.kind(sticks(one.sticks), "squares") for one in result.answers]
    with pytest.raises(OptionError, match="makes 5 squares, not 4"):
        matchwork.generate(1, goal="squares", target=4, from_equation="2x2")


def test_numbers_from_nothing_are_the_best_that_so_many_sticks_spell():
    def cost(number):
        return sum(int("6255456376"[int(digit)]) for digit in str(number))

    for n in range(1, 10):
        spelled = [str(number) for number in range(10_000) if cost(number) == n]
        best = [matchwork.solve("empty", add=n, goal=goal) for goal in ("smallest", "largest")]
        assert [one.text for r in best for one in r.answers] == spelled[:1] + spelled[-1:]


def test_no_solution_from_nothing_says_that_no_matches_were_crossed(run):
    """Eight matches make three squares if they may cross."""
    assert "cross were not tried" in run("solve", "empty", "--add", "8", "--squares", "3").out


def test_an_empty_puzzle_comes_back_from_its_json():
    puzzle = Puzzle.parse("empty", add=10, goal="squares", target=3)
    assert (puzzle.to_json()["figure"], Puzzle.from_json(puzzle.to_json())) == ([], puzzle)


def test_only_a_number_from_nothing_takes_200_sticks():
    assert matchwork.solve("empty", add=200, goal="largest").answers[0].text == "1" * 100
    assert matchwork.solve("empty", add=200, goal="smallest").answers[0].text == "20" + "8" * 27
    for text, n in ("empty", 201), ("8", 21):
        with pytest.raises(OptionError):
            Puzzle.parse(text, add=n, goal="largest")
