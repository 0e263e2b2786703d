"""From a picture to the equation that its sticks spell.

`loading` decodes the picture, and `equals` finds what could be its equals sign. From each such
sign, `ink` learns what a stick looks like, `strokes` traces the sticks, `row` straightens them,
`cells` and `spelling` read them, and `reader` chooses among the results and settles the doubts.
"""

import os

from matchwork.errors import MatchworkError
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
