"""A scene as SVG."""

from collections.abc import Iterable, Iterator
from html import escape

from matchwork.core.scene import MARGIN, Scene, Shape, Stick
from matchwork.draw import motion
from matchwork.draw.shapes import Palette, arrow_shapes, stick_shapes

_CAPTION_HEIGHT = 0.5


def paint(
    scene: Scene,
    width: int,
    palette: Palette,
    opaque: bool,
    text: str,
    animate: bool = False,
    caption: str = "",
) -> str:
    """`text` is what a screen reader says."""
    sticks = motion.resting(scene) if animate else scene.sticks
    height = scene.height + (_CAPTION_HEIGHT if caption else 0)
    below = (
        f'<text transform="translate({MARGIN} {height - 0.25:.3f}) scale(0.02)" font-size="14"'
        f' font-family="sans-serif" fill="{palette["ghost"]}">{escape(caption)}</text>'
    )
    paper = f'<rect width="100%" height="100%" fill="{palette["paper"]}"/>'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(text)}"'
            f' width="{width}" height="{round(width * height / scene.width)}"'
            f' viewBox="0 0 {scene.width:.3f} {height:.3f}"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{escape(text)}</title>",
            *([paper] if opaque else []),
            *([] if animate else filter(None, [shapes_markup(scene.backdrop, palette)])),
            *(_stick(stick, palette) for stick in sticks),
            *(
                _travellers(scene, palette)
                if animate
                else [shapes_markup(arrow_shapes(scene), palette)]
            ),
            *([below] if caption else []),
            "</svg>\n",
        ]
    )


def _stick(stick: Stick, palette: Palette, moving: str = "", turning: str = "") -> str:
    return (
        f'<g class="stick {stick.role}" transform="translate({stick.x:.3f} {stick.y:.3f})">{moving}'
        f'<g transform="rotate({stick.angle:g})">{turning}'
        f"{shapes_markup(stick_shapes(stick.role), palette)}</g></g>"
    )


def _travellers(scene: Scene, palette: Palette) -> Iterator[str]:
    for track in zip(*motion.frames(scene), strict=True):
        moving = _animation("translate", [f"{stick.x:.3f} {stick.y:.3f}" for stick in track])
        turning = _animation("rotate", [f"{stick.angle:.1f}" for stick in track])
        yield _stick(track[-1], palette, moving, turning)


def _animation(kind: str, values: list[str]) -> str:
    return (
        f'<animateTransform attributeName="transform" type="{kind}" repeatCount="indefinite"'
        f' dur="{len(values) * motion.FRAME_SECONDS:.2f}s" values="{";".join(values)}"/>'
    )


def shapes_markup(shapes: Iterable[Shape], palette: Palette) -> str:
    return "".join(_shape(shape, palette[shape.paint]) for shape in shapes)


def _shape(shape: Shape, colour: str) -> str:
    points = " ".join(f"{x:.3f},{y:.3f}" for x, y in shape.points)
    if shape.width:
        stroke = f'stroke="{colour}" stroke-width="{shape.width}"'
        return f'<polyline points="{points}" fill="none" {stroke}/>'
    return f'<polygon points="{points}" fill="{colour}"/>'
