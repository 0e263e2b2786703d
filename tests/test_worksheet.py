import hashlib
import json
import re
import subprocess
import sys
from base64 import b64encode
from collections import Counter
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader
from support import program

from matchwork import OptionError, Puzzle, Shortfall, generate, save_worksheet, solve
from matchwork.core.links import read_id
from matchwork.core.words import Words
from matchwork.draw.pages import Box, PlacedScene, Text
from matchwork.families.equations.generator.making import EquationMaking
from matchwork.families.equations.generator.true_equations import TrueEquations
from matchwork.families.row.notation import parse
from matchwork.publish.worksheet import Design, Request, Worksheets, make_worksheets
from matchwork.publish.worksheet.rules import rule_lines
from matchwork.service import Host, call

SMALL_SUMS = "--ops", "+-", "--max-number", 20


def pages(path):
    text = subprocess.check_output([program("pdftotext"), "-raw", "-enc", "UTF-8", path, "-"])
    return text.decode().split("\f")[:-1]


def rows(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def items(document, kind):
    return [item for page in document.pages for item in page if isinstance(item, kind)]


def words(document):
    return " ".join(item.text for item in items(document, Text))


def sheet_of(*results, **design):
    return Worksheets([results], Design(**{"example": False} | design))


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_a_sheet_for_seven_year_olds_and_its_key(run, paper, size):
    order = "--level", "1-2", "--moves", 1, *SMALL_SUMS, "--seed", 5, "--paper", paper
    assert run("worksheet", *order, "--save-list", "s.jsonl", "-o", "s.pdf").status == 0
    assert [round(side) for side in PdfReader("s.pdf").pages[0].mediabox[2:]] == size
    first, second, *key = pages("s.pdf")
    for phrase in "Name", "Date", "Move 1 match", "Example:", "Page 1 of 2":
        assert phrase in " ".join(first.split())
    numbered = re.findall(r"(\d+)\.\s*Level (\d)", f"{first}\n{second}")
    assert numbered == [(str(n), "1" if n <= 10 else "2") for n in range(1, 21)]
    assert key[0].startswith("Answer key") and "→" not in first + second
    listed = re.findall(r"\d+\.\s+(\S+)\s+→\s+((?:\S+,\s+)*\S+)", "\n".join(key))
    assert {parse(text): list(map(parse, re.split(r",\s+", found))) for text, found in listed} == {
        row["puzzle"]: [answer.text for answer in solve(Puzzle.from_json(row)).answers]
        for row in rows("s.jsonl")
    }
    assert {row["negatives"] for row in rows("s.jsonl")} == {False}


def test_a_term_grows_harder_and_a_later_one_avoids_it(run):
    term = "worksheet", "--sheets", 4, "--count", 6, "--level", "1-3", *SMALL_SUMS, "--seed", 1
    assert run(*term, "--save-list", "t.jsonl", "-o", "t.pdf").status == 0
    first = rows("t.jsonl")
    assert ["".join(str(r["level"]) for r in first if r["sheet"] == n) for n in (1, 2, 3, 4)] == [
        "111111",
        "112222",
        "222233",
        "333333",
    ]
    titles = [page.splitlines()[0] for page in pages("t.pdf")]
    assert titles[:4] == [f"Matchstick puzzles · Sheet {n}" for n in (1, 2, 3, 4)]
    run("worksheet", "--file", "t.jsonl", "-o", "again.pdf")
    assert pages("again.pdf") == pages("t.pdf")
    run(*term, "--avoid", "t.jsonl", "--save-list", "t.jsonl", "-o", "u.pdf")
    both = rows("t.jsonl")
    assert both[:24] == first and len({row["puzzle"] for row in both}) == 48


def examples_in(path):
    return [parse(found) for found in re.findall(r"Example: (\S+) becomes", "".join(pages(path)))]


def test_a_saved_list_keeps_the_examples_which_then_do_not_come_again(run):
    term = "worksheet", "--sheets", 2, "--count", 2, "--level", 1, *SMALL_SUMS, "--seed", 1
    run(*term, "--save-list", "t.jsonl", "-o", "t.pdf")
    examples = [row["example"]["puzzle"] for row in rows("t.jsonl") if row["number"] == 1]
    assert examples == examples_in("t.pdf") and len(examples) == 2
    Path("own.txt").write_text("\n".join([*examples, "6+4=4"]))
    run(
        "worksheet",
        "--file",
        "own.txt",
        "--avoid",
        "t.jsonl",
        "--save-list",
        "o.jsonl",
        "-o",
        "o.pdf",
    )
    assert [row["puzzle"] for row in rows("o.jsonl")] == ["6+4=4"]
    content = b64encode(Path("t.jsonl").read_bytes()).decode()
    ids = call("avoid", {"name": "t.jsonl", "content": content}, Host())["value"]["ids"]
    assert {read_id(one).puzzle.text for one in ids} == {
        *examples,
        *(row["puzzle"] for row in rows("t.jsonl")),
    }


def test_a_list_is_printed_again_with_its_own_example(run):
    Path("t.jsonl").write_text('{"sheet": 1, "puzzle": "6+4=4", "example": {"puzzle": "9-3=0"}}')
    run("worksheet", "--file", "t.jsonl", "-o", "t.pdf")
    assert examples_in("t.pdf") == ["9-3=0"]


@pytest.mark.parametrize("seed", range(4))
def test_the_bank_gives_an_equation_once_whatever_its_tasks(run, seed):
    for text, moves in ("6+4=4", 1), ("6+4=4", 2), ("6+4=4", 3), ("5+7=9", 2):
        run("bank", "add", text, "-n", moves)
    mine = "--mine", "--count", 2, "--seed", seed, "--no-example"
    assert run("worksheet", *mine, "--save-list", "s.jsonl", "-o", "s.pdf").status == 0
    assert sorted(row["puzzle"] for row in rows("s.jsonl")) == ["5+7=9", "6+4=4"]


def test_a_level_that_the_task_rules_out_is_refused_without_a_search(monkeypatch):
    searched = []
    monkeypatch.setattr(EquationMaking, "search", lambda *arguments: searched.append(arguments))
    with pytest.raises(Shortfall, match="The level is too tight"):
        make_worksheets(Request(level="1-2", tasks={"moves": 3, "add": 3}))
    assert searched == []


def test_numbers_that_are_too_small_are_refused_after_few_throws(monkeypatch):
    throws, draw = [], TrueEquations.draw
    monkeypatch.setattr(TrueEquations, "draw", lambda *given: throws.append(1) or draw(*given))
    with pytest.raises(Shortfall):
        make_worksheets(Request(level="1-2", options={"ops": "+-", "max_number": 2}, seed=1))
    assert 0 < len(throws) < 10_000


def test_a_figure_may_be_easier_than_is_usual_for_its_task():
    request = Request(1, level=2, tasks={"remove": 3}, mix=["squares"], seed=1)
    assert json.loads(make_worksheets(request).as_list())["level"] == 2


@pytest.mark.parametrize(
    ("title", "wanted", "name"),
    [
        ("Class 3/4", "sheets", "Class 3_4.pdf"),
        ("A\\B?", "key", "Answer key_ A_B_.pdf"),
        ("../6×4", "list", "_._6×4.jsonl"),
        ("题" * 200, "list", "题" * 66 + ".jsonl"),
    ],
)
def test_the_name_that_the_page_reports_is_one_that_a_file_can_have(title, wanted, name):
    values = {"title": title, "count": 1, "seed": "1"}
    assert (
        call("sheets", {"values": values, "wanted": wanted}, Host(pdf=True))["value"]["name"]
        == name
    )


def test_tasks_are_mixed_evenly_and_each_puzzle_says_its_own():
    made = make_worksheets(Request(9, tasks={"moves": "1-2", "add": 1, "remove": 1}, seed=1))
    assert Counter(result.puzzle.task[:2] for result in made.sheets[0]) == {
        ("move", 1): 2,
        ("move", 2): 1,
        ("add", 1): 3,
        ("remove", 1): 3,
    }
    assert words(made.puzzles).count("Take away 1 match") == 3


def test_the_example_is_none_of_the_puzzles():
    results = [solve(text, remove=1) for text in ("VII+I=VII", "XI+I=XI")]
    text = words(Worksheets([results], Design()).puzzles)
    puzzle, answer = re.search(r"Example: (\S+) becomes (\S+)\.", text).groups()
    assert parse(puzzle) not in ("VII+I=VII", "XI+I=XI") and "I" in puzzle
    assert parse(answer) in map(str, solve(puzzle, remove=1).answers)


def test_the_example_gives_no_answer_away():
    results = generate(40, 1, ops="+-", max_number=9, negatives=False, seed=1)
    secrets = {answer.equation for result in results for answer in result.answers}
    for start in range(0, 40, 5):
        text = words(Worksheets([results[start:] + results[:start]], Design()).puzzles)
        assert parse(re.search(r"Example: \S+ becomes (\S+)\.", text)[1]) not in secrets


def test_a_key_is_bounded_and_says_how_many_more_there_are():
    result = solve("+".join("8" * 15) + "=121", fewest=True)
    made = sheet_of(result)
    assert len(made.key.pages) == 1
    assert f"and {len(result.answers) - 7} more" in words(made.key)


def test_a_key_can_be_compact_and_apart(run):
    assert items(sheet_of(solve("6+4=4"), key="compact").key, PlacedScene) == []
    run("worksheet", "--count", 2, "--key-file", "key.pdf", "-o", "s.pdf")
    assert [page.splitlines()[0] for page in pages("s.pdf") + pages("key.pdf")] == [
        "Matchstick puzzles",
        "Answer key: Matchstick puzzles",
    ]


def test_the_key_shows_a_v_and_the_x_that_it_becomes_apart():
    result = solve("V+I=XI")
    pictures = items(sheet_of(result).key, PlacedScene)
    at = 2 * [answer.text for answer in result.answers].index("X+I=XI")
    assert [
        [(stick.slot, stick.role) for stick in picture.scene.sticks if stick.group == 0]
        for picture in pictures[at : at + 2]
    ] == [[("l", "resting"), ("w", "placed")], [("l", "resting"), ("r", "placed")]]


def test_each_puzzle_has_a_frame_of_its_own():
    made = sheet_of(*map(solve, ["XXVIII+XXVIII=LVII", "VI+I=V", "XI-V=IV"]))
    frames = [box for box in items(made.puzzles, Box) if box.height]
    for (x, y, width, height), (left, top, scene, scale) in zip(
        frames, items(made.puzzles, PlacedScene)[-3:], strict=True
    ):
        assert x < left < left + scene.width * scale < x + width
        assert y < top < top + scene.height * scale < y + height
    for one, other in combinations(frames, 2):
        assert one.x + one.width + 10 < other.x or one.y + one.height < other.y


def test_rules_are_said_once_and_name_their_puzzles_only_if_they_differ():
    squares = [solve("2x2", remove=n, goal="squares", target=2) for n in (2, 4)]
    loose = solve("2x2", remove=1, goal="squares", target=3, loose=True)
    any_size, none_loose = loose.puzzle.family.wording.limits(squares[0], Words())
    _, may_be_loose = loose.puzzle.family.wording.limits(loose, Words())
    assert list(rule_lines(squares, Words())) == [f"{any_size} {none_loose}"]
    assert list(rule_lines([*squares, loose], Words())) == [
        any_size,
        f"Puzzles 1–2: {none_loose}",
        f"Puzzle 3: {may_be_loose}",
    ]


def test_a_rule_that_one_puzzle_needs_does_not_point_to_it():
    plain, sly = solve("6+4=4", negatives=False), solve("9-7=12", 2, negatives=False)
    assert list(rule_lines([plain], Words())) == []
    [line] = rule_lines([plain, sly], Words())
    assert line.startswith("Numbers and signs can change, appear or disappear.")


def test_a_rule_of_roman_numerals_names_no_other_puzzle():
    lines = list(rule_lines([solve("6+4=4"), solve("VI-IV=IX")], Words()))
    assert [line.partition(":")[0] for line in lines if "Roman" in line] == ["Puzzle 2"]


def test_large_print_and_lines_for_a_copier(tmp_path):
    made = sheet_of(solve("6+4=4"), large=True, style="lines")
    assert min(text.size for text in items(made.whole, Text)) >= 14
    colours = {found for svg in made.whole.svg() for found in re.findall(r'"(#\w{6})"', svg)}
    assert colours == {"#000000", "#ffffff"}


def test_pages_are_svg_with_the_standard_library_alone():
    script = (
        "from matchwork.publish.worksheet import Design, Request, make_worksheets\n"
        "made = make_worksheets(Request(2, design=Design('<b>&\\0', 'letter')))\n"
        "print(made.whole.svg()[0])"
    )
    source = str(Path(sys.modules["matchwork"].__file__).parents[1])
    printed = subprocess.check_output([sys.executable, "-S", "-Xutf8", "-c", script], cwd=source)
    root = ElementTree.fromstring(printed)
    assert (root.get("width"), root.findtext("{*}text")) == ("612pt", "<b>&")


@pytest.mark.parametrize(
    ("fields", "code", "option"),
    [
        ({"sheets": 0}, "input.range", "sheets"),
        ({"sheets": 100, "count": 21}, "input.range", "count"),
        ({"mix": ["sums"]}, "input.choice", "mix"),
        ({"tasks": {"add": 99}}, "input.range", "add"),
    ],
)
def test_a_refusal_names_its_field(fields, code, option):
    with pytest.raises(OptionError) as refusal:
        make_worksheets(Request(**fields))
    assert (refusal.value.code, refusal.value.facts["option"]) == (code, option)


def test_progress_counts_every_puzzle_and_a_shortfall_counts_the_whole_term():
    steps = []
    make_worksheets(Request(3, 2, "1-2", seed=1), steps.append)
    assert steps == [1, 2, 3, 4, 5, 6]
    with pytest.raises(Shortfall) as shortfall:
        make_worksheets(Request(10, 2, options={"ops": "+", "max_number": 1}))
    assert shortfall.value.facts["count"] == 20


def test_european_scripts_print(run):
    title = "Łódź, Şişli, Třebíč: ґанок, їжак, Євген, λ"
    decomposed = title.replace("č", "c\u030c")
    ran = run("worksheet", "--count", 1, "--title", decomposed[:40], "-o", "s.pdf")
    assert ran.err.startswith("Saved") and pages("s.pdf")[0].startswith(title[:39])


def test_the_fonts_are_the_ones_that_were_looked_at():
    from noto_cjk_sans_otc import FONT_PATH
    from pymupdf_fonts import myfont

    assert [
        hashlib.sha256(font).hexdigest() for font in (FONT_PATH.read_bytes(), myfont("notos"))
    ] == [
        "b76b0433203017ca80401b2ee0dd69350349871c4b19d504c34dbdd80541690a",
        "6b04c8dd65af6b73eb4279472ed1580b29102d6496a377340e80a40cdb3b22c9",
    ]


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
    assert pages("s.pdf")[0].splitlines()[:2] == [title + "□", "姓名 班级 日期 得分"]
    for font in PdfReader("s.pdf").pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/FontDescriptor"]


@pytest.mark.parametrize("large", [False, True])
def test_nothing_is_printed_in_the_margins(tmp_path, large):
    results = [
        solve("+".join(map(str, range(10, 25))) + "=256"),
        solve("41+29=78", 4),
        solve("XI-V=IV"),
        solve("4-4=7", rules="tricks"),
        solve("4+2=5", add=1),
    ]
    made = Worksheets([results], Design("W" * 200, "letter", large=large))
    Path("s.pdf").write_bytes(made.whole.pdf())
    subprocess.run([program("pdftoppm"), "-r", "36", "-gray", "s.pdf", "page"], check=True)
    for path in tmp_path.glob("page*"):
        left, top, right, bottom = ImageOps.invert(Image.open(path)).getbbox()
        assert 2 * min(left, top, 306 - right, 396 - bottom) >= 24


def test_save_worksheet_runs_from_easy_to_hard():
    save_worksheet([solve("5+7=9", 2), solve("6+4=4")], "s.pdf", title="Week 3", paper="letter")
    sheet, key = pages("s.pdf")
    assert sheet.startswith("Week 3") and re.findall(r"\d\. (\S+) →", key) == ["6+4=4", "5+7=9"]


def test_a_file_gives_its_fit_puzzles_and_names_the_rest(run, tmp_path):
    (tmp_path / "week.txt").write_text("6+4=4\n1+1=2\n5+7=9\n")
    ran = run("worksheet", "--file", "week.txt", "--no-example", "-o", "s.pdf")
    assert [line.split(":")[0] for line in ran.err.splitlines()] == [
        "Line 2",
        "Saved 2 puzzles and their answer key to s.pdf.",
    ]
    assert re.findall(r"Move \d", pages("s.pdf")[0]) == ["Move 1", "Move 2"]


def test_a_file_says_when_its_own_task_wins_and_when_negatives_are_needed(run, tmp_path):
    lines = '{"puzzle": "5+7=9", "moves": 2}', '{"puzzle": "6+4=4"}', "3-5=-3", "6+4=4"
    (tmp_path / "week.txt").write_text("\n".join(lines))
    ran = run("worksheet", "--file", "week.txt", "-n", 1, "--save-list", "s.jsonl", "-o", "s.pdf")
    own, negative, *_ = ran.err.splitlines()
    assert own.startswith("Line 1 states its own task") and "Move 2 matches" in own
    assert negative.startswith("Line 3:") and "--negatives" in negative
    assert [(row["n"], row["negatives"]) for row in rows("s.jsonl")] == [
        (1, True),
        (1, False),
        (2, True),
    ]


def test_families_take_turns(run):
    mix = "--mix", "equations,numbers,figures", "--level", "1-2", "--roman", "--seed", 1
    assert (
        run(
            "worksheet", "--sheets", 2, "--count", 3, *mix, "--save-list", "s.jsonl", "-o", "s.pdf"
        ).status
        == 0
    )
    names = [Puzzle.from_json(row).family.name for row in rows("s.jsonl")]
    assert sorted(names[:3]) == sorted(names[3:]) == ["equations", "figures", "numbers"]


def test_a_seed_repeats_the_file(run, tmp_path):
    for name in "a.pdf", "b.pdf":
        run("worksheet", "--from-bank", "--seed", 1, "--count", 4, "-o", name)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["-o", "s.docx"], "Cannot tell the format"),
        (["-o", "nowhere/s.pdf"], "Cannot write"),
        (["-o", "s.pdf", "--from-bank", "--terms", 2], "--terms cannot be used with --from-bank"),
        (["-o", "s.pdf", "--key-file", "./s.pdf"], "--output and --key-file name the same"),
        (["-o", "s.pdf", "--count", 1, "--key-file", "nowhere/k.pdf"], "Cannot write"),
        (["-o", "s.pdf", "--count", 501], "--count must be"),
        (["-o", "s.pdf", "--ops", "+", "--max-number", 1], "Found "),
    ],
)
def test_failures_leave_no_file(run, tmp_path, arguments, complaint):
    ran = run("worksheet", *arguments)
    assert (ran.status, ran.err.startswith(complaint), list(tmp_path.glob("*.*"))) == (2, True, [])


def test_a_range_in_a_list_is_set_with_the_fewest_that_work(run, tmp_path):
    (tmp_path / "list.txt").write_text("6+4=4\n5+7=9\n")
    run("worksheet", "--file", "list.txt", "-n", "1-2", "-o", "a.pdf", "--save-list", "set.jsonl")
    kept = run("solve", "--file", "set.jsonl", "--json", "--jobs", 1).rows
    assert {(row["puzzle"], row["n"]) for row in kept} >= {("6+4=4", 1), ("5+7=9", 2)}
