"""A scene or a film as SVG. `text` is what a screen reader says."""

from collections.abc import Iterable, Sequence
from html import escape

from matchwork.core.scene import MARGIN, Point, Scene, Shape, Stick
from matchwork.draw.motion import Film
from matchwork.draw.shapes import Palette, arrow_shapes, stick_shapes

_CAPTION_HEIGHT = 0.5


def paint(
    scene: Scene, width: int, palette: Palette, opaque: bool, text: str, caption: str = ""
) -> str:
    height = scene.height + (_CAPTION_HEIGHT if caption else 0)
    below = (
        f'<text transform="translate({MARGIN} {height - 0.25:.3f}) scale(0.02)" font-size="14"'
        f' font-family="sans-serif" fill="{palette["ghost"]}">{escape(caption)}</text>'
    )
    parts = [
        *filter(None, [shapes_markup(scene.backdrop, palette)]),
        *(_stick([stick], palette) for stick in scene.sticks),
        shapes_markup(arrow_shapes(scene), palette),
        *([below] if caption else []),
    ]
    return _framed(parts, (scene.width, height), width, palette, opaque, text)


def looping(film: Film, width: int, palette: Palette, opaque: bool, text: str) -> str:
    """Where it cannot move, it shows the puzzle."""
    moments, step = film.loop()
    seconds = step * len(moments)
    tracks = zip(*(moment.sticks for moment in moments), strict=True)
    board = "\n".join(_stick(track, palette, seconds) for track in tracks)
    if backdrop := shapes_markup(moments[-1].backdrop, palette):
        shown = _timing([f"{bool(moment.backdrop):d}" for moment in moments], seconds)
        board = f'<g opacity="0"><animate attributeName="opacity" {shown}/>{backdrop}</g>\n{board}'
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


def _stick(track: Sequence[Stick], palette: Palette, seconds: float = 0) -> str:
    role, angles = track[0].role, [track[0].angle]
    for stick in track[1:]:  # the short way round, as the frames between are filled in
        angles.append(angles[-1] + (stick.angle - angles[-1] + 180) % 360 - 180)
    shapes = shapes_markup(stick_shapes(role), palette)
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
