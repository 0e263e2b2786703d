"""A scene, a film or a page as SVG. `text` is what a screen reader says."""

from collections.abc import Iterable, Sequence
from html import escape

from matchwork.core.scene import MARGIN, Point, Scene, Shape, Stick
from matchwork.draw.motion import Film, Moment
from matchwork.draw.pages import LINE_WIDTH, Box, Item, Page, PlacedScene, Text, wrapped
from matchwork.draw.shapes import Palette, arrow_shapes
from matchwork.draw.styles import Style

_LETTER, _LEADING = 0.28, 0.4
_ENLARGED = 50  # a caption is set large and scaled down, as browsers enlarge very small type
_FONTS = "'Noto Sans', Arial, 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"


def paint(
    scene: Scene, width: int, style: Style, opaque: bool, text: str, caption: Sequence[str] = ()
) -> str:
    lines = [line for one in caption for line in wrapped(one, _LETTER, scene.width - 2 * MARGIN)]
    parts = [_scene(scene, (_stick([stick], style) for stick in scene.sticks), style.palette)]
    for rank, line in enumerate(lines):
        below = Text(MARGIN, scene.height + _LEADING * (rank + 0.5), line, _LETTER, soft=True)
        parts.append(
            _group("scale", [f"{1 / _ENLARGED}"], 0, _item(below.scaled(_ENLARGED), style))
        )
    return _picture(
        parts, (scene.width, scene.height + _LEADING * len(lines)), width, style, opaque, text
    )


def page(items: Page, size: Point, style: Style, lang: str) -> str:
    """In the size of its paper. It has many sticks, so each kind is drawn once and used again."""
    scenes = (item.scene for item in items if isinstance(item, PlacedScene))
    looks = "".join(
        f'<g id="stick-{role}">{_shapes(style.stick(role), style.palette)}</g>'
        for role in sorted({stick.role for scene in scenes for stick in scene.sticks})
    )
    parts = [f"<defs>{looks}</defs>", _paper(style), *(_item(item, style) for item in items)]
    return _root(f'width="{size[0]:g}pt" height="{size[1]:g}pt" lang="{lang}"', size, parts)


def looping(film: Film, width: int, style: Style, opaque: bool, text: str) -> str:
    """An animated SVG. A viewer that cannot animate shows the puzzle."""
    moments, step = film.loop()
    seconds, palette = step * len(moments), style.palette
    tracks = zip(*(moment.sticks for moment in moments), strict=True)
    parts = [
        _backdrop(backdrop, moments, palette, seconds)
        for backdrop in dict.fromkeys(moment.backdrop for moment in moments)
        if backdrop
    ]
    board = "\n".join([*parts, *(_stick(track, style, seconds) for track in tracks)])
    board = _group("rotate", [f"{moment.spin:.1f}" for moment in moments], seconds, board)
    board = _group("scale", [f"{moment.zoom:.3f}" for moment in moments], seconds, board)
    board = _group("translate", [f"{film.frame[0] / 2:.3f} {film.frame[1] / 2:.3f}"], 0, board)
    return _picture([board], film.frame, width, style, opaque, text)


def _picture(
    parts: list[str], frame: Point, width: int, style: Style, opaque: bool, text: str
) -> str:
    size = f'width="{width}" height="{round(width * frame[1] / frame[0])}"'
    parts = [f"<title>{escape(text)}</title>", _paper(style) * opaque, *parts]
    return _root(f'role="img" aria-label="{escape(text)}" {size}', frame, parts)


def _root(attributes: str, frame: Point, parts: list[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} font-family="{_FONTS}"'
        f' viewBox="0 0 {frame[0]:g} {frame[1]:g}" stroke-linecap="round" stroke-linejoin="round">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])


def _paper(style: Style) -> str:
    return f'<rect width="100%" height="100%" fill="{style.palette["paper"]}"/>'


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
    sticks = (
        f'<use href="#stick-{stick.role}"'
        f' transform="translate({stick.x:.3f} {stick.y:.3f}) rotate({stick.angle:g})"/>'
        for stick in item.scene.sticks
    )
    placed = f"translate({item.x:.2f} {item.y:.2f}) scale({item.scale:.3f})"
    return f'<g transform="{placed}">{_scene(item.scene, sticks, style.palette)}</g>'


def _scene(scene: Scene, sticks: Iterable[str], palette: Palette) -> str:
    layers = _shapes(scene.backdrop, palette), *sticks, _shapes(arrow_shapes(scene), palette)
    return "\n".join(filter(None, layers))


def _backdrop(
    shapes: tuple[Shape, ...], moments: Sequence[Moment], palette: Palette, seconds: float
) -> str:
    """It shows in the moments that have it."""
    shown = [f"{moment.backdrop == shapes:d}" for moment in moments]
    origins = ["{:.3f} {:.3f}".format(*m.origin) for m in moments if m.backdrop == shapes]
    # While it is hidden it waits where it is first or last seen.
    origins = origins[:1] * shown.index("1") + origins
    origins += origins[-1:] * (len(moments) - len(origins))
    fading = f'<animate attributeName="opacity" {_timing(shown, seconds)}/>'
    content = fading + _shapes(shapes, palette)
    return _group("translate", origins, seconds, content, f' opacity="{shown[0]}"')


def _stick(track: Sequence[Stick], style: Style, seconds: float = 0) -> str:
    role, angles = track[0].role, [track[0].angle]
    for stick in track[1:]:  # the short way round, as the frames between are filled in
        angles.append(angles[-1] + (stick.angle - angles[-1] + 180) % 360 - 180)
    shapes = _shapes(style.stick(role), style.palette)
    turned = _group("rotate", [f"{round(angle, 1):g}" for angle in angles], seconds, shapes)
    places = [f"{stick.x:.3f} {stick.y:.3f}" for stick in track]
    return _group("translate", places, seconds, turned, f' class="stick {role}"')


def _group(kind: str, values: list[str], seconds: float, content: str, more: str = "") -> str:
    if len(set(values)) > 1:
        timing = _timing(values, seconds)
        content = f'<animateTransform attributeName="transform" type="{kind}" {timing}/>{content}'
    return f'<g{more} transform="{kind}({values[0]})">{content}</g>'


def _timing(values: list[str], seconds: float) -> str:
    return f'repeatCount="indefinite" dur="{seconds:.2f}s" values="{";".join(values)}"'


def _shapes(shapes: Iterable[Shape], palette: Palette) -> str:
    return "".join(_shape(shape, palette[shape.paint]) for shape in shapes)


def _shape(shape: Shape, colour: str) -> str:
    points = " ".join(f"{x:.3f},{y:.3f}" for x, y in shape.points)
    if shape.width:
        stroke = f'stroke="{colour}" stroke-width="{shape.width}"'
        return f'<polyline points="{points}" fill="none" {stroke}/>'
    return f'<polygon points="{points}" fill="{colour}"/>'
