"""The row that takes the place of free play's choices while a lesson is played."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from matchwork.frontends.desktop.wording import shortened, star_row
from matchwork.game.lesson_screen import LessonScreen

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
