"""The frames of a clip."""

from collections.abc import Iterator
from math import ceil, cos, sin, tau
from typing import NamedTuple

from PIL import Image

from matchwork.core.errors import OptionError
from matchwork.core.result import Answer, Result
from matchwork.core.scene import Paint, Shape, Stick
from matchwork.core.words import Words
from matchwork.draw import raster
from matchwork.draw.motion import Film, Moment, frame_for
from matchwork.draw.pages import Text, one_line, text_width, wrapped
from matchwork.draw.shapes import placed_shapes
from matchwork.draw.styles import STYLES
from matchwork.publish.clip import Staging

_LEAST_WAIT, _LAST_REST = 1, 3
_LEADING = 1.3
_LONGEST_STICK = 0.22
_RING_STEPS = 90
_MOST_STICKS = 300


class Shot(NamedTuple):
    image: Image.Image
    frames: int
    """How many it stays for."""


class _Plan(NamedTuple):
    """Heights as shares of the picture's. A tall one keeps clear of what apps lay over it."""

    words: tuple[float, float]
    board: tuple[float, float]
    clock: float
    wrap_at: float
    """In lengths of a stick."""
    letter: float
    """As a share of the shorter side."""


_PLANS = {
    "tall": _Plan((0.12, 0.29), (0.3, 0.66), 0.735, 12, 0.072),
    "square": _Plan((0.04, 0.23), (0.24, 0.76), 0.865, 15, 0.056),
    "wide": _Plan((0.04, 0.21), (0.22, 0.76), 0.865, 26, 0.066),
}


class Clip:
    def __init__(self, result: Result, answer: Answer, staging: Staging) -> None:
        say, family, plan = Words(staging.lang), result.puzzle.family, _PLANS[staging.size]
        self._countdown, self._style = staging.countdown, STYLES[staging.style]
        self.size = width, height = staging.pixels
        self._letter, self._clock = plan.letter * min(self.size), plan.clock * height
        top, bottom = (share * height for share in plan.board)
        self._middle, stage = (width / 2, (top + bottom) / 2), (0.96 * width, bottom - top)
        change = family.pictures.transition(answer, plan.wrap_at)
        if len(change.before.sticks) > _MOST_STICKS:
            raise OptionError("clip.too_large", n=len(change.before.sticks), most=_MOST_STICKS)
        least = frame_for(change.before)
        self._scale = min(stage[0] / least[0], stage[1] / least[1], _LONGEST_STICK * min(self.size))
        frame = stage[0] / self._scale, stage[1] / self._scale
        self._film = Film(change, frame, (height - self._middle[1]) / self._scale)
        opening = self._opening(
            one_line(staging.title or ""), family.task(result.puzzle, say), plan
        )
        self._closing = list(self._verdict(result, answer, say))
        characters = "".join(text.text for text in (*opening, *self._closing))
        self._writer = raster.Writer(characters + "0123456789", self._style)
        self._blank = Image.new("RGB", self.size, self._style.palette["paper"])
        self._writer.write(self._blank, opening)

    def shots(self, rate: int, ticks: int) -> Iterator[Shot]:
        """At `rate` frames a second, while the clock moves `ticks` times a second."""
        puzzle = self._board(self._film.at(-1))
        if not self._countdown:
            yield Shot(puzzle, _LEAST_WAIT * rate)
        for tick in range(self._countdown * ticks):
            yield Shot(self._with_clock(puzzle, self._countdown - tick / ticks), rate // ticks)
        for frame in range(ceil(self._film.seconds * rate)):
            yield Shot(self._board(self._film.at(frame / rate)), 1)
        yield Shot(self._last_frame(), _LAST_REST * rate)

    def sampler(self) -> Image.Image:
        """A picture with all the colours of the clip."""
        image, marked = (
            self._last_frame(),
            placed_shapes(Stick(1, 1, 30, "placed"), self._style.stick),
        )
        shapes = [*marked, _arc(1, "box"), _arc(0.5, "head")]
        raster.draw_onto(image, shapes, (0, 0), self._letter, self._style.palette)
        return image

    def _last_frame(self) -> Image.Image:
        image = self._board(self._film.at(self._film.seconds + 1))
        self._writer.write(image, self._closing)
        return image

    def _opening(self, title: str, task: str, plan: _Plan) -> list[Text]:
        (width, height), size = self.size, self._letter
        top, bottom = (share * height for share in plan.words)
        while True:
            lines = [(line, 0.7 * size, True) for line in _even(title, 0.7 * size, 0.88 * width)]
            lines += [(line, size, False) for line in _even(task, size, 0.88 * width)]
            if (needed := sum(line[1] for line in lines) * _LEADING) <= bottom - top:
                break
            size *= 0.94
        texts, y = [], (top + bottom - needed) / 2
        for line, size, soft in lines:
            texts.append(Text(width / 2, y + size, line, size, soft, "middle"))
            y += size * _LEADING
        return texts

    def _verdict(self, result: Result, answer: Answer, say: Words) -> Iterator[Text]:
        family, x, size = result.puzzle.family, self._middle[0], 1.3 * self._letter
        title = family.wording.written(answer) or ""
        fitting = min(size, 1.8 * x / max(1, text_width(title, 1)))
        if title and fitting > size / 3:
            yield Text(x, self._clock, title, fitting, anchor="middle")
        if result.complete and result.distinct > 1:
            others = say("clip.one_of", n=result.distinct)
            yield Text(x, self._clock + 0.8 * size, others, 0.5 * size, True, "middle")

    def _board(self, moment: Moment) -> Image.Image:
        image, scene = self._blank.copy(), moment.scene(self._film.frame)
        scale = self._scale * moment.zoom
        corner = (
            self._middle[0] - scene.width * scale / 2,
            self._middle[1] - scene.height * scale / 2,
        )
        raster.draw_onto(image, self._style.shapes(scene), corner, scale, self._style.palette)
        return image

    def _with_clock(self, board: Image.Image, seconds: float) -> Image.Image:
        image, x, size = board.copy(), self._middle[0], 1.25 * self._letter
        rings = [_arc(1, "box"), _arc(seconds / self._countdown, "head")]
        raster.draw_onto(image, rings, (x, self._clock), size, self._style.palette)
        number = Text(x, self._clock + 0.36 * size, str(ceil(seconds)), size, anchor="middle")
        self._writer.write(image, [number])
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
