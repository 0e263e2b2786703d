"""The files that pictures come in, sound and unsound."""

import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from random import Random

import numpy as np
import pytest
from picture_styles import sample
from PIL import ExifTags, Image, ImageOps

from matchwork.core.errors import FileError
from matchwork.vision import MAX_BYTES, Reading, read_picture

pytestmark = [pytest.mark.vision, pytest.mark.filterwarnings("error")]

CONTENT = sample("plain", "none", 0, "6+4=4").content
PICTURE = Image.open(io.BytesIO(CONTENT)).convert("RGB")
READING = Reading("6+4=4", sure=True)
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
HEIC = (Path(__file__).parent / "cases/photo.heic").read_bytes()


def saved(picture, format, **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def refusal(source):
    with pytest.raises(FileError) as caught:
        read_picture(source)
    assert caught.value.message("en") != caught.value.message("zh")
    return caught.value.code


def test_a_path_is_read_whatever_its_name(tmp_path):
    path = tmp_path / "9-5=4.txt"
    path.write_bytes(CONTENT)
    assert read_picture(path) == read_picture(str(path)) == READING


@pytest.mark.parametrize("format", FORMATS)
def test_formats(format):
    assert read_picture(saved(PICTURE, format)) == READING


@pytest.mark.parametrize(("mode", "format"), [("L", "PNG"), ("LA", "PNG"), ("CMYK", "JPEG")])
def test_colour_modes(mode, format):
    assert read_picture(saved(PICTURE.convert(mode), format)) == READING


def test_sixteen_bits():
    deep = Image.fromarray(np.asarray(PICTURE.convert("L"), np.uint16) * 257)
    assert read_picture(saved(deep, "PNG")) == READING


@pytest.mark.parametrize("colour", ["black", "white"])
def test_sticks_that_show_only_in_the_transparency(colour):
    alpha = Image.open(io.BytesIO(sample("transparent", "none", 0, "6+4=4").content)).split()[3]
    picture = Image.new("RGB", alpha.size, colour)
    picture.putalpha(alpha)
    assert read_picture(saved(picture, "PNG")) == READING


@pytest.mark.parametrize(("orientation", "inverse"), list(enumerate([1, 2, 3, 4, 5, 8, 7, 6], 1)))
def test_exif_orientation(orientation, inverse):
    stored = PICTURE.copy()
    stored.getexif()[ExifTags.Base.Orientation] = inverse
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    assert read_picture(saved(ImageOps.exif_transpose(stored), "JPEG", exif=exif)) == READING


def test_broken_metadata_is_ignored():
    exif = b"Exif\0\0II*\0\x08\0\0\0\xff\xff broken"
    assert read_picture(saved(PICTURE, "JPEG", exif=exif)) == READING


def test_heic():
    assert read_picture(HEIC) == READING
    assert refusal(HEIC[: len(HEIC) // 2]) == "vision.damaged"


def test_without_the_gpl_library_only_heic_is_refused():
    program = """
import sys
sys.modules["pillow_heif"] = None
from matchwork import FileError, read_picture
print(read_picture("photo.png").equation)
try:
    read_picture("photo.heic")
except FileError as error:
    print(error.code)
"""
    Path("photo.png").write_bytes(CONTENT)
    Path("photo.heic").write_bytes(HEIC)
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout.split() == ["6+4=4", "vision.no_pillow_heif"]


def test_a_photo_of_fifty_megapixels():
    photo = Image.new("RGB", (8160, 6144), PICTURE.getpixel((0, 0)))
    photo.paste(ImageOps.scale(PICTURE, 4, Image.Resampling.NEAREST), (1000, 3000))
    assert read_picture(saved(photo, "JPEG")) == READING


def test_paths_that_are_no_file(tmp_path):
    assert refusal(tmp_path / "absent.png") == refusal("a\0b") == "vision.missing"
    assert refusal(tmp_path) == "vision.folder"
    assert refusal(tmp_path / ("x" * 5000)) == "vision.unreadable"


@pytest.mark.parametrize("content", [b"", b"6+4=4", b"<svg/>", b"%PDF-1.4"])
def test_no_picture(content):
    assert refusal(content) == "vision.no_picture"


@pytest.mark.parametrize("format", FORMATS)
def test_half_a_file(format):
    content = saved(PICTURE, format)
    assert refusal(content[: len(content) // 2]) == "vision.damaged"


@pytest.mark.parametrize("format", FORMATS)
def test_garbled_headers_are_read_or_refused_in_silence(format, capfd):
    rng, sound = Random(format), saved(Image.new("RGB", (9, 9)), format)
    for _ in range(12):
        content = bytearray(sound)
        content[rng.randrange(min(len(content), 200))] = rng.randrange(256)
        try:
            assert read_picture(bytes(content)) == Reading()
        except FileError as error:
            assert error.code in {"vision.damaged", "vision.no_picture", "vision.too_many_pixels"}
    assert capfd.readouterr() == ("", "")


def test_too_many_bytes(tmp_path):
    path = tmp_path / "large.png"
    path.write_bytes(CONTENT.ljust(MAX_BYTES + 1))
    assert refusal(path) == refusal(path.read_bytes()) == "vision.too_many_bytes"


@pytest.mark.parametrize("side", [8945, 10_000, 100_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    header = b"IHDR" + struct.pack(">II", side, side) + CONTENT[24:29]
    content = CONTENT[:12] + header + struct.pack(">I", zlib.crc32(header)) + CONTENT[33:]
    assert refusal(content) == "vision.too_many_pixels"


def test_without_the_runtime_one_line_says_how_to_get_it():
    program = """
import sys
sys.modules["onnxruntime"] = None
from matchwork.core.errors import MatchworkError
from matchwork.vision import read_picture
try:
    read_picture(b"")
except MatchworkError as error:
    print(error.code, error)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == (
        "vision.not_installed "
        'Reading pictures needs ONNX Runtime: run pip install ".[vision]" in the checkout.\n'
    )
