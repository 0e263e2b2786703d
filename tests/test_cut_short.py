"""A search may be stopped at any moment, and must then still tell the truth."""

import re
from itertools import count

import pytest
from support import equations

from matchwork import Puzzle, solve
from matchwork.core import effort
from matchwork.core.effort import CutShort, Effort

_unused_limits = count(10**30)


def with_cold_tables(text, **options):
    """Searches share tables only under equal rules, so give it a limit that binds nothing."""
    return Puzzle.parse(text, **options, max_number=next(_unused_limits))


class Clock:
    """Stands still, but jumps an hour at each of the given readings."""

    def __init__(self, *jumps):
        self.jumps, self.readings = jumps, 0

    def __call__(self):
        self.readings += 1
        return 3600 * sum(self.readings > jump for jump in self.jumps)


def solve_by(clock, puzzle, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(effort, "monotonic", clock)
        return solve(puzzle)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("5+7=9", {"moves": 2}),
        ("10+8=08", {"remove": 2}),
        ("11+1=8", {"rules": "tricks"}),
        ("VI+I=V", {}),
        ("72/8=3", {"add": 1, "rules": "classic"}),
        ("8" * 20 + "+1=" + "8" * 20, {"remove": 1}),
    ],
)
def test_a_search_stopped_at_any_stage_gives_only_true_answers(text, options, monkeypatch):
    whole = Clock()
    answers = equations(solve_by(whole, with_cold_tables(text, **options), monkeypatch))
    assert answers
    for stop in range(1, whole.readings, whole.readings // 40 + 1):
        # The second jump stops the partial searches that follow, at ever another stage.
        puzzle = with_cold_tables(text, **options)
        result = solve_by(Clock(stop, 3 * stop), puzzle, monkeypatch)
        assert not result.complete
        assert set(equations(result)) <= set(answers)
        assert equations(solve(puzzle)) == answers


@pytest.mark.parametrize(
    ("text", "moves"), [("1234+5678=9012", 5), ("+".join("8" * 20) + "=168", 2), ("10+0=100", 3)]
)
def test_the_partial_searches_cope_with_terms_that_have_no_spelling(text, moves, monkeypatch):
    result = solve_by(Clock(1, 6000), with_cold_tables(text, moves=moves), monkeypatch)
    assert not result.complete
    assert all(len(answer.moves) == moves for answer in result.answers)


def test_a_stop_names_its_limit():
    with pytest.raises(CutShort) as by_time:
        Effort(-1).spend()
    with pytest.raises(CutShort) as by_memory:
        Effort(-1).spend(effort.MEMORY_BOUND)
    assert (by_time.value.limit, by_memory.value.limit) == ("time", "memory")


def test_a_search_that_is_cut_short_still_finds_the_plainest_answers(monkeypatch):
    puzzle = with_cold_tables("41+29=78", moves=4)
    partial = solve_by(Clock(1), puzzle, monkeypatch)
    whole = equations(solve(puzzle))
    in_place = equations(solve("41+29=78", 4, rules="classic"))
    assert not partial.complete
    assert set() < set(in_place) & set(whole) < set(equations(partial)) <= set(whole)
    assert equations(partial) == [text for text in whole if text in equations(partial)]


def test_a_search_stopped_while_it_writes_has_all_answers_of_fewer_terms(monkeypatch):
    def terms(text):
        return len(re.findall("[0-9][-+=]", text)) + 1

    clock = Clock()
    whole = equations(solve_by(clock, with_cold_tables("88+8=88", moves=4), monkeypatch))
    late = Clock(clock.readings - 1)
    partial = solve_by(late, with_cold_tables("88+8=88", moves=4), monkeypatch)
    most = max(map(terms, equations(partial)))
    assert not partial.complete
    assert most > terms("88+8=88")
    assert equations(partial) == [text for text in whole if terms(text) <= most]
