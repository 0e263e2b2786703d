"""What the window's controls do. Each changes the state, and `_refresh` shows all of it anew."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tkinter import messagebox

from matchwork import game as play
from matchwork.core.errors import MatchworkError
from matchwork.core.words import Words
from matchwork.draw.scene import answer_scene
from matchwork.draw.shapes import scene_shapes
from matchwork.families.equations import describe
from matchwork.families.equations.grading import grade
from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.equations.solver import Advice, Result, solve_with_advice
from matchwork.families.equations.truth import has_leading_zero
from matchwork.families.row.notation import pretty
from matchwork.families.row.rules import Rules
from matchwork.frontends.desktop.background import Background
from matchwork.frontends.desktop.menus import Menus
from matchwork.frontends.desktop.widgets import TONES, Widgets
from matchwork.game.session import ROW_WIDTH, Session
from matchwork.storage.bank import Bank, Entry

_LONGEST_EQUATION, _LONGEST_NOTE = 70, 200


class Window:
    def __init__(self, root: tk.Tk, lang: str) -> None:
        self.root, self.say = root, Words(lang)
        self.puzzle: Puzzle | None = None
        self.session: Session | None = None
        self._result: Result | None = None
        self._advice: Advice | None = None
        self._answers_shown = 0
        self.widgets, self.menus = Widgets(root), Menus(self)
        self.background = Background(root, self._complain)
        self._connect()
        self.switch_language(lang)
        self._new_puzzle()

    def run(self) -> None:
        try:
            self.root.mainloop()
        finally:
            self.background.close()

    def ask_to_close(self) -> None:
        if messagebox.askokcancel("Matchwork", self.say("window.really_close"), parent=self.root):
            self.background.close()
            self.root.destroy()

    def switch_language(self, lang: str) -> None:
        self.say = Words(lang)
        self.root.title(self.say("window.title"))
        self.widgets.translate(self.say)
        self.menus.translate(self.say)
        self.tell("")
        self._refresh()

    def change_rules(self, rules: Rules) -> None:
        if puzzle := self.puzzle:
            zeros = has_leading_zero(puzzle.text)
            self._set(replace(puzzle, rules=rules.with_leading_zeros if zeros else rules))

    def tell(self, text: str, tone: str = "playing") -> None:
        self.widgets.note.configure(text=_shortened(text, _LONGEST_NOTE), foreground=TONES[tone])

    def _connect(self) -> None:
        widgets = self.widgets
        commands: dict[str, Callable[[], None]] = {
            "new": self._new_puzzle,
            "undo": self._undo,
            "hint": self._hint,
            "show": partial(self._show_answer, first=True),
            "next": partial(self._show_answer, first=False),
            "add": self._add,
        }
        for name, command in commands.items():
            widgets.buttons[name].configure(command=command)
        widgets.sticks.trace_add("write", lambda *_: self._change_sticks())
        widgets.puzzle.bind("<Button-1>", self._click)
        widgets.entry.bind("<Return>", lambda _: self._add())
        self.root.protocol("WM_DELETE_WINDOW", self.ask_to_close)
        if self.root.tk.call("tk", "windowingsystem") == "aqua":
            self.root.createcommand("tk::mac::Quit", self.ask_to_close)

    def _complain(self, error: MatchworkError) -> None:
        self.tell(error.message(self.say.lang), "wrong")

    def _new_puzzle(self) -> None:
        def draw() -> Entry | None:
            with Bank() as bank:
                return bank.random()

        def drawn(entry: Entry | None) -> None:
            self.tell("" if entry else self.say("bank.none_playable"))
            if entry:
                self._set(entry.puzzle)

        self.background.chore(draw, drawn)

    def _add(self) -> None:
        typed = self.widgets.entry.get()

        def keep() -> tuple[Entry, bool]:
            puzzle = play.typed_puzzle(typed)
            with Bank() as bank:
                return bank.add(puzzle, fewest=True)

        def kept(added: tuple[Entry, bool]) -> None:
            if self.widgets.entry.get() == typed:
                self.widgets.entry.delete(0, "end")
            self.tell(describe.added(*added, False, self.say), "won")
            self._set(added[0].puzzle)

        self.background.chore(keep, kept)

    def _change_sticks(self) -> None:
        if self.puzzle and self.puzzle.n != (n := self.widgets.sticks.get()):
            self._set(replace(self.puzzle, n=n))

    def _set(self, puzzle: Puzzle) -> None:
        def solved(outcome: tuple[Result, Advice | None]) -> None:
            self._result, self._advice = outcome
            self._refresh()

        self.puzzle, self._result, self._advice, self._answers_shown = puzzle, None, None, 0
        self.session = Session(puzzle) if len(puzzle.text) <= play.MAX_SYMBOLS else None
        self.widgets.sticks.set(puzzle.n)
        self.menus.show_rules(puzzle.rules)
        self.background.search(partial(solve_with_advice, puzzle), solved)
        self._refresh()

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        if self.session:
            self.session.click(self.widgets.puzzle.to_units(event.x, event.y))
            self._refresh()

    def _undo(self) -> None:
        if self.session:
            self.session.undo()
            self._refresh()

    def _hint(self) -> None:
        if self.session and self._result:
            self.session.next_hint(self._result)
            self._refresh()

    def _show_answer(self, first: bool) -> None:
        self.tell("")
        self._answers_shown = 1 if first else self._answers_shown + 1
        self._refresh()

    def _refresh(self) -> None:
        widgets, say, puzzle, session = self.widgets, self.say, self.puzzle, self.session
        enabled = {
            "undo": session and session.can_undo,
            "hint": session and self._result,
            "show": puzzle,
            "next": puzzle,
        }
        for name, possible in enabled.items():
            widgets.buttons[name].state(["!disabled" if possible else "disabled"])
        widgets.task.configure(text=describe.task(puzzle, say) if puzzle else say("window.title"))
        widgets.limits.configure(text=say.sentences(describe.limits(puzzle, say)) if puzzle else "")
        widgets.difficulty.configure(text=self._difficulty() if puzzle else "")
        self._refresh_puzzle()
        self._refresh_answer()

    def _difficulty(self) -> str:
        say, result = self.say, self._result
        if result is None:
            return say("page.searching")
        graded = grade(result)
        parts = [
            describe.difficulty(result, say),
            say("grade.level", level=graded.level) if graded else None,
        ]
        unrated = say("bank.no_answer" if result.complete else "window.cut_short")
        return "  ·  ".join(filter(None, parts)) or unrated

    def _refresh_puzzle(self) -> None:
        widgets, say, session = self.widgets, self.say, self.session
        if session is None:
            widgets.puzzle.show()
            too_long = say("play.too_long", most=play.MAX_SYMBOLS) if self.puzzle else ""
            widgets.status.configure(text=too_long, foreground=TONES["playing"])
            return
        view, (state, remark) = session.view(), session.remark(say)
        widgets.puzzle.show(session.shapes(), (view.width, view.height))
        if state == "won" and self._result:
            found = say("play.found", found=len(session.found), n=len(self._result.answers))
            remark = say.sentences([remark, found])
        puzzle = session.table.puzzle
        opening = say(
            "solve.already_true" if puzzle.already_true else f"window.how_{puzzle.action}"
        )
        widgets.status.configure(text=remark or opening, foreground=TONES[state])

    def _refresh_answer(self) -> None:
        widgets, say, result = self.widgets, self.say, self._result
        unsolvable = self._answers_shown and result and result.complete and not result.answers
        widgets.answer.show(text=say("window.no_solution" if unsolvable else "window.answer_here"))
        if not self._answers_shown or result is None:
            widgets.verdict.configure(text=say("page.searching") if self._answers_shown else "")
            return
        lines = [] if result.answers and result.complete else [describe.verdict(result, say)]
        if self._advice:
            lines += describe.advice(result.puzzle, self._advice, say)
        if count := len(result.answers):
            rank = (self._answers_shown - 1) % count + 1
            answer = result.answers[rank - 1]
            equation = pretty(_shortened(answer.equation, _LONGEST_EQUATION))
            heading = say("play.answer_of", rank=rank, n=count, equation=equation)
            last = say("play.all_shown") if rank == count and result.complete else ""
            lines += [f"{heading}    {last}", describe.moves(answer, say)]
            if self.session:
                scene = answer_scene(answer, ROW_WIDTH, spaced=True)
                widgets.answer.show(scene_shapes(scene), (scene.width, scene.height))
        widgets.verdict.configure(text="\n".join(lines))


def _shortened(text: str, most: int) -> str:
    """Without its middle if need be, so that words never crowd out the boards."""
    return text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"
