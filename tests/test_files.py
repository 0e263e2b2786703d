import io

import pytest

from matchwork import FileError
from matchwork.storage import files

FIVE = ["6+4=4", "-12+28=0", "5+7=9", "3*9=5", "6-6=3"]
PLAIN = "\n".join(FIVE) + "\n"
TYPED = "6＋4＝4\r\n-12＋28＝0\r\n5＋7＝9\r\n3×9＝5\r\n6-6＝3"


def read(content, name="puzzles.txt"):
    return list(files.read_lines(io.BytesIO(content), name))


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
        PLAIN.replace("*", " × ").replace("6-6", "6 – 6").encode("cp1252"),
        *(
            rows(mark + "{text}")
            for mark in ("{n}. ", "{n}) ", "({n}) ", "{n}、", "{n}: ", "第{n}题：", "• ")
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
        rows('{{"puzzle": "{text}"}}'),
    ],
)
def test_files_as_people_save_them(content):
    lines = read(content)
    assert [line.equation for line in lines if line.equation] == FIVE
    assert [line.error for line in lines if line.error] == []


def test_titles_lead_and_faults_keep_their_line_numbers():
    lines = read(b"Week 3\n\n6+4\n6+4=4\nThe end\n1.5+1=2\n1,000+1=1001\n{oops\n5+7=9")
    assert [(line.number, line.equation or (line.error and line.error.code)) for line in lines] == [
        (1, None),
        (3, "input.no_equals"),
        (4, "6+4=4"),
        (5, "input.character"),
        (6, "input.decimal"),
        (7, "input.decimal"),
        (8, "file.json"),
        (9, "5+7=9"),
    ]


def test_what_could_be_a_list_mark_or_a_sign_is_never_guessed():
    def outcome(text):
        return [line.equation or line.error.code for line in read(text.encode())]

    assert outcome("1：6+4=4\n2：5+7=9\n7：3+3=8") == ["file.colon"] * 3
    assert outcome("3: 6+4=4\n5: 76=16\n1: 3x9=5") == ["6+4=4", "76=16", "3*9=5"]
    assert outcome("6:2=2\n8:2+1=3\n9 : 3 = 2") == ["6/2=2", "8/2+1=3", "9/3=2"]
    assert outcome("- 3+3=8\n- 12 + 28 = 0\n6=12 // 3") == [
        "file.bullet",
        "-12+28=0",
        "input.two_signs",
    ]


def test_a_comma_between_digits_divides_columns_only_in_a_csv_file():
    assert read(b"6+4=4,1", "sheet.csv")[0].equation == "6+4=4"
    assert read(b"6+4=4,1", "list.txt")[0].error.code == "input.decimal"


@pytest.mark.parametrize("content", [b"PK\x03\x04rest", b"\x7fELF\0\0\0\0\0\0"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(FileError, match="not a text file"):
        read(content)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "database.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), files.replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("database.txt", "old")
    ]
