"""What every registered family must do, for each of its goals."""

import json
from dataclasses import replace
from math import inf

import pytest

from matchwork import Bank, OptionError, Puzzle, check, grade, hints, solve
from matchwork.core import describe, registry
from matchwork.core.generator import make
from matchwork.core.links import puzzle_id, read_id
from matchwork.core.order import Order
from matchwork.core.solving import graded_json
from matchwork.core.words import LANGUAGES, Words
from matchwork.publish.picture import render

# A new goal needs a line here: a puzzle that has an answer.
SAMPLES = {
    None: ("5+7=9", {"moves": 2}),
    "largest": ("508", {"moves": 2}),
    "smallest": ("508", {"moves": 1}),
    "squares": ("2x2", {"moves": 3, "target": 3, "equal": True}),
    "triangles": ("hexagon", {"remove": 3, "target": 3}),
    "rectangles": ("2x2", {"remove": 2, "target": 3}),
    "rhombi": ("hexagon", {"remove": 3, "target": 3}),
    "outline": ("fish", {"moves": 3, "into": "turned"}),
    "count_squares": ("3x3", {}),
    "count_rectangles": ("3x2", {}),
    "count_triangles": ("hexagram", {}),
    "count_rhombi": ("hexagon", {}),
    "fence": ("|||.|.", {"moves": 1}),
}
SAYS = [Words(lang) for lang in LANGUAGES]


@pytest.fixture(params=registry.goals(), ids=lambda goal: goal.word)
def goal(request):
    return request.param


@pytest.fixture
def result(goal):
    text, options = SAMPLES[goal.name]
    solved = solve(text, goal=goal.name, **options)
    assert solved.complete and solved.answers
    return solved


def test_a_puzzle_comes_back_from_its_text_its_json_its_link_and_the_bank(result):
    puzzle = result.puzzle
    assert puzzle.family.read(puzzle.text, puzzle.task, puzzle.rules) == puzzle
    assert Puzzle.from_json(json.loads(json.dumps(graded_json(result)))) == puzzle
    assert read_id(puzzle_id(puzzle)).puzzle == puzzle
    with Bank() as bank:
        bank.add(puzzle)
        assert [(one.puzzle, one.solvable) for one in bank.entries(mine=True)] == [(puzzle, True)]


def test_a_figure_of_no_sticks_comes_back_from_its_json():
    puzzle = Puzzle.parse("empty", add=10, goal="squares", target=3)
    assert Puzzle.from_json(puzzle.to_json()) == puzzle


def test_each_answer_checks_and_comes_back_from_its_text(result):
    puzzle = result.puzzle
    for answer in result.answers:
        assert check(puzzle, answer.text).ok
        assert puzzle.family.answer(puzzle, answer.text) == answer
    assert len({answer.kind for answer in result.answers[: result.distinct]}) == result.distinct
    assert len({answer.kind for answer in result.answers}) == result.distinct


def test_scenes_show_the_moves(result):
    puzzle, answer = result.puzzle, result.answers[0]
    marked, change = puzzle.family.scene(answer), puzzle.family.pictures.transition(answer)
    roles = [stick.role for stick in marked.sticks]
    assert (roles.count("lifted"), roles.count("placed")) == puzzle.cost
    assert len(marked.journeys) == len(change.journeys) == len(answer.moves)
    assert len(change.stays) + puzzle.cost[0] == len(puzzle.family.scene(puzzle).sticks)
    assert all(0 < s.x < marked.width and 0 < s.y < marked.height for s in marked.sticks)
    assert render(answer, "svg").startswith(b"<svg")


@pytest.mark.parametrize("say", SAYS, ids=LANGUAGES)
def test_it_has_words_for_all_that_is_said(goal, result, say):
    unsolved = replace(result, answers=(), repeats=0)
    lines = [goal.label.text(say.lang), describe.picture(result.answers[0], say)]
    lines += [*describe.verdict(result, say), *describe.verdict(unsolved, say)]
    lines += [*hints(result, say.lang), *result.puzzle.family.wording.limits(result, say)]
    lines += [option.label.text(say.lang) for option in goal.options]
    rules = result.puzzle.rules
    lines += [other.condition(rules).text(say.lang) for other in rules.variants()]
    assert all(lines)
    assert len(hints(result)) >= len(result.answers[0].moves)


def test_hints_lead_to_a_win_on_the_table(result):
    puzzle, answer = result.puzzle, result.answers[0]
    if not puzzle.family.has_part("table"):
        with pytest.raises(OptionError, match="but not played"):
            puzzle.family.table(puzzle)
        return
    table = puzzle.family.table(puzzle)
    while leads := table.leads(answer, Words(), inf):
        assert table.outcome().state == "playing"
        table = table.after(leads[0].step)
    assert table.outcome()[::2] == ("won", answer.text)


def test_what_it_makes_is_unsolved_and_has_the_level_that_was_ordered(goal):
    if not goal.family.has_part("making"):
        with pytest.raises(OptionError, match="but not made to order"):
            next(make(Order.parse(goal=goal.name), 1))
        return
    task, levels = next(iter(goal.tasks.items()))
    made = list(make(Order.parse(goal=goal.name, level=levels[-1], **task.keywords), 2, seed=1))
    assert [solve(one.puzzle) for one in made] == made
    assert [(grade(one).level, one.already_true) for one in made] == [(levels[-1], False)] * 2
    assert all(describe.level(grade(one), say) for one in made for say in SAYS)


def test_an_exam_spells_what_lies_in_its_places(result):
    puzzle = result.puzzle
    if not puzzle.family.has_part("exam"):
        with pytest.raises(OptionError, match="but not put in a data set"):
            puzzle.family.exam()
        return
    exam = puzzle.family.exam()
    lying = [stick for stick in exam.places(puzzle).sticks if stick.role != "empty"]
    assert len(lying) == len(puzzle.family.scene(puzzle).sticks)
    assert exam.spell(puzzle, lying) in (puzzle.text, None)
    assert all(all(exam.rules_in_full(puzzle, say)) for say in SAYS)
