"""Reading figures from generated pictures, and straightening sticks that are given."""

import cmath
import io
from pathlib import Path
from random import Random
from unittest.mock import AsyncMock

import pytest
from picture_styles import DISTORTIONS, blank, figure_sample, sample
from picture_styles.figures import OUTLINES, are_congruent, ends_of, random_figure
from PIL import Image, ImageDraw

from matchwork import read_picture
from matchwork.core.words import Words
from matchwork.families.outlines.classics import named, recognised
from matchwork.families.outlines.geometry import outline_of
from matchwork.vision import FigureReading, Reading, either, files, read_either
from matchwork.vision.figures import describe
from matchwork.vision.figures.bunches import Bunch
from matchwork.vision.figures.reader import reading_of
from matchwork.vision.figures.sighting import Sighting

WINDOW = "0,0E 1,0E 0,0S 1,0S 2,0S 0,1E 1,1E 0,1S 1,1S 2,1S 0,2E 1,2E"
KITE = "0,0E 1,0E 0,0S 1,0W 1,0S 2,0W 0,1E"
WIDTH = 500

needs_models = pytest.mark.vision


def sighted(text, grid=None, sway=0.0, seed=0, to_picture=lambda point: 100 + 50j + 50 * point):
    rng, sticks = Random(seed), []
    for name in text.split():
        ends = rng.sample(ends_of(name, grid), 2)
        tail, tip = (to_picture(e + complex(rng.gauss(0, sway), rng.gauss(0, sway))) for e in ends)
        sticks.append(Sighting(1, (tail + tip) / 2, tip - tail))
    return sticks


def straight(*how, **more):
    return reading_of(Bunch(sighted(*how, **more)), WIDTH)


def middles(names, grid=None):
    return [sum(ends_of(name, grid)) / 2 for name in names]


def fewest_moves_to_turn_round(names):
    """Half a turn keeps every stick's direction, so only the middles have to be matched."""
    sticks = list(zip(middles(names), (float(name.split("@")[1]) for name in names), strict=True))
    sums = [a + b for a, angle in sticks for b, other in sticks if abs(angle - other) < 1]
    return len(sticks) - max(sum(abs(one - other) < 0.02 for other in sums) for one in sums)


def test_a_grid_is_named_from_its_corner_and_placed_on_the_picture():
    turn = cmath.rect(50, 0.1)
    reading = straight(KITE, "triangles", to_picture=lambda point: 100 + 50j + turn * point)
    assert reading.to_json() == {
        "figure": KITE.split(),
        "grid": "triangles",
        "sure": True,
        "doubts": [],
        "outline": ["0,0@0", "1,0@0", "0,0@60", "1,0@120", "1,0@60", "2,0@120", "0.5,0.866@0"],
        "origin": [0.2, 0.1],
        "length": 0.1,
        "rotation": 5.7,
    }


@pytest.mark.parametrize("seed", range(12))
def test_loose_sticks_seen_from_aside_are_straightened(seed):
    names, _, grid = random_figure(Random(seed))
    slope = cmath.rect(0.04 * bool(grid), seed)

    def to_picture(point):
        return cmath.rect(50, 0.02 * seed - 0.1) * point / (1 + ((point - 1 - 1j) * slope).real)

    reading = straight(" ".join(names), grid, 0.02, seed, to_picture)
    assert reading.grid == grid
    assert are_congruent(*([ends_of(one, grid) for one in way] for way in (names, reading.figure)))


def test_sticks_may_start_at_half_steps():
    pens = "0,0E 1,0E 0,0S 0.5,0S 1,0S 2,0S 0,1E 1,1E"
    assert straight(pens, "squares", 0.02).text == pens


def test_sticks_that_all_cross_at_their_middles_are_placed():
    star = straight("0,0.5@0 0.25,0.067@60 0.75,0.067@120")
    assert (len(star.figure), star.length, star.rotation) == (3, 0.1, 0)


def test_a_glass_is_an_outline():
    glass = straight("0,0S 1,0S 0,1E 0.5,1S", "squares", 0.02)
    assert glass.text == "0,0@90 1,0@90 0,1@0 0.5,1@90"


@pytest.mark.parametrize("seed", range(5))
def test_no_grid_is_bent_to_fit_a_giraffe(seed):
    reading = straight(named("giraffe").sticks, None, 0.02, seed)
    assert reading.grid is None
    assert recognised(outline_of(reading.text))[0].name == "giraffe"


def test_an_outline_is_sure_only_if_its_angles_are_usual():
    assert straight(named("pig").sticks).sure
    assert not straight(OUTLINES["house"] + " 1,1.866@20").sure


@pytest.mark.parametrize("squeeze", [0.58, 0.8, 1, 1.73])
def test_a_loosely_drawn_fish_turns_round_in_three_moves(squeeze):
    def to_picture(point):
        return cmath.rect(50, 0.05) * complex(point.real, point.imag * squeeze)

    for seed in range(5):
        reading = straight(OUTLINES["fish"], None, 0.035, seed, to_picture)
        assert (reading.grid, fewest_moves_to_turn_round(reading.figure)) == (None, 3)


def test_faint_and_missed_sticks_are_named_as_doubts():
    first, *rest, last = sighted(WINDOW, "squares")
    bunch = Bunch([first._replace(score=0.6), *rest], [last._replace(score=0.3)])
    reading = reading_of(bunch, WIDTH)
    assert (reading.text, reading.sure) == (WINDOW.removesuffix(" 1,2E"), False)
    assert describe.sentences(reading, Words()) == [
        "Read as 11 matches on a square grid.",
        "Not sure about 0,0E.",
        "There may also be 1,2E.",
        "Please compare with the picture.",
    ]


