import csv
import io
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from support import COMMAND, ROOT

from matchwork import Bank, BankError, FileError, Puzzle
from matchwork.core import registry
from matchwork.core.words import Words
from matchwork.families.equations.family import FAMILY as EQUATIONS
from matchwork.storage.bank import database, rows
from matchwork.storage.bank.rows import starters

STARTERS = sum(len(starters(family)) for family in registry.families())


@pytest.fixture
def bank():
    with Bank() as bank:
        yield bank


def mine(bank):
    return [(e.puzzle.text, e.puzzle.action, e.puzzle.n) for e in bank.entries(mine=True)]


def import_text(bank, text):
    return bank.import_stream(io.BytesIO(text.encode()), "test.txt")


def test_the_starter_puzzles_are_graded_as_the_solver_grades_them(bank):
    entries = [rows.starter_entry(fields) for fields in starters(EQUATIONS)[:300]]
    assert [entry.with_grade() for entry in entries] == entries
    assert (len(bank.entries()), len({entry.puzzle.text for entry in entries})) == (STARTERS, 300)
    assert {(e.puzzle.n, e.level) for e in entries} == {
        *((1, level) for level in (1, 2, 3, 4)),
        *((2, level) for level in (2, 3, 4, 5)),
    }
    assert all(any(part in e.puzzle.text for e in entries) for part in ("+", "-", "*", "=-"))


def test_add_takes_any_equation_once(bank):
    added = [bank.add(text) for text in ("5+7=9", "1+1=2", "1=1", "5 + 7 = 9")]
    assert [(new, e.puzzle.n, e.already_true, e.solvable) for e, new in added] == [
        (True, 2, False, True),
        (True, 2, True, True),
        (True, 1, True, False),
        (False, 2, False, True),
    ]


def test_a_puzzle_keeps_its_task_and_rules(bank):
    puzzle = Puzzle.parse("5+7=9", remove=2, rules="tricks", shapes=["open-9"], max_number=10**30)
    bank.add(puzzle)
    bank.add("5+7=9")
    with Bank() as again:
        assert [entry.puzzle for entry in again.entries(mine=True)] == [
            puzzle,
            Puzzle.parse("5+7=9", 2),
        ]


def test_adding_any_starter_makes_it_mine_and_does_not_double_it(bank):
    for starter in bank.entries()[::25]:
        puzzle, rules = starter.puzzle, starter.puzzle.rules.to_json()
        aim = {name: rules[name] for name in ("goal", "target", "equal", "loose") if name in rules}
        for _ in range(2):
            added = bank.add(puzzle.text, **aim, **puzzle.task.keywords)
            assert added == (replace(starter, mine=True), False)
            assert not bank.add(puzzle.text, **aim).new
    assert len(bank.entries()) == STARTERS


def test_a_starter_under_another_task_or_other_rules_is_another_puzzle(bank):
    assert bank.import_stream(io.BytesIO(b"6-5=3"), "list.txt", moves=1).added == 0
    others = [{"moves": 2}, {"add": 1}, {"ops": "+-"}, {"shapes": ["open-6"]}]
    assert [bank.add("6-5=3", **options).new for options in others] == [True] * 4
    assert bank.add("2x2", 3, goal="squares", target=3).new  # the starter's squares are equal
    assert import_text(bank, '{"puzzle": "6-5=3", "n": 1}').added == 1


def test_a_pasted_sentence_keeps_its_task(bank, run):
    assert "no solution by moving 1 match" in run("bank", "add", "Move 1 match: 5+7=9").out
    bank.add("Move 2 matches: 6+4=4")
    bank.add("拿走1根：8+3=9")
    bank.add("Move 2 matches: 1=7", 3)
    assert mine(bank) == [
        ("5+7=9", "move", 1),
        ("6+4=4", "move", 2),
        ("8+3=9", "remove", 1),
        ("1=7", "move", 3),
    ]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_search_finds_the_title_that_a_list_shows(bank, lang):
    bank.add("9=1+8", 1, turn=True)
    entries = bank.entries()
    for entry in [*entries[::15], entries[-1]]:
        title = entry.puzzle.family.title(entry.puzzle, Words(lang))
        assert entry in bank.entries(search=title), title
    assert bank.entries(search=" ( LARGEST") == bank.entries(goal="largest")
    assert bank.random(search="triangles").puzzle.rules.goal == "triangles"


