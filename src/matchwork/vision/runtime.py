"""Runs the network with Pillow and ONNX Runtime. The site does the same in JavaScript."""

import math
from collections.abc import Coroutine
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnxruntime
from PIL import Image

from matchwork.vision import files
from matchwork.vision.crops import Crop

Read = TypeVar("Read")


class Pixels:
    """A picture on its ground, for the networks to look at."""

    def __init__(self, picture: Image.Image) -> None:
        self.width, self.height = picture.size
        thumbnail = picture.resize((files.THUMBNAIL_SIDE,) * 2, Image.Resampling.BOX)
        self._ground = files.ground(thumbnail.convert("RGBA").tobytes())
        self._opaque = Image.new("RGB", picture.size, self._ground)
        self._opaque.paste(picture, mask=picture if picture.mode == "RGBA" else None)

    async def look(self, model: Path, crop: Crop) -> list[float]:
        pixels = np.asarray(_seen(self._opaque, crop, self._ground).convert("RGBA"))
        numbers: list[float] = _session(model).run(None, {"pixels": pixels})[0].ravel().tolist()
        return numbers


def finish(reading: Coroutine[Any, Any, Read]) -> Read:
    """`look` never waits, so one step runs a reader to its end, even inside an event loop."""
    try:
        reading.send(None)
    except StopIteration as end:
        read: Read = end.value
    return read


@cache
def _session(model: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def _seen(picture: Image.Image, crop: Crop, ground: tuple[int, ...]) -> Image.Image:
    """Pillow's `transform` would skip thin sticks, so the crop's part is scaled down first."""
    size = crop.width, crop.height
    corners = [crop.to_picture(x, y) for x in (0, crop.width) for y in (0, crop.height)]
    left, right = _span([corner.real for corner in corners], picture.width)
    top, bottom = _span([corner.imag for corner in corners], picture.height)
    shrink = max(1, abs(crop.across))
    width, height = math.ceil((right - left) / shrink), math.ceil((bottom - top) / shrink)
    box = left, top, right, bottom
    part = picture.resize((width, height), Image.Resampling.HAMMING, box, reducing_gap=2)
    steps = crop.across, crop.down, crop.origin - complex(left, top)
    matrix = [step.real * width / (right - left) for step in steps]
    matrix += [step.imag * height / (bottom - top) for step in steps]
    smooth = Image.Resampling.BILINEAR
    return part.transform(size, Image.Transform.AFFINE, matrix, smooth, fillcolor=ground)


def _span(values: list[float], side: int) -> tuple[int, int]:
    """At least one pixel, inside the picture."""
    first = min(max(0, math.floor(min(values))), side - 1)
    return first, max(min(side, math.ceil(max(values))), first + 1)
