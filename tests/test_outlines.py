import json
from cmath import rect
from math import inf, radians, tau
from random import Random

import outline_oracle as oracle
import pytest

from matchwork import MatchworkError, NotationError, OptionError, Puzzle, check, generate, solve
from matchwork.core import describe
from matchwork.core.links import read_id
from matchwork.core.table import Spot, Step
from matchwork.core.words import Words
from matchwork.families.outlines.classics import CLASSICS
from matchwork.families.outlines.geometry import Segment

GLASS = "0,0@90 0,1@0 0.5,1@90 1,0@90"


def random_outline(chance, size, begun=("0,0@0",)):
    """Each stick leaves an end or the middle of an earlier one."""
    angles = chance.choice([(0, 90), (0, 60, 120), (0, 45, 90, 135)])
    names = list(begun)
    while len(names) < size:
        (x0, y0), (x1, y1) = oracle.ends(chance.choice(names))
        along, angle = (
            chance.choice([0, 1, 1, 0.5]),
            chance.choice(angles) + chance.choice([0, 180]),
        )
        name = f"{x0 + (x1 - x0) * along:.6f},{y0 + (y1 - y0) * along:.6f}@{angle}"
        names += [name] * len(oracle.without([oracle.ends(name)], list(map(oracle.ends, names))))
    return names


@pytest.mark.parametrize("kind", ["turned", "mirrored", "same", "other", "dot", "second"])
def test_the_answers_are_the_oracles(kind):
    chance, answers = Random(kind), 0
    for _ in range(5):
        names, n = random_outline(chance, 5), chance.randint(2, 3)
        into, dot, task, cost = kind, None, {"moves": n}, (n, n)
        if kind == "dot":
            into, dot = "same", (0.4, 0.2)
        if kind == "second":
            task, cost = chance.choice(
                [(task, cost), ({"add": 2}, (0, 2)), ({"remove": 3}, (3, 0))]
            )
            into = random_outline(chance, 5 - cost[0] + cost[1], names[: 5 - cost[0]])
        result = solve(names, into=into, dot=dot, **task)
        expected = oracle.finished_outlines(names, into, dot, *cost)
        found = [[oracle.ends(str(stick)) for stick in one.sticks] for one in result.answers]
        assert result.complete and len(found) == len(expected)
        assert all(any(oracle.equal(one, other) for other in found) for one in expected)
        assert all(check(result.puzzle, one.text) for one in result.answers)
        answers += len(found)
    assert answers


def test_each_classic_needs_just_its_usual_count():
    results = {one.name: solve(one.name) for one in CLASSICS}
    assert {name: (r.puzzle.n, len(r.answers)) for name, r in results.items()} == {
        "fish": (3, 2),
        "glass": (2, 2),
        "house": (2, 1),
        "giraffe": (1, 1),
        "chair": (2, 2),
        "crab": (3, 2),
        "pig": (2, 1),
    }
    assert all(solve(name, fewest=True) == result for name, result in results.items())


def test_a_name_the_sticks_or_an_option_imply_the_goal():
    glass = Puzzle.parse(GLASS, 2, goal="outline", into="same", dot=(0.5, 0.5))
    assert [
        Puzzle.parse("The Glass"),
        Puzzle.parse("酒杯"),
        Puzzle.parse(f"Move 2 matches: {GLASS}", dot="0.5,0.5"),
        Puzzle.parse("0,1@-90, 1,1@180, (1,0)@90°, 0.5,2@270", 2, dot=[0.5, 0.5]),
        Puzzle.from_json({"figure": "glass"}),
        Puzzle.from_json(json.loads(json.dumps(glass.to_json()))),
        read_id("figure=glass").puzzle,
    ] == [glass] * 7
    given = Puzzle.parse("fish", remove=4, into="glass").to_json()
    assert (given["action"], given["n"], given["into"]) == ("remove", 4, GLASS.split())


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        ("cat", {"into": "turned"}, "outline.unknown"),
        ("0,0@0 1,0.02@180", {}, "figure.twice"),
        ("0,0@0 1,0@", {}, "figure.no_stick"),
        ("0,0@0 300,0@0", {}, "figure.too_wide"),
        ("fish", {"into": "round"}, "outline.bad_into"),
        ("fish", {"into": "0,0@0 x"}, "outline.in_into"),
        ("fish", {"dot": "nan,1"}, "outline.bad_dot"),
        ("fish", {"dot": "999,1"}, "outline.far_dot"),
    ],
)
def test_bad_input_is_named(text, options, code):
    with pytest.raises((NotationError, OptionError)) as refusal:
        solve(text, **options)
    assert refusal.value.code == code and refusal.value.message("zh")


@pytest.mark.parametrize(
    ("options", "answer", "reason"),
    [
        ({}, "0.01,0@90 -> 1.5,2@-90, 0,1@0 -> 0.52,1@0", "correct"),
        ({}, "0.5,1@0 0.5,1@90 1,0@90 1.5,1@90", "correct"),
        ({}, "lift 0,0@90 place 0,1@90", "not_whole"),
        ({"moves": 2}, "lift 0,1@0 0.5,1@90 place 0,0@0 0.5,-1@90", "dot_not_out"),
        ({"into": "mirrored"}, "0.5,1@0 0.5,1@90 1,0@90 1.5,1@90", "wrong_way"),
        ({"into": "other", "moves": 3}, "1,0@90 1,1@0 1.5,1@90 2,0@90", "only_shifted"),
        ({"moves": 4}, "5,0@90 5,1@0 5.5,1@90 6,0@90", "none_stays"),
    ],
)
def test_a_check_says_what_is_wrong(options, answer, reason):
    assert check("glass", answer, **options).reason == reason


