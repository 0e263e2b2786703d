"""Seeded pictures of equations and figures, in many drawing styles and with many distortions.

Nothing here comes from the reader or from the product's own painter, only the glyph table.
"""

import io
from dataclasses import replace
from random import Random
from typing import NamedTuple

from picture_styles.distortions import DISTORTIONS
from picture_styles.figures import are_congruent, ends_of, lay_out_figure, random_figure
from picture_styles.layout import lay_out, random_equation
from picture_styles.scenery import compose
from picture_styles.sticks import paint_row
from picture_styles.styles import FIGURE_STYLES, SET_ASIDE, TUNING, make_style

__all__ = [
    "DISTORTIONS",
    "FIGURE_STYLES",
    "SET_ASIDE",
    "TUNING",
    "FigureSample",
    "Sample",
    "blank",
    "figure_sample",
    "sample",
]


class Sample(NamedTuple):
    content: bytes
    equation: str | None
    shapes: tuple[str, ...]


class FigureSample(NamedTuple):
    content: bytes
    count: int
    names: list[str] | None = None
    """None if only the count is known."""
    grid: str | None = None

    def is_read_as(self, names, grid):
        if self.names is None or not names:
            return len(names or ()) == self.count
        own, read = (
            [ends_of(n, g) for n in s] for s, g in ((self.names, self.grid), (names, grid))
        )
        return grid == self.grid and are_congruent(own, read)


def figure_sample(
    style: str, distortion: str, seed: int, text: str = "", grid=None
) -> FigureSample:
    """A picture file; of a random figure, unless one is given."""
    rng = Random(f"figure {style} {distortion} {seed}")
    look = replace(make_style(style, rng), slant=0)
    names, empty, grid = (text.split(), [], grid) if text else random_figure(rng)
    sheet = paint_row(lay_out_figure(names, empty, grid, look, rng), look, rng)
    return FigureSample(_file(compose(sheet, look, rng), distortion, rng), len(names), names, grid)


def sample(
    style: str, distortion: str, seed: int, equation: str = "", shapes: tuple[str, ...] = ()
) -> Sample:
    """A picture file; of a random equation, unless one is given."""
    rng = Random(f"{style} {distortion} {seed}")
    look = make_style(style, rng)
    if not equation:
        equation, shapes = random_equation(rng, look.roman)
    row = paint_row(lay_out(equation, shapes, look, rng), look, rng)
    return Sample(_file(compose(row, look, rng), distortion, rng), equation, shapes)


def blank(style: str, distortion: str, seed: int) -> Sample:
    """A picture file with the style's ground, text and buttons, but no sticks."""
    rng = Random(f"blank {style} {distortion} {seed}")
    look = make_style(style, rng)
    row = paint_row(lay_out("8+8=8", (), look, rng), look, rng)
    row.putalpha(0)
    return Sample(_file(compose(row, look, rng), distortion, rng), None, ())


def _file(picture, distortion, rng):
    picture, options = DISTORTIONS[distortion](picture, rng)
    file = io.BytesIO()
    picture.save(file, **(options or {"format": "PNG", "compress_level": 1}))
    return file.getvalue()
