"""The rules of the course. Whoever edits its files is held to them here."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf

import pytest

from matchwork import grade, solve
from matchwork.core.words import Words
from matchwork.storage.lessons import course

*PATH, CLASSICS = LESSONS = course()
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
each_of_the_path = pytest.mark.parametrize("lesson", PATH, ids=lambda lesson: lesson.id)
solved = cache(solve)


def puzzles(lesson):
    return [lesson.example] * bool(lesson.example) + [one.puzzle for one in lesson.puzzles]


def reasons(answer):
    return set(answer.puzzle.family.grade(answer).reasons)


def uses(*techniques):
    return lambda answer: reasons(answer) & set(techniques)


def uses_only(*techniques):
    return lambda answer: reasons(answer) <= set(techniques)


def swaps_among(digits):
    def swaps(answer):
        pairs = zip(answer.puzzle.text, answer.text, strict=True)
        [changed] = [{old, new} for old, new in pairs if old != new]
        return changed <= set(digits)

    return swaps


def changes_the_first_digit(answer):
    return len(answer.text) == len(answer.puzzle.text) and answer.text[0] != answer.puzzle.text[0]


def keeps_a_shared_match(answer):
    """Clearing whole shapes would not do: the puzzle's shapes are small, and touch."""
    shapes = answer.puzzle.tally(answer.puzzle.start).shapes
    lost = set(shapes) - set(answer.tally.shapes)
    return "small_shapes" in reasons(answer) and any(
        answer.sticks.intersection(one.edges) for one in lost
    )


def shares_no_match(answer):
    return sum(len(one.edges) for one in answer.tally.shapes) == len(answer.sticks)


IDEAS = {
    "one-match": swaps_among("235"),
    "six-nine-zero": swaps_among("690"),
    "first-squares": keeps_a_shared_match,
    "more-or-less": lambda answer: (
        answer.puzzle.action != "move" and uses_only("one_digit")(answer)
    ),
    "pass-it-on": lambda answer: reasons(answer) in ({"between_digits"}, {"across_equals"}),
    "plus-and-minus": uses("changed_sign"),
    "largest": changes_the_first_digit,
    "roman-numerals": uses_only("letter_i"),
    "triangles": keeps_a_shared_match,
    "two-matches": uses("several_sticks"),
    "no-sharing": shares_no_match,
    "big-squares": uses("large_shape", "nested_shapes", "crossing_shapes"),
    "times-tables": uses("products"),
    "smallest": changes_the_first_digit,
    "roman-signs": uses("changed_sign"),
    "big-triangles": uses("large_shape", "nested_shapes", "crossing_shapes"),
    "equals-sign": uses("moved_equals"),
    "more-digits": uses("new_digit", "new_digit_inside"),
    "roman-letters": uses("changed_letter"),
    "below-zero": uses("negative_numbers"),
    "come-and-go": uses("new_symbol", "vanished_symbol"),
    "overlaps": uses("crossing_shapes"),
    "turn-round": uses("outline_in_place"),
    "step-aside": uses("outline_shifts"),
    "from-nothing": lambda answer: not shares_no_match(answer),
    "rectangles": lambda answer: any(len(set(one.size)) > 1 for one in answer.tally.shapes),
    "half-steps": uses("half_steps"),
    "count-squares": uses("nested_shapes", "crossing_shapes"),
    "count-triangles": uses("nested_shapes", "crossing_shapes"),
    "count-rectangles": uses("nested_shapes", "crossing_shapes"),
}
"""What every answer to every puzzle of a lesson does."""


def test_the_course_is_long_and_wide():
    set_puzzles = [one.puzzle for lesson in PATH for one in lesson.puzzles]
    assert len(PATH) >= 20 and len(set_puzzles) >= 160
    assert (CLASSICS.id, len(CLASSICS.puzzles) >= 25) == ("classics", True)
    assert {one.level for lesson in PATH for one in lesson.puzzles} == {1, 2, 3, 4, 5}
    assert {lesson.id for lesson in PATH} == set(IDEAS)


def test_no_puzzle_comes_twice():
    keys = [puzzle.key for lesson in LESSONS for puzzle in puzzles(lesson)]
    assert [key for key in keys if keys.count(key) > 1] == []


@each_lesson
def test_a_lesson_speaks_both_languages(lesson):
    texts = [lesson.titles, lesson.ideas]
    texts += [one.captions for one in lesson.puzzles if one.captions or lesson is CLASSICS]
    for text in texts:
        assert [bool(re.search("[一-鿿]", text[lang])) for lang in ("en", "zh")] == [False, True]
    assert len(lesson.title()) <= 18 and len(lesson.idea()) <= 80  # to fit a small phone
    assert (lesson.example is None) == (lesson is CLASSICS)


@each_lesson
def test_levels_are_the_graders_and_rise_by_one_at_most(lesson):
    levels = [one.level for one in lesson.puzzles]
    assert levels == [grade(solved(one.puzzle)).level for one in lesson.puzzles]
    assert {after - before for before, after in pairwise(levels)} <= {0, 1}


@each_of_the_path
def test_every_answer_needs_the_lessons_idea(lesson):
    answers = [answer for puzzle in puzzles(lesson) for answer in solved(puzzle).answers]
    assert [(one.puzzle.text, one.text) for one in answers if not IDEAS[lesson.id](one)] == []


@each_of_the_path
def test_no_puzzle_is_solved_already_or_with_fewer_matches(lesson):
    for puzzle in puzzles(lesson):
        assert not puzzle.already_true
        best = {answer.text for answer in solved(puzzle).answers}
        for n in range(1, puzzle.n):
            easier = {answer.text for answer in solve(replace(puzzle, n=n)).answers}
            # Any number has a best for fewer moves, but it must be a worse one.
            assert not (easier & best if puzzle.family.name == "numbers" else easier), puzzle


def test_the_first_five_lessons_keep_to_small_sums_in_every_answer_too():
    rows = [one for lesson in PATH[:5] for one in puzzles(lesson) if "=" in one.text]
    texts = [one.text for puzzle in rows for one in (puzzle, *solved(puzzle).answers)]
    for text in texts:
        a, sign, b, c = re.fullmatch(r"(\d+)([-+])(\d+)=(\d+)", text).groups()
        assert max(map(int, (a, b, c))) <= 20 and (sign == "+" or int(a) >= int(b)), text
    assert len(rows) > 20


def test_the_first_puzzle_is_tiny_and_has_one_answer():
    first = PATH[0].puzzles[0].puzzle
    assert (first.text, [answer.text for answer in solved(first).answers]) == ("1+1=3", ["1+1=2"])


@each_lesson
def test_hints_lead_to_a_win_in_every_puzzle(lesson):
    for puzzle in puzzles(lesson):
        answer, table = grade(solved(puzzle)).answer, puzzle.family.table(puzzle)
        while leads := table.leads(answer, Words(), inf):
            table = table.after(leads[0].step)
        assert table.outcome().state == "won", puzzle
