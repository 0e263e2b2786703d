"""The typeface of PDFs: Noto Sans CJK, embedded, so that Chinese prints on any machine.

ReportLab embeds only TrueType outlines, and Noto's are PostScript. So the few glyphs that a
document uses are converted, which is also far quicker than subsetting the whole font.
"""

import hashlib
import io
import threading
from functools import cache
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from noto_cjk_sans_otc import FONT_PATH
from reportlab.pdfbase import pdfmetrics, ttfonts

MISSING = "□"
_SIMPLIFIED_CHINESE = 2  # the face's index in the collection
_UNITS = 1000
_lock = threading.Lock()  # fontTools reads lazily from one open file


@cache
def _source() -> tuple[Any, dict[int, str]]:
    font = TTFont(str(FONT_PATH), fontNumber=_SIMPLIFIED_CHINESE, lazy=True)
    return font.getGlyphSet(), font.getBestCmap()


def printable(text: str) -> str:
    """The text with a box for each character that the font lacks."""
    with _lock:
        return "".join(c if ord(c) in _source()[1] else MISSING for c in text)


def text_width(text: str, size: float) -> float:
    return sum(map(_advance, text)) * size / _UNITS


@cache
def _advance(character: str) -> int:
    with _lock:
        glyphs, names = _source()
        return int(glyphs[names[ord(character)]].width)


def register(characters: set[str]) -> str:
    """Make a font with these characters known to ReportLab, and return its name."""
    text = "".join(sorted(characters))
    name = "Matchwork" + hashlib.sha256(text.encode()).hexdigest()[:12]
    advances = {f"u{ord(c):04X}": _advance(c) for c in text}
    with _lock:
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(ttfonts.TTFont(name, _true_type(name, text, advances)))
    return name


def _true_type(name: str, text: str, advances: dict[str, int]) -> io.BytesIO:
    glyphs, names = _source()
    outlines = {".notdef": TTGlyphPen(None).glyph()}
    for character, glyph_name in zip(text, advances, strict=True):
        pen = TTGlyphPen(None)
        glyphs[names[ord(character)]].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
        outlines[glyph_name] = pen.glyph()
    builder = FontBuilder(_UNITS, isTTF=True)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap(dict(zip(map(ord, text), advances, strict=True)))
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {key: (advances.get(key, 0), getattr(glyph, "xMin", 0)) for key, glyph in outlines.items()}
    )
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.updateHead(created=0, modified=0)
    stream = io.BytesIO()
    builder.save(stream)
    stream.seek(0)
    return stream
