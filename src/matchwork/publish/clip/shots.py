"""The frames of a clip, and its sounds, in order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from PIL import Image

from matchwork.publish.clip.sound import Sound
from matchwork.publish.clip.stage import Stage
from matchwork.publish.clip.staging import Staging
from matchwork.publish.clip.story import Story

# In seconds.
_LEAST_WAIT, _REST, _SHORT_REST, _REWIND = 1, 3, 2, 0.4
_LETTERS_A_SECOND = 18
"""What is on the screen stays long enough to be read at this pace."""


class Shot(NamedTuple):
    draw: Callable[[], Image.Image]
    frames: int
    """How many it stays for."""
    sounds: tuple[Sound, ...] = ()
    """They begin with it."""


class Clip:
    def __init__(self, stories: Sequence[Story], staging: Staging) -> None:
        self.staging = staging
        self._stories = [(story, Stage(story, staging)) for story in stories]

    def shots(self, rate: int, ticks: int) -> Iterator[Shot]:
        """At `rate` frames a second, while the clock moves `ticks` times a second."""
        for story, stage in self._stories:
            yield from self._asking(story, stage, rate, ticks)
            yield from _revealing(story, stage, rate)

    def _asking(self, story: Story, stage: Stage, rate: int, ticks: int) -> Iterator[Shot]:
        asked = partial(stage.picture, story.question, stage.puzzle)
        countdown = self.staging.countdown
        if not countdown:
            yield Shot(asked, _LEAST_WAIT * rate)
        for tick in range(countdown * ticks):
            draw = partial(asked, seconds_left=countdown - tick / ticks)
            yield Shot(draw, rate // ticks, () if tick % ticks else ("tick",))
        if story.refusal:
            draw = partial(stage.picture, story.refusal, stage.puzzle)
            yield Shot(draw, _SHORT_REST * rate, ("refusal",))


def _revealing(story: Story, stage: Stage, rate: int) -> Iterator[Shot]:
    for number, (answer, caption, note, lead_in) in enumerate(story.reveals, 1):
        film, heading = stage.film(answer), lead_in or story.question
        if lead_in:
            yield Shot(partial(stage.picture, heading, film.at(-1)), _reading(lead_in, 1.2, rate))
        cues: list[tuple[int, Sound]] = []
        for start, end in film.flights():
            cues += [(round(start * rate), "move"), (ceil(end * rate) - 1, "land")]
        for frame in range(ceil(film.seconds * rate)):
            sounds = tuple(sound for at, sound in cues if at == frame)
            yield Shot(partial(stage.picture, heading, film.at(frame / rate)), 1, sounds)
        is_last = number == len(story.reveals)
        draw = partial(stage.picture, caption, film.at(film.seconds + 1), note)
        rest = _reading(caption, _REST if is_last else _SHORT_REST, rate)
        yield Shot(draw, rest, ("win" if is_last else "step",))
        if not is_last:  # the sticks run back, as each answer starts from the puzzle
            count, following = ceil(_REWIND * rate), story.reveals[number].lead_in
            for left in reversed(range(count)):
                yield Shot(
                    partial(stage.picture, following, film.at(film.seconds * left / count)), 1
                )


def _reading(text: str, least: float, rate: int) -> int:
    """How many frames a text stays for. A Chinese character takes as long as three letters."""
    return round(rate * min(max(len(text.encode()) / _LETTERS_A_SECOND, least), 2 * _REST))
