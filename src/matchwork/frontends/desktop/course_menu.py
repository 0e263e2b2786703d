"""The Course and Players menus, which are the window's map."""

import tkinter as tk
from functools import partial
from tkinter import filedialog, simpledialog

from matchwork.frontends.desktop import progress_file
from matchwork.frontends.desktop.desk import Desk
from matchwork.frontends.desktop.widgets import LiveMenu
from matchwork.game.game import MOST_STARS
from matchwork.game.players import Player
from matchwork.storage.lessons import course


def fill_course(menu: LiveMenu) -> None:
    desk, progress = menu.desk, menu.desk.session.progress
    open_ids, toggle = progress.open_ids(), partial(setattr, progress, "all_open")
    for at, lesson in enumerate(course()):
        menu.item(
            lesson.title(desk.say.lang),
            desk.open_lesson,
            lesson.id,
            accelerator=f"★ {sum(progress.stars_in(lesson))}/{MOST_STARS * len(lesson.puzzles)}",
            state="normal" if lesson.id in open_ids else "disabled",
            columnbreak=at == len(course()) // 2 + 1,  # or it is too tall for a laptop
        )
    menu.tick(desk.say("players.open_all"), progress.all_open, toggle, not progress.all_open)


def fill_players(menu: LiveMenu) -> None:
    desk = menu.desk
    for player in desk.players.all:
        menu.tick(player.label(desk.say), player is desk.players.playing, _switch_to, desk, player)
    menu.add_separator()
    for key, action in ("add", _add), ("save", _save), ("load", _load):
        menu.item(desk.say(f"players.{key}"), action, desk, menu.nametowidget("."))


def _switch_to(desk: Desk, player: Player) -> None:
    desk.players.switch_to(player)
    desk.resume()


def _add(desk: Desk, root: tk.Tk) -> None:
    if name := simpledialog.askstring("Matchwork", desk.say("window.name"), parent=root):
        desk.players.add(Player(name))
        desk.resume()


def _save(desk: Desk, root: tk.Tk) -> None:
    if path := filedialog.asksaveasfilename(parent=root, initialfile="matchwork-progress.json"):
        progress_file.write(desk.players, path)
        desk.tell(desk.say("window.progress_saved", path=path), "good")


def _load(desk: Desk, root: tk.Tk) -> None:
    if path := filedialog.askopenfilename(parent=root):
        desk.players.load(loaded := progress_file.read(path))
        desk.resume()
        desk.tell(desk.say("players.loaded", n=len(loaded.all)), "good")
