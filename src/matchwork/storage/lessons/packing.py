"""A lesson's list in a link: the version, a dot, and the text in zlib's format, in Base64."""

import base64
import re
import zlib

from matchwork.core.errors import NotationError, OptionError

VERSION = "1"
LONGEST_LINK = 6000
"""In characters. Web servers commonly refuse an address of over 8,000."""
_LONGEST_LIST = 60_000  # bytes

is_packed = re.compile(r"[0-9]{1,3}\.").match


def pack(text: str) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode()
    value = f"{VERSION}.{packed.rstrip('=')}"
    if len(value) > LONGEST_LINK or len(text.encode()) > _LONGEST_LIST:
        raise OptionError("lesson.too_long_for_link")
    return value


def unpack(value: str) -> bytes:
    version, _, packed = value.partition(".")
    if version != VERSION:
        raise NotationError("lesson.link_version")
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _LONGEST_LIST + 1)
    except (ValueError, zlib.error) as error:
        raise NotationError("lesson.link_damaged") from error
    if len(text) > _LONGEST_LIST:
        raise NotationError("lesson.link_too_long")
    if not unpacker.eof:  # the checksum is at the end
        raise NotationError("lesson.link_damaged")
    return text
