"""All that one player has: the score, the games under way, and the round."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from matchwork.core.errors import MatchworkError
from matchwork.core.links import puzzle_id
from matchwork.game.briefing import ANSWERS_KEPT
from matchwork.game.dealing import DealRequest, Dealt, PuzzleChoice
from matchwork.game.game import Game
from matchwork.game.score import Score, short_key

Mode = Literal["free", "daily", "round"]

ROUND = 10
_RECENT = 400
_LINKS_KEPT = 8
_GENTLE_START = 2
_UNUSABLE = (MatchworkError, TypeError, ValueError, KeyError, AttributeError)


class Seat(NamedTuple):
    """Which of the games is meant: a mode's, or with `link` the puzzle that has this ID."""

    mode: Mode = "free"
    today: str = ""
    link: str | None = None


@dataclass
class Session:
    score: Score = field(default_factory=Score)
    choice: PuzzleChoice = field(default_factory=PuzzleChoice)
    recent: list[str] = field(default_factory=list)
    """The short keys of the puzzles last dealt, and of their boards."""
    round: list[dict[str, Any]] = field(default_factory=list)
    """How each puzzle of the round went."""
    games: dict[str, Game] = field(default_factory=dict)
    """By seat. Seats that have the same puzzle, such as the daily and its link, share one game."""

    def game(self, seat: Seat) -> Game | None:
        game = self.games.get(name := self._name(seat))
        return None if game and name == "daily" and game.day != seat.today else game

    def round_is_over(self, seat: Seat) -> bool:
        return self._name(seat) == "round" and len(self.round) >= ROUND

    def wanted(self, seat: Seat, revealing: bool = False) -> DealRequest | None:
        """What has to be dealt, and handed to `take`, before the player's next action."""
        if self.round_is_over(seat):
            return None
        if game := self.game(seat):
            if game.briefing and not (revealing and game.needs_more_answers):
                return None
            kept = (game.showing or 0) + 1 + ANSWERS_KEPT
            return DealRequest(link=puzzle_id(game.puzzle), answers_kept=kept)
        if seat.link is not None:
            return DealRequest(link=seat.link)
        if seat.mode == "daily":
            return DealRequest(day=seat.today)
        choice = self.choice
        if choice.level is None and self.score.solved < _GENTLE_START:
            choice = replace(choice, level=choice.levels[0])
        return DealRequest(choice, [*self.score.spent, *self.recent])

    def take(self, seat: Seat, dealt: Dealt) -> Game:
        """Seat the player at the dealt puzzle. A link or the daily goes on with any game of it."""
        name = self._name(seat)
        begun = () if name in ("free", "round") else self.games.values()
        same = (game for game in (self.game(seat), *begun) if game and game.puzzle == dealt.puzzle)
        game = self.games[name] = next(same, None) or Game(dealt.puzzle)
        game.brief(dealt.briefing)
        if name == "daily":
            game.day = seat.today
        if (key := short_key(dealt.puzzle.key)) not in self.recent[-1:]:
            self.recent = [*self.recent, short_key(dealt.puzzle.board_key), key][-_RECENT:]
        for old in [other for other in self.games if other.startswith("link ")][:-_LINKS_KEPT]:
            del self.games[old]
        return game

    def next(self, seat: Seat) -> Seat:
        """Leave the seat's puzzle. From the daily or a link, free play goes on where it was."""
        name = self._name(seat)
        if self.round_is_over(seat):
            self.round = []
        elif name == "round" and (game := self.games.pop(name, None)):
            self.round.append({"task": game.puzzle.to_json(), "result": game.result})
        elif name == "free" or ((free := self.games.get("free")) and free.result):
            self.games.pop("free", None)
        return seat if name == "round" else Seat("free", seat.today)

    def choose(self, seat: Seat, choice: PuzzleChoice) -> Seat:
        """Free play starts anew at once. In a round the choice holds from the next puzzle on."""
        self.choice = choice.nearest()
        if seat.mode != "free":
            return seat
        self.games.pop("free", None)
        return Seat("free", seat.today)

    def _name(self, seat: Seat) -> str:
        return seat.mode if seat.link is None else f"link {short_key(seat.link)}"

    def to_json(self) -> dict[str, Any]:
        """docs/browser.md describes the format."""
        return {
            **vars(self.score),
            "wish": asdict(self.choice),
            "recent": self.recent,
            "round": self.round,
            "games": {name: game.to_json() for name, game in self.games.items()},
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """A part that is missing or damaged starts afresh, and costs no other part."""

        def part(name: str, fresh: Any) -> Any:
            return stored[name] if type(stored.get(name)) is type(fresh) else fresh

        session = cls(Score(**{name: part(name, fresh) for name, fresh in vars(Score()).items()}))
        session.recent = part("recent", [])
        session.round = [played for played in part("round", []) if isinstance(played, dict)]
        with suppress(*_UNUSABLE):
            session.choice = PuzzleChoice(**part("wish", {})).nearest()
        for name, kept in part("games", {}).items():
            with suppress(*_UNUSABLE):
                game = Game.from_json(kept)
                game.table  # noqa: B018  (raises if its steps cannot be made)
                same = (other for other in session.games.values() if other == game)
                session.games[name] = next(same, game)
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
