import base64
import io
import json
import zlib
from pathlib import Path

import pytest

from matchwork import MatchworkError, Puzzle
from matchwork.storage import lessons
from matchwork.storage.lessons import Exercise, Lesson, course, find, from_link

SUMS = [Puzzle.parse("6+4=4"), Puzzle.parse("5+7=9", 2, ops="+-", shapes=["hooked-7"])]
OWN = Lesson.of("Friday's sums", SUMS, "Is 1+1=3?", Puzzle.parse("1+1=3"))


def read(text, name="lesson.txt"):
    return Lesson.read(io.BytesIO(text.encode()), name)


def packed(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def refusal(work, *arguments):
    with pytest.raises(MatchworkError) as raised:
        work(*arguments)
    assert raised.value.message("zh") != raised.value.message("en")
    return raised.value.code


def test_a_lessons_file_is_an_ordinary_list(run, tmp_path):
    assert OWN.as_list().splitlines() == [
        "# title: Friday's sums",
        "# idea: Is 1+1=3?",
        "",
        "# example:",
        "1+1=3         # move 1",
        "",
        "6+4=4         # move 1",
        "5+7=9         # move 2 [shape=hooked-7 ops=+-]",
    ]
    (tmp_path / "own.txt").write_text(OWN.as_list())
    solved = run("solve", "--file", tmp_path / "own.txt", "--json")
    puzzles = [Puzzle.from_json(json.loads(line)) for line in solved.out.splitlines()]
    assert (puzzles, solved.err) == ([OWN.example, *SUMS], "")
    assert find(tmp_path / "own.txt") == OWN


def test_a_file_written_by_hand_has_its_words_in_either_language():
    lesson = read(
        "\ufeff#标题：星期五，加油！\n# Idea: Look.\n\n# 说明：难题\n6+4=4  # 2 级\n1+1=3\n"
    )
    assert (lesson.title("en"), lesson.idea("zh"), lesson.example) == (
        "星期五，加油！",
        "Look.",
        None,
    )
    assert [(one.level, one.caption("zh")) for one in lesson.puzzles] == [(2, "难题"), (None, "")]


@pytest.mark.parametrize("mark", ["#\u00a0", "\u3000#\u3000", "＃"])
def test_a_tag_may_have_the_spaces_of_a_web_page_or_a_chinese_keyboard(mark):
    lesson = read(f"{mark}idea\u00a0: Look.\n{mark}例题：\n1+1=3\n6+4=4\n")
    assert (lesson.idea(), lesson.example, len(lesson.puzzles)) == ("Look.", OWN.example, 1)


def test_any_list_is_a_lesson_named_after_its_file(tmp_path):
    (tmp_path / "classics.csv").write_text("puzzle,moves\n6+4=4,1\n5+7=9,2\n")
    lesson = find(tmp_path / "classics.csv")
    assert [one.puzzle for one in lesson.puzzles] == [SUMS[0], Puzzle.parse("5+7=9", 2)]
    assert (lesson.title(), lesson.id[:4]) == ("classics", "own-")


def test_a_line_with_no_count_gets_the_fewest_moves_that_work(tmp_path):
    (tmp_path / "plain.txt").write_text("6+4=4\n5+7=9\n5+7=9 # move 1\nfish\n")
    assert [one.puzzle.n for one in find(tmp_path / "plain.txt").puzzles] == [1, 2, 1, 3]


def test_what_is_no_lesson_is_refused():
    assert refusal(find, "no-such-lesson") == "lesson.unknown"
    assert refusal(find, "no-such-lesson.txt") == "file.unreadable"
    assert refusal(read, "# title: Nothing\n") == "lesson.empty"
    assert refusal(read, "1+1=3\n" * 501) == "lesson.too_many"
    assert refusal(Lesson.of, "Range", [Puzzle.parse("6+4=4", "1-2")]) == "input.one_count"
    with pytest.raises(MatchworkError, match=r"[Ll]ine 2"):
        read("6+4=4\n6+?=4\n")


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.id)
def test_a_lesson_of_the_course_goes_by_its_id_and_a_copy_is_spelled_out(lesson):
    assert (lesson.to_link(), from_link(lesson.id), find(lesson.id)) == (lesson.id, lesson, lesson)
    copy = Lesson(lesson.puzzles, lesson.titles, lesson.ideas, lesson.example)
    assert from_link(copy.to_link()) == copy


