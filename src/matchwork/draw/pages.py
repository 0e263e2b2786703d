"""Pages of text, lines and scenes, ready for any painter. Points count from the top left."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, Self

from matchwork.core.scene import Scene

LINE_WIDTH = 0.6
_EMS = {
    0.28: " '.,:;!ijlJ",
    0.4: '()[]-/\\"ftrI',
    0.55: "?cksvxyz",
    0.62: "0123456789+=−×÷<>abdeghnopquFLTEZS",
    0.94: "mwMW@%жшщюымфЖШЩЮЫМФ",
}
"""No less, on the whole, than in Noto Sans or Arial."""
# A line may break at a space, or around a Chinese character unless punctuation follows.
_UNBREAKABLE = re.compile(
    r"（?[\u2e80-\u9fff][，。、；：！）]*\s*|（?[^\s（\u2e80-\u9fff]+[、。]?\s*|（|\s+"
)


class Text(NamedTuple):
    """`y` is the baseline."""

    x: float
    y: float
    text: str
    size: float
    soft: bool = False
    anchor: Literal["start", "middle", "end"] = "start"

    def scaled(self, by: float) -> Self:
        return self._replace(x=self.x * by, y=self.y * by, size=self.size * by)


class Box(NamedTuple):
    """An outline. With no height, it is a line to write on."""

    x: float
    y: float
    width: float
    height: float = 0

    def scaled(self, by: float) -> Self:
        return type(self)(*(length * by for length in self))


class PlacedScene(NamedTuple):
    x: float
    y: float
    scene: Scene
    scale: float

    def scaled(self, by: float) -> Self:
        return self._replace(x=self.x * by, y=self.y * by, scale=self.scale * by)


Item = Text | Box | PlacedScene
Page = Sequence[Item]


def wrapped(text: str, size: float, width: float) -> Iterator[str]:
    line = ""
    for word in _UNBREAKABLE.findall(text):
        for piece in [word] if text_width(word.rstrip(), size) <= width else word:
            if line and text_width(line + piece.rstrip(), size) > width:
                yield line.rstrip()
                line = ""
            line += piece
    if line:
        yield line.rstrip()


def text_width(text: str, size: float) -> float:
    """An estimate that needs no font, so that a page breaks alike as PDF and in any browser."""
    return sum(map(_ems, text)) * size


@cache
def _ems(character: str) -> float:
    letter = unicodedata.normalize("NFD", character)[0]
    if ems := next((ems for ems, alike in _EMS.items() if letter in alike), None):
        return ems
    if letter.isascii() or (letter.isalpha() and unicodedata.east_asian_width(letter) not in "WF"):
        return 0.76 if letter.isupper() else 0.62
    return 1.0
