"""From a picture to the equation that its sticks spell, or to the figure that they form.

A small network marks symbols in a crop of the picture (`marks`). `search` chooses the crops and
finds the `rows`; `spelling` reads them by the glyph table, `passages` splits and joins them, and
`reader` chooses. `figures` does the like with a second network, and `either` tells the two apart.
All that needs only the standard library, and runs in the site too. Pixels are left to `loading`
and `runtime` here, and to JavaScript there.
"""

import os
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from matchwork.core.errors import MatchworkError
from matchwork.vision.files import FIGURE_MODEL, MAX_BYTES, MODEL
from matchwork.vision.reading import FigureReading, Reading

__all__ = ["MAX_BYTES", "FigureReading", "Reading", "read_either", "read_picture"]

Source = bytes | str | os.PathLike[str]
Read = TypeVar("Read")


@overload
def read_picture(source: Source, *, figure: Literal[False] = False) -> Reading: ...
@overload
def read_picture(source: Source, *, figure: Literal[True]) -> FigureReading: ...
@overload
def read_picture(source: Source, *, figure: bool) -> Reading | FigureReading: ...
def read_picture(source: Source, *, figure: bool = False) -> Reading | FigureReading:
    """The equation or number in a picture, or with `figure` its sticks.

    The source is the content of a file or its path. Raises FileError for anything but a sound
    picture of a tolerable size.
    """
    from matchwork.vision import reader
    from matchwork.vision.figures import reader as figure_reader

    if figure:
        return _read(source, figure_reader.read, FIGURE_MODEL)
    return _read(source, reader.read, MODEL)


def read_either(source: Source) -> Reading | FigureReading:
    """The equation, number or figure in a picture, whichever it holds."""
    from matchwork.vision import either

    return _read(source, either.read, MODEL, FIGURE_MODEL)


def _read(source: Source, reader: Callable[..., Coroutine[Any, Any, Read]], *models: Path) -> Read:
    try:
        from matchwork.vision import loading, runtime
    except ImportError as error:
        raise MatchworkError("vision.not_installed") from error
    pixels = runtime.Pixels(loading.load(source))
    looks = (partial(pixels.look, model) for model in models)
    return runtime.finish(reader(pixels.width, pixels.height, *looks))
