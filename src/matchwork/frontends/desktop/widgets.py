"""The window's widgets and their arrangement. What they do is up to `Window`."""

import tkinter as tk
from tkinter import font, ttk
from typing import Literal

from matchwork.core.words import Words
from matchwork.families.equations.puzzle import MAX_STICKS
from matchwork.frontends.desktop.canvas import BoardCanvas

Side = Literal["left", "right"]

_PAGE, _INK, _SOFT, _ACCENT, _GOOD = "#f8f1e5", "#382b1e", "#6d5d4b", "#b53a26", "#14683a"
TONES = {"won": _GOOD, "shortcut": _GOOD, "wrong": _ACCENT, "hint": "#1f5fb0", "playing": _SOFT}
_BUTTON_WORDS = {
    "new": "play.new",
    "undo": "play.undo",
    "hint": "play.hint",
    "show": "play.show",
    "next": "play.next_answer",
    "add": "page.add",
}


class Widgets:
    def __init__(self, root: tk.Tk) -> None:
        # Sizes count in lines of text, which grow with the screen's resolution.
        self._gap = self._style(root) // 2
        line = 2 * self._gap
        height = min(36 * line, root.winfo_screenheight() * 9 // 10)
        root.geometry(f"{min(46 * line, root.winfo_screenwidth())}x{height}")
        root.minsize(38 * line, min(height, 31 * line))
        self._body = ttk.Frame(root, padding=line * 2 // 3)
        self._body.pack(fill="both", expand=True)
        self._body.columnconfigure(0, weight=1)
        self.sticks = tk.IntVar(root, 1)
        self.buttons: dict[str, ttk.Button] = {}

        heading = self._row()
        self.task = self._label(heading, "Heading.TLabel", side="left")
        self.difficulty = self._label(heading, "Accent.TLabel", side="right")
        self.limits = self._paragraph()
        self.puzzle = self._canvas(weight=5)
        self.status = self._paragraph()
        tools = self._row()
        self._button(tools, "new")
        self.choices = [ttk.Radiobutton(tools, variable=self.sticks, value=n) for n in (1, 2)]
        self.more = ttk.Spinbox(
            tools, from_=1, to=MAX_STICKS, textvariable=self.sticks, width=3, state="readonly"
        )
        for choice in (*self.choices, self.more):
            choice.pack(side="left", padx=(self._gap, 0))
        for name in "hint", "undo":
            self._button(tools, name, side="right")
        self.answer = self._canvas(weight=4)
        self.verdict = self._paragraph()
        tools = self._row()
        for name in "show", "next":
            self._button(tools, name)
        typing = self._row()
        self.prompt = self._label(typing, "TLabel", side="left")
        self.entry = ttk.Entry(typing, width=16, font="TkDefaultFont")
        self.entry.pack(side="left", padx=self._gap)
        self._button(typing, "add")
        self.note = self._paragraph()

    def translate(self, say: Words) -> None:
        for name, key in _BUTTON_WORDS.items():
            self.buttons[name].configure(text=say(key))
        for n, choice in enumerate(self.choices, start=1):
            choice.configure(text=say("window.sticks", n=n))
        self.prompt.configure(text=say("window.prompt"))

    def _style(self, root: tk.Tk) -> int:
        """Set the look, and return the height of a line."""
        usual = font.nametofont("TkDefaultFont", root)
        usual.configure(size=max(11, usual.actual("size")))
        large = (usual.actual("family"), usual.actual("size") + 4, "bold")
        style, line = ttk.Style(root), usual.metrics("linespace")
        style.theme_use("clam")
        style.configure(".", background=_PAGE, foreground=_INK)
        style.configure("TButton", background="#fffcf6", padding=(line // 2, line // 4), width=-8)
        style.configure("TRadiobutton", indicatorsize=line * 2 // 3)
        style.configure("TSpinbox", arrowsize=line * 2 // 3)
        style.configure("Heading.TLabel", font=large)
        style.configure("Accent.TLabel", foreground=_ACCENT)
        style.configure("Soft.TLabel", foreground=_SOFT)
        return line

    def _stack(self, widget: tk.Widget) -> int:
        row = self._body.grid_size()[1]
        widget.grid(row=row, sticky="nsew", pady=self._gap // 3)
        return row

    def _row(self) -> ttk.Frame:
        frame = ttk.Frame(self._body)
        self._stack(frame)
        return frame

    def _canvas(self, weight: int) -> BoardCanvas:
        canvas = BoardCanvas(self._body)
        self._body.rowconfigure(self._stack(canvas), weight=weight, minsize=6 * self._gap)
        return canvas

    def _paragraph(self) -> ttk.Label:
        label = ttk.Label(self._body, style="Soft.TLabel")
        self._stack(label)
        _wrap_to_width(label)
        return label

    def _label(self, parent: ttk.Frame, style: str, side: Side) -> ttk.Label:
        label = ttk.Label(parent, style=style)
        label.pack(side=side)
        return label

    def _button(self, parent: ttk.Frame, name: str, side: Side = "left") -> None:
        self.buttons[name] = ttk.Button(parent)
        self.buttons[name].pack(
            side=side, padx=(0, self._gap) if side == "left" else (self._gap, 0)
        )


def _wrap_to_width(label: ttk.Label) -> None:
    label.configure(width=1)
    label.bind("<Configure>", lambda event: label.configure(wraplength=event.width))
