import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from matchwork import Puzzle, check, solve
from matchwork.core.solving import graded_json
from matchwork.publish.dataset import making
from matchwork.publish.dataset.reading import read_replies


def records(folder="d"):
    return [json.loads(line) for line in Path(folder, "metadata.jsonl").read_text().splitlines()]


def write_replies(*pairs, name="r.jsonl"):
    Path(name).write_text("".join(json.dumps({"id": i, "reply": r}) + "\n" for i, r in pairs))


@pytest.fixture
def four(run):
    Path("list.txt").write_text("6+4=4\n9*5=27\n5+7=9\nXI-V=IV\n")
    assert run("dataset", "d", "--file", "list.txt").status == 0


def test_every_family_under_a_range_has_its_whole_key_and_leaks_nothing(run):
    order = "--count", 6, "--moves", "1-2", "--mix", "equations,numbers,figures", "--seed", 1
    for folder in "d", "again":
        assert run("dataset", folder, *order, "--style", "lines,segments").status == 0
    names = [f"q000{n}.png" for n in range(1, 7)]
    assert sorted(path.name for path in Path("d").iterdir()) == ["metadata.jsonl", *names]
    assert all(p.read_bytes() == Path("again", p.name).read_bytes() for p in Path("d").iterdir())
    assert Counter((r["family"], r["labelled"], r["n_min"], r["n"]) for r in records()) == {
        ("equations", False, 1, 2): 2,
        ("numbers", False, 1, 2): 2,
        ("figures", True, 1, 2): 2,
    }
    assert Counter(record["style"] for record in records()) == {"lines": 3, "segments": 3}
    for record in records():
        puzzle = Puzzle.from_json(record)
        assert graded_json(solve(puzzle)).items() <= record.items()
        assert puzzle.text not in record["prompt"]
        with Image.open(Path("d", record["file_name"])) as image:
            assert (image.info, image.size) == ({}, (record["width"], record["height"]))


