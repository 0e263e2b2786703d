"""The window's widgets and their arrangement. What they do is up to `Window`."""

import tkinter as tk
from collections.abc import Callable
from tkinter import font, ttk
from typing import Any

from matchwork.core import registry
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import KEYWORDS, MAX_STICKS
from matchwork.core.words import Words
from matchwork.frontends.desktop.canvas import BoardCanvas
from matchwork.frontends.desktop.lesson_bar import LessonBar
from matchwork.frontends.desktop.settings import Settings
from matchwork.game.screen import Tone

_PAGE, _INK, _SOFT, _ACCENT, _GOOD = "#f8f1e5", "#382b1e", "#6d5d4b", "#b53a26", "#14683a"
TONES: dict[Tone, str] = {"good": _GOOD, "bad": _ACCENT, "note": "#1f5fb0", "plain": _SOFT}
_MOST_SHAPES = 99
_BUTTON_WORDS = {
    "new": "play.new",
    "undo": "play.undo",
    "turn": "play.turn",
    "check": "play.check",
    "hint": "play.hint",
    "show": "play.show",
    "next": "play.next_answer",
    "try": "window.try",
    "add": "page.add",
}


class Picker(ttk.Combobox):
    """A list of values with names."""

    def __init__(self, parent: tk.Misc, width: int) -> None:
        super().__init__(parent, state="readonly", width=width, font="TkDefaultFont")
        self.choices: list[Any] = []

    @property
    def value(self) -> Any:
        return self.choices[self.current()]

    def offer(self, names: dict[Any, str], chosen: object) -> None:
        self.choices = list(names)
        self.configure(values=list(names.values()))
        self.current(self.choices.index(chosen))
        self.selection_clear()

    def on_change(self, changed: Callable[[Any], None]) -> None:
        self.bind("<<ComboboxSelected>>", lambda _: changed(self.value))


