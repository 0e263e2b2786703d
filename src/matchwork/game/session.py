"""All that one player has: the score, the games under way, and the round."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from matchwork.core.errors import MatchworkError
from matchwork.core.links import puzzle_id
from matchwork.game.dealing import DealRequest, Dealt, PuzzleChoice
from matchwork.game.game import Game
from matchwork.game.score import Score, short_key

Mode = Literal["free", "daily", "round"]

ROUND = 10
_RECENT = 200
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
    """The short keys of the puzzles last dealt."""
    round: list[dict[str, Any]] = field(default_factory=list)
    """How each puzzle of the round went."""
    games: dict[str, Game] = field(default_factory=dict)

    def game(self, seat: Seat) -> Game | None:
        game = self.games.get(self._name(seat))
        return None if game and game.day not in (None, seat.today) else game

    def round_is_over(self, seat: Seat) -> bool:
        return self._name(seat) == "round" and len(self.round) >= ROUND

    def wanted(self, seat: Seat) -> DealRequest | None:
        """What has to be dealt, and handed to `take`, before the seat can be played."""
        if self.round_is_over(seat):
            return None
        if game := self.game(seat):
            return None if game.briefing else DealRequest(link=puzzle_id(game.puzzle))
        if seat.link is not None:
            return DealRequest(link=seat.link)
        if seat.mode == "daily":
            return DealRequest(self.choice, day=seat.today)
        choice = self.choice
        if choice.level is None and self.score.solved < _GENTLE_START:
            choice = replace(choice, level=choice.levels[0])
        return DealRequest(choice, [*self.score.spent, *self.recent])

    def take(self, seat: Seat, dealt: Dealt) -> Game:
        if (game := self.game(seat)) and game.puzzle == dealt.puzzle:
            game.briefing = dealt.briefing
            return game
        day = seat.today if seat.mode == "daily" and seat.link is None else None
        game = self.games[self._name(seat)] = Game(*dealt, day=day)
        self.recent = [*self.recent, short_key(dealt.puzzle.key)][-_RECENT:]
        for name in [name for name in self.games if name.startswith("link ")][:-_LINKS_KEPT]:
            del self.games[name]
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
        if seat.link is not None:
            return f"link {short_key(seat.link)}"
        with_negatives = seat.mode == "daily" and self.choice.negatives
        return "daily with negatives" if with_negatives else seat.mode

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
                session.games[name] = game
        return session
