"""Python can do what the command line does, and takes back what it returns."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from matchwork import (
    Bank,
    OptionError,
    advise,
    check,
    count,
    grade,
    hints,
    read_lesson,
    save_dataset,
    save_picture,
    save_worksheet,
    score,
    solve,
)


def test_whatever_has_a_puzzle_stands_for_it():
    result = solve("5+7=9", 2)
    with Bank() as bank:
        entry, _ = bank.add(result.puzzle)
    for given in result, result.puzzle, entry:
        assert solve(given) == result
        assert all(check(given, answer) for answer in result.answers)
        assert (grade(given).level, hints(given)) == (2, hints(result))
    assert check("5+7=9", result.answers[0]).reason == "moves"


def test_a_result_has_a_level_and_a_picture():
    assert (solve("5+7=9", 2).level, solve("5+7=9").level) == (2, None)
    save_picture(solve("6+4=4"), "all.svg")
    assert Path("all.svg").read_text(encoding="utf-8").count("stick placed") == 2
    result = solve("6+4=4")
    for name, subject in ("a.svg", result), ("b.svg", result.answers[0]):
        save_picture(subject, name, animate=True)
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()
    with pytest.raises(OptionError, match="no answer"):
        save_picture(solve("5+7=9"), "a.svg", animate=True)


def test_a_worksheet_has_the_options_of_the_command(run):
    texts = ["6+4=4", "9+3=5", "1+1=3", "2+3=6"]
    Path("list.txt").write_text("\n".join(texts))
    flags = "--sheets 2 --key compact --style lines --large-print --no-example --negatives"
    run("worksheet", "--file", "list.txt", *flags.split(), "-o", "a.pdf", "--key-file", "ak.pdf")
    options = {"key": "compact", "style": "lines", "large_print": True, "example": False}
    save_worksheet(texts, "b.pdf", sheets=2, key_file="bk.pdf", **options)
    assert len(PdfReader("b.pdf").pages) == 2
    for name in "{}.pdf", "{}k.pdf":
        assert Path(name.format("a")).read_bytes() == Path(name.format("b")).read_bytes()
    with pytest.raises(OptionError):
        save_worksheet(texts, "b.pdf", key_file="./b.pdf")


def test_advice_is_that_of_the_command(run):
    tips = advise(solve("508", 2, goal="largest"), "zh")
    printed = run("solve", "508", "-n", 2, "--largest", "--lang", "zh").out
    assert all(tip.message in printed for tip in tips)
    best = [tip.result and tip.result.answers[0].number for tip in tips]
    assert best == ["999", "5105", "51181", "81151", None]


def test_a_data_set_and_its_score_are_those_of_the_commands(run):
    Path("list.txt").write_text("6+4=4\n9+3=5\n")
    run("dataset", "a", "--file", "list.txt", "--style", "lines", "--labels")
    save_dataset(read_lesson("list.txt"), "b", style="lines", labels=True)
    one, other = ({path.name: path.read_bytes() for path in Path(x).iterdir()} for x in "ab")
    assert (len(one), one) == (3, other)
    Path("r.jsonl").write_text('{"id": "q0001", "reply": "8-4=4"}\n')
    *marks, last = map(json.loads, run("score", "a", "r.jsonl", "--json").out.splitlines())
    assert score("b", {"q0001": "8-4=4"}) == score("b", "r.jsonl") == last | {"marks": marks}
    for unfit in [], ["5+7=9"]:
        with pytest.raises(OptionError):
            save_dataset(unfit, "c")
    assert not Path("c").exists()


def test_count_takes_a_puzzle_or_the_finished_figure_of_an_answer():
    result = solve("2x2", 2, goal="squares", target=7, halves=True)
    assert count(result) == count(result.puzzle) == count(count("2x2")) == count("2x2")
    assert count(result.answers[0]).total == 7


def test_check_takes_the_json_of_a_figures_answer():
    for result in solve("fish"), solve("2x2", 3, goal="squares", target=3):
        assert check(result, result.answers[0].to_json())


def test_a_puzzle_that_cannot_be_made_is_printed_without_an_example():
    save_worksheet(["glass"], "sheet.pdf")
    text = PdfReader("sheet.pdf").pages[0].extract_text()
    assert "cherry" in text and "Example" not in text
