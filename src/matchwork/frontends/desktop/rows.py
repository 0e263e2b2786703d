"""The window's rows of controls: what each does to the desk, and how it shows the desk."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from matchwork.core import registry
from matchwork.core.task import KEYWORDS, MAX_STICKS, Task
from matchwork.frontends.desktop import wording
from matchwork.frontends.desktop.desk import Desk
from matchwork.frontends.desktop.widgets import (
    ControlRow,
    LiveMenu,
    Paragraph,
    Picker,
    enable,
    offer,
)
from matchwork.game.game import Game
from matchwork.game.hinting import next_hint
from matchwork.game.lesson_screen import LessonScreen
from matchwork.game.progress import EXAMPLE, SUMMARY
from matchwork.game.screen import GameScreen

_MOST_SHAPES, _LONGEST_NUMBER, _LONGEST_TITLE = 99, 9, 40


class TopRow(ControlRow):
    """Free play's choices, or in a lesson its title and its pages."""

    def __init__(self, parent: tk.Misc, desk: Desk) -> None:
        super().__init__(parent, desk)
        self.button("play.new", desk.deal)
        self.goal: Picker = self.add(Picker, lambda: desk.deal(goal=self.goal.value), width=17)
        self.level: Picker = self.add(Picker, lambda: desk.deal(level=self.level.value), width=9)
        self.action = self.add(Picker, self._change_task, width=9)
        self.sticks = tk.IntVar(self, 1)
        count = partial(self.add, ttk.Radiobutton, self._change_task, variable=self.sticks)
        self.counts = [count(value=n) for n in (1, 2)]
        self.more = self.number_box(self.sticks, MAX_STICKS, self._change_task)
        self.title = self.add(ttk.Label, stretch=True, style="Accent.TLabel", anchor="e")
        self.pages = self.add(ttk.Menubutton)
        self.menu = LiveMenu(self.pages, desk, self._fill_pages)
        self.pages.configure(menu=self.menu)

    def _change_task(self) -> None:
        self.desk.change_task(Task(self.action.value, max(self.sticks.get(), 1)))

    def _fill_pages(self, menu: LiveMenu) -> None:
        desk, (_, lesson) = self.desk, self.desk.screens()
        assert lesson
        if lesson.has_example:
            menu.item(desk.say("play.see_example"), desk.turn_to, EXAMPLE)
        for page, stars in enumerate(lesson.stars):
            menu.item(f"{page + 1}   {wording.star_row(stars)}", desk.turn_to, page)
        menu.item(desk.say("play.finish"), desk.turn_to, SUMMARY)

    def show(self, lesson: LessonScreen | None) -> None:
        """The task is that of the puzzle on show, if there is one."""
        desk, say, choice = self.desk, self.desk.say, self.desk.session.choice
        goals = registry.goals(having="making")
        self.goal.show({one.name: one.label.text(say.lang) for one in goals}, choice.goal)
        levels = {n: say("grade.level", level=n).capitalize() for n in choice.levels}
        self.level.show({None: say("window.paced"), **levels}, choice.level)
        task = desk.puzzle or desk.choice
        self.action.show({one: say(f"page.action_{one}") for one in KEYWORDS}, task.action)
        self.sticks.set(task.n)
        for n, count in enumerate(self.counts, start=1):
            count.configure(text=say("page.n_sticks", n=n))
        offer(not lesson, self.goal, self.level)
        offer(not lesson and not desk.goal.rules.question, self.action, *self.counts, self.more)
        offer(lesson, self.title, self.pages)
        if lesson:
            self.title.configure(text=wording.shortened(lesson.title, _LONGEST_TITLE))
            self.pages.configure(text=lesson.position)


