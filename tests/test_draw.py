import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from PIL import Image
from pypdf import PdfReader
from support import puzzles

from matchwork import Puzzle, save_picture, solve
from matchwork.core import describe
from matchwork.core.words import Words
from matchwork.draw.pages import text_width
from matchwork.draw.shapes import scene_shapes
from matchwork.families.row.board import unchanged
from matchwork.families.row.characters import _STROKES
from matchwork.families.row.layout import answer_scene, lay_out
from matchwork.families.row.poses import POSES

SVG = "{http://www.w3.org/2000/svg}"


def assert_inside_the_frame(scene):
    points = [point for shape in scene_shapes(scene) for point in shape.points]
    assert all(0 < x < scene.width and 0 < y < scene.height for x, y in points)


def stick_roles(svg):
    return Counter(
        g.get("class") for g in ElementTree.fromstring(svg).iter(f"{SVG}g") if g.get("class")
    )


@given(puzzles())
def test_scenes_show_every_stick_and_mark_the_moved_ones(puzzle):
    sticks = sum(map(len, puzzle.board))
    scene = puzzle.family.scene(puzzle, 8)
    assert Counter(stick.role for stick in scene.sticks) == {"resting": sticks}
    assert scene.width <= 8
    assert_inside_the_frame(scene)
    lifted, placed = puzzle.cost
    for answer in solve(puzzle).answers[:3]:
        scene = answer_scene(answer, max_width=12)
        assert Counter(stick.role for stick in scene.sticks) == Counter(
            resting=sticks - lifted, lifted=lifted, placed=placed
        )
        assert [
            [end and (end.role, end.slot) for end in journey] for journey in scene.journeys
        ] == [
            [
                move.source and ("lifted", move.source.slot),
                move.target and ("placed", move.target.slot),
            ]
            for move in answer.moves
        ]
        assert_inside_the_frame(scene)


def test_a_long_board_wraps_at_the_equals_sign():
    puzzle = Puzzle.parse("12+34=567")
    tops = [room.top for room in lay_out(unchanged(puzzle.board), puzzle.alphabet, 10).rooms]
    assert [tops.count(top) for top in sorted(set(tops))] == [5, 4]


def test_the_terminal_can_draw_every_pose():
    assert _STROKES.keys() == POSES.keys()


def test_svg_has_the_sticks_and_a_text_alternative(run, tmp_path):
    assert run("draw", "6+4=4", "--answer", 2, "--width", 500, "-o", "a.svg").status == 0
    svg = (tmp_path / "a.svg").read_text(encoding="utf-8")
    root = ElementTree.fromstring(svg)
    assert stick_roles(svg) == {"stick resting": 17, "stick lifted": 1, "stick placed": 1}
    assert (root.get("width"), root.get("role"), root.findtext(f"{SVG}title")) == (
        "500",
        "img",
        "6+4=4 becomes 8−4=4. Take the upright of the + and put it at the top right of the 6.",
    )


@pytest.mark.parametrize(
    ("background", "corner"),
    [("light", (255, 255, 255)), ("dark", (34, 29, 25)), ("transparent", (0, 0, 0, 0))],
)
def test_png_backgrounds(background, corner):
    save_picture("6+4=4", "a.png", width=300, background=background)
    with Image.open("a.png") as image:
        assert (image.width, image.getpixel((0, 0))) == (300, corner)
        assert any(colour[:3] == (210, 53, 43) for _, colour in image.getcolors(100_000))


def test_animations_loop_and_pdf_is_vector(run, tmp_path):
    for name in "a.gif", "a.svg":
        run("draw", "5+7=9", "-n", 2, "--animate", "--width", 200, "-o", name)
    with Image.open("a.gif") as film:
        assert (film.info["loop"], film.n_frames > 30) == (0, True)
    assert (tmp_path / "a.svg").read_text(encoding="utf-8").count('repeatCount="indefinite"') == 2
    run("draw", "6+4=4", "-o", "a.pdf")
    [page] = PdfReader("a.pdf").pages
    assert (page.get_contents().get_data().count(b"resting Do"), len(page.images)) == (18, 0)


def test_notebooks():
    result = solve("6+4=4")
    assert stick_roles(result.puzzle._repr_svg_()) == {"stick resting": 18}
    assert stick_roles(result._repr_svg_()) == {
        "stick resting": 52,
        "stick lifted": 2,
        "stick placed": 2,
    }


@pytest.mark.parametrize(
    "result", [solve("5+7=9"), solve("1=1"), solve("1x1", goal="squares", target=9)], ids=str
)
def test_a_notebooks_caption_is_whole_and_inside_the_picture(result):
    root = ElementTree.fromstring(result._repr_svg_())
    lines = [line.text for line in root.iter(f"{SVG}text")]
    assert " ".join(lines) == " ".join(describe.verdict(result, Words()))
    assert max(text_width(line, 0.28) for line in lines) < float(root.get("viewBox").split()[2])


@pytest.mark.parametrize(
    ("style", "colours"),
    [("lines", {"#ffffff", "#000000"}), ("segments", {"#101010", "#ff4a30"})],
)
def test_a_style_reaches_stills_and_animations(run, style, colours):
    for more in [], ["--animate"]:
        assert run("draw", "6+4=4", "--style", style, *more, "-o", "a.svg").status == 0
        assert set(re.findall(r"#\w{6}", Path("a.svg").read_text(encoding="utf-8"))) == colours
    run("draw", "6+4=4", "--style", style, "-o", "a.png")
    with Image.open("a.png") as image:
        commonest = sorted(image.getcolors(100_000))[-2:]
    assert {"#" + bytes(colour).hex() for _, colour in commonest} == colours


def test_a_list_gives_a_folder_of_pictures(run):
    Path("list.txt").write_text("6+4=4\n1+1=2\n5+7=9\n")
    assert run("draw", "--file", "list.txt", "--width", 90, "-o", "all").status == 0
    ran = run("draw", "--file", "list.txt", "--answer", 3, "--format", "svg", "-o", "third")
    assert sorted(path.as_posix() for path in Path().glob("*/*=*")) == [
        "all/01_6+4=4.png",
        "all/02_1+1=2.png",
        "all/03_5+7=9.png",
        "third/02_5+7=9.svg",
    ]
    assert re.findall(r"Line \d", ran.err) == ["Line 2", "Line 1"]


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["6+4=4", "-o", "a.bmp"], 2, "Cannot tell the format of a.bmp"),
        (["6+4=4", "-o", "nowhere/a.png"], 2, "Cannot write nowhere/a.png: no such file or folder"),
        (["6+4=4", "-o", "a.png", "--answer", 3], 2, "--answer must be a whole number from 1 to 2"),
        (["6+4=4", "-o", "a.png", "--animate"], 2, "Only an answer can be animated"),
        (["6+4=4", "-o", "a.png", "--width", 10**6], 2, "width must be"),
        (
            ["6+4=4", "-o", "a.png", "--style", "lines", "--background", "dark"],
            2,
            "The style lines",
        ),
        (["--file", "list.txt", "-o", "a.png"], 2, "A list gives a folder"),
        (["--file", "list.txt", "-o", "a", "--width", 1], 2, "width must be"),
        (["5+7=9", "-o", "a.png", "--answer", 1], 1, "No solution"),
    ],
)
def test_failures_leave_no_file(run, tmp_path, arguments, status, complaint):
    ran = run("draw", *arguments)
    assert (ran.status, ran.err.startswith(complaint), list(tmp_path.iterdir())) == (
        status,
        True,
        [],
    )
