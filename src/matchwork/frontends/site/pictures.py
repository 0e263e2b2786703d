"""The service's `read` in Pyodide, where `browser/pictures.js` holds the pixels."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from matchwork import service
from matchwork.core.errors import FileError
from matchwork.core.words import Words
from matchwork.service.pictures import puzzles
from matchwork.vision import Reading, files, reader
from matchwork.vision.marks import View

Picture = Any
"""The class of that name in JavaScript."""

_HEIC = ("ftyphe", "ftypmif1", "ftypmsf1")
"""What such a file has after its first four bytes."""


async def read(size: int, head: str, decode: Callable[[], Awaitable[Picture]], lang: str) -> str:
    """For a file of `size` bytes that starts with `head`."""
    try:
        files.check_bytes(size)
        if (picture := await decode()) is None:
            raise FileError("vision.no_heic" if head.startswith(_HEIC, 4) else "vision.not_opened")
        return json.dumps({"value": puzzles(await _reading(picture))})
    except FileError as error:
        return json.dumps({"problem": service.problem(error, Words(lang))})


async def _reading(picture: Picture) -> Reading:
    picture.reduce(files.reduction(picture.width, picture.height))
    ground = "#" + bytes(files.ground(picture.thumbnail(files.THUMBNAIL_SIDE).to_bytes())).hex()

    async def look(view: View) -> list[float]:
        steps = (view.across, view.down, view.origin)
        matrix = (part for step in steps for part in (step.real, step.imag))
        return list((await picture.look(view.width, view.height, ground, *matrix)).to_py())

    return await reader.read(picture.width, picture.height, look)
