"""The menu bar, and its menus for files, sums, rules and language."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from tkinter import filedialog
from typing import Any

from matchwork.core.options import Option, side_options
from matchwork.core.words import LANGUAGES, Words
from matchwork.frontends.desktop.course_menu import fill_course, fill_players
from matchwork.frontends.desktop.desk import Desk
from matchwork.frontends.desktop.widgets import LiveMenu
from matchwork.game.dealing import ARITHMETIC
from matchwork.publish.worksheet import save_worksheet
from matchwork.publish.worksheet.request import DEFAULT_COUNT
from matchwork.storage import lists
from matchwork.storage.bank import Bank, describe

_BOUNDS = (20, 99, 999, None)
"""What the menu offers for an option that is a whole number."""


class MenuBar(tk.Menu):
    def __init__(self, root: tk.Tk, desk: Desk, ask_to_close: Callable[[], None]) -> None:
        super().__init__(root, tearoff=False)
        self._desk = desk
        fills: dict[str, Callable[[LiveMenu], None]] = {
            "window.file": partial(_fill_file, ask_to_close),
            "window.course": fill_course,
            "window.players": fill_players,
            "play.choose_arithmetic": _fill_sums,
            "window.rules": _fill_rules,
            "window.language": _fill_language,
        }
        self.by_key = {key: LiveMenu(self, desk, fill) for key, fill in fills.items()}
        for menu in self.by_key.values():
            self.add_cascade(menu=menu)
        root.configure(menu=self)

    def show(self) -> None:
        for at, key in enumerate(self.by_key):
            label = self._desk.say(key)
            if self.entrycget(at, "label") != label:  # any change makes the bar flicker
                self.entryconfigure(at, label=label)

    def pop_up_course(self) -> None:
        self.by_key["window.course"].tk_popup(*self.winfo_pointerxy())


def _fill_language(menu: LiveMenu) -> None:
    def switch(say: Words) -> None:
        menu.desk.say = say
        menu.desk.tell()

    for say in map(Words, LANGUAGES):
        menu.tick(say("window.language_name"), say == menu.desk.say, switch, say)


def _fill_sums(menu: LiveMenu) -> None:
    desk = menu.desk
    for one in ARITHMETIC:
        menu.tick(
            desk.say(f"play.sums_{one}"), one == desk.choice.arithmetic, desk.change_sums, one
        )


def _fill_rules(menu: LiveMenu) -> None:
    """An entry for each value of each option, ticked as in the puzzle on show."""
    desk, puzzle = menu.desk, menu.desk.puzzle
    values = desk.options | (puzzle.rules.to_json() if puzzle else {})
    options = side_options(type(puzzle.rules) if puzzle else desk.goal.rules)
    for before, option in pairwise([None, *(one for one in options if one.kind != "text")]):
        assert option
        if before and (before.kind, option.kind) != ("switch", "switch"):
            menu.add_separator()
        now = values.get(option.name, option.default)
        for label, ticked, then in _entries(option, now, desk.say):
            menu.tick(label, ticked, desk.change_rule, option.name, then)


def _entries(option: Option, now: Any, say: Words) -> Iterator[tuple[str, bool, object]]:
    """Each entry's label, whether it is ticked, and the option's value once it is clicked."""
    if option.kind == "switch":
        yield option.label.text(say.lang), now, not now
    elif option.kind == "whole":
        for most in _BOUNDS:
            yield say("window.up_to" if most else "window.any_size", most=most), now == most, most
    for one in option.choices:
        name = option.choice_name(one).text(say.lang)
        if option.kind == "choice":
            yield name, now == one, one
            continue
        toggled = [other for other in option.choices if (other in now) != (other == one)]
        if option.kind == "signs":
            yield say("window.sign", sign=name), one in now, "".join(toggled)
        else:
            yield name.capitalize(), one in now, toggled


def _fill_file(ask_to_close: Callable[[], None], menu: LiveMenu) -> None:
    desk, root = menu.desk, menu.nametowidget(".")

    def with_file(work: Callable[[Desk, Bank, str], str], ask: Callable[..., Any]) -> None:
        def chore() -> str:
            with Bank() as bank:
                return work(desk, bank, path)

        if path := ask(parent=root):  # empty if the dialog was cancelled
            desk.tell(desk.say("window.working"))
            desk.background.chore(chore, desk.tell)

    menu.item(desk.say("window.import"), with_file, _import, filedialog.askopenfilename)
    menu.item(desk.say("window.export"), with_file, _export, _saving("database", lists.FORMATS))
    menu.item(desk.say("window.worksheet"), with_file, _worksheet, _saving("worksheet", ["pdf"]))
    menu.add_command(label=desk.say("window.quit"), command=ask_to_close)


def _saving(name: str, formats: Sequence[str]) -> Callable[..., Any]:
    """The dialog that asks where to save a file."""
    return partial(
        filedialog.asksaveasfilename,
        initialfile=f"{name}.{formats[0]}",
        defaultextension=f".{formats[0]}",
        filetypes=[(kind.upper(), f".{kind}") for kind in formats],
    )


def _import(desk: Desk, bank: Bank, path: str) -> str:
    report = bank.import_file(path)
    first = [line.remark(desk.say) for line in (*report.skipped, *report.noted)[:1]]
    return desk.say.sentences([describe.imported(report, desk.say), *first])


def _export(desk: Desk, bank: Bank, path: str) -> str:
    written = bank.export_to(path)
    done = desk.say("bank.exported", n=written.puzzles, path=path)
    return desk.say.sentences([done, *describe.export_notes(written, desk.say)])


def _worksheet(desk: Desk, bank: Bank, path: str) -> str:
    choice = desk.choice.nearest()
    sample = partial(bank.sample, DEFAULT_COUNT, **choice.in_bank)
    results = sample(level=choice.level, **choice.task.keywords) or sample()
    save_worksheet(results, path, lang=desk.say.lang)
    return desk.say("sheet.saved", n=len(results), path=path)
