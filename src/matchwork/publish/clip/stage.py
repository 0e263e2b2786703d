"""Where a story's words, board and clock stand in the picture, and how each is drawn."""

import re
from functools import lru_cache
from math import ceil, cos, inf, sin, tau
from typing import NamedTuple

from PIL import Image

from matchwork.core.errors import OptionError
from matchwork.core.result import Answer
from matchwork.core.scene import Paint, Shape
from matchwork.draw import raster
from matchwork.draw.motion import Extent, Film, Moment
from matchwork.draw.pages import Text, one_line, wrapped
from matchwork.draw.styles import STYLES
from matchwork.publish.clip.staging import Staging
from matchwork.publish.clip.story import Story

_MOST_STICKS = 300
_LEADING = 1.22
_RING_STEPS = 90
_END_OF_CLAUSE = re.compile("(?<=[，：])|(?<=: )")
_WORTH_A_CLAUSE = 0.8
"""Type may shrink to this share, if lines can then end where clauses do."""
_HEADROOM = 0.7
"""In lengths of a stick, for those in flight, where the picture has it to spare."""

# These are shares of the picture's shorter side.
_LONGEST_STICK = 0.4
_LETTER, _SMALL_LETTER = 0.115, 0.045
_SIDE, _GAP = 0.045, 0.012


class _Plan(NamedTuple):
    """The heights of the words and of the clock each have a least and a most."""

    safe: tuple[float, float]
    """The top and the bottom of all that is shown. Apps lay buttons over the rest of a tall one."""
    words: tuple[float, float]
    clock: tuple[float, float]
    wrap_at: float
    """In lengths of a stick. All else is a share of the picture's height."""


_PLANS = {
    "tall": _Plan((0.143, 0.647), (0.125, 0.17), (0.055, 0.105), 12),
    "square": _Plan((0.035, 0.97), (0.19, 0.29), (0.1, 0.19), 15),
    "wide": _Plan((0.035, 0.97), (0.14, 0.2), (0.1, 0.16), 26),
}


class _Line(NamedTuple):
    text: str
    size: float
    soft: bool = False


class Stage:
    """It is laid out for the puzzle alone, so that nothing hints at the answer."""

    def __init__(self, story: Story, staging: Staging) -> None:
        plan, family = _PLANS[staging.size], story.puzzle.family
        self._style, self._countdown = STYLES[staging.style], staging.countdown
        self._size = width, height = staging.pixels
        self._label = " · ".join(filter(None, [one_line(staging.title or ""), story.label]))
        self._unit = min(self._size)
        # An answer wraps only if its puzzle does, or it would change rows as the sticks move.
        self._wrap_at = plan.wrap_at if family.scene(story.puzzle).width > plan.wrap_at else inf
        scene = family.scene(story.puzzle, self._wrap_at)
        if len(scene.sticks) > _MOST_STICKS:
            raise OptionError("clip.too_large", n=len(scene.sticks), most=_MOST_STICKS)
        self.puzzle = Moment.at_rest(scene)

        # The board takes what it needs to fill the width, and the words and clock share the rest.
        extent, across = Extent.of(scene).size, width - 2 * _SIDE * self._unit
        top, bottom = (share * height for share in plan.safe)
        least, most = ((plan.words[end] + plan.clock[end]) * height for end in (0, 1))
        room = bottom - top - least
        self._scale = min(across / extent[0], room / extent[1], _LONGEST_STICK * self._unit)
        spare = min(max(room - (extent[1] + _HEADROOM) * self._scale, 0) / (most - least), 1)
        words, clock = ((a + (b - a) * spare) * height for a, b in (plan.words, plan.clock))
        self._words, self._across = (top, top + words - _GAP * self._unit), across
        self._board_y, self._clock_y = (top + words + bottom - clock) / 2, bottom - clock / 2
        self._radius = 0.42 * clock
        self._frame = across / self._scale, (bottom - top - words - clock) / self._scale

        said = [self._label, story.question, story.refusal, "0123456789"]
        said += [one.lead_in + one.caption + one.note for one in story.reveals]
        self._writer = raster.Writer("".join(said), self._style)

    def film(self, answer: Answer) -> Film:
        change = answer.puzzle.family.pictures.transition(answer, self._wrap_at)
        return Film(change, self._frame, (self._size[1] - self._board_y) / self._scale)

    def picture(
        self, heading: str, moment: Moment, note: str = "", seconds_left: float = 0
    ) -> Image.Image:
        image, x = _with_board(self, heading, moment).copy(), self._size[0] / 2
        if note:
            size = 1.2 * _SMALL_LETTER * self._unit
            self._writer.write(image, [_centred(x, self._clock_y, note, size, soft=True)])
        if seconds_left:
            rings = [_arc(1, "box"), _arc(seconds_left / self._countdown, "head")]
            raster.draw_onto(image, rings, (x, self._clock_y), self._radius, self._style.palette)
            number = _centred(x, self._clock_y, str(ceil(seconds_left)), 1.1 * self._radius)
            self._writer.write(image, [number], bold=True)
        return image

    def background(self, heading: str) -> Image.Image:
        """The label, and under it the heading as large as it fits."""
        image = Image.new("RGB", self._size, self._style.palette["paper"])
        lines = self._fitted(_END_OF_CLAUSE.split(heading))
        if lines[-1].size < _WORTH_A_CLAUSE * (running := self._fitted([heading]))[-1].size:
            lines = running
        y = (sum(self._words) - sum(line.size for line in lines) * _LEADING) / 2
        for text, size, soft in lines:
            line = _centred(self._size[0] / 2, y + size * _LEADING / 2, text, size, soft)
            self._writer.write(image, [line], bold=not soft)
            y += size * _LEADING
        return image

    def _fitted(self, clauses: list[str]) -> list[_Line]:
        (top, bottom), size = self._words, _LETTER * self._unit
        while True:
            small = min(_SMALL_LETTER * self._unit, 0.7 * size)
            lines = [_Line(text, small, True) for text in _even(self._label, small, self._across)]
            lines += [
                _Line(text, size) for one in clauses for text in _even(one, size, self._across)
            ]
            if sum(line.size for line in lines) * _LEADING <= bottom - top:
                return lines
            size *= 0.96

    def draw_board(self, image: Image.Image, moment: Moment) -> None:
        scene, scale = moment.scene(self._frame), self._scale * moment.zoom
        corner = (image.width - scene.width * scale) / 2, self._board_y - scene.height * scale / 2
        raster.draw_onto(image, self._style.shapes(scene), corner, scale, self._style.palette)


# A frame mostly shares its words with the one before, and during the countdown its board too.
_background = lru_cache(maxsize=1)(Stage.background)


@lru_cache(maxsize=1)
def _with_board(stage: Stage, heading: str, moment: Moment) -> Image.Image:
    image = _background(stage, heading).copy()
    stage.draw_board(image, moment)
    return image


def _centred(x: float, y: float, text: str, size: float, soft: bool = False) -> Text:
    return Text(x, y + 0.36 * size, text, size, soft, "middle")


def _even(text: str, size: float, width: float) -> list[str]:
    """In as few lines as fit, of much the same length."""
    lines = list(wrapped(text, size, width))
    for percent in range(50, 100, 5):
        narrower = list(wrapped(text, size, width * percent / 100))
        if len(narrower) == len(lines):
            return narrower
    return lines


def _arc(share: float, paint: Paint) -> Shape:
    turns = (tau * share * step / _RING_STEPS for step in range(_RING_STEPS + 1))
    return Shape(tuple((-sin(turn), -cos(turn)) for turn in turns), paint, 0.14)
