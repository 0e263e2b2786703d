import re
import subprocess

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader
from support import program

from matchwork import generate, save_worksheet, solve
from matchwork.families.row.notation import parse, pretty


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_a_sheet_states_its_limits_and_its_key_lists_every_answer(run, paper, size):
    order = "--level", "1-3", "--ops", "+-", "--max-number", 30, "--seed", 5
    assert run("worksheet", *order, "--paper", paper, "-o", "s.pdf").status == 0
    assert [round(side) for side in PdfReader("s.pdf").pages[0].mediabox[2:]] == size
    first, second, *key = pages("s.pdf")
    for words in (
        "Name",
        "Date",
        "Move 1 match",
        "new ones may appear",
        "Signs: + − =.",
        "up to 30.",
        "Page 1 of 2",
    ):
        assert words in " ".join(first.split())
    numbered = re.findall(r"(\d+)\.\s*Level (\d)", f"{first}\n{second}")
    assert [int(number) for number, _ in numbered] == list(range(1, 21))
    assert [level for _, level in numbered] == sorted(level for _, level in numbered)
    assert key[0].startswith("Answer key") and "→" not in first + second
    listed = re.findall(r"\d+\.\s+(\S+)\s+→\s+((?:\S+,\s+)*\S+)", "\n".join(key))
    assert {parse(text): list(map(parse, re.split(r",\s+", found))) for text, found in listed} == {
        result.puzzle.text: [answer.equation for answer in result.answers]
        for result in generate(20, level="1-3", ops="+-", max_number=30, seed=5)
    }


def test_chinese_is_embedded_and_a_title_is_only_text(run):
    title = "三年级 <b>(鑫)</b> \\ {n}"
    ran = run(
        "worksheet",
        "--from-bank",
        "--count",
        2,
        "--lang",
        "zh",
        "--title",
        title + "😀",
        "-o",
        "s.pdf",
    )
    assert "😀" in ran.err
    assert pages("s.pdf")[0].splitlines()[:2] == [title + "□", "姓名 日期"]
    for font in PdfReader("s.pdf").pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/FontDescriptor"]


def test_nothing_is_printed_in_the_margins(tmp_path):
    long = solve("+".join(map(str, range(10, 25))) + "=256")
    results = [
        long,
        solve("41+29=78", 4),
        solve("XI-V=IV"),
        solve("4-4=7", rules="tricks"),
        solve("4+2=5", add=1),
    ]
    save_worksheet(results, "s.pdf", title="W" * 200, paper="letter")
    subprocess.run([program("pdftoppm"), "-r", "72", "-gray", "s.pdf", "page"], check=True)
    for path in tmp_path.glob("page*"):
        left, top, right, bottom = ImageOps.invert(Image.open(path)).getbbox()
        assert min(left, top, 612 - right, 792 - bottom) >= 28
    text = "".join(pages("s.pdf"))
    assert [
        a.equation for r in results[1:] for a in r.answers if pretty(a.equation) not in text
    ] == []
    assert "Rules 3:" in text and "add 1" in text


def test_a_file_gives_its_fit_puzzles_and_names_the_rest(run, tmp_path):
    (tmp_path / "week.txt").write_text("6+4=4\n1+1=2\n5+7=9\n")
    ran = run("worksheet", "--file", "week.txt", "-o", "s.pdf")
    assert [line.split(":")[0] for line in ran.err.splitlines()] == [
        "Line 2",
        "Saved 2 puzzles and their answer key to s.pdf.",
    ]
    assert re.findall(r"move \d", pages("s.pdf")[0]) == ["move 1", "move 2"]


def test_a_seed_repeats_the_file(run, tmp_path):
    for name in "a.pdf", "b.pdf":
        run("worksheet", "--from-bank", "--seed", 1, "--count", 4, "-o", name)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["-o", "s.docx"], "Cannot tell the format"),
        (["-o", "nowhere/s.pdf"], "Cannot write"),
        (["-o", "s.pdf", "--from-bank", "--ops", "+"], "--ops cannot be used with --from-bank"),
        (["-o", "s.pdf", "--count", 501], "--count must be"),
        (["-o", "s.pdf", "--ops", "+", "--max-number", 1], "Found "),
    ],
)
def test_failures_leave_no_file(run, tmp_path, arguments, complaint):
    ran = run("worksheet", *arguments)
    assert (ran.status, ran.err.startswith(complaint), list(tmp_path.glob("*.*"))) == (2, True, [])
