"""Reading equations from generated pictures."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from picture_styles import DISTORTIONS, TUNING, blank, sample
from picture_styles.layout import Stick, lay_out
from picture_styles.sticks import paint_row
from picture_styles.styles import WHITE, WOODS, make_style
from PIL import Image, ImageDraw, ImageFont

from matchwork.families.row import glyphs, notation
from matchwork.vision import Reading, read_picture

pytest.importorskip("cv2")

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


@pytest.mark.parametrize("style", [style for style in TUNING if style != "wood-on-wood"])
def test_every_style(style):
    assert_is_read(sample(style, "none", 1))


@pytest.mark.parametrize("seed", range(3))
def test_sticks_on_grain_of_their_own_colour_are_read_right_or_doubted(seed):
    picture = sample("wood-on-wood", "none", seed)
    reading = read_picture(picture.content)
    assert reading.doubts or reading == Reading(picture.equation, picture.shapes, sure=True)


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


def test_a_half_faded_stick_is_named():
    with_stick, without = sheet(sticks_of("5+3=8")), sheet(sticks_of("5+3=0"))
    reading = read(Image.blend(without, with_stick, 0.45))
    assert reading in (Reading("5+3=8", doubts=(4,)), Reading("5+3=0", doubts=(4,)))


@pytest.mark.parametrize("style", ["stubby", "bold-heads", "dotted-division"])
@pytest.mark.parametrize("equation", ["1*13=7", "22/20=5-4", "6+4=8"])
def test_signs_that_tracing_alone_misreads(style, equation):
    assert_is_read(sample(style, "jpeg", 0, equation))


@pytest.mark.parametrize("style", ["stubby", "bold-heads"])
def test_a_cross_traced_as_one_stick_is_not_sure(style, monkeypatch):
    monkeypatch.setattr("matchwork.vision.signs._stubby_cross", lambda patch, ink: [])
    assert read_picture(sample(style, "none", 0, "1*13=7").content).doubts == (1,)


def test_of_two_equations_the_upper_is_read_and_the_difference_named():
    picture = sheet(sticks_of("6+4=4"), [Stick(0, 0.01, False, False, 0)], sticks_of("0+4=4"))
    assert read(picture) == Reading("6+4=4", doubts=(0,))


def test_an_equation_that_may_go_on_in_another_row_is_not_sure():
    assert read(sheet(sticks_of("12+3=45"), sticks_of("-30+8"))) == Reading("12+3=45", doubts=(6,))


def test_the_sides_of_a_frame_are_not_ones():
    picture = sheet(sticks_of("6+4=4"))
    frame = (15, 15, picture.width - 15, picture.height - 30)
    ImageDraw.Draw(picture).rounded_rectangle(frame, 20, outline=WOODS[1], width=6)
    assert read(picture) == Reading("6+4=4", sure=True)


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
        assert reading.sure == bool(reading.equation and not reading.doubts)
        assert not reading.equation or notation.parse(reading.equation) == reading.equation


def test_json():
    assert Reading("7+1=9", ("hooked-7",), doubts=(4,)).to_json() == {
        "equation": "7+1=9",
        "shapes": ["hooked-7"],
        "sure": False,
        "doubts": [4],
    }
