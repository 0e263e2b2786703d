"""The menus: files, rules and language."""

import tkinter as tk
from collections.abc import Callable
from tkinter import filedialog
from typing import TYPE_CHECKING

from matchwork.core.words import LANGUAGES, Words
from matchwork.families.equations import describe
from matchwork.families.equations.puzzle import TWO_DIGIT_GAME
from matchwork.families.row.glyphs import OPERATORS, SHAPES
from matchwork.families.row.notation import pretty
from matchwork.families.row.rules import RULE_SETS, Rules
from matchwork.publish.worksheet import DEFAULT_COUNT, save_worksheet
from matchwork.storage.bank import Bank

if TYPE_CHECKING:
    from matchwork.frontends.desktop.window import Window

_SKIPPED_SHOWN = 1


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window, root = window, window.root
        self._name, self._most = tk.StringVar(root), tk.StringVar(root)
        self._lang = tk.StringVar(root, window.say.lang)
        self._ticks = {name: tk.BooleanVar(root) for name in (*SHAPES, *OPERATORS, "zeros")}
        self.bar = tk.Menu(root)
        self.file, self.rules, self.language = (tk.Menu(self.bar, tearoff=False) for _ in range(3))
        root.configure(menu=self.bar)

    def translate(self, say: Words) -> None:
        for menu in self.bar, self.file, self.rules, self.language:
            menu.delete(0, "end")
        for key, menu in ("file", self.file), ("rules", self.rules), ("language", self.language):
            self.bar.add_cascade(label=say(f"window.{key}"), menu=menu)
        commands = {"import": self._import, "export": self._export, "worksheet": self._worksheet}
        for key, command in (commands | {"quit": self._window.ask_to_close}).items():
            self.file.add_command(label=say(f"window.{key}"), command=command)
        self._fill_rules(say)
        for lang in LANGUAGES:
            self.language.add_radiobutton(
                label=Words(lang)("window.language_name"),
                variable=self._lang,
                value=lang,
                command=lambda: self._window.switch_language(self._lang.get()),
            )

    def show_rules(self, rules: Rules) -> None:
        self._name.set(rules.name)
        self._most.set(str(rules.max_number))
        ticked = {*rules.shapes, *rules.ops, "zeros" if rules.leading_zeros else ""}
        for name, tick in self._ticks.items():
            tick.set(name in ticked)

    def _fill_rules(self, say: Words) -> None:
        menu, changed = self.rules, self._rules_changed
        for name in RULE_SETS:
            label = say(f"page.rules_{name}")
            menu.add_radiobutton(label=label, variable=self._name, value=name, command=changed)
        ticks = (
            {sign: say("window.sign", sign=pretty(sign)) for sign in OPERATORS},
            {name: say(f"solve.shape_{name}").capitalize() for name in SHAPES},
            {"zeros": say("window.zeros")},
        )
        for group in ticks:
            menu.add_separator()
            for name, label in group.items():
                menu.add_checkbutton(label=label, variable=self._ticks[name], command=changed)
        for most in TWO_DIGIT_GAME["max_number"], 999, None:
            label = say("window.up_to" if most else "window.any_size", most=most)
            menu.add_radiobutton(label=label, variable=self._most, value=str(most), command=changed)

    def _rules_changed(self) -> None:
        ticked = [name for name, tick in self._ticks.items() if tick.get()]
        shapes = tuple(name for name in ticked if name in SHAPES)
        ops = "".join(name for name in ticked if name in OPERATORS)
        most = int(self._most.get()) if self._most.get().isdigit() else None
        self._window.change_rules(
            Rules(self._name.get() or "standard", shapes, "zeros" in ticked, ops, most)
        )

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
            faults_first = sorted(report.skipped, key=lambda line: line.error is None)
            causes = [line.remark(say) for line in faults_first[:_SKIPPED_SHOWN]]
            return say.sentences([describe.imported(report, say), *causes])

        path = filedialog.askopenfilename(parent=self._window.root) or ""
        self._with_file(path, work)

    def _export(self) -> None:
        path = self._ask_where("database", ".txt")
        self._with_file(
            path, lambda bank, say: say("bank.exported", n=bank.export_file(path), path=path)
        )

    def _worksheet(self) -> None:
        def work(bank: Bank, say: Words) -> str:
            results = bank.sample(DEFAULT_COUNT, moves=moves) or bank.sample(DEFAULT_COUNT)
            save_worksheet(results, path, lang=say.lang)
            return say("sheet.saved", n=len(results), path=path)

        path, moves = self._ask_where("worksheet", ".pdf"), self._window.widgets.sticks.get()
        self._with_file(path, work)

    def _ask_where(self, name: str, extension: str) -> str:
        return (
            filedialog.asksaveasfilename(
                parent=self._window.root, initialfile=name + extension, defaultextension=extension
            )
            or ""
        )
