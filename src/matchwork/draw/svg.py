"""A scene or a film as SVG. `text` is what a screen reader says."""

from collections.abc import Iterable, Sequence
from html import escape

from matchwork.core.scene import MARGIN, Point, Scene, Shape, Stick
from matchwork.draw.motion import Film, Moment
from matchwork.draw.pages import wrapped
from matchwork.draw.shapes import Look, Palette, arrow_shapes, stick_shapes
from matchwork.draw.styles import Style

_LETTER, _LEADING = 0.28, 0.4
_FONT_SIZE = 14  # scaled down to a letter, as browsers enlarge very small type


def paint(
    scene: Scene,
    width: int,
    palette: Palette,
    opaque: bool,
    text: str,
    caption: Sequence[str] = (),
    look: Look = stick_shapes,
) -> str:
    lines = [line for one in caption for line in wrapped(one, _LETTER, scene.width - 2 * MARGIN)]
    below = (
        f'<text transform="translate({MARGIN} {scene.height + _LEADING * (rank + 0.5):.3f})'
        f' scale({_LETTER / _FONT_SIZE:g})" font-size="{_FONT_SIZE}" font-family="sans-serif"'
        f' fill="{palette["ghost"]}">{escape(line)}</text>'
        for rank, line in enumerate(lines)
    )
    parts = [
        *filter(None, [shapes_markup(scene.backdrop, palette)]),
        *(_stick([stick], palette, look) for stick in scene.sticks),
        shapes_markup(arrow_shapes(scene), palette),
        *below,
    ]
    frame = scene.width, scene.height + _LEADING * len(lines)
    return _framed(parts, frame, width, palette, opaque, text)


def looping(film: Film, width: int, style: Style, opaque: bool, text: str) -> str:
    """Where it cannot move, it shows the puzzle."""
    moments, step = film.loop()
    seconds, palette = step * len(moments), style.palette
    tracks = zip(*(moment.sticks for moment in moments), strict=True)
    parts = [
        _backdrop(backdrop, moments, palette, seconds)
        for backdrop in dict.fromkeys(moment.backdrop for moment in moments)
        if backdrop
    ]
    board = "\n".join([*parts, *(_stick(track, palette, style.stick, seconds) for track in tracks)])
    board = _group("rotate", [f"{moment.spin:.1f}" for moment in moments], seconds, board)
    board = _group("scale", [f"{moment.zoom:.3f}" for moment in moments], seconds, board)
    board = _group("translate", [f"{film.frame[0] / 2:.3f} {film.frame[1] / 2:.3f}"], 0, board)
    return _framed([board], film.frame, width, palette, opaque, text)


def _framed(
    parts: list[str], frame: Point, width: int, palette: Palette, opaque: bool, text: str
) -> str:
    paper = f'<rect width="100%" height="100%" fill="{palette["paper"]}"/>'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(text)}"'
            f' width="{width}" height="{round(width * frame[1] / frame[0])}"'
            f' viewBox="0 0 {frame[0]:.3f} {frame[1]:.3f}"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{escape(text)}</title>",
            *([paper] if opaque else []),
            *parts,
            "</svg>\n",
        ]
    )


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
    content = fading + shapes_markup(shapes, palette)
    return _group("translate", origins, seconds, content, f' opacity="{shown[0]}"')


def _stick(track: Sequence[Stick], palette: Palette, look: Look, seconds: float = 0) -> str:
    role, angles = track[0].role, [track[0].angle]
    for stick in track[1:]:  # the short way round, as the frames between are filled in
        angles.append(angles[-1] + (stick.angle - angles[-1] + 180) % 360 - 180)
    shapes = shapes_markup(look(role), palette)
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


def shapes_markup(shapes: Iterable[Shape], palette: Palette) -> str:
    return "".join(_shape(shape, palette[shape.paint]) for shape in shapes)


def _shape(shape: Shape, colour: str) -> str:
    points = " ".join(f"{x:.3f},{y:.3f}" for x, y in shape.points)
    if shape.width:
        stroke = f'stroke="{colour}" stroke-width="{shape.width}"'
        return f'<polyline points="{points}" fill="none" {stroke}/>'
    return f'<polygon points="{points}" fill="{colour}"/>'
