"""The service's `read` in Pyodide, where `browser/pictures.js` holds the pixels."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from matchwork import service
from matchwork.core.errors import FileError
from matchwork.core.words import Words
from matchwork.service.pictures import puzzles
from matchwork.vision import FigureReading, Reading, either, files
from matchwork.vision.crops import Crop

BrowserImage = Any
"""An instance of the class `BrowserImage` in `browser/pictures.js`."""


async def read(
    size: int, head: str, decode: Callable[[], Awaitable[BrowserImage]], lang: str
) -> str:
    """The reply, as JSON text, for a file of `size` bytes that starts with `head`."""
    try:
        files.check_bytes(size)
        if (picture := await decode()) is None:
            heic = files.is_heic(head.encode("latin-1"))
            raise FileError("vision.no_heic" if heic else "vision.not_opened")
        return json.dumps({"value": puzzles(await _reading(picture))})
    except FileError as error:
        return json.dumps({"problem": service.problem(error, Words(lang))})


async def _reading(picture: BrowserImage) -> Reading | FigureReading:
    picture.reduce(files.reduction(picture.width, picture.height))
    ground = "#" + bytes(files.ground(picture.thumbnail(files.THUMBNAIL_SIDE).to_bytes())).hex()

    async def look(model: Path, crop: Crop) -> list[float]:
        steps = (crop.across, crop.down, crop.origin)
        matrix = (part for step in steps for part in (step.real, step.imag))
        numbers = await picture.look(model.name, crop.width, crop.height, ground, *matrix)
        return list(numbers.to_py())

    looks = partial(look, files.MODEL), partial(look, files.FIGURE_MODEL)
    return await either.read(picture.width, picture.height, *looks)