def test_a_text_export_counts_what_it_leaves_out_and_is_not_empty_for_that(bank, run):
    others = STARTERS - len(starters(EQUATIONS))
    assert run("bank", "export", "all.txt").err.startswith(f"{others} starter puzzles were left")
    found = run("bank", "export", "-", "--remove", 2)
    assert (len(found.out.splitlines()), found.err) == (len(bank.entries(remove=2)), "")
    whole = bank.export("txt", everything=True)
    report = import_text(bank, whole.text)
    assert (whole.puzzles, report.added, len(report.already_there)) == (STARTERS, 0, STARTERS)


def test_an_ungraded_puzzle_is_the_same_as_its_graded_twin(bank):
    import_text(bank, "5+7=9")
    assert [bank.add("5+7=9", n).new for n in (2, 1)] == [False, True]
    assert mine(bank) == [("5+7=9", "move", 2), ("5+7=9", "move", 1)]


def test_filters_grade_what_they_need(bank):
    import_text(bank, "6+4=4\n5+7=9\n3*9=5\n1=1")

    def found(**filters):
        return [entry.puzzle.text for entry in bank.entries(mine=True, **filters)]

    assert found(moves=2) == ["5+7=9"]
    assert found(level="1-2") == ["6+4=4", "5+7=9"]
    assert found(difficulty="hard", moves=1) == ["3*9=5"]


def test_random_serves_each_solvable_puzzle_before_any_repeats(bank):
    import_text(bank, "6+4=4\n1=1\n5+7=9\n1+1=2\n3*9=5")
    for _ in range(2):
        assert {bank.random(mine=True).puzzle.text for _ in range(3)} == {"6+4=4", "5+7=9", "3*9=5"}
    assert bank.random(mine=True, level=5) is None


def test_remove(bank):
    entry, _ = bank.add("5+7=9", 1)
    bank.add("5+7=9", 2)
    assert [bank.remove(what) for what in (entry.id, 10**30, "5 + 7 = 9", "5+7=9")] == [1, 0, 1, 0]


@pytest.mark.parametrize("name", ["all.jsonl", "all.json", "all.csv", "all.txt"])
def test_every_format_reads_back(bank, tmp_path, name):
    bank.add("VI+I=X", add=2, rules="classic")
    bank.add("5+7=9", shapes=["hooked-7", "open-9"], ops="+", negatives=False)
    bank.add("XI+I=X", 0, turn=True, ops="")
    import_text(bank, "-3+5=3\n08+1=3\n1=7 # move 1\n1=7 # move 2")
    given = len(starters(EQUATIONS)) if name == "all.txt" else STARTERS
    assert bank.export_file(name) == given + 7
    with Bank(tmp_path / "other.sqlite") as other:
        report = other.import_file(name)
        assert (report.added, len(report.already_there)) == (7, given)
        assert (report.skipped, report.noted) == ((), ())
        graded = [[(e.puzzle, e.level) for e in one.entries(level="1-5")] for one in (other, bank)]
        assert graded[0] == graded[1]
        assert len(other.entries(mine=True)) == (given + 7 if name == "all.txt" else 7)


def test_a_spreadsheet_keeps_an_exported_puzzle_as_text(run):
    run("bank", "add", "-3+5=2", "--ops", "+-")
    [row] = csv.DictReader(io.StringIO(Bank().export("csv", mine=True).text))
    assert (row["puzzle"], row["ops"]) == ("'-3+5=2", "'+-")


def test_export_takes_filters_says_what_it_leaves_out_and_refuses_other_formats(run, tmp_path):
    run("bank", "add", "5+7=9")
    run("bank", "add", "6+4=4")
    ran = run("bank", "export", "-", "--mine", "--moves", 2)
    assert (ran.out, "leaves out numbers of moves" in ran.err) == ("5+7=9\n", True)
    assert [run("bank", "export", name).status for name in ("a.xlsx", "a.pdf")] == [2, 2]
    assert list(tmp_path.glob("a.*")) == []