def test_advice_names_the_count_and_the_aim_that_work():
    result = solve("fish", 2)
    tips = result.puzzle.family.advise(result).alternatives
    assert [(tip.result.puzzle.n, tip.result.puzzle.rules.into) for tip in tips] == [
        (3, "turned"),
        (2, "other"),
    ]


def test_the_chinese_verdict_speaks_of_no_equation():
    assert describe.verdict(solve("fish", 2), Words("zh")) == ["无解：移动 2 根摆不出来。"]


def test_a_search_that_is_cut_short_says_so():
    assert not solve("fish", time_limit=1e-9).complete


@pytest.mark.parametrize("name", [one.name for one in CLASSICS])
def test_play_hides_every_answer_among_decoys(name):
    result = solve(name)
    table = result.puzzle.family.table(result.puzzle)
    held = Spot("grid", 0, result.answers[0].lifted[0])
    offered = {piece.spot.slot for piece in table.view(Words(), held, None, inf).free}
    useful = {place for answer in result.answers for place in answer.placed}
    assert useful < offered and len(offered) >= 3 * len(useful)
    for answer in result.answers:
        played = table
        for ends in zip(answer.lifted, answer.placed, strict=True):
            played = played.after(Step(*(Spot("grid", 0, end) for end in ends)))
        assert played.outcome()[::2] == ("won", answer.text)


def test_new_outlines_need_all_their_moves():
    made = generate(4, 3, into="mirrored", seed=1)
    assert [solve(one.puzzle, fewest=True) for one in made] == made
    with pytest.raises(OptionError, match="have no dot"):
        generate(1, dot="0,0")


@pytest.mark.parametrize("name", ["fish", "house", "giraffe", "crab"])
def test_roughly_laid_sticks_lose_no_answer(name):
    """No end is off by more than half the tolerance, so each exact answer still holds."""
    exact, chance = solve(name), Random(name)

    def roughly(stick):
        head, foot = (end + rect(0.024, chance.uniform(0, tau)) for end in stick.ends)
        along = (foot - head) / abs(foot - head)
        return Segment.between((head + foot - along) / 2, foot)

    for _ in range(8):
        laid = {stick: roughly(stick) for stick in sorted(exact.puzzle.start)}
        result = solve(list(map(str, laid.values())), exact.puzzle.n, into=exact.puzzle.rules.into)
        expected = [sorted(laid[stick] for stick in one.change.lifted) for one in exact.answers]
        assert sorted(list(one.change.lifted) for one in result.answers) == sorted(expected)
        assert all(check(result.puzzle, one.text) for one in result.answers)


def turned(sticks, turn=0.0, askew=0.0):
    """All turned about the origin, and each by `askew` about its own middle."""
    middles = (sum(stick.ends) / 2 * rect(1, radians(turn)) for stick in sticks)
    angles = (stick.angle + turn + askew for stick in sticks)
    return [
        str(Segment.leaving(middle - rect(0.5, radians(angle)), angle))
        for middle, angle in zip(middles, angles, strict=True)
    ]


@pytest.mark.parametrize(("size", "moves"), [(40, 3), (6, 3), (4, 2)])
def test_a_large_rough_outline_at_a_free_angle_loses_no_answer(size, moves):
    """Over this distance, one stick's angle does not tell where the others lie."""
    chance = Random(size)
    sticks = [
        Segment.leaving(complex(chance.uniform(0, 60), chance.uniform(0, 60)), 37 * at)
        for at in range(size + moves)
    ]
    start = turned(sticks[:size], askew=5)  # each end is 0.044 off
    result = solve(start, moves, into=turned(sticks[moves:], turn=23.4))
    assert result.complete
    assert [set(one.lifted) for one in result.answers] == [set(start[:moves])]
    assert check(result.puzzle, result.answers[0].text)


def test_a_stick_that_nearly_fits_does_not_spoil_the_fit_of_the_others():
    """Each of the three that stay is 0.04 off, so none of them shows where the model lies."""
    start = "0,0.04@0 3,1.96@60 5.04,0@120 1,4@90"
    [answer] = solve(start, 1, into="0,0@0 3,2@60 5,0@120 1.2,4@90").answers
    assert answer.lifted == ("1,4@90",)


def test_sticks_that_lie_close_together_are_told_apart():
    comb = [f"{x / 8},0@90" for x in range(6)]
    result = solve(comb, 1, into="turned")
    assert [one.text for one in result.answers] == [
        "lift 0,0@90 place 0.75,0@90",
        "lift 0.625,0@90 place -0.125,0@90",
    ]


def test_an_outline_whose_places_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("matchwork.families.outlines.search.TIME_LIMIT", 0)
    puzzle = Puzzle.parse("0,0@0 0,0@71 1,0@13", 2)
    with pytest.raises(MatchworkError, match="nearly fit"):
        puzzle.family.pictures.places(puzzle)