def test_coordinates_are_where_the_sticks_are(run):
    Path("list.txt").write_text("7-1=8\n")
    run("dataset", "d", "--file", "list.txt", "--style", "segments", "--labels")
    [record], image = records(), Image.open("d/q0001.png")

    def colours(sticks):
        near_head = (
            [(4 * h + t) // 5 for h, t in zip(s["head"], s["tail"], strict=True)] for s in sticks
        )
        return Counter(image.getpixel(tuple(point)) for point in near_head)

    assert colours(record["sticks"]) == {(255, 74, 48): 15}
    assert colours(record["empty_slots"]) == {(56, 48, 46): 10}
    assert [s["label"] for s in record["sticks"][:4]] == ["A0", "A2", "A5", "B0"]


def test_a_prompt_does_not_depend_on_the_answers(run):
    Path("list.txt").write_text("6+4=4\n5+7=9\n3+9=5\n")
    run("dataset", "d", "--file", "list.txt", "--moves", "1-2")
    [prompt] = {record["prompt"] for record in records()}
    assert "Move 1-2 matches" in prompt and "\\boxed{}" in prompt


def test_unique_holds_for_the_whole_range(run):
    run(
        "dataset",
        "d",
        "--count",
        4,
        "--moves",
        "1-2",
        "--unique",
        "--rules",
        "classic",
        "--seed",
        2,
    )
    assert [record["count"] for record in records()] == [1] * 4


def test_the_loader_sees_every_column_early(run, monkeypatch):
    monkeypatch.setattr(making, "_LOADER_SAMPLE", 100)
    Path("list.txt").write_text('6+4=4\n9*5=27\n{"puzzle": "508", "goal": "largest"}\n')
    run("dataset", "d", "--file", "list.txt")
    assert [record["id"] for record in records()] == ["q0001", "q0003", "q0002"]


def test_a_folder_in_use_is_left_alone(run, four):
    before = records()
    ran = run("dataset", "d", "--count", 1)
    assert (ran.status, ran.err.startswith("d has files in it"), records()) == (2, True, before)


@pytest.mark.parametrize("depth", [3, 2], ids=["while drawing", "while moving"])
def test_a_killed_run_can_be_run_again(run, depth):
    Path("list.txt").write_text("6+4=4\n9*5=27\n5+7=9\n")
    script = f"""
import os, sys
from matchwork.frontends import cli
def die(event, arguments):
    if event == "os.rename":
        parts = os.path.relpath(arguments[1]).split(os.sep)
        if (len(parts), parts[-1]) == ({depth}, "q0003.png"):
            os._exit(9)
sys.addaudithook(die)
cli.run(["dataset", "d", "--file", "list.txt"])
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    Path("d/notes.txt").write_text("mine")
    assert run("dataset", "d", "--count", 1).status == 2
    Path("d/notes.txt").unlink()
    assert run("dataset", "d", "--count", 1).status == 0
    assert sorted(path.name for path in Path("d").iterdir()) == ["metadata.jsonl", "q0001.png"]


def test_pictures_that_no_killed_run_left_are_kept(run, four):
    Path("d/metadata.jsonl").unlink()
    assert (run("dataset", "d", "--count", 1).status, len(list(Path("d").iterdir()))) == (2, 4)


def test_long_replies_are_read_whole_among_unreadable_lines():
    long = {f"q{size}": "é" * size for size in (*range(100, 175), 5000)}
    laid_out = (json.dumps({"id": i, "n": [0] * 50, "reply": r}, indent=1) for i, r in long.items())
    cut_off = '{"id": "cut", "reply": "' + "x" * 5000
    Path("r.jsonl").write_text("\n".join(["oops", cut_off, *laid_out]))
    replies = read_replies("r.jsonl")
    assert (replies.texts, [line for line, _ in replies.errors]) == (long, [1, 2])


def test_a_score_with_its_interval_groups_failures_and_odd_ids(run, four):
    write_replies(
        ("q0001", r"\boxed{8 - 4 = 4}"),
        ("q0002", "9*3=27 or 5*5=25"),
        ("q0003", "The answer is 2+7=9"),
        ("q0002", "9*3=27"),
        (7, "8-4=4"),
    )
    ran = run("score", "d", "r.jsonl", "--json")
    *each, last = ran.rows
    assert [row["reason"] for row in each] == ["correct", "several", "correct", "missing"]
    assert {key: value for key, value in last.items() if not key.startswith("by_")} == {
        "right": 2,
        "total": 4,
        "accuracy": 0.5,
        "interval": [0.15, 0.85],
        "failures": {"several": 1, "missing": 1},
        "missing": ["q0004"],
        "repeated": ["q0002"],
        "unknown": ["7"],
        "bad_lines": [],
    }
    assert last["by_task"] == {
        "move 1": {"right": 1, "total": 3, "accuracy": 1 / 3, "interval": [0.0615, 0.7923]},
        "move 2": {"right": 1, "total": 1, "accuracy": 1, "interval": [0.2065, 1]},
    }
    assert sum(group["total"] for group in last["by_level"].values()) == 4
    told = run("score", "d", "r.jsonl").out
    assert told.startswith("2 of 4 right: 50.0% (95% interval 15.0% to 85.0%)\n")
    assert "1 id is not in the data set: 7" in told


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: "\r\n\r\n".join(map(json.dumps, rows)).encode("utf-8-sig"),
        lambda rows: "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).encode(
            "utf-16"
        ),
        lambda rows: f"# run 3\n```json\n{json.dumps(rows, indent=2)}\n```".encode(),
    ],
)
def test_replies_as_people_save_them(run, four, saved):
    rows = [{"ID": "q0001", "Reply": "答案\u2028是 8−4=4"}, {"id": "q0002", "reply": None}]
    Path("r.jsonl").write_bytes(saved(rows))
    ran = run("score", "d", "r.jsonl", "--json")
    assert (ran.status, [row["reason"] for row in ran.rows[:2]]) == (0, ["correct", "no_answer"])


def test_a_bad_line_is_named_and_the_rest_are_scored(run, four):
    Path("r.jsonl").write_text(
        '{"id": "q0002", "rep\n{"id": "q0001", "reply": "8-4=4"}\n{"id": 3}\n'
    )
    ran = run("score", "d", "r.jsonl", "--json")
    assert (ran.status, ran.rows[-1]["right"], ran.rows[-1]["bad_lines"]) == (2, 1, [1, 3])
    assert run("score", "d", "list.txt").err.startswith("list.txt has no replies")
    assert run("score", ".", "r.jsonl").err.startswith("Cannot read metadata.jsonl")


def test_a_range_solves_and_checks_in_every_family(run):
    counts = [len(solve("6+4=4", n).answers) for n in (1, 2)]
    [record] = run("solve", "6+4=4", "--moves", "1-2", "--json").rows
    assert (record["n_min"], record["n"], record["count"]) == (1, 2, sum(counts))
    assert [run("check", "5+7=9", "2+7=9", "-n", n).status for n in ("1-2", "2-3", "3-4")] == [
        0,
        0,
        1,
    ]
    largest = {"goal": "largest", "rules": "digits"}
    assert [check("508", n, "1-2", **largest).reason for n in ("999", "938")] == [
        "correct",
        "not_best",
    ]
    two_left = {"goal": "squares", "target": 2}
    by_count = [solve("2x2", remove=n, **two_left).answers for n in (2, 3, 4, "2-4")]
    assert [len(answers) for answers in by_count] == [4, 0, 2, 6]
    assert all(check("2x2", answer.text, remove="2-4", **two_left) for answer in by_count[-1])
