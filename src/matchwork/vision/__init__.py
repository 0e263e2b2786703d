"""From a picture to the equation that its sticks spell.

A small network marks symbols in a view of the picture (`marks`). `search` chooses the views and
finds the `rows`; `spelling` reads them by the glyph table, `passages` splits and joins them, and
`reader` chooses. All that needs only the standard library, and runs in the site too. Pixels are
left to `loading` and `runtime` here, and to JavaScript there.
"""

import os

from matchwork.core.errors import MatchworkError
from matchwork.vision.files import MAX_BYTES
from matchwork.vision.reading import Reading

__all__ = ["MAX_BYTES", "Reading", "read_picture"]


def read_picture(source: bytes | str | os.PathLike[str]) -> Reading:
    """The equation or number in a picture, given as the content of a file or as its path.

    Raises FileError for anything but a sound picture of a tolerable size.
    """
    try:
        from matchwork.vision import loading, runtime
    except ImportError as error:
        raise MatchworkError("vision.not_installed") from error
    return runtime.read(loading.load(source))
