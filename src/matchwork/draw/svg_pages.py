"""A page as SVG, in the size of its paper."""

from html import escape

from matchwork.draw.pages import LINE_WIDTH, Box, Item, Page, Pages, PlacedScene, Text
from matchwork.draw.shapes import arrow_shapes
from matchwork.draw.styles import Style
from matchwork.draw.svg import shapes_markup

_FONTS = "'Noto Sans', Arial, 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"


def paint(page: Page, document: Pages) -> str:
    (width, height), style = document.size, document.style
    sticks = (
        stick for item in page if isinstance(item, PlacedScene) for stick in item.scene.sticks
    )
    looks = (
        f'<g id="{_name(style, role)}">{shapes_markup(style.stick(role), style.palette)}</g>'
        for role in sorted({stick.role for stick in sticks})
    )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}pt" height="{height:g}pt"'
            f' viewBox="0 0 {width:g} {height:g}" lang="{document.lang}" font-family="{_FONTS}"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            f"<defs>{''.join(looks)}</defs>",
            f'<rect width="100%" height="100%" fill="{style.palette["paper"]}"/>',
            *(_item(item, style) for item in page),
            "</svg>\n",
        ]
    )


def _name(style: Style, role: str) -> str:
    """Pages that stand in one HTML document share their ids, so a name tells the styles apart."""
    return f"stick-{style.ink[1:]}-{role}"


def _item(item: Item, style: Style) -> str:
    if isinstance(item, Text):
        return (
            f'<text x="{item.x:.2f}" y="{item.y:.2f}" font-size="{item.size:.2f}"'
            f' text-anchor="{item.anchor}" fill="{style.soft_ink if item.soft else style.ink}">'
            f"{escape(item.text)}</text>"
        )
    if isinstance(item, Box):
        x, y, width, height = item
        return (
            f'<path d="M{x:.2f} {y:.2f}h{width:.2f}v{height:.2f}h{-width:.2f}z" fill="none"'
            f' stroke="{style.faint_ink}" stroke-width="{LINE_WIDTH}"/>'
        )
    sticks = "".join(
        f'<use href="#{_name(style, stick.role)}"'
        f' transform="translate({stick.x:.3f} {stick.y:.3f}) rotate({stick.angle:g})"/>'
        for stick in item.scene.sticks
    )
    return (
        f'<g transform="translate({item.x:.2f} {item.y:.2f}) scale({item.scale:.3f})">'
        f"{shapes_markup(item.scene.backdrop, style.palette)}{sticks}"
        f"{shapes_markup(arrow_shapes(item.scene), style.palette)}</g>"
    )
