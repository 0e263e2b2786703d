"""Runs the network with Pillow and ONNX Runtime. The site does the same in JavaScript."""

import math
from functools import cache

import numpy as np
import onnxruntime
from PIL import Image

from matchwork.vision import files, reader
from matchwork.vision.crops import Crop
from matchwork.vision.files import MODEL
from matchwork.vision.reading import Reading


def read(picture: Image.Image) -> Reading:
    thumbnail = picture.resize((files.THUMBNAIL_SIDE,) * 2, Image.Resampling.BOX)
    ground = files.ground(thumbnail.convert("RGBA").tobytes())
    opaque = Image.new("RGB", picture.size, ground)
    opaque.paste(picture, mask=picture if picture.mode == "RGBA" else None)

    async def look(crop: Crop) -> list[float]:
        pixels = np.asarray(_seen(opaque, crop, ground).convert("RGBA"))
        numbers: list[float] = _session().run(None, {"pixels": pixels})[0].ravel().tolist()
        return numbers

    # `look` never waits, so one step runs the reader to its end, even inside an event loop.
    try:
        reader.read(picture.width, picture.height, look).send(None)
    except StopIteration as end:
        reading: Reading = end.value
    return reading


@cache
def _session() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(MODEL, options, ["CPUExecutionProvider"])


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
