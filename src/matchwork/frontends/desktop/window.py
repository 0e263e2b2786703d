"""What the window's controls do. Each changes the state, and `_refresh` shows all of it anew."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tkinter import messagebox
from typing import Any

from matchwork.core.errors import MatchworkError, NotationError
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Advice
from matchwork.core.solving import distinct
from matchwork.core.table import Refusal
from matchwork.core.words import Words
from matchwork.frontends.desktop import searches, wording
from matchwork.frontends.desktop.background import Background
from matchwork.frontends.desktop.hand import Hand
from matchwork.frontends.desktop.lesson_bar import with_guide
from matchwork.frontends.desktop.menus import Menus
from matchwork.frontends.desktop.progress_file import ProgressFile
from matchwork.frontends.desktop.searches import BriefedResult
from matchwork.frontends.desktop.settings import Settings
from matchwork.frontends.desktop.widgets import TONES, Widgets
from matchwork.game.dealing import ARITHMETIC, DealRequest, Dealt
from matchwork.game.game import Game
from matchwork.game.hinting import next_hint
from matchwork.game.lesson_screen import board_screen, lesson_screen
from matchwork.game.progress import EXAMPLE
from matchwork.game.screen import GameScreen, Tone, screen
from matchwork.game.session import Seat, Session
from matchwork.storage.bank import Bank, Entry, describe

_ROW_WIDTH = 24
_LONGEST_NOTE, _LONGEST_VERDICT = 200, 600
_FREE, _LESSON = Seat("free"), Seat("lesson")


class Window:
    def __init__(self, root: tk.Tk, lang: str) -> None:
        self.root, self.say = root, Words(lang)
        self._file, self.settings, self._seat = ProgressFile(), Settings(), _FREE
        self.players = self._file.players
        self.puzzle: Puzzle | None = None
        self._solved: BriefedResult | None = None
        self._advice: Advice | None = None
        self._answers_shown = 0
        self.widgets, self.menus = Widgets(root), Menus(self)
        self.background = Background(root, self._complain)
        self._connect()
        self._translate()
        self.resume()

    @property
    def session(self) -> Session:
        return self.players.playing.session

    @property
    def game(self) -> Game | None:
        """None during a search, and for a puzzle that cannot be played."""
        return self.session.game(self._seat) if self._solved else None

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
        self._translate()
        self.tell("")
        self._refresh()

    def _translate(self) -> None:
        self.root.title(self.say("window.title"))
        self.widgets.translate(self.say)
        self.menus.translate(self.say)

    def change_rule(self, name: str, value: object) -> None:
        if self._vary({name: list(value) if isinstance(value, tuple) else value}):
            self.settings.options[name] = value

    def change_sums(self, arithmetic: str) -> None:
        for name in ARITHMETIC[arithmetic]:
            self.settings.options.pop(name, None)
        self._new_puzzle(arithmetic=arithmetic)

    def resume(self) -> None:
        """Go on where the one who is playing stopped. A new player starts the course."""
        session = self.session
        self._hand = Hand(self.widgets.puzzle, session.score, self._refresh_puzzle)
        self.settings.choice = session.choice
        if session.progress.lesson or not session.recent:
            self.open_lesson(None)
        else:
            self._new_puzzle()

    def open_lesson(self, link: str | None) -> None:
        """With None, the lesson last played."""
        progress = self.session.progress
        progress.lesson = link or progress.current_link()
        puzzle = progress.puzzle(progress.lesson)
        self.tell("")
        self._search(puzzle, partial(searches.solved, puzzle) if puzzle else None, _LESSON)

    def keep_progress(self) -> None:
        self.session.record(self._seat)
        try:
            self._file.save()
        except MatchworkError as error:
            self.tell(error.message(self.say.lang), "bad")

    def tell(self, text: str, tone: Tone = "plain") -> None:
        text = wording.shortened(text, _LONGEST_NOTE)
        self.widgets.note.configure(text=text, foreground=TONES[tone])

    def _connect(self) -> None:
        widgets = self.widgets
        commands: dict[str, Callable[[], None]] = {
            "new": self._new_puzzle,
            "undo": partial(self._play, Game.undo),
            "turn": partial(self._play, lambda game: game.turn(self.session.score)),
            "check": self._say_number,
            "hint": partial(self._play, next_hint),
            "show": partial(self._show_answer, first=True),
            "next": partial(self._show_answer, first=False),
            "try": partial(self._typed, self._try),
            "add": partial(self._typed, self._add),
        }
        for name, command in commands.items():
            widgets.buttons[name].configure(command=command)
        for control in (*widgets.counts, widgets.more):
            control["command"] = lambda: self._change_task(n=widgets.sticks.get())
        widgets.action.on_change(lambda action: self._change_task(action=action))
        widgets.goal.on_change(lambda goal: self._new_puzzle(goal=goal))
        widgets.level.on_change(lambda level: self._new_puzzle(level=level))
        widgets.lesson.onward.configure(command=self._go_on)
        widgets.number.bind("<Return>", lambda _: self._say_number())
        widgets.target_box.configure(command=self._change_target)
        widgets.entry.bind("<Return>", lambda _: self._typed(self._try))
        self.root.protocol("WM_DELETE_WINDOW", self.ask_to_close)
        if self.root.tk.call("tk", "windowingsystem") == "aqua":
            self.root.createcommand("tk::mac::Quit", self.ask_to_close)

    def _complain(self, error: MatchworkError) -> None:
        self.tell(error.message(self.say.lang), "bad")
        self._refresh()

    # Choosing the puzzle

    def _new_puzzle(self, **changes: Any) -> None:
        settings, session = self.settings, self.session
        settings.choose(**changes)
        negatives = settings.options.get("negatives", settings.choice.negatives)
        choice = replace(settings.choice, negatives=negatives).nearest()
        as_chosen = not settings.has_task or choice.n == settings.choice.n
        as_chosen &= choice.level == settings.choice.level
        self.tell("" if as_chosen else self.say("window.nearest"))
        rules = {name: value for name, value in settings.rules.items() if name != "negatives"}
        session.next(_FREE)  # first, as how the last puzzle went sets the pace
        session.choice = choice
        request = DealRequest(session.paced(choice), session.recent)
        self._search(None, partial(searches.dealt, request, rules))

    def _go_on(self) -> None:
        if self.session.next(_LESSON).mode == "map":
            self.menus.course.tk_popup(*self.root.winfo_pointerxy())
        else:
            self.open_lesson(None)

    def _turn_to(self, page: int) -> None:
        self.session.turn_to(_LESSON, page)
        self.open_lesson(None)

    def _typed(self, use: Callable[[Puzzle], None]) -> None:
        try:
            use(self.settings.typed(self.widgets.entry.get(), self.widgets.target.get()))
        except MatchworkError as error:
            other_kind = isinstance(error, NotationError) and error.goals
            advice = [self.say("window.choose_goal")] if other_kind else []
            self.tell(self.say.sentences([error.message(self.say.lang), *advice]), "bad")

    def _try(self, puzzle: Puzzle) -> None:
        self.tell("")
        self._search(puzzle, partial(searches.solved, puzzle, not self.settings.has_task))

    def _add(self, puzzle: Puzzle) -> None:
        typed, counted = self.widgets.entry.get(), self.settings.has_task

        def keep() -> tuple[Entry, bool]:
            with Bank() as bank:
                return bank.add(puzzle, fewest=not counted)

        def kept(added: tuple[Entry, bool]) -> None:
            if self.widgets.entry.get() == typed:
                self.widgets.entry.delete(0, "end")
            self.tell(describe.added(*added, counted, self.say), "good")
            self._search(added[0].puzzle, partial(searches.solved, added[0].puzzle))

        self.background.chore(keep, kept)

    def _change_task(self, **change: Any) -> None:
        """Apply the task in the controls to this puzzle, and to those that follow."""
        shown = {"action": self.widgets.action.value, "n": max(self.widgets.sticks.get(), 1)}
        self.settings.choose(**shown | change)
        self.settings.has_task = True
        self._vary(shown | change)

    def _change_target(self) -> None:
        if self.puzzle and self.settings.target_name:
            self._vary({self.settings.target_name: self.widgets.target.get()})

    def _vary(self, fields: dict[str, Any]) -> bool:
        """Set the puzzle on show anew, with these fields of its JSON. False if it cannot be."""
        if self.puzzle is None:
            self.root.after_idle(self._new_puzzle)  # once the change has been noted
            return True
        try:
            puzzle = Puzzle.from_json(self.puzzle.to_json() | fields)
        except MatchworkError as error:
            self._complain(error)
            return False
        if puzzle != self.puzzle:
            self.tell("")
            self._search(puzzle, partial(searches.solved, puzzle))
        return True

    def _search(
        self, puzzle: Puzzle | None, work: Callable[[], BriefedResult] | None, seat: Seat = _FREE
    ) -> None:
        """A lesson's summary has no puzzle, and no work."""
        self.puzzle, self._solved, self._advice, self._answers_shown = puzzle, None, None, 0
        self._seat = seat
        self.session.games.pop("free", None)
        if seat == _FREE:
            self.session.progress.lesson = ""
        self.widgets.number.delete(0, "end")
        self.background.stop_search()
        if work:
            self.background.search(work, self._found)
        self._refresh()

    def _found(self, solved: BriefedResult) -> None:
        self.puzzle, self._solved = solved.result.puzzle, solved
        try:
            self.puzzle.family.table(self.puzzle)
            self.session.take(self._seat, Dealt(self.puzzle, solved.briefing))
        except Refusal as refusal:
            self.tell(refusal.message(self.say.lang), "note")
        self._note_as_shown()
        self._refresh()

    # Playing

    def _play(self, action: Callable[[Game], None]) -> None:
        if game := self.game:
            action(game)
            self._refresh_puzzle()

    def _say_number(self) -> None:
        if (typed := self.widgets.number.get().strip()).isdecimal() and len(typed) < 10:
            self._play(lambda game: game.say(int(typed), self.session.score))
        else:
            self.tell(self.say("play.how_count"), "note")

    def _show_answer(self, first: bool) -> None:
        self.tell("")
        self._answers_shown = 1 if first else self._answers_shown + 1
        self._note_as_shown()
        self._refresh()

    @property
    def _rank(self) -> int:
        count = self._solved.result.distinct if self._solved else 0
        return (self._answers_shown - 1) % max(count, 1)

    def _note_as_shown(self) -> None:
        """Tell the game which answer is on the lower board, and ask for advice once."""
        if self._answers_shown and self._solved and self._advice is None:
            self._advice = Advice()
            self.background.search(partial(searches.advised, self._solved.result), self._advised)
        if self._answers_shown and (game := self.game):
            game.showing = self._rank - 1 if self._rank else None
            game.reveal(self.session.score)
            game.showing = None

    def _advised(self, advice: Advice) -> None:
        self._advice = advice
        self._refresh_answer()

    # Showing

    def _refresh(self) -> None:
        widgets, say, puzzle, solved = self.widgets, self.say, self.puzzle, self._solved
        widgets.show_choice(self.settings, puzzle, say)
        self.menus.show_rules(puzzle, say)
        for name in "show", "next":
            widgets.enable(name, puzzle is not None and not self._is_example)
        widgets.task.configure(text=puzzle.family.task(puzzle, say) if puzzle else "")
        widgets.limits.configure(text=solved.briefing.limits[say.lang] if solved else "")
        widgets.difficulty.configure(text=wording.grades(solved, say) if solved else self._waiting)
        self._refresh_puzzle()
        self._refresh_answer()

    @property
    def _is_example(self) -> bool:
        progress = self.session.progress
        return self._seat == _LESSON and progress.page(progress.lesson) == EXAMPLE

    @property
    def _waiting(self) -> str:
        return self.say("page.searching") if self.background.searching else ""

    def _screen(self, game: Game) -> GameScreen:
        if self._seat == _FREE:
            return screen(game, self.say, _ROW_WIDTH)
        progress = self.session.progress
        return with_guide(board_screen(progress, progress.lesson, game, self.say, _ROW_WIDTH))

    def _refresh_puzzle(self) -> None:
        widgets, say, game, puzzle = self.widgets, self.say, self.game, self.puzzle
        self.keep_progress()
        shown = self._screen(game) if game else None
        playing = shown if not self._is_example else None
        widgets.enable("undo", bool(playing and playing.can_undo))
        widgets.enable("hint", bool(playing and playing.can_help))
        widgets.offer_to_answer(
            bool(playing and playing.can_turn), bool(playing and playing.view.asks_number)
        )
        if game and shown and not shown.scene:
            self._hand.show(game, shown)
        else:
            self._hand.let_go()
            unplayed = puzzle.family.scene(puzzle, _ROW_WIDTH) if puzzle else None
            widgets.puzzle.show_scene(shown.scene if shown else unplayed)
        text = wording.status(shown, bool(game.found), say) if game and shown else ""
        widgets.status.configure(text=text, foreground=TONES[shown.tone if shown else "plain"])
        widgets.show_lesson_bar(self._seat == _LESSON)
        if self._seat == _LESSON:
            self._refresh_lesson()

    def _refresh_lesson(self) -> None:
        widgets, progress = self.widgets, self.session.progress
        lesson = lesson_screen(progress, progress.lesson, self.game, self.say)
        widgets.difficulty.configure(text="")  # a child's first puzzle would be called hard
        widgets.lesson.show(lesson, self._turn_to)
        if lesson.rows:
            widgets.task.configure(text=lesson.position)
            widgets.puzzle.show(text=wording.summary(lesson))
            widgets.status.configure(text=lesson.idea)

    def _refresh_answer(self) -> None:
        widgets, say = self.widgets, self.say
        if not (self._answers_shown and self._solved):
            widgets.answer.show(text=say("window.answer_here"))
            widgets.verdict.configure(text=self._waiting if self._answers_shown else "")
            return
        result = self._solved.result
        if result.answers:
            answer = distinct(result)[self._rank]
            widgets.answer.show_scene(result.puzzle.family.scene(answer, _ROW_WIDTH))
        else:
            widgets.answer.show(text=say("window.no_solution") if result.complete else "")
        verdict = wording.verdict(result, self._rank, self._advice, say)
        widgets.verdict.configure(text=wording.shortened(verdict, _LONGEST_VERDICT))
