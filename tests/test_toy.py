"""A family that the source knows nothing of. It runs in processes of its own."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT, run_process


@pytest.fixture(autouse=True)
def with_the_toy(monkeypatch):
    folders = ROOT / "tests/toy/site", ROOT / "tests", os.environ.get("PYTHONPATH", "")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, folders)))


def printed(*arguments, status=0, **options):
    ran = run_process(*arguments, text=True, **options)
    assert ran.returncode == status, ran.stderr
    return ran.stdout + ran.stderr


def test_it_passes_the_conformance_test():
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", "-k", "fence"]
    ran = subprocess.run(
        [*command, ROOT / "tests/test_families.py"], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout


def test_solve_says_and_draws_it():
    assert printed("solve", "||.", "--fence").replace("┃", "|").splitlines()[-9:] == [
        "1 answer.",
        "Marks: ... lifted   ### placed",
        "",
        "1. |.|",
        "   take the upright match at the right (1) and put it upright at the right (2)",
        "",
        *["  |   .   #"] * 3,
    ]


def test_its_options_are_its_own_in_flags_and_in_json():
    record = json.loads(
        printed("solve", "|||.|.", "--fence", "--rules", "2", "--target", "..", "--json")
    )
    assert {name: record[name] for name in ("goal", "rules", "target", "level", "answers")} == {
        "goal": "fence",
        "rules": 2,
        "target": "..",
        "level": None,
        "answers": [{"text": "||..||", "moves": [{"from": {"slot": "2"}, "to": {"slot": "5"}}]}],
    }
    again = printed("solve", "--json", input=json.dumps(record))
    assert json.loads(again) == record | {"line": 1}
    assert json.loads(printed("solve", "6+4=4", "--rules", "digits", "--json"))["count"] == 1


def test_the_bank_keeps_it_and_draw_draws_it(tmp_path):
    printed("bank", "add", "||.", "--fence", "--rules", "1")
    [entry] = map(json.loads, printed("bank", "list", "--family", "fences", "--json").splitlines())
    assert [entry[name] for name in ("puzzle", "n", "rules", "solvable")] == ["||.", 1, 1, True]
    printed("draw", "||.", "--fence", "--answer", "1", "--animate", "-o", "fence.svg")
    assert "The fence ||." in (tmp_path / "fence.svg").read_text(encoding="utf-8")


def test_what_needs_a_part_that_it_lacks_says_so():
    assert printed("generate", "--fence", status=2) == (
        'Puzzles of the kind "fences" can be solved, but not made to order.\n'
    )
