"""An area that shows shapes as large as they fit."""

import tkinter as tk
from collections.abc import Iterable

from matchwork.core.scene import Point, Scene, Shape
from matchwork.draw import raster
from matchwork.draw.shapes import LIGHT, scene_shapes

_MOST_STICKS_PAINTED = 1500


class BoardCanvas(tk.Canvas):
    """Tk draws jagged edges, so the shapes are painted as a picture, at the screen's own size."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, background=LIGHT["paper"], highlightthickness=0, width=1, height=1)
        self.shapes: list[Shape] = []
        self.text = ""
        self._frame: Point = 1, 1
        self._image: tk.PhotoImage | None = None
        self.bind("<Configure>", lambda _: self._paint())

    def show(self, shapes: Iterable[Shape] = (), frame: Point = (1, 1), text: str = "") -> None:
        self.delete("carried")
        if (shown := (list(shapes), frame, text)) != (self.shapes, self._frame, self.text):
            self.shapes, self._frame, self.text = shown
            self._paint()

    def show_scene(self, scene: Scene | None) -> None:
        if scene and len(scene.sticks) <= _MOST_STICKS_PAINTED:
            self.show(scene_shapes(scene), (scene.width, scene.height))
        else:
            self.show()

    def carry(self, shapes: Iterable[Shape]) -> None:
        """Over the picture, until the next `show`. Tk draws these, to keep up with a drag."""
        self.delete("carried")
        for points, paint, width in shapes:
            corners = [self.to_pixels(point) for point in points]
            if width:
                self.create_line(corners, fill=LIGHT[paint], tags="carried")
            else:
                self.create_polygon(corners, fill=LIGHT[paint], tags="carried")

    def to_pixels(self, point: Point) -> Point:
        left, top, unit = self._fit()
        return left + point[0] * unit, top + point[1] * unit

    def to_units(self, x: float, y: float) -> Point:
        left, top, unit = self._fit()
        return (x - left) / unit, (y - top) / unit

    def _fit(self) -> tuple[float, float, float]:
        (width, height), across, down = self._frame, self.winfo_width(), self.winfo_height()
        unit = min(across / width, down / height)
        return (across - unit * width) / 2, (down - unit * height) / 2, unit

    def _paint(self) -> None:
        self.delete("all")
        left, top, unit = self._fit()
        width = int(self._frame[0] * unit)
        middle = self.winfo_width() / 2, self.winfo_height() / 2
        self.create_text(middle, text=self.text, fill=LIGHT["edge"], font=("TkDefaultFont", 18))
        if self.shapes and width:
            pixels = raster.for_window(self.shapes, self._frame, width, LIGHT)
            self._image = tk.PhotoImage(master=self, data=pixels)  # Tk keeps no reference itself
            self.create_image(round(left), round(top), image=self._image, anchor="nw")