def test_pieces_that_lie_apart_may_be_two_figures():
    pieces = "0,0E 2,0E 0,0S 1,0S 2,0S 3,0S 0,1E 2,1E"
    reading = straight(pieces, "squares")
    assert (reading.text, reading.sure, reading.doubts) == (pieces, False, ())


@needs_models
@pytest.mark.parametrize("style", ["plain", "line-art", "wood-on-wood", "ghosts", "video", "chalk"])
def test_styles(style):
    picture = figure_sample(style, "none", 1)
    reading = read_picture(picture.content, figure=True)
    assert picture.is_read_as(reading.figure, reading.grid)


@needs_models
@pytest.mark.parametrize("distortion", DISTORTIONS)
def test_plain_lines_with_no_joints_to_see(distortion):
    picture = figure_sample("lines", distortion, 1)
    reading = read_picture(picture.content, figure=True)
    assert picture.is_read_as(reading.figure, reading.grid)


@needs_models
@pytest.mark.parametrize("solid", ["0,0E 0,0S 1,0S 0,1E 1,1E 2,1S", ""])
def test_outlined_slots_are_empty_beside_solid_sticks_but_alone_are_the_figure(solid):
    board = Image.new("RGB", (400, 400), "white")
    for name in WINDOW.split():
        first, last = (80 + 80j + 120 * end for end in ends_of(name, "squares"))
        inset = (last - first) / 6 - (7 + 7j)
        box = [(corner.real, corner.imag) for corner in (first + inset, last - inset)]
        ImageDraw.Draw(board).rectangle(box, "navy" if name in solid.split() else None, "navy", 2)
    board.save(file := io.BytesIO(), "PNG")
    assert read_picture(file.getvalue(), figure=True).text == (solid or WINDOW)


@needs_models
@pytest.mark.parametrize("distortion", list(DISTORTIONS)[1::2])
def test_distortions(distortion):
    picture = figure_sample("shaded", distortion, 1, WINDOW, "squares")
    reading = read_picture(picture.content, figure=True)
    assert (reading.text, reading.grid, reading.sure) == (WINDOW, "squares", True)


@needs_models
def test_a_fish_that_is_read_turns_round_in_three_moves():
    picture = figure_sample("crooked", "tilt", 1, OUTLINES["fish"])
    assert fewest_moves_to_turn_round(read_picture(picture.content, figure=True).figure) == 3


@needs_models
def test_of_two_figures_the_larger_is_read_but_not_for_sure():
    page = Image.new("RGB", (1600, 500), "white")
    for left, text, grid in ((50, KITE, "triangles"), (1100, WINDOW, "squares")):
        one = Image.open(io.BytesIO(figure_sample("line-art", "none", 1, text, grid).content))
        page.paste(one.resize((400, 400 * one.height // one.width)), (left, 50))
    page.save(file := io.BytesIO(), "PNG")
    reading = read_picture(file.getvalue(), figure=True)
    assert (reading.text, reading.sure) == (WINDOW, False)


@needs_models
@pytest.mark.parametrize("style", ["phone", "video", "graph-paper"])
def test_scenery_alone_has_no_figure(style):
    assert read_picture(blank(style, "none", 1).content, figure=True) == FigureReading()


@needs_models
def test_nobody_need_say_which_kind_a_picture_holds():
    assert read_either(sample("plain", "none", 1, "6+4=4").content) == Reading("6+4=4", sure=True)
    assert read_either(sample("plain", "none", 1, "508").content) == Reading(number="508")
    assert read_either(figure_sample("plain", "none", 1, WINDOW, "squares").content).text == WINDOW
    assert read_either(blank("plain", "none", 1).content) == Reading()


@pytest.mark.parametrize("sure", [True, False])
def test_a_doubtful_equation_gives_way_only_to_a_sure_figure(monkeypatch, sure):
    equation = Reading("0=0", doubts=(1,))
    figure = FigureReading(tuple(WINDOW.split()), "squares", sure)
    monkeypatch.setattr(either.reader, "read", AsyncMock(return_value=equation))
    monkeypatch.setattr(either.figure_reader, "read", AsyncMock(return_value=figure))
    with pytest.raises(StopIteration) as finished:
        either.read(WIDTH, WIDTH, None, None).send(None)
    assert finished.value.value == (figure if sure else equation)


@needs_models
def test_the_command_line(run):
    Path("kite.png").write_bytes(figure_sample("plain", "none", 1, KITE, "triangles").content)
    Path("blank.png").write_bytes(blank("plain", "none", 1).content)
    said = f"kite.png: Read as 7 matches on a triangle grid.\n{KITE}\n"
    assert run("read", "--figure", "kite.png") == (0, said, "")
    assert run("read", "--figure", "blank.png")[0] == 1
    several = run("read", "--figure", "--json", "kite.png", "blank.png", "absent.png")
    assert [(row["figure"], row["sure"], "error" in row) for row in several.rows] == [
        (KITE.split(), True, False),
        (None, False, False),
        (None, False, True),
    ]
    assert several[0] == 2
    assert run("read", "kite.png") == (
        1,
        "kite.png: No matchstick equation was found in the picture.\n",
        "For a figure, such as squares or a fish, add --figure.\n",
    )


def test_the_model_is_small():
    assert files.FIGURE_MODEL.stat().st_size <= 1_900_000