class ToolRow(ControlRow):
    """What is done in a game; and beside that the puzzle's grades, or the way on in a lesson."""

    def __init__(self, parent: tk.Misc, desk: Desk, to_map: Callable[[], None]) -> None:
        super().__init__(parent, desk)
        self._undo = self.button("play.undo", partial(self._play, Game.undo))
        self._turn = self.button("play.turn", partial(self._play, self._turn_board))
        self.number = self.entry(4, partial(self._play, self._say_number))
        self._check = self.button("play.check", partial(self._play, self._say_number))
        self._hint = self.button("play.hint", partial(self._play, next_hint))
        self._show = self.button("play.show", partial(desk.show_answer, first=True))
        self._next = self.button("play.next_answer", partial(desk.show_answer, first=False))
        self.difficulty = self.add(Paragraph, stretch=True, style="Accent.TLabel", anchor="e")
        self.onward = self.add(ttk.Button, lambda: desk.go_on() or self.after_idle(to_map))
        for button in self._next, self.onward:
            button.bind("<Double-Button-1>", lambda _: "break")  # it counts as one click

    def _play(self, action: Callable[[Game], None]) -> None:
        if game := self.desk.game:
            self.desk.tell()
            action(game)

    def _turn_board(self, game: Game) -> None:
        game.turn(self.desk.session.score)

    def _say_number(self, game: Game) -> None:
        if (typed := self.number.get().strip()).isdecimal() and len(typed) <= _LONGEST_NUMBER:
            game.say(int(typed), self.desk.session.score)
            self.number.selection_range(0, "end")  # so that the next guess replaces it
        else:
            self.desk.tell(self.desk.say("play.how_count"), "note")

    def show(self, board: GameScreen | None, lesson: LessonScreen | None) -> None:
        desk, say = self.desk, self.desk.say
        only_to_watch = lesson and lesson.page in (EXAMPLE, SUMMARY)
        board = None if only_to_watch else board
        counting, turning = board and board.view.asks_number, board and board.can_turn
        if not counting:
            self.number.delete(0, "end")
        elif not self.number.grid_info():
            self.number.focus_set()
        offer(counting, self.number, self._check)
        offer(turning, self._turn)
        offer(not (counting or turning or only_to_watch), self._undo)
        offer(not (counting or only_to_watch), self._next)
        offer(not only_to_watch, self._hint, self._show)
        enable(board and board.can_undo, self._undo)
        enable(board and board.can_help, self._hint)
        enable(desk.puzzle and not only_to_watch, self._show, self._next)
        # In a lesson, a child's first puzzle would be called hard.
        grades = wording.grades(*desk.solved, say) if desk.solved and not lesson else ""
        self.difficulty.configure(text=grades, justify="right")
        offer(lesson, self.onward)
        if lesson:
            is_due = only_to_watch or (desk.game and desk.game.result)
            self.onward.configure(text=lesson.onward, style="Primary.TButton" if is_due else "")


class TypingRow(ControlRow):
    """For a puzzle of one's own."""

    def __init__(self, parent: tk.Misc, desk: Desk) -> None:
        super().__init__(parent, desk)
        self._prompt = self.add(ttk.Label)
        self.text = self.entry(16, self._try)
        self.button("window.try", self._try)
        self.button("page.add", self._add)
        self.target = tk.IntVar(self, 1)
        self._label = self.add(ttk.Label, stretch=True, anchor="e")
        self._box = self.number_box(self.target, _MOST_SHAPES, self._change_target)

    def _try(self) -> None:
        self.desk.try_out(self.text.get(), self.target.get())

    def _add(self) -> None:
        def clear() -> None:
            if self.text.get() == typed:
                self.text.delete(0, "end")

        self.desk.add(typed := self.text.get(), self.target.get(), then=clear)

    def _change_target(self) -> None:
        if self.desk.puzzle and (name := self.desk.goal.counted_by):
            self.desk.vary(**{name: self.target.get()})

    def show(self, lesson: LessonScreen | None) -> None:
        say, goal, puzzle = self.desk.say, self.desk.goal, self.desk.puzzle
        self._prompt.configure(text=say("window.prompt", example=goal.words("example")))
        offer(goal.counted_by and not lesson, self._label, self._box)
        for option in (one for one in goal.options if one.name == goal.counted_by):
            self._label.configure(text=option.label.text(say.lang))
            self.target.set(puzzle.to_json().get(option.name, 1) if puzzle else self.target.get())