class Widgets:
    def __init__(self, root: tk.Tk) -> None:
        # Sizes count in lines of text, which grow with the screen's resolution.
        self._gap = self._style(root) // 2
        line = 2 * self._gap
        height = min(40 * line, root.winfo_screenheight() * 9 // 10)
        root.geometry(f"{min(52 * line, root.winfo_screenwidth())}x{height}")
        root.minsize(48 * line, min(height, 34 * line))
        self._body = ttk.Frame(root, padding=line * 2 // 3)
        self._body.pack(fill="both", expand=True)
        self._body.columnconfigure(0, weight=1)
        self.sticks, self.target = tk.IntVar(root, 1), tk.IntVar(root, 1)
        self.buttons: dict[str, ttk.Button] = {}

        tools = self._row()
        self._button(tools, "new")
        self.lesson, self._choices = LessonBar(tools, self._gap), ttk.Frame(tools)
        tools = self._choices
        self.goal, self.level, self.action = (Picker(tools, width) for width in (14, 9, 9))
        self.counts = [ttk.Radiobutton(tools, variable=self.sticks, value=n) for n in (1, 2)]
        self.more = _number_box(tools, self.sticks, MAX_STICKS)
        for control in (self.goal, self.level, self.action, *self.counts, self.more):
            control.pack(side="left", padx=(0, self._gap))
        self.task = self._paragraph("Heading.TLabel")
        self.limits = self._paragraph()
        self.puzzle = self._canvas(weight=5)
        self.status = self._paragraph(lines=2)
        tools = self._row()
        for name in "undo", "hint", "show", "next":
            self._button(tools, name)
        self.buttons["turn"], self._counting = ttk.Button(tools), ttk.Frame(tools)
        self.number = ttk.Entry(self._counting, width=4, font="TkDefaultFont")
        self.number.pack(side="left", padx=(0, self._gap))
        self._button(self._counting, "check")
        self.buttons["next"].bind("<Double-Button-1>", lambda _: "break")  # it counts as one click
        self.difficulty = ttk.Label(tools, style="Accent.TLabel", anchor="e", justify="right")
        self.difficulty.pack(side="right", fill="x", expand=True)
        _wrap_to_width(self.difficulty)
        self.answer = self._canvas(weight=4)
        self.verdict = self._paragraph(lines=2)
        typing = self._row()
        self.prompt = self._label(typing)
        self.entry = ttk.Entry(typing, width=16, font="TkDefaultFont")
        self.entry.pack(side="left", padx=self._gap)
        for name in "try", "add":
            self._button(typing, name)
        self._target_row = ttk.Frame(typing)
        self._target_label = self._label(self._target_row)
        self.target_box = _number_box(self._target_row, self.target, _MOST_SHAPES)
        self.target_box.pack(side="left", padx=(self._gap, 0))
        self.note = self._paragraph()

    def translate(self, say: Words) -> None:
        for name, key in _BUTTON_WORDS.items():
            self.buttons[name].configure(text=say(key))
        for n, count in enumerate(self.counts, start=1):
            count.configure(text=say("page.n_sticks", n=n))

    def enable(self, button: str, possible: bool) -> None:
        self.buttons[button].state(["!disabled" if possible else "disabled"])

    def offer_to_answer(self, by_turning: bool, by_number: bool) -> None:
        """Turn or a number's field takes the place of Undo, which has nothing to undo then."""
        turn, undo = self.buttons["turn"], self.buttons["undo"]
        shown = self._counting if by_number else turn if by_turning else undo
        for other in {self._counting, turn, undo} - {shown}:
            other.pack_forget()
        shown.pack(side="left", padx=(0, self._gap), before=self.buttons["hint"])

    def show_lesson_bar(self, in_lesson: bool) -> None:
        (self._choices if in_lesson else self.lesson).pack_forget()
        (self.lesson if in_lesson else self._choices).pack(side="left", fill="x", expand=True)

    def show_choice(self, settings: Settings, puzzle: Puzzle | None, say: Words) -> None:
        """The task is that of the puzzle on show, if there is one."""
        choice, task = settings.choice.nearest(), puzzle or settings.choice
        goal = registry.goal(choice.goal)
        self.goal.offer(
            {one.name: one.label.text(say.lang) for one in registry.goals(having="making")},
            goal.name,
        )
        levels = {n: say("grade.level", level=n).capitalize() for n in choice.levels}
        self.level.offer({None: say("window.paced"), **levels}, choice.level)
        self.action.offer({one: say(f"page.action_{one}") for one in KEYWORDS}, task.action)
        self.sticks.set(task.n)
        self.prompt.configure(text=say("window.prompt", example=goal.words("example")))
        if name := settings.target_name:
            if puzzle:
                self.target.set(puzzle.to_json().get(name, 1))
            [label] = (one.label for one in goal.options if one.name == name)
            self._target_label.configure(text=label.text(say.lang))
            self._target_row.pack(side="right")
        else:
            self._target_row.pack_forget()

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
        style.configure("TCombobox", arrowsize=line * 2 // 3, padding=line // 5)
        for field in "TCombobox", "TSpinbox":
            style.map(
                field, fieldbackground=[("readonly", "#fffcf6")], foreground=[("readonly", _INK)]
            )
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

    def _paragraph(self, style: str = "Soft.TLabel", lines: int = 1) -> ttk.Label:
        """With room for so many lines, so that the boards seldom shift when its text changes."""
        label = ttk.Label(self._body, style=style, anchor="nw")
        self._body.rowconfigure(self._stack(label), minsize=(2 * lines + 1) * self._gap + 2)
        _wrap_to_width(label)
        return label

    def _label(self, parent: ttk.Frame) -> ttk.Label:
        label = ttk.Label(parent)
        label.pack(side="left")
        return label

    def _button(self, parent: ttk.Frame, name: str) -> None:
        self.buttons[name] = ttk.Button(parent)
        self.buttons[name].pack(side="left", padx=(0, self._gap))


def _number_box(parent: tk.Misc, variable: tk.IntVar, most: int) -> ttk.Spinbox:
    return ttk.Spinbox(parent, from_=1, to=most, textvariable=variable, width=3, state="readonly")


def _wrap_to_width(label: ttk.Label) -> None:
    label.configure(width=1)
    label.bind("<Configure>", lambda event: label.configure(wraplength=event.width))
