"""The typeface of PDFs and clips: Noto Sans, and Noto Sans CJK for what that lacks.

ReportLab embeds only TrueType outlines, and those of Noto Sans CJK are PostScript. So the few
glyphs that a document uses are gathered into one new font, which is also far quicker than
subsetting the whole.
"""

import hashlib
import io
import threading
from functools import cache, lru_cache
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from noto_cjk_sans_otc import FONT_PATH
from pymupdf_fonts import myfont

from matchwork.core.words import Phrase

MISSING = "□"
_SIMPLIFIED_CHINESE = 2  # the face's index in the collection
_UNITS = 1000  # to the em, in both fonts
_lock = threading.Lock()  # fontTools reads lazily from one open file


@cache
def _face(chinese: bool) -> tuple[Any, dict[int, str]]:
    source = str(FONT_PATH) if chinese else io.BytesIO(myfont("notos"))
    font = TTFont(source, fontNumber=_SIMPLIFIED_CHINESE, lazy=True)
    return font.getGlyphSet(), font.getBestCmap()


@cache
def _glyph(character: str) -> tuple[Any, int] | None:
    """Its TrueType outline, and its advance."""
    with _lock:
        for chinese in False, True:
            glyphs, names = _face(chinese)
            if name := names.get(ord(character)):
                strokes, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
                glyphs[name].draw(strokes)
                strokes.replay(Cu2QuPen(pen, max_err=1, reverse_direction=chinese))
                return pen.glyph(), int(glyphs[name].width)
    return None


def warnings(text: str) -> list[Phrase]:
    lacking = [character for character in dict.fromkeys(text) if not _glyph(character)]
    return [Phrase("sheet.lacking", characters=" ".join(lacking))] if lacking else []


def printable(text: str) -> str:
    """The text with a box for each character that the fonts lack."""
    return "".join(character if _glyph(character) else MISSING for character in text)


def characters_of(text: str) -> str:
    """Those that a font for this text needs, each once."""
    return "".join(sorted(set(printable(text))))


def register(text: str) -> str:
    """Make a font for this text known to ReportLab, and return its name."""
    from reportlab.pdfbase import pdfmetrics, ttfonts

    characters = characters_of(text)
    name = "Matchwork" + hashlib.sha256(characters.encode()).hexdigest()[:12]
    stream = io.BytesIO(true_type(characters, name))
    with _lock:
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(ttfonts.TTFont(name, stream))
    return name


@lru_cache(maxsize=16)
def true_type(characters: str, name: str = "Matchwork") -> bytes:
    """A font file with just these characters."""
    names = {ord(character): f"u{ord(character):04X}" for character in characters}
    glyphs = {key: glyph for code, key in names.items() if (glyph := _glyph(chr(code)))}
    outlines = {".notdef": TTGlyphPen(None).glyph()} | {key: g[0] for key, g in glyphs.items()}
    advances = {key: advance for key, (_, advance) in glyphs.items()}
    builder = FontBuilder(_UNITS, isTTF=True)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({code: key for code, key in names.items() if key in glyphs})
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
    return stream.getvalue()
