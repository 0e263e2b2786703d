"""The window's look, and the parts that its rows are made of."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import font, ttk
from typing import Any, TypeVar

from matchwork.frontends.desktop.desk import Desk
from matchwork.game.screen import Tone

W = TypeVar("W", bound=tk.Widget)

_PAGE, _FIELD, _INK, _SOFT, _ACCENT = "#f8f1e5", "#fffcf6", "#382b1e", "#6d5d4b", "#b53a26"
TONES: dict[Tone, str] = {"good": "#14683a", "bad": _ACCENT, "note": "#1f5fb0", "plain": _SOFT}


def set_style(root: tk.Tk) -> int:
    """Returns the height of a line. Sizes count in lines, which grow with the resolution."""
    usual = font.nametofont("TkDefaultFont", root)
    usual.configure(size=max(11, usual.actual("size")))
    style, line = ttk.Style(root), usual.metrics("linespace")
    style.theme_use("clam")
    style.configure(".", background=_PAGE, foreground=_INK, arrowsize=line * 2 // 3)
    style.configure("TButton", background=_FIELD, padding=(line // 2, line // 4), width=-8)
    style.configure("Primary.TButton", background=TONES["good"], foreground=_FIELD)
    style.map("Primary.TButton", background=[("active", TONES["good"])])
    style.configure("TRadiobutton", indicatorsize=line * 2 // 3)
    for field in "TCombobox", "TSpinbox":
        style.configure(field, arrowsize=line * 2 // 3, padding=line // 5)
        style.map(field, fieldbackground=[("readonly", _FIELD)], foreground=[("readonly", _INK)])
    style.configure("Heading.TLabel", font=(usual["family"], usual["size"] + 4, "bold"))
    style.configure("Accent.TLabel", foreground=_ACCENT)
    style.configure("Soft.TLabel", foreground=_SOFT)
    return line


def offer(offered: object, *widgets: tk.Widget) -> None:
    """Show the widgets in their places, or hide them."""
    for widget in widgets:
        (widget.grid if offered else widget.grid_remove)()


def enable(possible: object, *buttons: ttk.Button) -> None:
    for button in buttons:
        button.state(["!disabled" if possible else "disabled"])


class Paragraph(ttk.Label):
    """It wraps to the room that it is given."""

    def __init__(self, parent: tk.Misc, style: str = "Soft.TLabel", **options: Any) -> None:
        super().__init__(parent, style=style, width=1, **options)
        self.bind("<Configure>", lambda event: self.configure(wraplength=event.width))


class Picker(ttk.Combobox):
    """A list of values with names."""

    def __init__(self, parent: tk.Misc, width: int, command: Callable[[], None]) -> None:
        super().__init__(parent, state="readonly", width=width, font="TkDefaultFont")
        self.choices: list[Any] = []
        self.bind("<<ComboboxSelected>>", lambda _: command())

    @property
    def value(self) -> Any:
        return self.choices[self.current()]

    def show(self, names: dict[Any, str], chosen: object) -> None:
        self.choices = list(names)
        self.configure(values=list(names.values()))
        self.current(self.choices.index(chosen))
        self.selection_clear()


class ControlRow(ttk.Frame):
    """Controls side by side, which act on the desk."""

    def __init__(self, parent: tk.Misc, desk: Desk) -> None:
        super().__init__(parent)
        self.desk = desk
        self.buttons: dict[str, ttk.Button] = {}
        """By the key of their words."""

    def add(
        self,
        kind: Callable[..., W],
        action: Callable[[], object] | None = None,
        stretch: bool = False,
        **options: Any,
    ) -> W:
        command = {"command": partial(self.desk.do, action)} if action else {}
        widget, column = kind(self, **options, **command), self.grid_size()[0]
        widget.grid(row=0, column=column, sticky="ew", padx=("6p" if column else 0, 0))
        self.columnconfigure(column, weight=int(stretch))
        return widget

    def button(self, key: str, action: Callable[[], object]) -> ttk.Button:
        self.buttons[key] = self.add(ttk.Button, action)
        return self.buttons[key]

    def entry(self, width: int, on_enter: Callable[[], object]) -> ttk.Entry:
        entry = self.add(ttk.Entry, width=width, font="TkDefaultFont")
        entry.bind("<Return>", lambda _: self.desk.do(on_enter))
        return entry

    def number_box(self, number: tk.IntVar, most: int, action: Callable[[], object]) -> ttk.Spinbox:
        box = partial(ttk.Spinbox, textvariable=number, from_=1, to=most, state="readonly")
        return self.add(box, action, width=3)


class LiveMenu(tk.Menu):
    """A menu that is filled anew each time that it opens, so it is never out of date."""

    def __init__(self, parent: tk.Misc, desk: Desk, fill: Callable[["LiveMenu"], None]) -> None:
        super().__init__(parent, tearoff=False, postcommand=self.refill)
        self.desk, self._fill = desk, fill
        self._ticks: list[tk.BooleanVar] = []  # Tk keeps no reference itself

    def refill(self) -> None:
        self.delete(0, "end")
        self._ticks.clear()
        self._fill(self)

    def item(self, label: str, action: Callable[..., object], *args: object, **look: Any) -> None:
        self.add_command(label=label, command=partial(self.desk.do, action, *args), **look)

    def tick(self, label: str, ticked: bool, action: Callable[..., object], *args: object) -> None:
        self._ticks.append(tick := tk.BooleanVar(self, ticked))
        self.add_checkbutton(
            label=label, variable=tick, command=partial(self.desk.do, action, *args)
        )
