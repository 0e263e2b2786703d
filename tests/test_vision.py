"""Reading equations from generated pictures."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from picture_styles import DISTORTIONS, TUNING, blank, sample
from picture_styles.layout import lay_out
from picture_styles.sticks import paint_row
from picture_styles.styles import WHITE, WOODS, make_style
from PIL import Image, ImageDraw, ImageFont, ImageOps

from matchwork import Puzzle, save_picture
from matchwork.core.words import Words
from matchwork.families.row import glyphs, notation
from matchwork.vision import Reading, describe, files, read_picture

pytestmark = pytest.mark.vision

PLAIN = replace(make_style("plain", Random(0)), ground=WHITE, bodies=(WOODS[1],), pixels=70)
PLAIN = replace(PLAIN, width=1, spacing=0.6, thickness=0.09, crooked=0, sign_length=1)


def sticks_of(equation, style=PLAIN):
    return lay_out(equation, (), style, Random(0))


def sheet(*rows, style=PLAIN):
    """Rows of sticks, one under the other, on white."""
    painted = [paint_row(row, style, Random(0)) for row in rows]
    page = Image.new("RGB", (max(row.width for row in painted) + 120, 40 + 200 * len(rows)), WHITE)
    for index, row in enumerate(painted):
        page.paste(row, (60, 30 + 200 * index), row)
    return page


def read(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return read_picture(file.getvalue())


def assert_is_read(picture):
    assert read_picture(picture.content) == Reading(picture.equation, picture.shapes, sure=True)


@pytest.mark.parametrize("style", list(TUNING)[::2])  # the benchmark reads them all
def test_styles(style):
    picture = sample(style, "none", 1)
    doubts = (0,) if style == "overlapping" else ()  # a 1 at the row's end may be a frame
    expected = Reading(picture.equation, picture.shapes, not doubts, doubts)
    assert read_picture(picture.content) == expected


@pytest.mark.parametrize("distortion", DISTORTIONS)
def test_every_distortion(distortion):
    assert_is_read(sample("phone", distortion, 3))


@pytest.mark.parametrize(
    "equation", ["1234-567=890", "-8*3/4=-6+0", "9=9=9", "007+1=8", "11+1=111", "8+8=88", "13+8=81"]
)
def test_every_digit_and_sign(equation):
    assert read(sheet(sticks_of(equation))) == Reading(equation, sure=True)


@pytest.mark.parametrize("equation", ["XLIV+C=CI-V", "II+I=III", "XCIII-VII=V"])
def test_roman_numerals(equation):
    style = replace(PLAIN, roman=True, spacing=0.4)
    assert read(sheet(sticks_of(equation, style))) == Reading(equation, sure=True)


@pytest.mark.parametrize("shapes", [(name,) for name in glyphs.SHAPES] + [tuple(glyphs.SHAPES)])
def test_shapes(shapes):
    assert_is_read(sample("plain", "none", 0, "17+6=9", tuple(sorted(shapes))))


def test_a_cell_that_is_no_glyph_is_named():
    sticks = [s for s in sticks_of("5+2=7") if not (s.cell == 2 and s.tail.imag == s.tip.imag == 1)]
    assert read(sheet(sticks)) == Reading("5+2=7", doubts=(2,))


def test_a_stick_that_fades_in_is_doubted_on_the_way():
    with_stick, without = sheet(sticks_of("5+3=8")), sheet(sticks_of("5+3=0"))
    readings = (read(Image.blend(without, with_stick, step / 40)) for step in range(10, 30))
    first, *between, last = dict.fromkeys(readings)
    assert (first, last) == (Reading("5+3=0", sure=True), Reading("5+3=8", sure=True))
    assert {(reading.sure, reading.doubts) for reading in between} == {(False, (4,))}


@pytest.mark.parametrize("style", ["stubby", "bold-heads", "dotted-division"])
@pytest.mark.parametrize("equation", ["1*13=7", "22/20=5-4", "6+4=8"])
def test_stubby_and_dotted_signs(style, equation):
    assert_is_read(sample(style, "jpeg", 0, equation))


def test_of_two_equations_the_upper_is_read_and_the_other_named():
    reading = read(sheet(sticks_of("6+4=4"), sticks_of("0+4=4")))
    assert reading == Reading("6+4=4", others=(Reading("0+4=4", sure=True),))
    assert describe.reading(reading, Words("en")) == [
        "Read as 6+4=4.",
        "The picture also shows 0+4=4.",
    ]


def test_the_same_equation_twice_is_one():
    assert read(sheet(sticks_of("6+4=4"), sticks_of("6+4=4"))) == Reading("6+4=4", sure=True)


def test_equations_side_by_side_are_read_from_the_left():
    left, right = sheet(sticks_of("6+4=4")), sheet(sticks_of("5+7=9"))
    both = Image.new("RGB", (left.width + right.width, left.height + 8), WHITE)
    both.paste(left, (0, 8))
    both.paste(right, (left.width, 0))
    assert read(both) == Reading("6+4=4", others=(Reading("5+7=9", sure=True),))


@pytest.mark.parametrize(
    "lines", [("12+3=45", "-30+8"), ("12+34", "=46"), ("12+34=", "5"), ("123", "+456", "=579")]
)
def test_an_equation_that_wraps(lines):
    assert read(sheet(*map(sticks_of, lines))) == Reading("".join(lines), sure=True)


@pytest.mark.parametrize("digit", "023456789")
def test_a_single_digit_on_the_second_line(digit):
    assert read(sheet(sticks_of("12+34="), sticks_of(digit))).equation == f"12+34={digit}"


@pytest.mark.parametrize(
    ("equation", "sure"),
    [("1234567+7654321-1111111=7777777", True), ("XVIII+XXVII+XIV=LXXXIX-XXX", False)],
)
def test_a_long_equation_as_the_product_draws_it(equation, sure, tmp_path):
    save_picture(Puzzle.parse(equation), tmp_path / "long.png")
    assert replace(read_picture(tmp_path / "long.png"), doubts=()) == Reading(equation, sure=sure)


@pytest.mark.parametrize("number", ["508", "20", "1000", "8"])
def test_a_bare_number(number):
    assert read(sheet(sticks_of(number))) == Reading(number=number)


def test_a_number_does_not_rival_an_equation():
    assert read(sheet(sticks_of("508"), sticks_of("6+4=4"))) == Reading("6+4=4", sure=True)


@pytest.mark.parametrize("degrees", [90, 180, 270, 20, -40])
def test_a_turned_picture(degrees):
    picture = sheet(sticks_of("7+3=4")).rotate(degrees, expand=True, fillcolor=WHITE)
    assert read(picture) == Reading("7+3=4", sure=True)


@pytest.mark.parametrize("degrees", [90, 270])
def test_a_sideways_equation_that_reads_both_ways_is_in_doubt(degrees):
    picture = sheet(sticks_of("9+6=5")).rotate(degrees, expand=True)
    assert read(picture) == Reading("9+6=5", doubts=(0, 1, 2, 3, 4))


def test_an_arrow_across_the_row_hides_no_symbol():
    picture = sheet(sticks_of("8+1=9"))
    arrow = [(picture.width - 160, 150), (80, 150), (100, 135), (80, 150), (100, 165)]
    ImageDraw.Draw(picture).line(arrow, "red", 5)
    assert read(picture).equation == "8+1=9"


def test_small_digits_in_a_large_screenshot():
    screen = Image.new("RGB", (1920, 1080), WHITE)
    screen.paste(sheet(sticks_of("6+4=4")).reduce(5), (1300, 700))
    assert read(screen) == Reading("6+4=4", sure=True)


def test_the_sides_of_a_frame_are_not_ones():
    picture = sheet(sticks_of("6+4=4"))
    frame = (15, 15, picture.width - 15, picture.height - 30)
    ImageDraw.Draw(picture).rounded_rectangle(frame, 20, outline=WOODS[1], width=6)
    assert read(picture) == Reading("6+4=4", sure=True)


def test_the_edges_of_panels_hide_no_equation():
    panel = ImageOps.pad(sheet(sticks_of("5+7=9")), (240, 426), color=WHITE)
    strip = Image.new("RGB", (5 * 256, 426), "black")
    for left in range(0, strip.width, 256):
        strip.paste(panel, (left, 0))
    assert read(strip) == Reading("5+7=9", sure=True)


@pytest.mark.parametrize("style", ["phone", "video", "graph-paper"])
def test_scenery_alone_has_no_equation(style):
    assert read_picture(blank(style, "none", 0).content) == Reading()


@pytest.mark.parametrize("text", ["Score = 4100", "6+4=4", "HILL = TILE"])
def test_print_is_no_equation(text):
    picture = Image.new("RGB", (700, 200), WHITE)
    ImageDraw.Draw(picture).text((30, 50), text, "black", ImageFont.load_default(80))
    assert read(picture) == Reading()


def test_sticks_without_an_equals_sign_are_no_equation():
    assert read(sheet(sticks_of("23+58"))) == Reading()


@pytest.mark.parametrize("size", [(1, 1), (1, 3000), (5000, 2), (300, 200)])
def test_noise_of_any_size_has_no_equation(size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    assert read(Image.fromarray(noise)) == Reading()


def test_threads_read_what_one_thread_reads():
    pictures = [sample("touching", "jpeg", seed).content for seed in range(3)]
    with ThreadPoolExecutor(3) as pool:
        readings = list(pool.map(read_picture, pictures))
    assert readings == [read_picture(picture) for picture in pictures]
    for reading in readings:
        assert reading.sure == bool(reading.equation and not reading.doubts and not reading.others)
        assert not reading.equation or notation.parse(reading.equation) == reading.equation


def test_json():
    assert Reading("7+1=9", ("hooked-7",), doubts=(4,)).to_json() == {
        "equation": "7+1=9",
        "shapes": ["hooked-7"],
        "sure": False,
        "doubts": [4],
        "number": None,
        "others": [],
    }


def test_the_model_is_small():
    assert files.MODEL.stat().st_size <= 3_000_000


def test_a_number_on_the_command_line(run):
    sheet(sticks_of("508")).save("number.png")
    assert run("read", "number.png")[:2] == (0, "number.png: Read as 508.\n")
    solved = run(
        "solve", "--picture", "number.png", "--largest", "-n", 2, "--rules", "digits", "--json"
    )
    assert [(row["reading"]["number"], row["answers"][0]["number"]) for row in solved.rows] == [
        ("508", "999")
    ]
    assert "--largest or --smallest" in run("solve", "--picture", "number.png").err
