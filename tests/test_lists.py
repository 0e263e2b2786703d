import io
import json

import pytest
from support import ROOT, cases

from matchwork import FileError, Puzzle
from matchwork.storage import lists

FIVE = ["6+4=4", "-12+28=0", "5+7=9", "3*9=5", "6-6=3"]
PLAIN = "\n".join(FIVE) + "\n"
TYPED = "6＋4＝4\r\n-12＋28＝0\r\n5＋7＝9\r\n3×9＝5\r\n6-6＝3"


def read(content, name="puzzles.txt", **options):
    content = content.encode() if isinstance(content, str) else content
    return list(lists.read_lines(io.BytesIO(content), name, **options))


def outcome(content, name="puzzles.txt", **options):
    """Each line's puzzle or error, followed by its note."""
    return [
        str(part)
        for line in read(content, name, **options)
        for part in (line.puzzle, line.error and line.error.code, line.note and line.note.key)
        if part
    ]


def rows(template):
    return "".join(
        template.format(n=n, text=text) + "\n" for n, text in enumerate(FIVE, 1)
    ).encode()


@pytest.mark.parametrize(
    "content",
    [
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace("\n", "\r\n \r\n# remark\r\n").encode(),
        f"火柴棍等式库\r\n\r\n{TYPED}".encode("gbk"),
        PLAIN.replace("6-6", "6–6").encode("gbk"),
        PLAIN.replace("*", " × ").replace("6-6", "6 – 6").encode("cp1252"),
        *(
            rows(mark + "{text}")
            for mark in (
                "{n}. ",
                "{n}) ",
                "({n}) ",
                "{n}、",
                "{n}: ",
                "第{n}题：",
                "• ",
                "- ",
                "– ",
                "{n} - ",
                "{n}.",
                "{n} ",
                "{n}：",
                "#{n} ",
                "Puzzle {n}: ",
                "- [ ] ",
                "iv) ",
            )
        ),
        rows("{text}  # puzzle {n}"),
        b"Puzzle;Moves\n" + rows('"{text}";1') + b";\n",
        b"No,Puzzle,Moves\n" + rows("{n},{text},1"),
        b"Puzzle,Moves,Note\n" + rows("{text},1,a; b\tc") + b",,total\n",
        b"```text\n" + rows("{text}") + b"```\n",
        b"sep=;\nAnswer;Puzzle\n" + rows("1=1;{text}"),
        rows("{n}\t{text}\tnote"),
        rows('"=""{text}""",easy'),
        b"| Puzzle |\n|---|\n" + rows("| {text} |"),
        f"```json\n{json.dumps(FIVE, indent=1)}\n```\n".encode(),
        rows('{{"puzzle": "{text}", "n": 1.0}}'),
        b"Puzzle;Moves\n" + rows("{text};1.0") + b"Total;5\n",
        "".join(json.dumps({"puzzle": text}, indent=1) + "\n" for text in FIVE).encode(),
        rows("* **{text}**"),
        b"=== Week 3 ===\n-----\n" + rows("{text}"),
        b"Week 3\n,,\nQuestion,Equation,Note\n" + rows('{n},{text},"two\nlines"'),
        "1、6＋4＝4\n2、-12＋28＝0\n".encode("gbk") + TYPED.split("\r\n", 2)[2].encode(),
        " ".join(FIVE).encode(),
        ",".join(FIVE).encode(),
        json.dumps(FIVE).encode(),
        json.dumps({"puzzles": [{"Question": text} for text in FIVE]}, indent=1).encode(),
        rows('{{"puzzle": "{text}"}}'),
    ],
)
def test_files_as_people_save_them(content):
    lines = read(content)
    assert [line.puzzle.text for line in lines if line.puzzle] == FIVE
    assert [line.error for line in lines if line.error] == []


@pytest.mark.parametrize("case", cases("lists/expected"), ids=lambda case: case["file"])
def test_saved_lists(run, case):
    ran = run("solve", "--file", ROOT / "tests/cases/lists" / case["file"], "--json")
    assert [Puzzle.from_json(row) for row in ran.rows] == [
        Puzzle.from_json(fields) for fields in case["reads_as"]
    ]


