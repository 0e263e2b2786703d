"""A file to upright pixels of a workable size, or a clear refusal."""

import io
import os
import threading
import warnings
from pathlib import Path

from PIL import ExifTags, Image, UnidentifiedImageError

from matchwork.core.errors import FileError
from matchwork.vision.files import MAX_BYTES, check_bytes, is_heic, reduction, too_many_pixels

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
"""Pillow knows more, but some of those start other programs or write to stderr."""
_FORMAT_NAMES = ", ".join([*FORMATS, "HEIC"])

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
    """The picture in RGB, or in RGBA if it has transparency."""
    content = _content(Path(source)) if isinstance(source, str | os.PathLike) else source
    check_bytes(len(content))
    with _FILTERS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            return _decode(content)
        except Image.DecompressionBombError as error:
            raise too_many_pixels() from error
        except UnidentifiedImageError as error:
            if content.startswith((b"ftypavi", b"ftyphei"), 4):  # these are parsed whole at once
                raise FileError("vision.damaged") from error
            raise FileError("vision.no_picture", formats=_FORMAT_NAMES) from error
        except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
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


def _open(content: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(content), formats=FORMATS)
    except UnidentifiedImageError:
        if not is_heic(content):
            raise
    try:
        import pillow_heif  # only here, so that people can do without its GPL code
    except ImportError as error:
        raise FileError("vision.no_pillow_heif") from error
    pillow_heif.register_heif_opener()
    return Image.open(io.BytesIO(content), formats=["HEIF"])


def _decode(content: bytes) -> Image.Image:
    with _open(content) as file:
        factor = reduction(*file.size)
        file.draft("RGB", (max(1, file.width // factor), max(1, file.height // factor)))
        picture = _eight_bit(file).reduce(reduction(*file.size))
        turn = _turn(file)
    return picture if turn is None else picture.transpose(turn)


def _turn(picture: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # broken metadata raises all sorts, and is no reason to refuse the pixels
        return None


def _eight_bit(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        picture = picture.point(lambda level: level / 256).convert("L")
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
