"""What the window adds in a lesson: a row in place of free play's choices, and a guide."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tkinter import ttk

from matchwork.core.scene import Scene
from matchwork.draw.shapes import arrow_shapes, halo
from matchwork.frontends.desktop.wording import shortened, star_row
from matchwork.game.lesson_screen import LessonScreen
from matchwork.game.screen import GameScreen

_LONGEST_TITLE = 30


class LessonBar(ttk.Frame):
    def __init__(self, parent: tk.Misc, gap: int) -> None:
        super().__init__(parent)
        self.onward = ttk.Button(self)
        self.pages = ttk.Menubutton(self)
        self.menu = tk.Menu(self.pages, tearoff=False)
        self.pages.configure(menu=self.menu)
        self.title = ttk.Label(self, style="Accent.TLabel", anchor="center")
        self.onward.pack(side="right")
        self.pages.pack(side="right", padx=gap)
        self.title.pack(side="left", fill="x", expand=True)

    def show(self, lesson: LessonScreen, turn_to: Callable[[int], None]) -> None:
        self.title.configure(text=shortened(lesson.title, _LONGEST_TITLE))
        self.pages.configure(text=lesson.position)
        self.onward.configure(text=lesson.onward)
        self.menu.delete(0, "end")
        for page, stars in enumerate(lesson.stars):
            # Later, as turning the page rebuilds this menu.
            command = partial(self.after_idle, turn_to, page)
            self.menu.add_command(label=f"{page + 1}   {star_row(stars)}", command=command)


def with_guide(shown: GameScreen) -> GameScreen:
    """An arrow shows a new player the move, as the page's hand does."""
    if not shown.guide:
        return shown
    view, (source, target) = shown.view, (piece.stick for piece in shown.guide)
    arrow = arrow_shapes(Scene(view.width, view.height, (), ((source, target),)))
    marks = halo(source, "glow"), halo(target, "glow"), *arrow
    return replace(shown, view=replace(view, backdrop=(*view.backdrop, *marks)))