def test_faults_keep_their_line_numbers():
    lines = read("Week 3\n\n6+4\n6+4=4\nthe end\n1.5+1=2\n1,000+1=1001\n{oops\n5+7=9")
    assert [(line.number, line.error and line.error.code) for line in lines] == [
        (1, None),
        (3, "input.no_equals"),
        (4, None),
        (5, "input.character"),
        (6, "input.decimal"),
        (7, "input.decimal"),
        (8, "file.json"),
        (9, None),
    ]
    assert [line.number for line in read('\n[\n {"puzzle":\n"1=7"},\n\n "6+4=4"\n]')] == [3, 6]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1：6+4=4\n2：5+7=9\n7：3+3=8", ["file.colon"] * 3),
        ("3: 6+4=4\n5: 76=16\n1: 3x9=5", ["6+4=4", "76=16", "3*9=5"]),
        ("6:2=2\n8:2+1=3\n9 : 3 = 2", ["6/2=2", "8/2+1=3", "9/3=2"]),
        ("1:1=3\n2:1=7", ["1/1=3", "2/1=7"]),
        ("1 - 1 = 3\n2 - 1 = 7", ["1-1=3", "2-1=7"]),
        ("1-6+4=4\n2-5+7=9", ["1-6+4=4", "2-5+7=9"]),
        ("1 - 6+4=4", ["file.dash"]),
        ("3 - 6+4=4\n7 - 5+7=9", ["file.dash"] * 2),
        ("- 6 + 4 = 4", ["file.bullet"]),
        ("- 3+3=8\n- 12 + 28 = 0\n1=7", ["file.bullet", "-12+28=0", "file.minus", "1=7"]),
        ("- 6 + 4 = 4\n- 5 + 7 = 9", ["6+4=4", "file.marks", "5+7=9"]),
        ("# 1=7\n6+4=4 # 8-4=4", ["file.comment", "6+4=4", "file.in_comment"]),
        ("8-4=4;6+4=4\n1+1=2;2+2=4", ["6+4=4", "file.answer", "1+1=2", "2+2=4"]),
        ("6+4=4 -> 8-4=4\n6+4=4;5++7=9", ["6+4=4", "file.answer", "6+4=4", "input.two_signs"]),
        ("Puzzle,Answer\n,8-4=4\n1=7,1=1", ["file.other_column", "1=7"]),
        ('Puzzle,Note\n1=7,a\n6+4=4,"oops\n5+7=9,b', ["1=7", "file.quote"]),
        ("6+4=4 # hard;5+7=9\n1=7;x\n1=4;x", ["6+4=4", "file.in_comment", "1=7", "1=4"]),
        ('[\n"1=7",\n{oops},\n"1=4"\n]', ["1=7", "file.json"]),
        ("9 = 9 = 8", ["9=9=8"]),
        ('{"puzzle": "1=7", "n": 1, "moves": 2}', ["input.one_task"]),
    ],
)
def test_nothing_is_guessed_or_dropped_without_a_word(text, expected):
    assert outcome(text) == expected


def test_a_comma_between_digits_divides_columns_only_in_a_csv_file():
    assert outcome("6+4=4,1", "sheet.csv") == ["6+4=4"]
    assert outcome("6+4=4,1", "list.txt") == ["input.decimal"]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("5+7=9  # take away 2, level 2, hard -> 1=1", {}, {"remove": 2}),
        ("5+7=9  # 添加 1 根、1 级、中 -> 3+9=12、9+3=12", {}, {"add": 1}),
        ("5+7=9  # move 2 [ops=+- negatives=false]", {}, {"moves": 2, "ops": "+-", "negatives": 0}),
        ("5+7=9  # add 2 [ops=+]", {"moves": 3}, {"moves": 3, "ops": "+"}),
        ("5+7=9  # move 2 matches if you like", {}, {}),
        ("puzzle,action,n,max_number\n5+7=9,Add,2.0,20.0", {}, {"add": 2, "max_number": 20}),
        ("Puzzle;Moves;n\n5+7=9;2;7", {"rules": "classic"}, {"moves": 2, "rules": "classic"}),
        (
            '{"puzzle": "5+7=9", "max-number": 9, "shape": "open-9"}',
            {"add": 1},
            {"max_number": 9, "shapes": ["open-9"]},
        ),
        ('{"puzzle": "5+7=9", "moves": [["a", "b"]], "no_negatives": true}', {}, {"negatives": 0}),
    ],
)
def test_a_line_brings_its_task_and_rules(text, options, expected):
    assert [line.puzzle for line in read(text, **options)] == [Puzzle.parse("5+7=9", **expected)]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_generated_puzzles_read_back(run, lang):
    order = "generate", "--count", 2, "--seed", 1, "--remove", 2, "--ops", "+-", "--lang", lang
    assert run("solve", "--json", stdin=run(*order).out.encode()).rows == [
        row | {"line": number} for number, row in enumerate(run(*order, "--json").rows, start=1)
    ]


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("5+7=9 (move 2)", {"moves": 2}),
        ("5+7=9 (2 moves)", {"moves": 2}),
        ("5+7=9 2 moves", {"moves": 2}),
        ("5+7=9, move two matches", {"moves": 2}),
        ("5+7=9 - Add a match to make it true.", {"add": 1}),
        ("5+7=9\tTake 3 sticks away", {"remove": 3}),
        ("1. Move 2 matches: 5+7=9", {"moves": 2}),
        ("5+7=9（移动两根火柴，使等式成立）", {"moves": 2}),
        ("拿走1根：5+7=9", {"remove": 1}),
        ("5+7=9 [移走2根]", {"remove": 2}),
    ],
)
def test_a_task_in_words_beside_the_puzzle(text, task):
    assert [line.puzzle for line in read(text)] == [Puzzle.parse("5+7=9", **task)]


@pytest.mark.parametrize("text", ["add 5+7=9", "5+7=9 moves", "move 2 + 7 = 9"])
def test_no_part_of_the_puzzle_is_taken_for_a_count(text):
    assert outcome(text) == ["input.character"]


