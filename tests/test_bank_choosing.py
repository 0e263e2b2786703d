"""Filters, paging and draws, above all where most puzzles are not graded yet."""

import io

import pytest

from matchwork import Bank, solve
from matchwork.families.equations.family import FAMILY

SUMS = [f"{a}+{b}={c}" for a in range(30, 40) for b in range(10) for c in range(50, 60)]


@pytest.fixture
def bank():
    with Bank() as bank:
        yield bank


@pytest.fixture
def searches(monkeypatch):
    """The count of each search that is made."""
    made, real = [], FAMILY.solve
    monkeypatch.setattr(FAMILY, "solve", lambda one, time: made.append(one.n) or real(one, time))
    return made


def fill(bank, texts):
    bank.import_stream(io.BytesIO("\n".join(texts).encode()), "list.txt")


def texts(found):
    return [one.puzzle.text for one in found]


@pytest.mark.parametrize("filters", [{"moves": 4}, {"add": 1}, {"moves": 3, "level": 2}])
def test_what_cannot_match_is_not_searched(bank, searches, filters):
    fill(bank, SUMS)
    filters["mine"] = True
    assert (bank.random(**filters), bank.entries(**filters), searches) == (None, [], [])


def test_a_sample_stops_when_it_has_enough_and_searches_no_deeper_than_it_must(bank, searches):
    fill(bank, SUMS)
    reported = []
    first = bank.sample(5, "seed", level=1, progress=reported.append)
    assert (len(first), set(searches), 0 < reported[-1] <= 60) == (5, {1}, True)
    assert bank.sample(5, "seed", level=1) == first


def test_own_puzzles_are_listed_newest_first_and_then_the_starters_in_order(bank):
    starters = bank.entries()[:3]
    first, second = (bank.add(text).entry for text in ("12+3=45", "12+3=46"))
    assert bank.browse(limit=3).entries == [second, first, starters[0]]
    assert bank.browse(starters[0].rank, 2).entries == starters[1:]


def test_pages_neither_repeat_nor_skip_while_grading_goes_on(bank):
    fill(bank, SUMS[:30])
    page = bank.browse(mine=True, moves=2)
    assert page == ([], 0, 30)
    assert [bank.grade_some(0, mine=True, moves=2) for _ in range(30)] == list(range(29, -1, -1))
    seen, before = [], None
    while (page := bank.browse(before, 4, mine=True, moves=2)).entries:
        seen += page.entries
        before = seen[-1].rank
        bank.add(f"{before}+1=1", 2)
    expected = [one for one in bank.entries(mine=True, moves=2) if one.puzzle.text in SUMS]
    assert (seen[::-1], page.ungraded, len(expected) > 8) == (expected, 0, True)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"search": "3 × 9"}, ["3*9=5"]),
        ({"search": "xi"}, ["XI+I=X"]),
        ({"search": "%' OR 1 --"}, []),
        ({"moves": "2-3"}, ["5+7=9"]),
        ({"family": "equations", "rules": "classic"}, ["6+4=4"]),
    ],
)
def test_filters(bank, filters, expected):
    fill(bank, ["3*9=5", "XI+I=X", "5+7=9", "6+4=4 # [rules=classic]"])
    assert texts(bank.entries(mine=True, **filters)) == expected


def test_without_negatives_neither_the_puzzle_nor_its_answer_has_one(bank):
    fill(bank, ["6+4=4", "3-5+4=3", "-12+28=0", "2+6=3 # move 1 [max_number=5]"])
    assert texts(bank.entries(mine=True, negatives=False)) == ["6+4=4"]
    [result] = bank.sample(9, mine=True, negatives=False)
    assert (result.puzzle.text, result.puzzle.rules.negatives) == ("6+4=4", False)
    assert len(bank.sample(9, mine=True, negatives=True)) == 4


def test_a_fresh_puzzle_avoids_the_keys_given(bank):
    fill(bank, ["6+4=4", "1+1=2", "3*9=5"])
    keys = set()
    while result := bank.fresh(keys, mine=True):
        keys.add(result.puzzle.key)
    assert keys == {"6+4=4 move 1", "3*9=5 move 1"}


def test_the_bank_takes_what_the_api_returns(bank):
    result = solve("16+4=41", 2)
    entry, new = bank.add(result)
    assert (entry.puzzle, new, bank.add(entry)) == (result.puzzle, True, (entry, False))
    other = bank.add("16+4=41", 2, ops="+").entry
    assert (bank.remove(other), bank.entries(mine=True)) == (1, [entry])
    assert (bank.remove(result), bank.remove(result.puzzle)) == (1, 0)


def test_restoring_puts_each_back_as_it_was(bank):
    mine = bank.add("5+7=9").entry
    before = bank.entries()
    assert [bank.remove(number) for number in (7, mine.id)] == [1, 1]
    assert [bank.restore(number) for number in (7, mine.id, 7)] == [before[6], mine, None]
    assert bank.entries() == before


def test_restoring_what_was_added_again_makes_no_twin(bank):
    first = bank.add("5+7=9").entry
    bank.remove(first.id)
    second = bank.add("5+7=9").entry
    assert (bank.restore(first.id), bank.entries(mine=True)) == (second, [second])
