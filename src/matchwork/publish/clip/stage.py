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
from matchwork.draw.pages import Text, wrapped
from matchwork.draw.styles import STYLES
from matchwork.publish.clip.staging import Staging
from matchwork.publish.clip.story import Story
from matchwork.storage.files import one_line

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
    """The layout for one shape of picture. `words` and `clock` are a least and a most height."""

    safe: tuple[float, float]
    """The top and the bottom of all that is shown. Apps lay buttons over the rest of a tall one."""
    words: tuple[float, float]
    clock: tuple[float, float]
    wrap_at: float
    """In lengths of a stick. All else is a share of the picture's height."""


_PLANS = {
    "tall": _Plan((0.143, 0.647), (0.11, 0.17), (0.055, 0.105), 12),
    "square": _Plan((0.035, 0.97), (0.19, 0.29), (0.1, 0.19), 15),
    "wide": _Plan((0.035, 0.97), (0.14, 0.2), (0.1, 0.16), 26),
}


class Stage:
    """It is laid out for the puzzle alone, so that nothing hints at the answer."""

    def __init__(self, story: Story, staging: Staging) -> None:
        plan, family = _PLANS[staging.size], story.puzzle.family
        self._style, self._countdown = STYLES[staging.style], staging.countdown
        self._size = width, height = staging.pixels
        self._labels = one_line(staging.title or ""), story.label
        self._unit = min(self._size)
        # An answer wraps only if its puzzle does, or it would change rows as the sticks move.
        self._wrap_at = plan.wrap_at if family.scene(story.puzzle).width > plan.wrap_at else inf
        scene = family.scene(story.puzzle, self._wrap_at)
        if len(scene.sticks) > _MOST_STICKS:
            raise OptionError("clip.too_large", n=len(scene.sticks), most=_MOST_STICKS)
        self.puzzle = Moment.at_rest(scene)

        # The board takes what it needs to fill the width, and the words and clock share the rest.
        extent, side = Extent.of(scene).size, _SIDE * self._unit
        (top, bottom), across = (share * height for share in plan.safe), width - 2 * side
        least, most = ((plan.words[end] + plan.clock[end]) * height for end in (0, 1))
        room, small_clock = bottom - top - least, plan.clock[0] * height
        widest = min(across / extent[0], _LONGEST_STICK * self._unit)
        above_clock = min(widest, room / extent[1])
        beside_clock = min(
            widest, (room + small_clock) / extent[1], (across - 2 * small_clock) / extent[0]
        )
        self._scale = max(above_clock, beside_clock)
        spare = min(max(room - (extent[1] + _HEADROOM) * self._scale, 0) / (most - least), 1)
        words, clock = ((a + (b - a) * spare) * height for a, b in (plan.words, plan.clock))
        if beside_clock > above_clock:  # on the left, as apps have their buttons on the right
            margin = (width - extent[0] * self._scale) / 2
            clock = min(margin - side, plan.clock[1] * height)
            self._clock = (margin + side) / 2, (top + words + bottom) / 2
        else:
            self._clock, bottom = (width / 2, bottom - clock / 2), bottom - clock
        self._words, self._across = (top, top + words - _GAP * self._unit), across
        self._board_y, self._radius = (top + words + bottom) / 2, 0.42 * clock
        self._frame = across / self._scale, (bottom - top - words) / self._scale

    def film(self, answer: Answer) -> Film:
        change = answer.puzzle.family.pictures.transition(answer, self._wrap_at)
        return Film(change, self._frame, (self._size[1] - self._board_y) / self._scale)

    def picture(
        self, heading: str, moment: Moment, note: str = "", seconds_left: float = 0
    ) -> Image.Image:
        image = _with_board(self, heading, note, moment).copy()
        if seconds_left:
            rings = [_arc(1, "box"), _arc(seconds_left / self._countdown, "head")]
            raster.draw_onto(image, rings, self._clock, self._radius, self._style.palette)
            number = Text(*self._clock, str(ceil(seconds_left)), 1.1 * self._radius)
            raster.write(image, [number], self._style, bold=True)
        return image

    def background(self, heading: str, note: str) -> Image.Image:
        """The label and the note, and under them the heading as large as it fits."""
        image = Image.new("RGB", self._size, self._style.palette["paper"])
        label = " · ".join(filter(None, [*self._labels, note]))
        lines = self._fitted(label, _END_OF_CLAUSE.split(heading))
        if lines[-1].size < _WORTH_A_CLAUSE * (running := self._fitted(label, [heading]))[-1].size:
            lines = running
        raster.write(image, lines, self._style, bold=True)
        return image

    def _fitted(self, label: str, clauses: list[str]) -> list[Text]:
        (top, bottom), size, height = self._words, _LETTER * self._unit, inf
        while height > bottom - top:
            small = min(_SMALL_LETTER * self._unit, 0.7 * size)
            lines = [(text, small, True) for text in _even(label, small, self._across)]
            lines += [
                (text, size, False) for one in clauses for text in _even(one, size, self._across)
            ]
            height, size = sum(line[1] for line in lines) * _LEADING, size * 0.96
        y, placed = (top + bottom - height) / 2, []
        for text, size, soft in lines:
            placed.append(Text(self._size[0] / 2, y + size * _LEADING / 2, text, size, soft))
            y += size * _LEADING
        return placed

    def draw_board(self, image: Image.Image, moment: Moment) -> None:
        scene, scale = moment.scene(self._frame), self._scale * moment.zoom
        corner = (image.width - scene.width * scale) / 2, self._board_y - scene.height * scale / 2
        raster.draw_onto(image, self._style.shapes(scene), corner, scale, self._style.palette)


# A frame mostly shares its words with the one before, and during the countdown its board too.
_background = lru_cache(maxsize=1)(Stage.background)


@lru_cache(maxsize=1)
def _with_board(stage: Stage, heading: str, note: str, moment: Moment) -> Image.Image:
    image = _background(stage, heading, note).copy()
    stage.draw_board(image, moment)
    return image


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
