"""Pages as a vector PDF."""

import io
from collections.abc import Iterable, Sequence
from typing import get_args

from reportlab.pdfgen.canvas import Canvas

from matchwork.core.scene import Point, Role, Shape
from matchwork.draw import font
from matchwork.draw.pages import LINE_WIDTH, Box, Item, Page, Text, text_width
from matchwork.draw.shapes import Palette, arrow_shapes
from matchwork.draw.styles import Style

_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


def paint(pages: Sequence[Page], size: Point, title: str, style: Style, opaque: bool) -> bytes:
    stream, text = io.BytesIO(), "".join(i.text for p in pages for i in p if isinstance(i, Text))
    # The published type stubs give the font's name the type of its size.
    canvas = Canvas(stream, size, invariant=True, initialFontName=text and font.register(text))  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Matchwork")
    for role in get_args(Role):
        canvas.beginForm(role, -1, -1, 1, 1)
        _shapes(canvas, style.stick(role), style.palette)
        canvas.endForm()
    for page in pages:
        if opaque:
            canvas.setFillColor(style.palette["paper"])
            canvas.rect(0, 0, *size, stroke=0, fill=1)
        for item in page:
            _item(canvas, item, size[1], style)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _item(canvas: Canvas, item: Item, page_height: float, style: Style) -> None:
    canvas.saveState()
    canvas.translate(item.x, page_height - item.y)
    if isinstance(item, Text):
        canvas.setFillColor(style.soft_ink if item.soft else style.ink)
        _text(canvas, item)
    elif isinstance(item, Box):
        canvas.setStrokeColor(style.faint_ink)
        canvas.setLineWidth(LINE_WIDTH)
        canvas.rect(0, 0, item.width, -item.height)
    else:
        canvas.scale(item.scale, -item.scale)
        _shapes(canvas, item.scene.backdrop, style.palette)
        for stick in item.scene.sticks:
            canvas.saveState()
            canvas.translate(stick.x, stick.y)
            canvas.rotate(stick.angle)
            canvas.doForm(stick.role)
            canvas.restoreState()
        _shapes(canvas, arrow_shapes(item.scene), style.palette)
    canvas.restoreState()


def _text(canvas: Canvas, item: Text) -> None:
    text = font.printable(item.text)
    canvas.setFontSize(item.size)
    width, room = canvas.stringWidth(text), text_width(item.text, item.size)
    if width > room:
        canvas.scale(room / width, 1)
    canvas.drawString(-width * _LEFT_OF_ANCHOR[item.anchor], 0, text)


def _shapes(canvas: Canvas, shapes: Iterable[Shape], palette: Palette) -> None:
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    for (first, *rest), paint, width in shapes:
        path = canvas.beginPath()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        if width:
            canvas.setStrokeColor(palette[paint])
            canvas.setLineWidth(width)
        else:
            canvas.setFillColor(palette[paint])
        canvas.drawPath(path, stroke=bool(width), fill=not width)
