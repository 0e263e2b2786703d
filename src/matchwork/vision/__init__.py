"""From a picture to the equation that its sticks spell.

`loading` decodes the picture, and `equals` finds what could be its equals sign. From each such
sign, `ink` learns what a stick looks like, `tracing` finds the strokes, and `row` straightens them.
`clutter` and `presence` set aside what is no stick; `joining`, `cells` and `spelling` read the rest
by the glyph table. `attempts` runs those steps, `doubts` checks them, and `reader` chooses.
"""

import os

from matchwork.core.errors import MatchworkError
from matchwork.vision.loading import MAX_BYTES, load
from matchwork.vision.reading import Reading

__all__ = ["MAX_BYTES", "Reading", "read_picture"]


def read_picture(source: bytes | str | os.PathLike[str]) -> Reading:
    """The equation in a picture, given as the content of a file or as its path.

    Raises FileError for anything but a sound picture of a tolerable size.
    """
    try:
        import cv2  # noqa: F401
    except ImportError as error:
        raise MatchworkError("vision.not_installed") from error
    from matchwork.vision.reader import read

    return read(load(source))
