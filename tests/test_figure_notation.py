"""Figures as people type them."""

from random import Random

import pytest

import matchwork
from matchwork import NotationError, OptionError, Puzzle
from matchwork.families.figures.edges import at_origin
from matchwork.families.figures.grid import GRIDS
from matchwork.families.plane.sticks import names

L_SHAPE = "0,0E 0,0S 0,1E 0,1S 0,2E 1,0S 1,1E 1,1S 1,2E 2,1S"
TWO_BY_TWO_OUTLINE = "0,0E 0,0S 0,1S 0,2E 1,0E 1,2E 2,0S 2,1S"
SIDE_TWO = "0,2E 1,1E 1,1S 1,1W 1,2E 2,0S 2,0W 2,1S 2,1W"


def read(typed, goal="squares"):
    return Puzzle.parse(typed, goal=goal, target=1).text


def drawings(side_by_side):
    """Drawings that stand next to each other, with ; between them."""
    rows = [line.split(";") for line in side_by_side.strip("\n").splitlines()]
    return ["\n".join(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    "typed",
    [
        *drawings("""
+-+  ;+--+   ;o---o    ;.-.  ; --    ;----   ;+ - +    ;┌──┐   ;*--*   ; _   ; __    ;._.
| |  ;|  |   ;|   |    ;| |  ;|  |   ;|  |   ;|   |    ;│  │   ;|  |   ;|_|_ ;|__|__ ;|_|_.
+-+-+;+--+--+;o---o---o;.-.-.; -- -- ;-------;+ - + - +;├──┼──┐;|--|--*;|_|_|;|__|__|;|_|_|
| | |;|  |  |;|   |   |;| | |;|  |  |;|  |  |;|   |   |;│  │  │;|  |  |;     ;       ;
+-+-+;+--+--+;o---o---o;.-.-.; -- -- ;-------;+ - + - +;└──┴──┘;*--*--*;     ;       ;
"""),
        *drawings("""
+----+     ; ___     ;+--+  +
|    |     ;|   |    ;|  |
|    |     ;|___|___ ;+--+--+
+----+----+;|   |   |;|  |  |
|    |    |;|___|___|;+--+--+
|    |    |;         ;
+----+----+;         ;+  +  +
"""),
        "\ufeff\r\n\t+-+  \r\n\t| |\r\n\t+-+-+\r\n\t| | |\t\r\n\t+-+-+\r\n\r\n",
        "```text\n+-+\n|\xa0|\n+-+-+\n| | |\n+-+-+\n```",
        "＋－＋\n｜\u3000｜\n＋－＋－＋\n｜\u3000｜  ｜\n＋－＋－＋",
        r"+-+\n| |\n+-+-+\n| | |\n+-+-+",
        ["+-+", "| |", "+-+-+", "| | |", "+-+-+"],
        "stairs2",
        L_SHAPE.split()[::-1],
        L_SHAPE.lower().replace(" ", ","),
        L_SHAPE.replace(",", "，").replace(" ", "；"),
        str(L_SHAPE.replace(",", ", ").replace("E ", "E|").replace("S ", "S|").split("|")),
    ],
)
def test_one_figure_of_squares_in_many_hands(typed):
    assert read(typed) == L_SHAPE


@pytest.mark.parametrize(
    "typed",
    [
        *drawings(r"""
    +    ;    .    ;         ;   /\   ;  /_\  ;   o   ;      o
   / \   ;   / \   ;   / \   ;  /__\  ;/_\ /_\;  / \  ;     / \
  +---+  ;  .---.  ;   ---   ; /\  /\ ;       ;  o--o ;    /   \
 / \ / \ ; / \ / \ ; / \ / \ ;/__\/__\;       ; /\ /\ ;   o-----o
+---+---+;.___.___.; --- --- ;        ;       ;o--o--o;  / \   / \
         ;         ;         ;        ;       ;       ; /   \ /   \
         ;         ;         ;        ;       ;       ;o-----o-----o
"""),
        "triangle2",
        "A triangle of side 2",
        "边长为2的三角形",
    ],
)
def test_one_figure_of_triangles_in_many_hands(typed):
    assert read(typed, "triangles") == SIDE_TWO


@pytest.mark.parametrize(
    "typed",
    drawings("""
+--+--+; - - ; _ _ ;+--+--+
|     |;|   |;|   |;|     |
+     +;     ;|_ _|;+     |
|     |;|   |;     ;|     |
+--+--+; - - ;     ;+-----+
"""),
)
def test_long_sides_are_as_many_sticks_as_the_corners_show(typed):
    assert read(typed) == TWO_BY_TWO_OUTLINE


@pytest.mark.parametrize(
    ("typed", "code", "line", "column"),
    [
        ("+--+--+\n|   | |\n+--+--+", "off_grid", 2, 5),
        ("+--+---+\n|  |   |\n+--+---+", "off_grid", 1, 8),
        ("+--+--+\n|  |  |\n+--+- +", "off_grid", 3, 5),
        ("+--+\n|  |\n +--+", "off_grid", 3, 2),
        ("+-+---+\n| |   |\n+-+---+", "long_stroke", 1, 5),
        ("+--+--+\n|     |\n|     |\n|     |\n+--+--+", "long_stroke", 3, 1),
        (" -- --\n|     |\n|     |\n -- --", "long_stroke", 3, 1),
        (" __\n|  |\n|__|", "long_stroke", 3, 1),
        ("+--+\n|\t|\n+--+", "tab", 2, 2),
        ("\n+--+\n| x|\n+--+", "character", 3, 3),
        ("+--+\n| /|\n+--+", "stroke_not_in_squares", 2, 3),
    ],
)
def test_an_ambiguous_drawing_is_refused_with_its_line_and_column(typed, code, line, column):
    with pytest.raises(NotationError) as refusal:
        read(typed)
    record = refusal.value.to_json()
    assert (record["code"], record["line"], record["column"]) == (f"figure.{code}", line, column)
    assert record["error"].startswith(f"Line {line}, column {column}: ")


@pytest.mark.parametrize("goal", GRIDS)
@pytest.mark.parametrize("unicode", [False, True])
def test_what_a_terminal_shows_reads_back(goal, unicode):
    chance, grid = Random(goal), GRIDS[goal]
    edges = sorted({edge for point in grid.around([(0, 0)], 2) for edge in grid.edges_at(point)})
    for size in [1, 2, 3, 5, 8, 30] * 3:
        puzzle = Puzzle.parse(names(at_origin(chance.sample(edges, size))), goal=goal, target=1)
        lines = puzzle.family.pictures.characters(puzzle, 80, unicode)
        drawn = ["".join(marks for marks, _ in line) for line in lines]
        assert read(drawn, goal) == puzzle.text, "\n".join(drawn)


def test_names_and_their_spellings():
    spellings = ["grid3", "3x3", "3 × 3", "3 by 3 grid", "Grid 3", "grid-3x3", "３Ｘ３", "九宫格"]
    assert {read(name) for name in spellings} == {read("grid3")}
    squares = {"grid3": 24, "4x2": 22, "square": 4, "cross": 16, "stairs": 18, "hash": 12}
    assert {name: len(read(name).split()) for name in squares} == squares
    triangles = {"triangle": 3, "triangle3": 18, "hexagon": 12, "hex 2": 42, "star": 24}
    assert {name: len(read(name, "triangles").split()) for name in triangles} == triangles


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" ", "figure.empty"),
        ([], "figure.empty"),
        ("+ +", "figure.empty"),
        ("0x3", "figure.empty"),
        ("6+4=4", "figure.unknown"),
        ("hexagon", "figure.made_of_triangles"),
        ("0,0W", "figure.direction_in_squares"),
        ("0,0E 0,0E", "figure.twice"),
        ("0,0E 1,0 0,1E", "figure.no_stick"),
        ("10x10", "figure.too_many"),
        ("999999999x999999999", "figure.too_many"),
        ("0,0E 500,0E", "figure.too_wide"),
        ("+-" * 20_000, "input.too_long"),
    ],
)
def test_what_is_no_figure_is_refused(typed, code):
    with pytest.raises(NotationError) as refusal:
        read(typed)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({}, "how_many_squares"),
        ({"target": 0}, "zero_needs_loose"),
        ({"target": 0, "loose": True, "equal": True}, "zero_equal"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(options, code):
    with pytest.raises(OptionError) as refusal:
        matchwork.solve("2x2", goal="squares", **options)
    assert refusal.value.code == f"figure.{code}"
