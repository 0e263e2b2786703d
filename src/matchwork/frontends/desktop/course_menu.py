"""The Course menu, which is the window's map: lessons, players, and progress as a file."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import filedialog, simpledialog
from typing import Protocol

from matchwork.core.errors import MatchworkError
from matchwork.core.words import Words
from matchwork.frontends.desktop import progress_file
from matchwork.game.game import MOST_STARS
from matchwork.game.players import Player, Players
from matchwork.game.screen import Tone


class CourseOwner(Protocol):
    """What the menu needs of the window."""

    root: tk.Tk
    say: Words
    players: Players

    def open_lesson(self, link: str | None) -> None: ...
    def resume(self) -> None: ...
    def keep_progress(self) -> None: ...
    def tell(self, text: str, tone: Tone = "plain") -> None: ...


class CourseMenu(tk.Menu):
    def __init__(self, bar: tk.Menu, window: CourseOwner) -> None:
        super().__init__(bar, tearoff=False, postcommand=self.fill)
        self._window = window
        self._all_open, self._playing = tk.BooleanVar(self), tk.IntVar(self)
        self.players = tk.Menu(self, tearoff=False)

    def fill(self) -> None:
        window, say = self._window, self._window.say
        progress = window.players.playing.session.progress
        self.delete(0, "end")
        self._fill_players()
        self.add_cascade(label=say("players.title"), menu=self.players)
        self._all_open.set(progress.all_open)
        self.add_checkbutton(
            label=say("players.open_all"), variable=self._all_open, command=self._open_all
        )
        self.add_separator()
        for at, (lesson, is_open, _, stars) in enumerate(stops := progress.stops()):
            self.add_command(
                label=lesson.title(say.lang),
                accelerator=f"★ {stars}/{MOST_STARS * len(lesson.puzzles)}",
                state="normal" if is_open else "disabled",
                columnbreak=at == (len(stops) - 2) // 2,  # or it is too tall for a laptop
                command=partial(window.open_lesson, lesson.id),
            )

    def _fill_players(self) -> None:
        say, menu = self._window.say, self.players
        menu.delete(0, "end")
        self._playing.set(0)
        for at, player in enumerate(self._window.players.all):
            switch = partial(self._switch_to, player)
            menu.add_radiobutton(
                label=player.label(say), variable=self._playing, value=at, command=switch
            )
        menu.add_separator()
        for key, work in ("add", self._add), ("save", self._save), ("load", self._load):
            menu.add_command(label=say(f"players.{key}"), command=partial(self._attempt, work))

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except MatchworkError as error:
            self._window.tell(error.message(self._window.say.lang), "bad")

    def _open_all(self) -> None:
        self._window.players.playing.session.progress.all_open = self._all_open.get()
        self._window.keep_progress()

    def _switch_to(self, player: Player) -> None:
        self._window.players.switch_to(player)
        self._window.resume()

    def _add(self) -> None:
        window = self._window
        if name := simpledialog.askstring(
            "Matchwork", window.say("window.name"), parent=window.root
        ):
            window.players.add(Player(name))
            window.resume()

    def _save(self) -> None:
        window = self._window
        name = "matchwork-progress.json"
        if path := filedialog.asksaveasfilename(parent=window.root, initialfile=name):
            progress_file.write(window.players, path)
            window.tell(window.say("window.progress_saved", path=path), "good")

    def _load(self) -> None:
        window = self._window
        if path := filedialog.askopenfilename(parent=window.root):
            window.players.load(loaded := progress_file.read(path))
            window.resume()
            window.tell(window.say("players.loaded", n=len(loaded.all)), "good")