@pytest.mark.parametrize("name", ["list", "list.dat", "list.md", "list.tsv"])
def test_other_names_for_plain_lines_are_exported_and_read_back(bank, tmp_path, name):
    import_text(bank, "-12+28=0\n3*9=5")
    bank.export_file(name, mine=True)
    assert (tmp_path / name).read_bytes() == b"-12+28=0\n3*9=5\n"
    report = bank.import_file(name)
    assert (report.added, len(report.already_there), len(report.skipped)) == (0, 2, 0)


def test_plain_export_reads_back(bank, tmp_path):
    import_text(bank, "-12 + 28 = 0\n3×9=5")
    assert bank.export_file("database.txt", mine=True) == 2
    assert (tmp_path / "database.txt").read_bytes() == b"-12+28=0\n3*9=5\n"
    bank.export_file("database.txt")
    assert bank.import_file("database.txt").added == 0
    with pytest.raises(FileError, match="the bank itself"):
        bank.export_file(bank.path)


def test_the_import_command_reports_every_line(run, tmp_path):
    (tmp_path / "week.txt").write_text("Week 3\n6+4=4\n6+4\n6+4=4\n")
    assert run("bank", "import", "week.txt") == (
        2,
        "1 added, 1 already there, 2 skipped.\nAlready there: line 4\n",
        "Line 1 is skipped as a title: Week 3\n"
        "Line 3: There is no equals sign. Give a whole equation, such as 6+4=4.\n",
    )
    assert [row["puzzle"] for row in run("bank", "list", "--mine", "--json").rows] == ["6+4=4"]


def test_a_process_killed_during_an_import_changes_nothing(bank, tmp_path):
    bank.add("6+4=4")
    before, size = bank.entries(), bank.path.stat().st_size
    (tmp_path / "big.txt").write_text("".join(f"{n}+1=1\n" for n in range(100_000)))
    with subprocess.Popen([*COMMAND, "bank", "import", "big.txt"]) as process:
        while bank.path.stat().st_size == size:  # until half-done pages have reached the file
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.002)
        process.kill()
    with Bank() as after:
        assert after.entries() == before