def test_the_course_reads_only_the_lessons_that_are_looked_into(monkeypatch):
    names, real = [], Lesson.read
    monkeypatch.setattr(
        Lesson, "read", lambda *a, **k: names.append(Path(a[1]).name) or real(*a, **k)
    )
    first, *_, last = lessons.finding._course.__wrapped__().values()
    assert (first.id, last.id, names) == ("one-match", "classics", [])
    assert (first.title(), first.puzzles) == ("One little match", course()[0].puzzles)
    assert set(names) == {"01-one-match.txt"}


def test_a_counting_puzzle_is_written_with_no_task_and_reads_back():
    puzzle = Puzzle.parse("1x1", goal="count_squares")
    lesson = Lesson.of("", [puzzle, Exercise(puzzle, 1)])
    comments = [line.partition("# ")[2] for line in lesson.as_list().splitlines()]
    assert comments == ["[goal=count_squares]", "level 1 [goal=count_squares]"]
    assert from_link(lesson.to_link()) == lesson


def test_a_title_stays_one_line_of_text():
    lesson = Lesson.of("<b>A</b>\n1+1=3\x1b[2J\u2028# example:\ud800", SUMS)
    assert from_link(lesson.to_link()) == lesson
    assert lesson.title() == "<b>A</b> 1+1=3[2J # example:"


def test_a_link_of_version_1_opens_for_good():
    link = (
        "1.eNpTVijJLMlJtVJwK8pMSaxUL1YoLs0t5lJWyExJTbRS8CxWMNQ2tDW25wIKpVYk5hYA1XKBhRRgQF"
        "khN78sVcGQi8tM28TWBFPcVNvc1hJd2EghujgjsSDVNiM_Pzs1RddcIb-g2FZbN5YLAOfhJP8"
    )
    assert from_link(link) == OWN


@pytest.mark.parametrize(("family", "longest"), [("equations", 600), (None, 1000)])
def test_thirty_puzzles_fit_a_small_link(family, longest):
    every = [one for lesson in course() for one in lesson.puzzles]
    of_kind = [one for one in every if family in (None, one.puzzle.family.name)]
    spread = (of_kind[at * len(of_kind) // 30] for at in range(30))
    chosen = [Exercise(one.puzzle, one.level) for one in spread]
    assert len(Lesson.of("Class 3B, the week before the holidays", chosen).to_link()) < longest


def test_a_link_that_is_cut_short_or_changed_is_never_another_lesson():
    link = OWN.to_link()
    cut = [link[:end] for end in range(2, len(link))]
    changed = [f"{link[:at]}{'AB'[link[at] == 'A']}{link[at + 1 :]}" for at in range(2, len(link))]
    assert {refusal(from_link, one) for one in cut + changed[:-9]} == {"lesson.link_damaged"}


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("", "lesson.unknown"),
        ("pyproject.toml", "lesson.unknown"),
        ("2.abc", "lesson.link_version"),
        ("1.课", "lesson.link_damaged"),
        ("1." + "A" * 7000, "lesson.link_too_long"),
        (packed(b"1" * 2_000_000), "lesson.link_too_long"),
        (packed(b"1+1=3\n" * 5000), "lesson.too_many"),
        (packed(b"1+?=3"), "file.bad_line"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_gets_a_clear_message(value, code):
    assert refusal(from_link, value) == code


def test_a_link_that_would_not_open_is_not_made():
    assert refusal(Lesson.of("x" * 70_000, SUMS).to_link) == "lesson.too_long_for_link"


def test_the_command_lists_the_lessons_and_shows_one(run):
    listed = run("course").out.splitlines()
    assert [line.split()[0] for line in listed[1:-2]] == [lesson.id for lesson in course()]
    assert "经典名题" in run("course", "--lang", "zh").out
    assert run("course", lessons.CLASSICS).out == find(lessons.CLASSICS).as_list()


def test_the_commands_json_has_every_puzzle_in_order(run):
    records = list(map(json.loads, run("course", "--json").out.splitlines()))
    assert [(one["lesson"], one["level"], Puzzle.from_json(one)) for one in records] == [
        (lesson.id, one.level, one.puzzle) for lesson in course() for one in lesson.puzzles
    ]
