"""All that one player has: the score, the games under way, the round, and the course."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from matchwork.core.errors import MatchworkError
from matchwork.core.links import puzzle_id
from matchwork.core.puzzle import Puzzle
from matchwork.game.briefing import ANSWERS_KEPT, Briefing
from matchwork.game.days import playable_day
from matchwork.game.dealing import DealRequest, PuzzleChoice
from matchwork.game.game import MOST_STARS, Game
from matchwork.game.progress import SUMMARY, Progress, lesson_at
from matchwork.game.score import Score, short_key

Mode = Literal["free", "daily", "round", "lesson", "map"]

ROUND = 10
_RECENT = 400
_GAMES_KEPT = {"link ": 8, "lesson ": 6, "daily ": 2}
_CLEAN_WINS_A_LEVEL = 3
_UNUSABLE = (MatchworkError, TypeError, ValueError, KeyError, AttributeError)


class Seat(NamedTuple):
    """Which of the games is meant: a mode's, or with `link` the puzzle that has this ID."""

    mode: Mode = "free"
    today: str = ""
    link: str | None = None
    lesson: str | None = None
    """As a link names it. None is the lesson last played."""
    day: str | None = None
    """An earlier day, whose daily puzzle is meant."""

    @property
    def date(self) -> str:
        return playable_day(self.day, self.today)