def test_an_empty_list_says_so(run):
    assert run("solve", stdin=b"# nothing yet\n") == (0, "", "- holds no puzzles.\n")


def test_what_cannot_be_decoded_is_refused_with_advice():
    assert outcome("ХІ+І=Х\n1=7".encode("cp1251")) == ["file.undecoded", "1=7"]


@pytest.mark.parametrize("content", [b"PK\x03\x04\0\0rest", b"\x7fELF\0\0\0\0\0\0", b"%PDF-1.4\n"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(FileError, match="not a text file"):
        read(content)


def test_blocks_may_end_anywhere(monkeypatch):
    monkeypatch.setattr(lists.decoding, "_BLOCK", 17)
    lines = read(f"{TYPED}\r\n".encode() * 9)
    assert [(line.number, line.puzzle.text) for line in lines] == list(enumerate(FIVE * 9, start=1))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Numbers\n1. 508\n2. 1995\n", "a.txt"),
        ("1\t508\teasy\n2\t1995\thard\n", "a.txt"),
        ("Week 3\nNo,Number,Note\n1,508,easy\n2,1995,\n", "a.csv"),
        ("508, 1995\n", "a.txt"),
        ("[508, 1995]\n", "a.json"),
    ],
)
def test_bare_numbers_under_a_goal(text, name):
    lines = read(text, name, goal="largest")
    assert [str(line.puzzle or line.error) for line in lines if not line.note] == ["508", "1995"]


SQUARE, STEP = "+-+\n| |\n+-+\n", "  +-+\n  | |\n+-+-+\n| |\n+-+\n"


@pytest.mark.parametrize(
    ("text", "drawings"),
    [
        (STEP, [STEP]),
        (f"Monday\n{STEP}\nTuesday\n```\n{SQUARE}```\n2x2\n", [STEP, SQUARE, "2x2"]),
        (f"{STEP}\n\n{SQUARE}0,0E 0,0S\ngrid3\n", [STEP, SQUARE, "0,0E 0,0S", "3x3"]),
        (f"{SQUARE}\n{SQUARE}", [f"{SQUARE}\n{SQUARE}"]),
    ],
)
def test_drawings_under_a_goal(text, drawings):
    options = {"goal": "squares", "target": 1}
    found = [line.puzzle or line.error for line in read(text.replace("\n", "\r\n"), **options)]
    assert list(filter(None, found)) == [Puzzle.parse(one, **options) for one in drawings]


@pytest.mark.parametrize("goal", [["--largest"], ["--squares", 3]])
def test_every_family_is_kept_exported_and_read_back(run, goal):
    generated = run("generate", "--count", 1, "--seed", 2, "--moves", 2, *goal).out
    [solved] = run("solve", "--json", stdin=generated.encode()).rows
    assert (solved["goal"], solved["n"]) == (goal[0][2:], 2)
    run("bank", "import", "-", stdin=generated.encode())
    for kind in lists.FORMATS:
        run("bank", "export", f"list.{kind}", "--mine")
        ran = run("solve", "--file", f"list.{kind}", "--json")
        [row] = ran.rows
        if kind in ("json", "jsonl"):  # with the fields that the first release gave every puzzle
            assert row["ops"] == "+-*/"
            assert all(one.pop("equation") and one["moves"] for one in row["answers"])
            answers = [{name: one[name] for name in solved["answers"][0]} for one in row["answers"]]
            row = {name: row[name] for name in solved} | {"answers": answers}
        assert (row | {"line": 1}, ran.err) == (solved, "")
    drawn = run("bank", "random", "--mine", "--json", *goal).rows[0]
    assert Puzzle.from_json(drawn) == Puzzle.from_json(solved)
    assert run("bank", "remove", drawn["puzzle"]).out == "Removed 1 puzzle.\n"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"puzzle": "5+7=9", "moves": "n/a"}', ["5+7=9", "file.no_count"]),
        ('{"puzzle": "5+7=9", "n": 2, "moves": "the 5 becomes a 2"}', ["5+7=9"]),
        ('{"puzzle": "5+7=9", "moves": "-1"}', ["input.range"]),
        ("puzzle,moves\n5+7=9,two\n6+4=4,\n1=7,2", ["5+7=9", "file.no_count", "6+4=4", "1=7"]),
        (
            "5+7=9 Answer: 2+7=9\n6+4=4 答案：8-4=4",
            ["5+7=9", "file.answer", "6+4=4", "file.answer"],
        ),
    ],
)
def test_words_for_a_count_or_before_an_answer_get_a_note(content, expected):
    assert outcome(content) == expected


def test_json_may_have_its_numbers_in_quotes():
    record = {"figure": "2x2", "goal": "squares", "target": "2", "action": "remove", "n": "2"}
    [line] = read(json.dumps(record))
    assert line.puzzle == Puzzle.parse("2x2", goal="squares", target=2, remove=2)
    assert outcome(json.dumps(record | {"n": "two"})) == ["input.field"]
