"""What lies in the window, and all that can be done to it. It has no widgets."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, NotationError
from matchwork.core.options import side_options
from matchwork.core.puzzle import Puzzle
from matchwork.core.registry import Goal
from matchwork.core.result import Advice, Result
from matchwork.core.solving import TIME_LIMIT, solve, solve_fewest
from matchwork.core.table import Refusal
from matchwork.core.task import KEYWORDS, MOST_MOVES_TRIED, Task
from matchwork.core.words import Words
from matchwork.frontends.desktop.background import Background
from matchwork.frontends.desktop.progress_file import ProgressFile
from matchwork.game.briefing import Briefing, briefed
from matchwork.game.dealing import ARITHMETIC, DealRequest, PuzzleChoice, deal
from matchwork.game.game import Game
from matchwork.game.lesson_screen import LessonScreen, board_screen, lesson_screen
from matchwork.game.screen import GameScreen, Tone, screen
from matchwork.game.session import Seat, Session
from matchwork.storage.bank import Bank, Entry, describe, has_task

ROW_WIDTH = 24
_FREE, _LESSON = Seat("free"), Seat("lesson")


class Desk:
    def __init__(self, root: tk.Tk, say: Words, changed: Callable[[], None]) -> None:
        self.say, self._changed = say, changed
        self.background = Background(root, self.do)
        self._file = ProgressFile()
        self.players = self._file.players
        self.task: Task | None = None
        """Until one is chosen, a typed puzzle gets the fewest moves that work."""
        self.options: dict[str, Any] = {}
        """Those that were changed in the Rules menu, of any family."""
        self.note: tuple[str, Tone] = "", "plain"
        self.puzzle: Puzzle | None = None
        self.solved: tuple[Result, Briefing] | None = None
        self.advice: Advice | None = None
        self.answers_shown = 0
        """How often an answer was asked for, which may be before the search has ended."""
        self._seat = _FREE

    def do(self, action: Callable[..., object], *arguments: object) -> None:
        """Every control and every finished search comes through here."""
        for step in partial(action, *arguments), self._keep_progress:
            try:
                step()
            except MatchworkError as error:
                other_kind = isinstance(error, NotationError) and error.goals
                advice = [self.say("window.choose_goal")] if other_kind else []
                self.tell(self.say.sentences([error.message(self.say.lang), *advice]), "bad")
        self._changed()

    def tell(self, text: str = "", tone: Tone = "plain") -> None:
        self.note = text, tone

    def _keep_progress(self) -> None:
        self.session.record(self._seat)
        self._file.save()

    # What there is to show

    @property
    def session(self) -> Session:
        return self.players.playing.session

    @property
    def game(self) -> Game | None:
        """None during a search, and for a puzzle that cannot be played."""
        return self.session.game(self._seat) if self.solved else None

    def screens(self) -> tuple[GameScreen | None, LessonScreen | None]:
        game, progress, say = self.game, self.session.progress, self.say
        if self._seat == _FREE:
            return screen(game, say, ROW_WIDTH) if game else None, None
        board = board_screen(progress, progress.lesson, game, say, ROW_WIDTH) if game else None
        return board, lesson_screen(progress, progress.lesson, game, say)

    @property
    def choice(self) -> PuzzleChoice:
        """As the controls have it. Puzzles are dealt for the nearest."""
        choice = self.session.choice
        task = self.task or choice.task
        negatives = self.options.get("negatives", choice.negatives)
        return replace(choice, action=task.action, n=task.n, negatives=negatives)

    @property
    def goal(self) -> Goal:
        return registry.goal(self.session.choice.goal)

    def _rules(self, goal: Goal) -> dict[str, Any]:
        names = {one.name for one in side_options(goal.rules)}
        return {name: value for name, value in self.options.items() if name in names}

    # The course

    def resume(self) -> None:
        """Go on where the one who is playing stopped. A new player starts the course."""
        if self.session.progress.lesson or not self.session.recent:
            self.open_lesson()
        else:
            self.deal()

    def open_lesson(self, link: str | None = None) -> None:
        """By default the lesson last played."""
        progress = self.session.progress
        progress.lesson = link or progress.current_link()
        self._lay(progress.puzzle(progress.lesson), seat=_LESSON)

    def turn_to(self, page: int) -> None:
        self.session.turn_to(_LESSON, page)
        self.open_lesson()

    def go_on(self) -> bool:
        """False if there is no way on but to choose a lesson."""
        if goes_on := self.session.next(_LESSON).mode != "map":
            self.open_lesson()
        return goes_on

    # Free play

    def deal(self, **changes: Any) -> None:
        session, wanted = self.session, replace(self.choice, **changes)
        session.next(_FREE)  # first, as how the last puzzle went sets the pace
        choice = session.choice = wanted.nearest()
        rules = self._rules(self.goal)
        rules.pop("negatives", None)  # it is a part of the choice
        request = DealRequest(session.paced(choice), session.recent)
        self._lay(None, partial(deal, request, uses_bank=True, **rules))
        other_task = self.task not in (None, choice.task) and not self.goal.rules.question
        if other_task or choice.level != wanted.level:
            self.tell(self.say("window.nearest"))

    def change_sums(self, arithmetic: str) -> None:
        for name in ARITHMETIC[arithmetic]:
            self.options.pop(name, None)
        self.deal(arithmetic=arithmetic)

    def change_task(self, task: Task) -> None:
        self.task = task
        self.vary(action=task.action, n=task.n)

    def change_rule(self, name: str, value: object) -> None:
        if self.puzzle:  # first, so that a rule which it refuses is not kept
            self.vary(**{name: value})
        self.options[name] = value
        if not self.puzzle:
            self.deal()

    def vary(self, **fields: object) -> None:
        """Set the puzzle on show anew, with these fields of its JSON."""
        if not self.puzzle:
            self.deal()
        elif (puzzle := Puzzle.from_json(self.puzzle.to_json() | fields)) != self.puzzle:
            self._lay(puzzle)

    def try_out(self, text: str, target: int) -> None:
        puzzle, counted = self._typed(text, target)
        fewest = partial(solve_fewest, puzzle, TIME_LIMIT, MOST_MOVES_TRIED)
        self._lay(puzzle, None if counted else fewest)

    def add(self, text: str, target: int, then: Callable[[], None]) -> None:
        puzzle, counted = self._typed(text, target)

        def keep() -> tuple[Entry, bool]:
            with Bank() as bank:
                return bank.add(puzzle, fewest=not counted)

        def kept(added: tuple[Entry, bool]) -> None:
            self._lay(added[0].puzzle)
            self.tell(describe.added(*added, counted, self.say), "good")
            then()

        self.background.chore(keep, kept)

    def _typed(self, text: str, target: int) -> tuple[Puzzle, bool]:
        """The puzzle, and whether its count is settled. A name such as `fish` brings its goal."""
        implied = registry.implied(text)
        goal = registry.goal(implied.get("goal", self.goal.name))
        usual_task = implied.keys() & KEYWORDS.values()
        task = self.task.keywords if self.task and not usual_task else {}
        counted = {goal.counted_by: target} if goal.counted_by else {}
        puzzle = Puzzle.parse(text, goal=goal.name, **task, **counted, **self._rules(goal))
        return puzzle, bool(task or usual_task) or has_task(text)

    def _lay(
        self, puzzle: Puzzle | None, search: Callable[[], Result] | None = None, seat: Seat = _FREE
    ) -> None:
        """Show the puzzle, and solve it. There is none yet in a deal, and none in a summary."""
        session = self.session
        self.puzzle, self.solved, self.advice, self.answers_shown = puzzle, None, None, 0
        self._seat = seat
        self.tell()
        session.games.pop("free", None)
        if seat == _FREE:
            session.progress.lesson = ""
        if seat == _FREE and puzzle:
            goal = puzzle.rules.to_json().get("goal")
            session.choice = replace(session.choice, goal=goal).nearest()
        self.background.stop_search()
        if search := search or (partial(solve, puzzle) if puzzle else None):
            self.background.search(partial(briefed, search), self._found)

    def _found(self, solved: tuple[Result, Briefing]) -> None:
        self.puzzle, self.solved = solved[0].puzzle, solved
        try:
            self.puzzle.family.table(self.puzzle)
            self.session.take(self._seat, self.puzzle, solved[1])
        except Refusal as refusal:
            self.tell(refusal.message(self.say.lang), "note")
        self._give_away()

    # The lower board

    def show_answer(self, first: bool) -> None:
        self.tell()
        self.answers_shown = 1 if first else self.answers_shown + 1
        self._give_away()

    @property
    def rank(self) -> int:
        """Of the answer on the lower board, from 0."""
        return (self.answers_shown - 1) % max(self.solved[0].distinct if self.solved else 0, 1)

    def _give_away(self) -> None:
        """Tell the game which answer is on the lower board, and ask for advice once."""
        if not (self.answers_shown and self.solved):
            return
        result, _ = self.solved
        if self.game and result.answers:
            self.game.give_away(result.answers[self.rank].text, self.session.score)
        if self.advice is None:
            self.advice = Advice()
            advise = partial(result.puzzle.family.advise, result)
            self.background.search(advise, partial(setattr, self, "advice"))
