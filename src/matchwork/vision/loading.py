"""A file to upright, opaque pixels of a workable size, or a clear refusal."""

import io
import math
import os
import threading
import warnings
from pathlib import Path

from PIL import ExifTags, Image, ImageStat, UnidentifiedImageError

from matchwork.core.errors import FileError

MEGABYTE = 1024 * 1024
MEGAPIXEL = 1_000_000
MAX_BYTES = 25 * MEGABYTE
MAX_PIXELS = 50 * MEGAPIXEL
WORKING_PIXELS = 4 * MEGAPIXEL
"""A larger picture is scaled down to this at most."""

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
"""Pillow knows more, but some of those start other programs or write to stderr."""

_LIGHT_STICKS = 150
"""The grey level above which the sticks of a transparent picture are put on black."""
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Warning filters belong to the whole process, so only one thread at a time may change them.
_FILTERS = threading.Lock()


def load(source: bytes | str | os.PathLike[str]) -> Image.Image:
    """The picture in RGB."""
    content = _content(Path(source)) if isinstance(source, str | os.PathLike) else source
    if len(content) > MAX_BYTES:
        raise FileError("vision.too_many_bytes", most=MAX_BYTES // MEGABYTE)
    with _FILTERS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            return _decode(content)
        except Image.DecompressionBombError as error:
            raise FileError("vision.too_many_pixels", most=MAX_PIXELS // MEGAPIXEL) from error
        except UnidentifiedImageError as error:
            raise FileError("vision.no_picture", formats=", ".join(FORMATS)) from error
        except (OSError, SyntaxError, ValueError, EOFError) as error:
            raise FileError("vision.damaged") from error


def _content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise FileError("vision.folder", path=path)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (FileNotFoundError, ValueError) as error:  # ValueError: a name with a NUL in it
        raise FileError("vision.missing", path=path) from error
    except OSError as error:
        raise FileError("vision.unreadable", path=path, reason=error.strerror) from error


def _decode(content: bytes) -> Image.Image:
    with Image.open(io.BytesIO(content), formats=FORMATS) as file:
        if file.width * file.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        factor = _reduction(file)
        file.draft("RGB", (max(1, file.width // factor), max(1, file.height // factor)))
        picture = _opaque(_eight_bit(file).reduce(_reduction(file)))
        turn = _turn(file)
    return picture if turn is None else picture.transpose(turn)


def _reduction(picture: Image.Image) -> int:
    return math.ceil(math.sqrt(picture.width * picture.height / WORKING_PIXELS))


def _turn(picture: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # broken metadata raises all sorts, and is no reason to refuse the pixels
        return None


def _eight_bit(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        picture = picture.point(lambda level: level / 256).convert("L")
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def _opaque(picture: Image.Image) -> Image.Image:
    """A transparent picture goes on the ground that its content stands out from."""
    if picture.mode == "RGB":
        return picture
    alpha = picture.getchannel("A")
    solid = alpha.point(lambda level: 255 * (level > 127))
    light = solid.getbbox() and ImageStat.Stat(picture.convert("L"), solid).mean[0] > _LIGHT_STICKS
    ground = Image.new("RGB", picture.size, "black" if light else "white")
    ground.paste(picture, mask=alpha)
    return ground
