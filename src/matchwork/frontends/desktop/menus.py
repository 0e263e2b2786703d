"""The menus: files, the course, sums, rules and language."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from tkinter import filedialog
from typing import Any, Protocol

from matchwork.core.options import Option
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import Task
from matchwork.core.words import LANGUAGES, Words
from matchwork.frontends.desktop.background import Background
from matchwork.frontends.desktop.course_menu import CourseMenu, CourseOwner
from matchwork.frontends.desktop.settings import Settings
from matchwork.game.dealing import ARITHMETIC
from matchwork.publish.worksheet import save_worksheet
from matchwork.publish.worksheet.request import DEFAULT_COUNT
from matchwork.storage import lists
from matchwork.storage.bank import Bank, describe

_REMARKS_SHOWN = 1
_BOUNDS = (20, 99, 999, None)
"""What the menu offers for an option that is a whole number."""


class MenuOwner(CourseOwner, Protocol):
    """What the menus need of the window."""

    settings: Settings
    background: Background

    def ask_to_close(self) -> None: ...
    def switch_language(self, lang: str) -> None: ...
    def change_rule(self, name: str, value: object) -> None: ...
    def change_sums(self, arithmetic: str) -> None: ...


class Menus:
    def __init__(self, window: MenuOwner) -> None:
        self._window, root = window, window.root
        self._lang = tk.StringVar(root, window.say.lang)
        self._sums = tk.StringVar(root)
        self._ticks: list[tk.BooleanVar] = []  # Tk keeps no reference itself
        self.bar = tk.Menu(root)
        self.file, self.sums, self.rules, self.language = (
            tk.Menu(self.bar, tearoff=False) for _ in range(4)
        )
        self.course = CourseMenu(self.bar, window)
        root.configure(menu=self.bar)

    def translate(self, say: Words) -> None:
        for menu in self.bar, self.file, self.sums, self.language:
            menu.delete(0, "end")
        titled = {
            "window.file": self.file,
            "window.course": self.course,
            "play.choose_arithmetic": self.sums,
            "window.rules": self.rules,
            "window.language": self.language,
        }
        for key, menu in titled.items():
            self.bar.add_cascade(label=say(key), menu=menu)
        for one in ARITHMETIC:
            change = partial(self._window.change_sums, one)
            self.sums.add_radiobutton(
                label=say(f"play.sums_{one}"), variable=self._sums, value=one, command=change
            )
        commands = {"import": self._import, "export": self._export, "worksheet": self._worksheet}
        for key, command in (commands | {"quit": self._window.ask_to_close}).items():
            self.file.add_command(label=say(f"window.{key}"), command=command)
        for lang in LANGUAGES:
            self.language.add_radiobutton(
                label=Words(lang)("window.language_name"),
                variable=self._lang,
                value=lang,
                command=lambda: self._window.switch_language(self._lang.get()),
            )

    def show_rules(self, puzzle: Puzzle | None, say: Words) -> None:
        """An entry for each value of each option, ticked as in the puzzle on show."""
        settings, before = self._window.settings, None
        values = settings.options | (puzzle.rules.to_json() if puzzle else {})
        self._sums.set(settings.choice.arithmetic or "")
        self.rules.delete(0, "end")
        self._ticks.clear()
        for option in settings.offered:
            if before and (before, option.kind) != ("switch", "switch"):
                self.rules.add_separator()
            before = option.kind
            for label, ticked, then in _entries(
                option, values.get(option.name, option.default), say
            ):
                self._ticks.append(tick := tk.BooleanVar(self.rules, ticked))
                change = partial(self._window.change_rule, option.name, then)
                # Later, as the change rebuilds this menu.
                command = partial(self.rules.after_idle, change)
                self.rules.add_checkbutton(label=label, variable=tick, command=command)

    def _with_file(self, path: str, work: Callable[[Bank, Words], str]) -> None:
        window, say = self._window, self._window.say

        def chore() -> str:
            with Bank() as bank:
                return work(bank, say)

        if path:  # empty if the dialog was cancelled
            window.tell(say("window.working"))
            window.background.chore(chore, window.tell)

    def _import(self) -> None:
        def work(bank: Bank, say: Words) -> str:
            report = bank.import_file(path)
            faults_first = sorted(report.noted + report.skipped, key=lambda one: one.error is None)
            causes = [line.remark(say) for line in faults_first[:_REMARKS_SHOWN]]
            return say.sentences([describe.imported(report, say), *causes])

        path = filedialog.askopenfilename(parent=self._window.root) or ""
        self._with_file(path, work)

    def _export(self) -> None:
        def work(bank: Bank, say: Words) -> str:
            written = bank.export_to(path)
            done = say("bank.exported", n=written.puzzles, path=path)
            return say.sentences([done, *describe.export_notes(written, say)])

        path = self._ask_where("database", lists.FORMATS)
        self._with_file(path, work)

    def _worksheet(self) -> None:
        def work(bank: Bank, say: Words) -> str:
            results = bank.sample(DEFAULT_COUNT, level=choice.level, **kind, **task)
            results = results or bank.sample(DEFAULT_COUNT, **kind)
            save_worksheet(results, path, lang=say.lang)
            return say("sheet.saved", n=len(results), path=path)

        settings = self._window.settings
        choice, negatives = settings.choice.nearest(), settings.options.get("negatives", False)
        kind = {"family": settings.family.name, "goal": choice.goal, "negatives": negatives}
        task: dict[str, Any] = Task(choice.action, choice.n).keywords
        path = self._ask_where("worksheet", ["pdf"])
        self._with_file(path, work)

    def _ask_where(self, name: str, formats: Sequence[str]) -> str:
        path = filedialog.asksaveasfilename(
            parent=self._window.root,
            initialfile=f"{name}.{formats[0]}",
            defaultextension=f".{formats[0]}",
            filetypes=[(kind.upper(), f".{kind}") for kind in formats],
        )
        return path or ""


def _entries(option: Option, now: Any, say: Words) -> Iterator[tuple[str, bool, object]]:
    """Each entry's label, whether it is ticked, and the option's value once it is clicked."""
    names = {one: option.choice_name(one).text(say.lang) for one in option.choices}
    if option.kind == "switch":
        yield option.label.text(say.lang), now, not now
    elif option.kind == "whole":
        for most in _BOUNDS:
            yield say("window.up_to" if most else "window.any_size", most=most), now == most, most
    elif option.kind == "choice":
        yield from ((names[one], now == one, one) for one in option.choices)
    else:
        for one in option.choices:
            toggled = tuple(other for other in option.choices if (other in now) != (other == one))
            if option.kind == "signs":
                yield say("window.sign", sign=names[one]), one in now, "".join(toggled)
            else:
                yield names[one].capitalize(), one in now, toggled
