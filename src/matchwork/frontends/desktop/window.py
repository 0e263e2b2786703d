"""The window: its parts, one below another, and how they show what is on the desk."""

import tkinter as tk
from collections.abc import Callable
from tkinter import messagebox, ttk
from typing import Any

from matchwork.core.words import Words
from matchwork.frontends.desktop import wording
from matchwork.frontends.desktop.canvas import BoardCanvas
from matchwork.frontends.desktop.desk import ROW_WIDTH, Desk
from matchwork.frontends.desktop.hand import Hand
from matchwork.frontends.desktop.menus import MenuBar
from matchwork.frontends.desktop.rows import ToolRow, TopRow, TypingRow
from matchwork.frontends.desktop.widgets import TONES, Paragraph, W, offer, set_style
from matchwork.game.lesson_screen import LessonScreen
from matchwork.game.progress import SUMMARY
from matchwork.game.screen import GameScreen

_LONGEST_NOTE, _LONGEST_VERDICT = 200, 600


class Window:
    def __init__(self, root: tk.Tk, lang: str) -> None:
        self.root, self._line = root, set_style(root)
        self.desk = desk = Desk(root, Words(lang), self._refresh)
        height = min(40 * self._line, root.winfo_screenheight() * 9 // 10)
        root.geometry(f"{min(52 * self._line, root.winfo_screenwidth())}x{height}")
        root.minsize(50 * self._line, min(height, 34 * self._line))
        self.menus = MenuBar(root, desk, self.ask_to_close)
        self._body = ttk.Frame(root, padding="9p")
        self._body.pack(fill="both", expand=True)
        self._body.columnconfigure(0, weight=1)
        self.top = self._stack(TopRow, desk=desk)
        self.task = self._stack(Paragraph, style="Heading.TLabel")
        self.limits = self._stack(Paragraph)
        self.puzzle = self._stack(BoardCanvas)
        self.status = self._stack(Paragraph, lines=2.5, anchor="nw")
        self.answer = self._stack(BoardCanvas)
        self._answer_row = self.answer.grid_info()["row"]
        self.verdict = self._stack(Paragraph)
        self.tools = self._stack(ToolRow, desk=desk, to_map=self.menus.pop_up_course)
        self.typing = self._stack(TypingRow, desk=desk)
        self.note = self._stack(Paragraph)
        self._body.rowconfigure(self.puzzle.grid_info()["row"], weight=1)
        self._hand = Hand(self.puzzle, desk)
        root.protocol("WM_DELETE_WINDOW", self.ask_to_close)
        if root.tk.call("tk", "windowingsystem") == "aqua":
            root.createcommand("tk::mac::Quit", self.ask_to_close)
        desk.do(desk.resume)

    def run(self) -> None:
        try:
            self.root.mainloop()
        finally:
            self.desk.background.close()

    def ask_to_close(self) -> None:
        question = self.desk.say("window.really_close")
        if messagebox.askokcancel("Matchwork", question, parent=self.root):
            self.desk.background.close()
            self.root.destroy()

    def _stack(self, kind: Callable[..., W], lines: float = 0, **options: Any) -> W:
        """With room for so many lines, so that the boards seldom shift when a text changes."""
        widget, row = kind(self._body, **options), self._body.grid_size()[1]
        widget.grid(row=row, sticky="nsew", pady="2p")
        self._body.rowconfigure(row, minsize=lines * self._line)
        return widget

    def _refresh(self) -> None:
        say, (board, lesson), (note, tone) = self.desk.say, self.desk.screens(), self.desk.note
        self.root.title(say("window.title"))
        self.menus.show()
        for row in self.top, self.tools, self.typing:
            for key, button in row.buttons.items():
                button.configure(text=say(key))
        self.top.show(lesson)
        self.tools.show(board, lesson)
        self.typing.show(lesson)
        self._show_puzzle(board, lesson)
        self._show_answer()
        self.note.configure(text=wording.shortened(note, _LONGEST_NOTE), foreground=TONES[tone])

    def _show_puzzle(self, board: GameScreen | None, lesson: LessonScreen | None) -> None:
        desk, say, puzzle = self.desk, self.desk.say, self.desk.puzzle
        task = puzzle.family.task(puzzle, say) if puzzle else ""
        status = say("page.searching") if desk.background.searching and not desk.solved else ""
        self._hand.see(None if board and board.scene else board)
        if lesson and lesson.page == SUMMARY:
            task, status = lesson.position, lesson.idea
            self.puzzle.show(text=wording.summary(lesson))
        elif not board:
            self.puzzle.show_scene(puzzle.family.scene(puzzle, ROW_WIDTH) if puzzle else None)
        elif board.scene:
            self.puzzle.show_scene(board.scene)
        if board and desk.game:
            status = wording.status(board, bool(desk.game.found), say)
        self.task.configure(text=task)
        self.limits.configure(text=desk.solved[1].limits[say.lang] if desk.solved else "")
        self.status.configure(text=status, foreground=TONES[board.tone if board else "plain"])

    def _show_answer(self) -> None:
        """Until an answer is asked for, the puzzle has the lower board's room too."""
        desk, say = self.desk, self.desk.say
        result = desk.solved[0] if desk.solved and desk.answers_shown else None
        self._body.rowconfigure(self._answer_row, weight=int(bool(result)))
        offer(result, self.answer, self.verdict)
        if result and result.answers:
            self.answer.show_scene(result.puzzle.family.scene(result.answers[desk.rank], ROW_WIDTH))
        else:
            self.answer.show(text=say("window.no_solution") if result and result.complete else "")
        verdict = wording.verdict(result, desk.rank, desk.advice, say) if result else ""
        self.verdict.configure(text=wording.shortened(verdict, _LONGEST_VERDICT))
