"""Pages of text, rules and scenes as a vector PDF. Points count from the top left."""

import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

from reportlab.pdfgen.canvas import Canvas

from matchwork.core.scene import Role, Scene, Shape
from matchwork.draw.shapes import LIGHT, Palette, arrow_shapes, stick_shapes

INK, SOFT_INK, FAINT_INK = "#222222", "#555555", "#aaaaaa"


class Text(NamedTuple):
    """`y` is the baseline."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK


class Rule(NamedTuple):
    x: float
    y: float
    length: float


class Figure(NamedTuple):
    x: float
    y: float
    scene: Scene
    scale: float


Item = Text | Rule | Figure


def paint(
    pages: Sequence[Sequence[Item]],
    size: tuple[float, float],
    title: str,
    palette: Palette = LIGHT,
    opaque: bool = False,
) -> bytes:
    stream = io.BytesIO()
    # The published type stubs give the font's name the type of its size.
    canvas = Canvas(stream, size, invariant=True, initialFontName=_font(pages))  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Matchwork")
    for role in get_args(Role):
        canvas.beginForm(role, -1, -1, 1, 1)
        _shapes(canvas, stick_shapes(role), palette)
        canvas.endForm()
    for page in pages:
        if opaque:
            canvas.setFillColor(palette["paper"])
            canvas.rect(0, 0, *size, stroke=0, fill=1)
        for item in page:
            _item(canvas, item, size[1], palette)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _font(pages: Sequence[Sequence[Item]]) -> str | None:
    characters = {c for page in pages for item in page if isinstance(item, Text) for c in item.text}
    if not characters:
        return None
    from matchwork.draw import font

    return font.register(characters)


def _item(canvas: Canvas, item: Item, page_height: float, palette: Palette) -> None:
    canvas.saveState()
    canvas.translate(item.x, page_height - item.y)
    if isinstance(item, Text):
        canvas.setFontSize(item.size)
        canvas.setFillColor(item.colour)
        canvas.drawString(0, 0, item.text)
    elif isinstance(item, Rule):
        canvas.setStrokeColor(FAINT_INK)
        canvas.setLineWidth(0.6)
        canvas.line(0, 0, item.length, 0)
    else:
        canvas.scale(item.scale, -item.scale)
        _shapes(canvas, item.scene.backdrop, palette)
        for stick in item.scene.sticks:
            canvas.saveState()
            canvas.translate(stick.x, stick.y)
            canvas.rotate(stick.angle)
            canvas.doForm(stick.role)
            canvas.restoreState()
        _shapes(canvas, arrow_shapes(item.scene), palette)
    canvas.restoreState()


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
