import re
from base64 import b64encode
from pathlib import Path

import pytest
from test_worksheet import items, pages, words

from matchwork import OptionError, generate, read_lesson, save_worksheet, solve
from matchwork.core.links import read_id
from matchwork.core.words import Words
from matchwork.draw.pages import Box, PlacedScene, Text
from matchwork.publish.worksheet import Design, Request, Worksheets, make_worksheets
from matchwork.service import Caller, Host, call
from matchwork.service import lessons as service
from matchwork.storage.lessons import course, from_link

CALLER = Caller(Words(), Host())
WEEK = "# title: Week <3>\n# idea: Look at the 6.\n# example:\n4+2=9\n5+7=9\n6+4=4\n"


def flat(text):
    return " ".join(text.split())


def test_a_lesson_prints_its_idea_its_example_and_then_its_puzzles_in_their_order(run):
    Path("week.txt").write_text(WEEK)
    assert run("worksheet", "--lesson", "week.txt", "-o", "s.pdf").status == 0
    sheet, key = pages("s.pdf")
    assert flat(sheet).startswith("Week <3> Name Class Date Score Look at the 6. Each puzzle")
    assert "4+2=9 becomes 4+2=6." in flat(sheet)
    assert re.findall(r"\d\. (\S+) →", key) == ["5+7=9", "6+4=4"]
    save_worksheet(read_lesson("week.txt"), "python.pdf")
    assert pages("python.pdf") == [sheet, key]


@pytest.mark.parametrize(
    "other", [["--count", 3], ["--level", 1], ["--mine"], ["--from-bank"], ["--largest"]]
)
def test_a_lesson_takes_no_option_that_would_choose_puzzles(run, other):
    ran = run("worksheet", "--lesson", "one-match", *other, "-o", "s.pdf")
    assert (ran.status, ran.err) == (2, f"{other[0]} cannot be used with --lesson.\n")


def test_every_lesson_of_the_course_can_be_printed_and_a_short_one_on_one_side():
    for lesson in course():
        made = Worksheets.of_lesson(lesson, Design(paper="letter", lang="zh"))
        assert len(made.puzzles.pages) == 1 or len(lesson.puzzles) > 8, lesson.id
        assert ("例题" in words(made.puzzles)) == (lesson.example is not None), lesson.id


def test_eight_puzzles_of_any_kinds_fit_one_side_even_under_a_long_title():
    mix = ["equations", "numbers", "figures"]
    made = make_worksheets(Request(8, 2, mix=mix, seed=1, design=Design("W" * 200, "letter")))
    assert len(made.puzzles.pages) == 2


def test_a_longer_sheet_fills_its_pages_evenly():
    results = generate(26, 1, ops="+-", max_number=20, seed=1)
    made = Worksheets([results], Design())
    numbers = (
        [item for item in page if isinstance(item, Text) and re.fullmatch(r"\d+\.", item.text)]
        for page in made.puzzles.pages
    )
    assert list(map(len, numbers)) == [12, 14]


def test_a_figure_and_its_dots_grow_into_their_frame():
    made = Worksheets([[solve("2x2", remove=2, goal="squares", target=2)]], Design(example=False))
    [frame] = [box for box in items(made.puzzles, Box) if box.height]
    figure, dots = items(made.puzzles, PlacedScene)
    assert figure.scale == dots.scale > 40
    assert frame.y < figure.y and dots.y + dots.scene.height * dots.scale < frame.y + frame.height


def test_a_count_is_a_picture_with_a_line_and_its_key_shows_the_sum():
    made = Worksheets.of_lesson(read_lesson("count-squares"), Design(example=False))
    n = len(made.sheets[0])
    assert len(items(made.puzzles, PlacedScene)) == words(made.puzzles).count("Answer") == n
    assert len(re.findall(r"→ \d+ \+ [\d +]+ = \d+ squares", words(made.key))) == n


def previewed(**values):
    reply = call("sheets", {"values": {"seed": "1", "count": 3, **values}}, Host())
    return [read_id(row["id"]).puzzle.text for row in reply["value"]["rows"]]


def test_the_page_prints_roman_numerals_the_bank_and_lessons(run):
    assert all(re.fullmatch(r"[IVX+=-]+", text) for text in previewed(roman=True))
    refused = call("sheets", {"values": {"seed": "1", "source": "mine"}}, Host())["problem"]
    assert (refused["error"], refused["field"]) == ("The Bank has no such puzzles.", "source")
    run("bank", "add", "21+4=28")
    assert previewed(source="mine") == ["21+4=28"]
    assert len(previewed(source="bank")) == 3
    own = {"title": "", "idea": "", "ids": ["puzzle=5%2B7%3D9&fewest=true", "puzzle=6%2B4%3D4"]}
    assert previewed(source="own", lesson=own) == ["5+7=9", "6+4=4"]
    assert previewed(source="one-match") == [one.puzzle.text for one in course()[0].puzzles]


def test_a_file_opens_on_the_page_and_comes_back_whole_as_a_file_and_a_link():
    Path("week.txt").write_text(WEEK)
    kept = service.open_lesson(CALLER, "week.txt", b64encode(WEEK.encode()).decode())
    shown = service.lesson(CALLER, kept)
    assert shown["text"] == from_link(shown["link"]).as_list() == read_lesson("week.txt").as_list()


def test_a_copy_keeps_its_captions_in_any_order():
    kept = service.lesson(CALLER, "classics")["kept"]
    copy = from_link(service.lesson(CALLER, kept | {"ids": kept["ids"][:0:-1]})["link"])
    captions = [one.caption() for one in course()[-1].puzzles[:0:-1]]
    assert any(captions)
    assert [one.caption() for one in copy.puzzles] == captions


def test_a_lesson_that_has_no_link_says_why_and_a_long_link_has_no_code():
    shown = service.lesson(CALLER, {"title": "", "idea": "", "ids": []})
    assert ("link" in shown, shown["refusal"]) == (False, "A lesson needs at least one puzzle.")
    with pytest.raises(OptionError, match="too long for a QR code"):
        service.qr_code(CALLER, "a" * 2954)