@dataclass
class Session:
    score: Score = field(default_factory=Score)
    progress: Progress = field(default_factory=Progress)
    choice: PuzzleChoice = field(default_factory=lambda: PuzzleChoice(arithmetic="20"))
    recent: list[str] = field(default_factory=list)
    """The short keys of the puzzles last dealt, and of their boards."""
    round: list[dict[str, Any]] = field(default_factory=list)
    """How each puzzle of the round went."""
    games: dict[str, Game] = field(default_factory=dict)
    """By seat. Seats that have the same puzzle, such as the daily and its link, share one game."""
    days: dict[str, bool] = field(default_factory=dict)
    """See `days.Days`."""
    pace: dict[str, int] = field(default_factory=dict)
    """For each kind of puzzle, the clean wins that its level has risen by."""

    def lesson_link(self, seat: Seat) -> str:
        return self.progress.current_link() if seat.lesson is None else seat.lesson

    def game(self, seat: Seat) -> Game | None:
        game = self.games.get(self._name(seat))
        if game and seat.mode == "lesson":
            puzzle = self.progress.puzzle(self.lesson_link(seat))
            return game if puzzle and puzzle.key == game.puzzle.key else None
        return None if game and seat.mode == "daily" and game.day != seat.date else game

    def has_board(self, seat: Seat) -> bool:
        """False on the map, and in the summary of a round or a lesson."""
        if seat.mode == "lesson":
            return self.progress.page(self.lesson_link(seat)) != SUMMARY
        return seat.mode != "map" and not (seat.mode == "round" and len(self.round) >= ROUND)

    def wanted(self, seat: Seat, revealing: bool = False) -> DealRequest | None:
        """What has to be dealt, and handed to `take`, before the player's next action."""
        if not self.has_board(seat):
            return None
        if game := self.game(seat):
            if game.briefing and not (revealing and game.needs_more_answers):
                return None
            kept = (game.showing or 0) + 1 + ANSWERS_KEPT
            return DealRequest(link=puzzle_id(game.puzzle), answers_kept=kept)
        if seat.mode == "lesson" and (puzzle := self.progress.puzzle(self.lesson_link(seat))):
            return DealRequest(link=puzzle_id(puzzle))
        if seat.link is not None:
            return DealRequest(link=seat.link)
        if seat.mode == "daily":
            return DealRequest(day=seat.date)
        return DealRequest(self.paced(self.choice), [*self.score.spent, *self.recent])

    def paced(self, choice: PuzzleChoice) -> PuzzleChoice:
        """With the level that the player has reached, unless one was chosen."""
        rung = min(
            max(self.pace.get(choice.kind, 0), 0) // _CLEAN_WINS_A_LEVEL, len(choice.levels) - 1
        )
        return replace(choice, level=choice.level or choice.levels[rung])

    def take(self, seat: Seat, puzzle: Puzzle, briefing: Briefing) -> None:
        """Seat the player at the dealt puzzle. A link or the daily goes on with any game of it."""
        name, shares = self._name(seat), seat.link is not None or seat.mode == "daily"
        others = (self.game(seat), *(self._shareable_games() if shares else ()))
        same = (game for game in others if game and game.puzzle == puzzle)
        game = self.games[name] = next(same, None) or Game(puzzle)
        game.brief(briefing)
        if seat.mode == "daily":
            game.day = seat.date
        if (key := short_key(puzzle.key)) not in self.recent[-1:]:
            self.recent = [*self.recent, short_key(puzzle.board_key), key][-_RECENT:]
        for kind, most in _GAMES_KEPT.items():
            for old in [other for other in self.games if other.startswith(kind)][:-most]:
                del self.games[old]

    def record(self, seat: Seat) -> None:
        """Note what the seat's game has earned. Call it after each action."""
        game = self.game(seat)
        if game and game.day and game.result == "won":
            self.days.setdefault(game.day, game.day == seat.today)
        if seat.mode == "lesson":
            link = self.lesson_link(seat)
            # Without a bookmark, the page would move on as soon as its puzzle is solved.
            self.progress.turn_to(link, self.progress.page(link))
            if game and game.result:
                self.progress.award(game.puzzle, game.stars)

    def next(self, seat: Seat) -> Seat:
        """Leave the seat's puzzle. From the daily or a link, free play goes on where it was."""
        if seat.mode == "lesson":
            return self._next_in_lesson(seat)
        name = self._name(seat)
        if name == "round" and not self.has_board(seat):
            self.round = []
        elif name == "round" and (game := self._leave(name)):
            self.round.append({"task": game.puzzle.to_json(), "result": game.result})
        elif name == "free" or ((free := self.games.get("free")) and free.result):
            self._leave("free")
        return seat if name == "round" else Seat("free", seat.today)

    def turn_to(self, seat: Seat, page: int) -> None:
        """Go to a page of the lesson. A decided game is left, so its stars can be won anew."""
        if (game := self.games.get(name := self._name(seat))) and game.result:
            del self.games[name]
        self.progress.turn_to(self.lesson_link(seat), page)

    def _next_in_lesson(self, seat: Seat) -> Seat:
        progress, link = self.progress, self.lesson_link(seat)
        if (page := progress.page(link)) != SUMMARY:
            self.turn_to(seat, page + 1)
        elif following := progress.following(link):
            progress.lesson = following.id
            return seat._replace(lesson=None)
        elif 0 in (stars := progress.stars_in(lesson_at(link))):
            self.turn_to(seat, stars.index(0))
        else:
            return Seat("map", seat.today)
        return seat

    def _leave(self, name: str) -> Game | None:
        """End a dealt game. A clean win quickens the pace, and being told the answer eases it."""
        game, choice = self.games.pop(name, None), self.choice
        if game and game.result and choice.level is None:
            change = {MOST_STARS: 1, MOST_STARS - 1: -1}.get(game.stars, -_CLEAN_WINS_A_LEVEL)
            most = len(choice.levels) * _CLEAN_WINS_A_LEVEL - 1
            self.pace[choice.kind] = min(max(self.pace.get(choice.kind, 0) + change, 0), most)
        return game

    def choose(self, seat: Seat, choice: PuzzleChoice) -> Seat:
        """Free play starts anew at once. In a round the choice holds from the next puzzle on."""
        self.choice = choice.nearest()
        if seat.mode != "free":
            return seat
        self.games.pop("free", None)
        return Seat("free", seat.today)

    def _shareable_games(self) -> list[Game]:
        return [game for name, game in self.games.items() if not name.startswith("lesson ")]

    def _name(self, seat: Seat) -> str:
        if seat.mode == "lesson":
            return f"lesson {short_key(self.lesson_link(seat))}"
        if seat.mode == "daily" and seat.date != seat.today:
            return f"daily {seat.date}"
        return seat.mode if seat.link is None else f"link {short_key(seat.link)}"

    def to_json(self) -> dict[str, Any]:
        """docs/browser.md describes the format."""
        return {
            **vars(self.score),
            **vars(self.progress),
            "days": self.days,
            "pace": self.pace,
            "wish": asdict(self.choice),
            "recent": self.recent,
            "round": self.round,
            "games": {name: game.to_json() for name, game in self.games.items()},
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """A part that is missing or damaged starts afresh, and costs no other part."""

        def part(name: str, fresh: Any, holding: type = dict) -> Any:
            kept = stored[name] if type(stored.get(name)) is type(fresh) else fresh
            if isinstance(kept, dict):
                return {key: one for key, one in kept.items() if type(one) is holding}
            return [one for one in kept if type(one) is holding] if isinstance(kept, list) else kept

        score = Score(**{name: part(name, fresh, str) for name, fresh in vars(Score()).items()})
        stars = {key: n for key, n in part("stars", {}, int).items() if 0 <= n <= MOST_STARS}
        place = part("bookmarks", {}, list), part("lesson", ""), part("all_open", False)
        session = cls(score, Progress(stars, *place))
        session.days, session.pace = part("days", {}, bool), part("pace", {}, int)
        session.recent, session.round = part("recent", [], str), part("round", [])
        with suppress(*_UNUSABLE):
            choice = PuzzleChoice(**stored["wish"]).nearest()
            # An earlier release had no such setting, and dealt × too.
            session.choice = replace(choice, arithmetic=choice.arithmetic or "times")
        for name, kept in part("games", {}).items():
            with suppress(*_UNUSABLE):
                game = Game.from_json(kept)
                game.table  # noqa: B018  (raises if its steps cannot be made)
                same = (other for other in session._shareable_games() if other == game)
                session.games[name] = game if name.startswith("lesson ") else next(same, game)
                if "days" not in stored and game.day and game.result == "won":
                    session.days[game.day] = True
        session._keep_one_daily()
        return session

    def _keep_one_daily(self) -> None:
        """An earlier release had a second daily puzzle, for those who allowed negatives.

        The one that the player had on show stays for its day. The other is kept under its link.
        """
        spare = self.games.pop("daily with negatives", None)
        if spare and self.choice.negatives:
            on_show, spare = spare, self.games.get("daily")
            self.games["daily"] = on_show
        if spare:
            self.games.setdefault(self._name(Seat(link=puzzle_id(spare.puzzle))), spare)