def test_eight_processes_create_the_bank_and_add_at_once():
    code = (
        "import sys, matchwork as m\nfor n in range(10): m.Bank().add(f'{sys.argv[1]}+{n}=777', 1)"
    )
    processes = [subprocess.Popen([sys.executable, "-c", code, str(k)]) for k in range(8)]
    assert [process.wait() for process in processes] == [0] * 8
    with Bank() as bank:
        assert sorted(mine(bank)) == [
            (f"{k}+{n}=777", "move", 1) for k in range(8) for n in range(10)
        ]
        assert len(bank.entries()) == STARTERS + 80


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize(
    ("harm", "code"),
    [
        (lambda path: path.write_bytes(b"x"), "bank.damaged"),
        (lambda path: path.write_bytes(b"6+4=4\n" * 1000), "bank.damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "bank.damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "bank.damaged"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "bank.damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "bank.newer"),
    ],
)
def test_a_bank_that_cannot_be_used_is_left_untouched(bank, harm, code):
    harm(bank.path)
    content = bank.path.read_bytes()
    with pytest.raises(BankError) as raised:
        Bank()
    assert (raised.value.code, bank.path.read_bytes()) == (code, content)


def test_a_new_file_on_a_fat_drive_starts_with_one_byte(tmp_path):
    (tmp_path / "fat.sqlite").write_bytes(b"S")
    with Bank(tmp_path / "fat.sqlite") as new:
        assert new.add("6+4=4").new


def from_fixture(tmp_path, version):
    execute(tmp_path / "old.sqlite", (ROOT / f"tests/cases/bank-format-{version}.sql").read_text())
    return tmp_path / "old.sqlite"


OLD_ENTRIES = [
    (1, Puzzle.parse("6-5=3", ops="+-*", max_number=99), False),
    (301, Puzzle.parse("08+1=3", add=2, rules="classic", shapes=["open-9"]), True),
    (302, Puzzle.parse("5+7=9", 2), True),
]


def old_entries(bank):
    return [(one.id, one.puzzle, one.mine) for one in bank.entries() if one.id <= 302]


@pytest.mark.parametrize("version", [1, 2])
def test_a_bank_of_each_format_opens_whole(tmp_path, version):
    with Bank(from_fixture(tmp_path, version)) as old:
        assert old_entries(old) == OLD_ENTRIES
        assert len(old.entries()) == 3 + STARTERS - 300  # the 299 that were removed stay away
        assert [old.add(puzzle).new for _, puzzle, _ in OLD_ENTRIES] == [False] * 3


@pytest.mark.parametrize(
    ("version", "rules"), [(1, '["standard", [], false, "+-*/", null]'), (2, "{}")]
)
def test_levels_that_an_old_bank_stored_are_brought_up_to_date(tmp_path, version, rules):
    stored = {"VI=VII+I": 2, "I=II+II": 3, "XI=III+III": 1, "6+4=4": 5}
    path = from_fixture(tmp_path, version)
    for text, level in stored.items():
        execute(
            path,
            "INSERT INTO puzzle (text, action, n, rules, mine, already_true, solvable, level)"
            f" VALUES ('{text}', 'move', 1, '{rules}', 1, 0, 1, {level})",
        )
    with Bank(path) as old:
        assert [one.puzzle.text for one in old.entries(mine=True, level=1)] == ["VI=VII+I"]
        levels = {one.id: one.level for one in old.entries(mine=True) if one.id > 302}
    assert levels == {303: 1, 304: 2, 305: 3, 306: 5}  # only the Roman ones are graded again


def test_a_removed_puzzle_of_an_old_bank_comes_back_with_its_new_level(tmp_path):
    path = from_fixture(tmp_path, 2)
    row = "(2, 'XI=III+III', 'move', 1, '{}', 1, 0, 1, 'hard', 1, 0, NULL)"
    execute(path, f"INSERT INTO removed VALUES {row}")
    with Bank(path) as old:
        old.restore(2)
        assert [one.level for one in old.entries(mine=True) if one.id == 2] == [3]


@pytest.mark.parametrize("version", [1, 2])
def test_a_read_only_bank_can_be_read_but_not_changed(tmp_path, monkeypatch, version):
    path, connect = from_fixture(tmp_path, version), sqlite3.connect
    content = path.read_bytes()

    def read_only(name, **options):  # as root ignores permissions
        return connect(f"file:{path}?mode=ro" if name == path else name, **options, uri=True)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    with Bank(path) as locked:
        assert old_entries(locked) == OLD_ENTRIES
        assert locked.random(mine=True).id == 302
        with pytest.raises(BankError, match="read-only"):
            locked.add("6+4=4")
    assert path.read_bytes() == content


def test_a_failed_migration_is_undone(tmp_path, monkeypatch):
    path = from_fixture(tmp_path, 1)
    content = path.read_bytes()
    failing = (*database.MIGRATIONS, lambda connection: connection.execute("NONSENSE"))
    monkeypatch.setattr(database, "MIGRATIONS", failing)
    with pytest.raises(BankError):
        Bank(path)
    assert path.read_bytes() == content


def test_new_starters_arrive_once_and_removed_ones_stay_away(bank, monkeypatch):
    bank.remove(1)
    more = [*starters(EQUATIONS), {"puzzle": "1=7", "n": 1, "level": 3, "difficulty": "hard"}]
    monkeypatch.setattr(rows, "starters", lambda one: more if one is EQUATIONS else starters(one))
    assert (len(Bank().entries()), Bank().remove("1=7")) == (STARTERS, 1)
    assert len(Bank().entries()) == STARTERS - 1


@pytest.mark.parametrize(
    ("typed", "state"),
    [
        (["1+1=2", "-n", 2], "already true"),
        (["999", "--largest", "--rules", "digits"], "already the best"),
        (["2x2", "--squares", 5], "already solved"),
    ],
)
def test_each_family_has_its_word_for_a_puzzle_that_needs_no_move(run, typed, state):
    assert "already" in run("bank", "add", *typed).out
    assert f", {state}" in run("bank", "list", "--mine").out
