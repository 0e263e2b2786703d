"""The models' paths, and the limits and checks of picture files, for Python and the site alike."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import median_low

from matchwork.core.errors import FileError

MODEL = Path(__file__).with_name("model.onnx")
FIGURE_MODEL = MODEL.with_name("figures.onnx")

MEGABYTE = 1024 * 1024
MEGAPIXEL = 1_000_000
MAX_BYTES = 50 * MEGABYTE
MAX_PIXELS = 80 * MEGAPIXEL
WORKING_PIXELS = 4 * MEGAPIXEL
"""A larger picture is scaled down to this at most."""
THUMBNAIL_SIDE = 32

_LIGHT = 150
"""The mean level above which the sticks of a transparent picture are put on black."""


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise FileError("vision.too_many_bytes", most=MAX_BYTES // MEGABYTE)


def is_heic(head: bytes) -> bool:
    """Whether a file that starts with these bytes claims to be a HEIC photo."""
    return head.startswith((b"ftyphe", b"ftypmif1", b"ftypmsf1"), 4)


def reduction(width: int, height: int) -> int:
    """By what factor a picture is scaled down. Raises FileError if it is too large."""
    if width * height > MAX_PIXELS:
        raise too_many_pixels()
    return math.ceil(math.sqrt(width * height / WORKING_PIXELS))


def too_many_pixels() -> FileError:
    return FileError("vision.too_many_pixels", most=MAX_PIXELS // MEGAPIXEL)


def ground(thumbnail: Sequence[int]) -> tuple[int, ...]:
    """The colour behind and around a picture, from the RGBA bytes of a thumbnail of it.

    That is the colour of its rim; for sticks on nothing, black or white, whichever shows them.
    """
    pixels = [thumbnail[start : start + 4] for start in range(0, len(thumbnail), 4)]
    side = THUMBNAIL_SIDE
    rim = pixels[:side] + pixels[-side:] + pixels[::side] + pixels[side - 1 :: side]
    *colour, alpha = map(median_low, zip(*rim, strict=True))
    if alpha == 255:
        return tuple(colour)
    light = sum((red + green + blue - 3 * _LIGHT) * alpha for red, green, blue, alpha in pixels)
    return (0, 0, 0) if light > 0 else (255, 255, 255)
