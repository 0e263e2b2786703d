"""Scenes and tables as the page paints them."""

from matchwork.core.scene import Scene, Stick
from matchwork.core.table import Piece, View
from matchwork.draw.shapes import arrow_shapes
from matchwork.service import Json

_MOST_STICKS_SHOWN = 450


def scene_if_small(scene: Scene) -> Json | None:
    return scene_json(scene) if len(scene.sticks) <= _MOST_STICKS_SHOWN else None


def scene_json(scene: Scene) -> Json:
    return {
        "width": scene.width,
        "height": scene.height,
        "sticks": [_stick(stick) for stick in scene.sticks],
        "journeys": [
            [None if stick is None else scene.sticks.index(stick) for stick in journey]
            for journey in scene.journeys
        ],
        "arrows": list(arrow_shapes(scene)),
        "backdrop": scene.backdrop,
        "scenery": scene.scenery,
        "turned": scene.turned,
    }


def view_json(view: View) -> Json:
    pieces = {name: getattr(view, name) for name in ("sticks", "free", "openings")}
    return vars(view) | {name: list(map(piece_json, some)) for name, some in pieces.items()}


def piece_json(piece: Piece) -> Json:
    return {
        **_stick(piece.stick),
        "order": piece.order,
        "spot": vars(piece.spot),
        "label": piece.label,
        "number": piece.number,
    }


def _stick(stick: Stick) -> Json:
    x, y = round(stick.x, 3), round(stick.y, 3)
    return {"x": x, "y": y, "angle": stick.angle, "role": stick.role}
